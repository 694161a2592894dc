#include "sample_model.h"

#include <png.h>
#include <stdarg.h>
#include <stdio.h>
#include <vitrine/model.h>

#include "asset/gltf_accessor.h"
#include "sample_image.h"

vitr_asset asset;
char warnings[16384], faults[16384];

typedef struct list {
	char text[8192];
	int count;
} list;

static list views, accessors;
static uint8_t buffer[1 << 20];
static size_t buffer_size;

void start_model(void)
{
	views = accessors = (list){ 0 };
	buffer_size = 0;
}

static void end_model(void)
{
	vitr_asset_release(&asset);
}

Suite *model_suite(const char *name, TCase **tests)
{
	Suite *suite = suite_with_case(name, tests);
	tcase_add_checked_fixture(*tests, start_model, end_model);
	return suite;
}

/* Sets `text`, which the caller frees, from a function's own `format` and what follows it. */
#define FORMAT_ARGUMENTS(text) \
	do { \
		va_list arguments; \
		va_start(arguments, format); \
		int length = vasprintf(&(text), format, arguments); \
		va_end(arguments); \
		ck_assert_int_ge(length, 0); \
	} while (0)

static int append(list *objects, const char *members)
{
	size_t length = strlen(objects->text);
	snprintf(objects->text + length, sizeof(objects->text) - length, "%s{%s}",
		 objects->count ? "," : "", members);
	return objects->count++;
}

int add_view(const void *data, size_t size, size_t stride)
{
	char members[128];
	int length =
		sprintf(members, "'buffer':0,'byteOffset':%zu,'byteLength':%zu", buffer_size, size);
	if (stride)
		sprintf(members + length, ",'byteStride':%zu", stride);
	ck_assert_uint_le(size, sizeof(buffer) - buffer_size);
	memcpy(buffer + buffer_size, data, size);
	buffer_size += (size + 3) & ~(size_t)3;
	return append(&views, members);
}

int add_accessor(const char *format, ...)
{
	char *members;
	FORMAT_ARGUMENTS(members);
	int index = append(&accessors, members);
	free(members);
	return index;
}

int add_packed(int component_type, const char *shape, const void *data, size_t size,
	       const char *more_members)
{
	size_t width = shape[0] == 'S' ? 1 : shape[0] == 'M' ? 16 : (size_t)(shape[3] - '0');
	size_t bytes = component_type < SHORT ? 1 : component_type < UNSIGNED_INT ? 2 : 4;
	return add_accessor("'bufferView':%d,'componentType':%d,'type':'%s','count':%zu%s%s",
			    add_view(data, size, 0), component_type, shape, size / (width * bytes),
			    more_members[0] ? "," : "", more_members);
}

