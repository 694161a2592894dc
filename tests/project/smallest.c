/* Draws with a library that has no optional part, and asks it for what it lacks. */
#include <math.h>
#include <stdio.h>
#include <vitrine/support.h>
#include <vitrine/vitrine.h>

enum { SIDE = 64 };
enum { BACKGROUND = 0x102030, GREEN = 0x00c000, BLUE = 0x0040ff, RED = 0xff0000 };

static vitr_error error;
static uint8_t pixels[SIDE][SIDE][4];

static void need(bool ok, const char *what)
{
	if (ok)
		return;
	fprintf(stderr, "smallest: %s; the last error was \"%s\"\n", what, error.message);
	exit(EXIT_FAILURE);
}

static void need_refusal(bool done, const char *words)
{
	need(!done && strstr(error.message, words), words);
	error = (vitr_error){ VITR_OK, "" };
}

/* Half as wide and high as the view, from six corners that weld to four. */
static vitr_scene *make_red_square(vitr_renderer *renderer)
{
	static const float corners[6][3] = { { -1, -1, 0 }, { 1, -1, 0 }, { 1, 1, 0 },
					     { -1, -1, 0 }, { 1, 1, 0 },  { -1, 1, 0 } };
	vitr_mesh_desc shape = { .positions = { .data = corners, .count = 6 } };
	vitr_material_desc paint = vitr_material_defaults();
	paint.unlit = true;
	paint.base_color[1] = paint.base_color[2] = 0;
	vitr_look look = { .tonemap = VITR_TONEMAP_NONE, .exposure = 1 };
	vitr_camera camera = { .eye = { 0, 0, 5 }, .orthographic_height = 4 };
	vitr_node_desc node = { .mesh = vitr_mesh_create(renderer, &shape, &error),
				.material = vitr_material_create(renderer, &paint, &error) };
	vitr_scene *scene = vitr_scene_create(renderer, &error);
	need(scene && node.mesh && node.material && vitr_node_create(scene, &node, &error) &&
		     vitr_scene_set_look(scene, &look, &error) &&
		     vitr_scene_set_camera(scene, &camera, &error),
	     "cannot make the scene");
	need(vitr_mesh_get_info(node.mesh).vertices == 4, "the mesh is not welded");
	vitr_mesh_destroy(node.mesh);
	vitr_material_destroy(node.material);
	return scene;
}

static void describe(vitr_canvas *canvas, vitr_scene *scene)
{
	vitr_canvas_begin(canvas, vitr_rgb(BACKGROUND));
	vitr_canvas_scene(canvas, (vitr_rect){ 0, 0, 32, 32 }, scene, NULL);
	vitr_canvas_rect(canvas, (vitr_rect){ 40, 4, 20, 10 }, vitr_solid(vitr_rgb(GREEN)));
	vitr_canvas_circle(canvas, 40, 46, 14, vitr_solid(vitr_rgb(BLUE)));
}

/* Negative on the circle's soft edge. */
static int color_at(int x, int y)
{
	double outside = hypot(x + 0.5 - 40, y + 0.5 - 46) - 14;
	if (outside < 1)
		return outside < -1 ? BLUE : -1;
	if (x >= 40 && x < 60 && y >= 4 && y < 14)
		return GREEN;
	return x >= 8 && x < 24 && y >= 8 && y < 24 ? RED : BACKGROUND;
}

static void check_pixel(int x, int y)
{
	int color = color_at(x, y);
	for (int i = 0; color >= 0 && i < 3; i++) {
		if (abs(pixels[y][x][i] - (color >> (16 - 8 * i) & 0xff)) <= 1)
			continue;
		fprintf(stderr, "smallest: pixel %d, %d is %02x%02x%02x, not %06x\n", x, y,
			pixels[y][x][0], pixels[y][x][1], pixels[y][x][2], color);
		exit(EXIT_FAILURE);
	}
}

static void ask_for_absent_parts(vitr_renderer *renderer, vitr_scene *scene, vitr_canvas *canvas)
{
	vitr_texture_desc texture = { .encoded = "\x89PNG", .encoded_size = 4 };
	vitr_picture_desc picture = { .path = "logo.png" };
	need_refusal(vitr_model_load(scene, "pump.glb", &error),
		     "pump.glb: this libvitrine cannot read models: it was configured "
		     "--without-files");
	need_refusal(vitr_texture_create(renderer, &texture, &error), "--without-files");
	need_refusal(vitr_picture_create(renderer, &picture, &error), "--without-files");
	need_refusal(vitr_input_open(renderer, NULL, &error), "--without-input");
	vitr_canvas_begin(canvas, vitr_rgb(RED));
	vitr_canvas_label(canvas, 0, 20, "Hello", NULL, vitr_rgb(GREEN));
	need_refusal(vitr_canvas_end(canvas, &error), "--without-text");
}

int main(void)
{
	vitr_renderer_desc desc = { .output = { .headless = true, .width = SIDE, .height = SIDE } };
	vitr_renderer *renderer = vitr_renderer_create(&desc, &error);
	vitr_canvas *canvas = renderer ? vitr_canvas_create(renderer, NULL, &error) : NULL;
	need(canvas, "cannot start");
	vitr_scene *scene = make_red_square(renderer);
	describe(canvas, scene);
	need(vitr_canvas_end(canvas, &error), "cannot describe the frame");

	/* None of these may cost the frame that is up. */
	ask_for_absent_parts(renderer, scene, canvas);

	need(vitr_renderer_draw_canvas(renderer, canvas, &error) &&
		     vitr_renderer_read_pixels(renderer, &pixels[0][0][0], &error),
	     "cannot draw");
	for (int y = 0; y < SIDE; y++)
		for (int x = 0; x < SIDE; x++)
			check_pixel(x, y);
	vitr_canvas_destroy(canvas);
	vitr_scene_destroy(scene);
	vitr_renderer_destroy(renderer);
	return EXIT_SUCCESS;
}
