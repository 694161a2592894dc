/* A program of its own; see draco_module.h. */
#include "asset/draco_module.h"

#include <draco/compression/decode.h>
#include <numeric>
#include <stdexcept>
#include <vitrine/array.h>

#include "asset/record.h"
#include "base/confine.h"

namespace
{

using points = std::vector<uint32_t>;

template <typename T> std::vector<T> receive(size_t count)
{
	std::vector<T> items(count);
	if (count > 0 && fread(items.data(), sizeof(T), count, stdin) != count)
		throw std::runtime_error("the job is cut short");
	return items;
}

template <typename T> void send(const std::vector<T> &items)
{
	vitr_record_send(VITR_RECORD_DATA, items.data(), items.size() * sizeof(T));
}

template <typename T>
void send_as(const draco::PointAttribute &attribute, const points &vertices, uint32_t components)
{
	std::vector<T> values(vertices.size() * components);
	for (size_t i = 0; i < vertices.size(); i++)
		if (!attribute.ConvertValue(attribute.mapped_index(draco::PointIndex(vertices[i])),
					    static_cast<int8_t>(components),
					    &values[i * components]))
			throw std::runtime_error("a value does not fit its accessor's type");
	send(values);
}

void send_attribute(const draco::PointCloud &cloud, const vitr_draco_attribute &wanted,
		    const points &vertices)
{
	const draco::PointAttribute *attribute = cloud.GetAttributeByUniqueId(wanted.id);
	if (!attribute)
		throw std::runtime_error("it has no attribute " + std::to_string(wanted.id));
	auto sender = wanted.type == VITR_TYPE_INT8	? send_as<int8_t>
		      : wanted.type == VITR_TYPE_UINT8	? send_as<uint8_t>
		      : wanted.type == VITR_TYPE_INT16	? send_as<int16_t>
		      : wanted.type == VITR_TYPE_UINT16 ? send_as<uint16_t>
		      : wanted.type == VITR_TYPE_UINT32 ? send_as<uint32_t>
							: send_as<float>;
	sender(*attribute, vertices, wanted.components);
}

points corners_of(const draco::Mesh &mesh)
{
	points corners;
	corners.reserve(3 * static_cast<size_t>(mesh.num_faces()));
	for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face)
		for (draco::PointIndex point : mesh.face(face))
			corners.push_back(point.value());
	return corners;
}

void decode(const vitr_draco_job &job)
{
	auto attributes = receive<vitr_draco_attribute>(job.attribute_count);
	auto bytes = receive<char>(job.size);
	draco::DecoderBuffer buffer;
	buffer.Init(bytes.data(), bytes.size());
	/* Given a mesh, this makes one. */
	auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
	if (!decoded.ok())
		throw std::runtime_error(decoded.status().error_msg_string());
	const draco::PointCloud &cloud = *decoded.value();

	points all(cloud.num_points());
	std::iota(all.begin(), all.end(), 0);
	const auto *mesh = dynamic_cast<const draco::Mesh *>(&cloud);
	points corners = mesh ? corners_of(*mesh) : all;
	if (job.indexed)
		send(corners);
	for (const vitr_draco_attribute &wanted : attributes)
		send_attribute(cloud, wanted, job.indexed ? all : corners);
}

} // namespace

int main(int count, char **arguments)
{
	if (count != 3) {
		fputs(VITR_DRACO_MODULE " is run by libvitrine, and has no use alone\n", stderr);
		return 2;
	}
	vitr_confine(strtod(arguments[1], nullptr),
		     static_cast<int>(strtol(arguments[2], nullptr, 10)));
	try {
		for (vitr_draco_job job; fread(&job, sizeof(job), 1, stdin) == 1;)
			decode(job);
	} catch (const std::bad_alloc &) {
		vitr_record_send(VITR_RECORD_NO_MEMORY, nullptr, 0);
	} catch (const std::exception &failure) {
		std::string cause = std::string("damaged Draco data: ") + failure.what();
		vitr_record_send(VITR_RECORD_FAILURE, cause.data(), cause.size());
	}
	return 0;
}