int add_triangle(void)
{
	return ADD_FLOATS("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
}

const char *write_file(const char *name, const void *data, size_t size)
{
	const char *path = scratch_path("%s", name);
	remove(path); /* some file systems flush a file that is truncated */
	FILE *file = fopen(path, "wb");
	ck_assert_ptr_nonnull(file);
	ck_assert_uint_eq(fwrite(data, 1, size, file), size);
	ck_assert_int_eq(fclose(file), 0);
	return path;
}

static char *requote(char *text)
{
	for (char *c = text; *c; c++)
		if (*c == '\'')
			*c = '"';
	return text;
}

const char *write_json(const char *name, const char *format, ...)
{
	char *text;
	FORMAT_ARGUMENTS(text);
	const char *path = write_file(name, requote(text), strlen(text));
	free(text);
	return path;
}

const char *write_png(const char *name, uint64_t seed)
{
	vitr_image image = noise_image((vitr_size){ 4, 4 }, seed);
	vitr_bytes png = encode_png(&image, PNG_COLOR_TYPE_RGB, 8, false);
	const char *path = write_file(name, png.data, png.size);
	free(png.data);
	free(image.pixels);
	return path;
}

static char *document(const char *buffer_members, const char *members)
{
	char *text;
	int length = asprintf(&text,
			      "{'asset':{'version':'2.0'},'buffers':[{%s'byteLength':%zu}],"
			      "'bufferViews':[%s],'accessors':[%s],%s}",
			      buffer_members, buffer_size, views.text, accessors.text, members);
	ck_assert_int_gt(length, 0);
	return requote(text);
}

const char *write_model(const char *format, ...)
{
	char *members;
	FORMAT_ARGUMENTS(members);
	char *text = document("'uri':'model.bin',", members);
	write_file("model.bin", buffer, buffer_size);
	const char *path = write_file("model.gltf", text, strlen(text));
	free(text);
	free(members);
	return path;
}

vitr_bytes make_glb(const char *members)
{
	char *text = document("", members), *data;
	uint32_t text_size = (uint32_t)(strlen(text) + 3) & ~3U,
		 binary_size = (uint32_t)buffer_size;
	size_t size;
	FILE *stream = open_memstream(&data, &size);
	fwrite((uint32_t[]){ 0x46546c67, 2, 28 + text_size + binary_size, text_size, 0x4e4f534a },
	       4, 5, stream);
	fprintf(stream, "%-*s", (int)text_size, text);
	fwrite((uint32_t[]){ binary_size, 0x004e4942 }, 4, 2, stream);
	fwrite(buffer, 1, buffer_size, stream);
	fclose(stream);
	free(text);
	return (vitr_bytes){ (uint8_t *)data, size };
}

char *repeat(size_t count, const char *pattern)
{
	char *text;
	size_t size;
	FILE *stream = open_memstream(&text, &size);
	for (size_t i = 0; i < count; i++) {
		if (i > 0)
			fputc(',', stream);
		for (const char *c = pattern; *c; c++) {
			if (*c == '#' || *c == '+')
				fprintf(stream, "%zu", i + (*c == '+'));
			else
				fputc(*c, stream);
		}
	}
	fclose(stream);
	return text;
}

static const char *without_folder(const char *message)
{
	static char folder[256];
	if (!folder[0])
		snprintf(folder, sizeof(folder), "%s", scratch_path("%s", ""));
	return strncmp(message, folder, strlen(folder)) == 0 ? message + strlen(folder) : message;
}

static void collect(void *lines, const char *message)
{
	size_t length = strlen(lines);
	snprintf((char *)lines + length, sizeof(faults) - length, "%s%s", length ? "\n" : "",
		 without_folder(message));
}

bool try_load(const char *path)
{
	vitr_asset_release(&asset);
	warnings[0] = faults[0] = 0;
	vitr_error error;
	bool loaded = vitr_asset_load(&asset, path, NULL, collect, warnings, &error);
	bool passed = vitr_model_check(path, collect, NULL, faults);
	ck_assert_msg(passed == !faults[0], "%s", faults);
	if (loaded) {
		/* Only a check decodes images. */
		ck_assert_msg(passed || strstr(faults, "damaged"), "%s", faults);
	} else {
		ck_assert_int_eq(error.code, VITR_ERROR_INPUT);
		assert_contains(faults, without_folder(error.message));
	}
	return passed;
}

void load(const char *path)
{
	ck_assert_msg(try_load(path), "%s", faults);
}

void assert_refused(const char *path, const char *all_faults)
{
	ck_assert_msg(!try_load(path), "loaded, in spite of %s", all_faults);
	ck_assert_str_eq(faults, all_faults);
}

float number_at(const vitr_array *array, size_t element, size_t component)
{
	const void *data = (const uint8_t *)array->data + element * array->stride;
	if (array->type == VITR_TYPE_UINT8)
		return (float)((const uint8_t *)data)[component] / 255;
	if (array->type == VITR_TYPE_UINT16)
		return (float)((const uint16_t *)data)[component] / 65535;
	return ((const float *)data)[component];
}

uint32_t index_at(const vitr_mesh_desc *mesh, size_t corner)
{
	return mesh->indices.data ? vitr_gltf_unsigned(&mesh->indices, corner, 0)
				  : (uint32_t)corner;
}

size_t corner_count(const vitr_mesh_desc *mesh)
{
	return mesh->indices.data ? mesh->indices.count : mesh->positions.count;
}

vitr_matrix world_of(size_t node)
{
	ck_assert_uint_lt(node, asset.node_count);
	vitr_matrix world = VITR_IDENTITY;
	for (; node != VITR_NONE; node = asset.nodes[node].parent)
		world = vitr_matrix_multiply(&asset.nodes[node].transform, &world);
	return world;
}

void assert_floats(const vitr_array *array, size_t width, const float *expected, size_t count)
{
	ck_assert_ptr_nonnull(array->data);
	ck_assert_uint_eq(array->count * width, count);
	for (size_t i = 0; i < count; i++) {
		float number = number_at(array, i / width, i % width);
		ck_assert_msg(fabsf(number - expected[i]) < 1e-5F, "number %zu is %g, not %g", i,
			      number, expected[i]);
	}
}

void assert_point(const double point[3], double x, double y, double z)
{
	ck_assert_msg(fabs(point[0] - x) + fabs(point[1] - y) + fabs(point[2] - z) < 1e-5,
		      "(%g, %g, %g) is not (%g, %g, %g)", point[0], point[1], point[2], x, y, z);
}

void assert_moves(size_t node, const double from[3], double x, double y, double z)
{
	vitr_matrix world = world_of(node);
	double point[3];
	vitr_matrix_point(point, &world, from);
	assert_point(point, x, y, z);
}
