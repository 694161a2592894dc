/*
 * usage: acts MODEL ANIMATED-MODEL alone|framed|late|unprepared
 * Draws one frame of a scene in which most things are hidden or at rest, on the output or in a
 * canvas. Then it animates each, after a line "act: NAME". It fails if an act changes nothing.
 * `late` only loads the model in the background, and then has the canvas show it. `unprepared`
 * loads it in the middle of an act, which must compile.
 */
#include <vitrine/loading.h>
#include <vitrine/support.h>

#include "bench/baseline.h"
#include "videocore/need.h"

enum { FRAMES_AN_ACT = 3, KNOTS = 40, GUESTS = 6, EMITTERS = 2 };

static vitr_renderer *renderer;
static vitr_output *output;
static vitr_scene *scene;
static vitr_canvas *canvas;
static vitr_model *model, *animated;
static vitr_node *guests, *sun, *lamp;
static vitr_emitter *emitters[EMITTERS];
static float opacity = 1;
static double seconds;

static vitr_node *add_node(vitr_node_desc desc)
{
	vitr_node *node = vitr_node_create(scene, &desc, &last_error);
	need(node);
	return node;
}

static vitr_node *add_dark_light(vitr_light_kind kind)
{
	vitr_node *node = add_node((vitr_node_desc){ 0 });
	vitr_light light = vitr_light_defaults(kind);
	need(vitr_node_set_light(node, &light, &last_error));
	vitr_node_set_visible(node, false);
	return node;
}

static vitr_texture *white(vitr_wrap wrap)
{
	vitr_texture_desc desc = { .pixels = (uint8_t[]){ 255, 255, 255, 255 },
				   .width = 1,
				   .height = 1,
				   .sampler = { wrap, wrap } };
	vitr_texture *texture = vitr_texture_create(renderer, &desc, &last_error);
	need(texture);
	return texture;
}

/* Each needs machine code of its own, even the first two, which differ only in their samplers. */
static void add_guests(void)
{
	vitr_material_desc descs[GUESTS];
	for (int i = 0; i < GUESTS; i++)
		descs[i] = vitr_material_defaults();
	descs[0].maps[VITR_MAP_BASE_COLOR].texture = white(VITR_WRAP_CLAMP);
	descs[1].maps[VITR_MAP_BASE_COLOR].texture = white(VITR_WRAP_MIRROR);
	descs[2].alpha = VITR_ALPHA_MASK;
	descs[3].alpha = VITR_ALPHA_BLEND;
	descs[2].unlit = descs[3].unlit = true;
	descs[4].transmission = 1;
	descs[5].fragment_shader = "void main() { gl_FragColor = vec4(1.0); }";

	float_mesh knot = knot_mesh(15, 3);
	vitr_mesh_desc shape = float_mesh_desc(&knot);
	vitr_mesh *mesh = vitr_mesh_create(renderer, &shape, &last_error);
	guests = add_node((vitr_node_desc){ 0 });
	vitr_node_set_visible(guests, false);
	for (int i = 0; i < GUESTS; i++) {
		vitr_material *material = vitr_material_create(renderer, &descs[i], &last_error);
		need(mesh && material);
		add_node((vitr_node_desc){ .parent = guests, .mesh = mesh, .material = material });
		vitr_material_destroy(material);
		vitr_texture_destroy(descs[i].maps[VITR_MAP_BASE_COLOR].texture);
	}
	vitr_mesh_destroy(mesh);
	float_mesh_release(&knot);
}

/* Enough triangles to be given levels. */
static void add_knots(void)
{
	float_mesh knot = knot_mesh(200, 10);
	vitr_mesh_desc shape = float_mesh_desc(&knot);
	vitr_matrix places[KNOTS];
	vitr_part_desc parts[KNOTS];
	for (int i = 0; i < KNOTS; i++) {
		places[i] = vitr_matrix_translation((double[]){ 8 * (i % 5 - 2), 0, -2 * i });
		parts[i] = (vitr_part_desc){ .mesh = &shape, .transform = places[i].m };
	}
	need(vitr_model_create(scene, parts, KNOTS, &last_error));
	float_mesh_release(&knot);
}

static void add_idle_emitters(void)
{
	for (int i = 0; i < EMITTERS; i++) {
		vitr_node *node = vitr_model_get_root(model);
		vitr_preset_desc preset = { VITR_PRESET_SPARKS, .mesh = i ? node : NULL };
		if (i)
			preset.mesh = vitr_model_find_node(model, "Knop");
		vitr_emitter_desc desc;
		need(vitr_emitter_preset(node, &preset, &desc, &last_error));
		desc.rate = 0;
		emitters[i] = vitr_emitter_create(node, &desc, &last_error);
		need(emitters[i]);
	}
}

static void look_from(double height, double distance)
{
	vitr_camera camera = { .eye = { seconds / 10, height, distance } };
	need(vitr_scene_set_camera(scene, &camera, &last_error));
}

static void describe(void)
{
	vitr_canvas_begin(canvas, vitr_rgb(0x0e131b));
	vitr_canvas_group(canvas, opacity);
	if (model)
		vitr_canvas_scene(canvas, (vitr_rect){ 20, 20, 400, 300 }, scene, NULL);
	vitr_canvas_circle(canvas, 400, 300, 40, vitr_solid(vitr_rgb(0x4cc2ff)));
	vitr_canvas_restore(canvas);
	need(vitr_canvas_end(canvas, &last_error));
}

