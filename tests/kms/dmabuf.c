/* In the guest: shows a card's dumb buffers, as a camera's would be shown, and checks the colours.
 */
#include <drm_fourcc.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <vitrine/vitrine.h>
#include <xf86drm.h>

enum { WIDTH = 640, HEIGHT = 480, SIDE = 64 };

static vitr_renderer *renderer;
static vitr_error error;
static int card, passed, failed;

static void require(bool ok, const char *what)
{
	if (ok)
		return;
	printf("FAILED: dma-buf: %s: %s\n", what, error.message);
	exit(EXIT_FAILURE);
}

/* Its top half is filled with one pattern of four bytes, and its bottom half with another. */
static int make_plane(uint32_t top, uint32_t bottom)
{
	struct drm_mode_create_dumb dumb = { .width = SIDE, .height = SIDE, .bpp = 32 };
	require(drmIoctl(card, DRM_IOCTL_MODE_CREATE_DUMB, &dumb) == 0 && dumb.pitch == 4 * SIDE,
		"make a buffer");
	struct drm_mode_map_dumb map = { .handle = dumb.handle };
	require(drmIoctl(card, DRM_IOCTL_MODE_MAP_DUMB, &map) == 0, "find it");
	uint32_t *words = mmap(NULL, dumb.size, PROT_WRITE, MAP_SHARED, card, (off_t)map.offset);
	require(words != MAP_FAILED, "map it");
	for (uint32_t i = 0; i < SIDE * SIDE; i++)
		words[i] = i < SIDE * SIDE / 2 ? top : bottom;
	munmap(words, dumb.size);
	int fd = -1;
	require(drmPrimeHandleToFD(card, dumb.handle, DRM_CLOEXEC | DRM_RDWR, &fd) == 0,
		"export it");
	return fd;
}

static void expect(const char *claim, uint32_t top, uint32_t bottom)
{
	static uint8_t pixels[HEIGHT][WIDTH][4];
	require(vitr_output_read_pixels(vitr_renderer_get_output(renderer), &pixels[0][0][0],
					&error),
		"read the picture");
	bool same = true;
	for (int i = 0; i < 6; i++) {
		int wanted = (int)((i < 3 ? top : bottom) >> (16 - 8 * (i % 3)) & 255);
		same &= abs(pixels[i < 3 ? HEIGHT / 4 : 3 * HEIGHT / 4][WIDTH / 2][i % 3] -
			    wanted) <= 2;
	}
	const uint8_t *seen = pixels[HEIGHT / 4][WIDTH / 2];
	printf("%s: dma-buf: %s (%02x%02x%02x)\n", same ? "ok" : "FAILED", claim, seen[0], seen[1],
	       seen[2]);
	*(same ? &passed : &failed) += 1;
}

static void show_in_scene(vitr_texture *texture)
{
	vitr_material_desc flat = vitr_material_defaults();
	flat.unlit = true;
	flat.maps[VITR_MAP_BASE_COLOR].texture = texture;
	vitr_mesh_desc sheet = { .positions = { (float[]){ -3, -1, 0, 3, -1, 0, 0, 1, 0 },
						.count = 3 },
				 .uvs = { (float[]){ 0, 1, 1, 1, 0.5F, 0 }, .count = 3 } };
	vitr_scene *scene = vitr_scene_create(renderer, &error);
	vitr_node_desc node = { .mesh = vitr_mesh_create(renderer, &sheet, &error),
				.material = vitr_material_create(renderer, &flat, &error) };
	require(scene && node.mesh && node.material && vitr_node_create(scene, &node, &error) &&
			vitr_scene_set_camera(
				scene,
				&(vitr_camera){ .eye = { 0, 0, 1 }, .orthographic_height = 2 },
				&error) &&
			vitr_output_show_scene(vitr_renderer_get_output(renderer), scene, &error),
		"draw a scene");
	vitr_mesh_destroy(node.mesh);
	vitr_material_destroy(node.material);
	vitr_scene_destroy(scene);
}

int main(void)
{
	vitr_renderer_desc desc = { .output = { .width = WIDTH, .height = HEIGHT },
				    .quality = VITR_QUALITY_LOW };
	renderer = vitr_renderer_create(&desc, &error);
	require(renderer, "open the display");
	card = open("/dev/dri/card0", O_RDWR | O_CLOEXEC);
	vitr_dmabuf rgb = { SIDE, SIDE, DRM_FORMAT_XRGB8888, .plane_count = 1,
			    .planes = { { make_plane(0xff8020, 0x2040c0), 0, 4 * SIDE } } };
	vitr_texture *texture =
		vitr_texture_create(renderer, &(vitr_texture_desc){ .dmabuf = &rgb }, &error);
	vitr_canvas *canvas = vitr_canvas_create(renderer, NULL, &error);
	require(texture && canvas, "import RGB");
	close(rgb.planes[0].fd);
	vitr_canvas_begin(canvas, vitr_rgb(0));
	vitr_canvas_texture(canvas, (vitr_rect){ 0, 0, WIDTH, HEIGHT }, texture, NULL);
	require(vitr_canvas_end(canvas, &error) &&
			vitr_output_show_canvas(vitr_renderer_get_output(renderer), canvas, &error),
		"draw");
	expect("RGB is upright on a canvas", 0xff8020, 0x2040c0);

	/* BT.601's red is Y 81, Cb 90, Cr 240; its blue is 41, 240, 110. */
	vitr_dmabuf yuv = { SIDE, SIDE, DRM_FORMAT_YUYV, .plane_count = 1,
			    .planes = { { make_plane(0xf0515a51, 0x6e29f029), 0, 4 * SIDE } } };
	require(vitr_texture_import(texture, &yuv, &error), "import YUYV");
	expect("the next buffer, in YUYV, follows with no new frame", 0xff0000, 0x0000ff);

	rgb.planes[0].fd = make_plane(0x10c080, 0x804010);
	require(vitr_texture_import(texture, &rgb, &error), "import RGB again");
	rgb.format = fourcc_code('n', 'o', 'n', 'e');
	require(!vitr_texture_import(texture, &rgb, &error) && strstr(error.message, "format none"),
		"refuse a wrong format");
	show_in_scene(texture);
	expect("a material shows the last good buffer", 0x10c080, 0x804010);

	vitr_canvas_destroy(canvas);
	vitr_texture_destroy(texture);
	vitr_renderer_destroy(renderer);
	printf("%d passed, %d failed\n", passed, failed);
	return failed > 0;
}
