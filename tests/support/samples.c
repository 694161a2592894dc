#include "support/samples.h"

#include <png.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "data/servers.h"
#include "support/player.h"
#include "support/suite.h"

/* clang-format off */
static const char model[] =
	"{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0, 1, 2, 3]}],"
	" 'extensionsUsed': ['KHR_materials_variants', 'KHR_lights_punctual'],"
	" 'extensions': {'KHR_materials_variants': {'variants': [{'name': 'Night'}]},"
	"  'KHR_lights_punctual': {'lights': [{'type': 'point'}]}},"
	" 'nodes': [{'name': 'Valve', 'mesh': 0, 'translation': [-1.2, 0, 0]},"
	"  {'name': 'Pump', 'mesh': 1}, {'name': 'Arm', 'mesh': 2, 'skin': 0},"
	"  {'translation': [1.2, 0, 0], 'children': [4]},"
	"  {'translation': [0, 0, 2], 'extensions': {'KHR_lights_punctual': {'light': 0}}}],"
	" 'skins': [{'joints': [3]}],"
	" 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'mode': 5, 'material': 0,"
	"   'targets': [{'POSITION': 0}]}], 'extras': {'targetNames': ['Lift']}},"
	"  {'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'mode': 5, 'material': 0,"
	"   'extensions': {'KHR_materials_variants': {'mappings': [{'material': 1, 'variants': [0]}]}}}]},"
	"  {'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 4, 'WEIGHTS_0': 5}, 'mode': 5,"
	"   'material': 0}]}],"
	" 'materials': [{'doubleSided': true, 'pbrMetallicRoughness': {'metallicFactor': 0}},"
	"  {'doubleSided': true, 'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}],"
	" 'textures': [{'source': 0}], 'images': [{'uri': 'slides/a.png'}],"
	" 'animations': [{'name': 'Rise', 'samplers': [{'input': 2, 'output': 3}],"
	"  'channels': [{'sampler': 0, 'target': {'node': 1, 'path': 'translation'}}]}],"
	" 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 4, 'type': 'VEC3',"
	"   'min': [0, 0, 0], 'max': [1, 1, 0]},"
	"  {'bufferView': 0, 'byteOffset': 48, 'componentType': 5126, 'count': 4, 'type': 'VEC2'},"
	"  {'bufferView': 0, 'byteOffset': 80, 'componentType': 5126, 'count': 3, 'type': 'SCALAR',"
	"   'min': [0], 'max': [2]},"
	"  {'bufferView': 0, 'byteOffset': 92, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
	"  {'bufferView': 0, 'byteOffset': 128, 'componentType': 5121, 'count': 4, 'type': 'VEC4'},"
	"  {'bufferView': 0, 'byteOffset': 144, 'componentType': 5126, 'count': 4, 'type': 'VEC4'}],"
	" 'bufferViews': [{'buffer': 0, 'byteLength': 208}],"
	" 'buffers': [{'uri': 'plant.bin', 'byteLength': 208}]}";

static const float model_numbers[52] = {
	0, 0, 0,  1, 0, 0,  0, 1, 0,  1, 1, 0,		/* positions */
	0, 0,  1, 0,  0, 1,  1, 1,			/* UVs */
	0, 1, 2,  0, 0, 0,  0, 1, 0,  0, 0, 0,		/* the clip */
	0, 0, 0, 0,					/* joints */
	1, 0, 0, 0,  1, 0, 0, 0,  1, 0, 0, 0,  1, 0, 0, 0, /* weights */
};

/* One pixel: red, and then blue, for a tenth of a second each. */
static const char gif[] =
	"GIF89a\1\0\1\0\x80\0\0\xff\0\0\0\0\xff" "!\xff\x0bNETSCAPE2.0\3\1\0\0\0"
	"!\xf9\4\0\x0a\0\0\0" ",\0\0\0\0\1\0\1\0\0" "\2\2\x44\1\0"
	"!\xf9\4\0\x0a\0\0\0" ",\0\0\0\0\1\0\1\0\0" "\2\2\x4c\1\0;";
/* clang-format on */

/* With ' for ". */
static void save_json(const char *path, const char *text)
{
	char json[4096];
	snprintf(json, sizeof(json), "%s", text);
	for (char *quote = json; (quote = strchr(quote, '\''));)
		*quote = '"';
	save_text(path, "%s", json);
}

static void copy(const char *source, const char *path)
{
	vitr_bytes bytes;
	ck_assert(vitr_file_read(source_path("%s", source), 1 << 20, &bytes, NULL));
	save_bytes(path, bytes.data, bytes.size);
	free(bytes.data);
}

static void write_pictures(void)
{
	uint8_t pixels[3 * 6 * 4];
	for (size_t i = 0; i < sizeof(pixels); i++)
		pixels[i] = (uint8_t)(i * 53);
	png_image image = { NULL, PNG_IMAGE_VERSION, 6, 4, .format = PNG_FORMAT_RGB };
	ck_assert(mkdir("slides", 0700) == 0 &&
		  png_image_write_to_file(&image, "slides/a.png", false, pixels, 0, NULL));
	save_bytes("slides/b.gif", gif, sizeof(gif) - 1);
	copy("docs/widgets/hills.svg", "slides/c.svg");
	copy("docs/widgets/image.webp", "hills.webp");
	copy("docs/examples/showroom.jpg", "hills.jpg");
	save_text("sky.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\nzzz\x81zAA\x81");
}

void write_samples(void)
{
	write_pictures();
	save_json("plant.gltf", model);
	save_bytes("plant.bin", model_numbers, sizeof(model_numbers));
	save_text("plate.stl", "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\n"
			       "vertex 0 1 1\nendloop\nendfacet\nendsolid\n");
	save_json("plant.json", "{'temp': 71, 'state': 'running', 'week': [3, 5, 4],"
				" 'pumps': [{'name': 'A', 'bar': 2}, {'name': 'B', 'bar': 3}]}");
	save_text("orders.csv", "Product;Made;State\nBolts;1,5;Running\nNuts;20;Done\n");
	save_text("secrets.yaml", "pin: 4711\ntoken: open-sesame\n");
	save_text("piece.yaml", "{ type: text, text: '${word}' }\n");
}

static void answer(int fd)
{
	char request[4096] = "", path[256] = "";
	vitr_bytes file = { 0 };
	if (read(fd, request, sizeof(request) - 1) > 0 && sscanf(request, "%*s /%255[^ ?]", path))
		vitr_file_read(path, 1 << 20, &file, NULL);
	dprintf(fd, "HTTP/1.1 %s\r\nConnection: close\r\nContent-Length: %zu\r\n\r\n",
		file.data ? "200 OK" : "404 Not Found", file.size);
	send(fd, file.data, file.size, 0);
	free(file.data);
	shutdown(fd, SHUT_WR);
	while (read(fd, request, sizeof(request)) > 0)
		continue;
	close(fd);
}

int serve_samples(void)
{
	int port, server = listen_on_free_port(&port);
	pid_t child = fork();
	ck_assert_int_ge(child, 0);
	if (child > 0) {
		close(server);
		return port;
	}
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	signal(SIGPIPE, SIG_IGN);
	for (;;)
		answer(accept(server, NULL, NULL));
}