static vitr_frame_stats draw(void)
{
	seconds += 0.1;
	if (animated)
		vitr_model_animate(animated, seconds);
	for (int i = 0; i < EMITTERS && emitters[i]; i++)
		vitr_emitter_animate(emitters[i], seconds);
	if (canvas)
		describe();
	draw_paced(output);
	return vitr_renderer_get_stats(renderer);
}

static vitr_frame_stats act(const char *name, double height, double distance)
{
	printf("act: %s\n", name);
	vitr_frame_stats stats;
	for (int frame = 0; frame < FRAMES_AN_ACT; frame++) {
		look_from(height, distance);
		stats = draw();
	}
	return stats;
}

static void expect(bool happened, const char *what)
{
	need(happened || vitr_fail(&last_error, VITR_ERROR_SYSTEM, "%s did not happen", what));
}

static void play(void)
{
	act("the ground comes into view", 5, 20);
	vitr_playback playback = vitr_playback_defaults();
	need(vitr_model_play(animated, &playback, seconds, &last_error));
	vitr_frame_stats near = act("a clip", 5, 20);
	expect(near.shadow_maps > 0, "the clip");
	expect(act("levels change", 100, 900).triangles < near.triangles, "a change of level");

	vitr_node *root = vitr_model_get_root(model);
	vitr_node_set_color(root, (float[]){ 1, 0, 0 });
	vitr_node_set_paint(root, (float[]){ 0, 1, 0, 0.5F });
	act("colours change", 5, 20);
	vitr_node_set_greyed(root, true);
	vitr_node_set_scale(root, (double[]){ -1, 1, 1 });
	act("a part is greyed and mirrored", 5, 20);
	vitr_node_set_visible(sun, true);
	vitr_node_set_visible(lamp, true);
	vitr_frame_stats lit = act("lamps are switched on", 5, 20);
	expect(lit.shadow_maps > near.shadow_maps, "the sun's shadow");

	for (int i = 0; i < EMITTERS; i++)
		need(vitr_emitter_set_rate(emitters[i], 50, seconds, &last_error));
	expect(act("particles start", 5, 20).draws >= lit.draws + EMITTERS, "a particle");
	vitr_node_set_visible(guests, true);
	expect(act("hidden nodes are shown", 5, 20).draws > lit.draws + GUESTS, "showing them");
	for (int step = 1; step < 3; step++) {
		output->governor.step = step;
		act("the governor steps", 5, 20);
		expect(vitr_output_get_info(output).resolution < 1, "a draft");
	}
	opacity = 0.5F;
	act("it fades", 5, 20);
	vitr_output_set_brightness(output, 0.5);
	act("the display dims", 5, 20);
}

static void on_loaded(void *user, vitr_model *loaded, const vitr_error *error)
{
	(void)user;
	if (error)
		last_error = *error;
	model = loaded;
	need(model);
}

static void arrive_late(const char *file)
{
	draw();
	need(vitr_load_start(scene, &(vitr_load_desc){ .path = file }, on_loaded, &last_error));
	while (!model)
		need(vitr_renderer_dispatch(renderer, -1, &last_error));
	vitr_node_set_visible(sun, true);
	expect(act("the model is shown", 5, 20).triangles > 1000, "showing it");
}

static void wait_in_the_wings(const char *file, const char *animated_file)
{
	model = vitr_model_load(scene, file, &last_error);
	animated = model ? vitr_model_load(scene, animated_file, &last_error) : NULL;
	need(animated);
	add_guests();
	add_knots();
	add_idle_emitters();
	look_from(-20, 20);
	draw();
}

int main(int argc, char **argv)
{
	if (argc != 4)
		return 2;
	setvbuf(stdout, NULL, _IOLBF, 0);
	renderer =
		vitr_renderer_create(&(vitr_renderer_desc){ .output.headless = true }, &last_error);
	scene = renderer ? vitr_scene_create(renderer, &last_error) : NULL;
	vitr_shadows shadows = { .sun = true, .cascades = 2, .ground = true };
	need(scene && vitr_scene_set_shadows(scene, &shadows, &last_error));
	output = vitr_renderer_get_output(renderer);
	if (strcmp(argv[3], "alone") == 0) {
		need(vitr_output_show_scene(output, scene, &last_error));
	} else {
		canvas = vitr_canvas_create(renderer, NULL, &last_error);
		need(canvas && vitr_output_show_canvas(output, canvas, &last_error));
	}
	sun = add_dark_light(VITR_LIGHT_DIRECTIONAL);
	lamp = add_dark_light(VITR_LIGHT_POINT);
	if (strcmp(argv[3], "late") == 0) {
		arrive_late(argv[1]);
	} else if (strcmp(argv[3], "unprepared") == 0) {
		act("a new material", 5, 20);
		model = vitr_model_load(scene, argv[2], &last_error);
		need(model);
		draw();
	} else {
		wait_in_the_wings(argv[1], argv[2]);
		play();
	}
	vitr_canvas_destroy(canvas);
	vitr_scene_destroy(scene);
	vitr_renderer_destroy(renderer);
	return EXIT_SUCCESS;
}
