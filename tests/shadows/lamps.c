/* Point, spot and directional lights, against the formulas of KHR_lights_punctual. */
#include <stdio.h>

#include "renderer/renderer.h"
#include "scene/scene.h"
#include "shadows/set.h"

typedef struct placed_light {
	vitr_light light;
	vitr_matrix at;
} placed_light;

/* On the wall. */
static double lux_from(const placed_light *source, double x, double y)
{
	const vitr_light *light = &source->light;
	double back[3], way[] = { source->at.m[12] - x, source->at.m[13] - y, source->at.m[14] };
	memcpy(back, &source->at.m[8], sizeof(back));
	vitr_normalize(back);
	if (light->kind == VITR_LIGHT_DIRECTIONAL)
		return light->intensity * fmax(back[2], 0);
	double distance = vitr_normalize(way);
	double lux = light->intensity * fmax(way[2], 0) / (distance * distance);
	if (light->range > 0)
		lux *= fmax(1 - pow(distance / light->range, 4), 0);
	if (light->kind == VITR_LIGHT_POINT)
		return lux;
	double inner = cos(light->inner_degrees * M_PI / 180);
	double outer = cos(light->outer_degrees * M_PI / 180);
	return lux * pow(fmin(fmax((vitr_dot(way, back) - outer) / (inner - outer), 0), 1), 2);
}

static void assert_lit_by(picture image, const placed_light *sources, size_t count)
{
	int shaded = 0;
	for (int y = 0; y < SIDE; y++) {
		for (int x = 0; x < SIDE; x++) {
			double sum[3] = { 0 };
			for (const placed_light *each = sources; each < sources + count; each++) {
				double lux = lux_from(each, place_of(x), -place_of(y));
				for (int i = 0; i < 3; i++)
					sum[i] += lux * each->light.color[i] / M_PI;
			}
			pixel expected =
				srgb_pixel(fmin(sum[0], 1), fmin(sum[1], 1), fmin(sum[2], 1));
			assert_pixel(image, x, y, expected, 1);
			shaded += expected.r > 20 && expected.r < 250;
		}
	}
	ck_assert_int_gt(shaded, 200);
}

static void add_all(const placed_light *sources, size_t count)
{
	for (size_t i = 0; i < count; i++)
		add_light(sources[i].light, sources[i].at);
}

START_TEST(each_kind_follows_the_formulas)
{
	const placed_light sources[] = {
		{ { VITR_LIGHT_POINT, { 1, 0.5F, 0.2F }, .intensity = 0.4F },
		  placed(0.3, 0.2, 0.6, 7) },
		{ { VITR_LIGHT_POINT, { 1, 1, 1 }, 0.3F, .range = 0.9F }, placed(-0.4, 0, 0.3, 1) },
		{ { VITR_LIGHT_SPOT, { 1, 1, 0 }, 2, 0, 10, 30 },
		  product(placed(0.5, -0.3, 1.2, 3), turned(1, 25)) },
		{ { VITR_LIGHT_DIRECTIONAL, { 1, 0.3F, 1 }, .intensity = 0.4F }, turned(0, 60) },
		{ { VITR_LIGHT_DIRECTIONAL, { 0.5F, 1, 0 }, .intensity = 0.6F }, turned(1, -20) },
	};
	build_set(1);
	for (size_t count = 1; count <= VITR_COUNT(sources); count++) {
		add_all(&sources[count - 1], 1);
		assert_lit_by(take_picture(), sources, count);
	}
	/* Paper looks the same from anywhere, so a camera that frames it alike sees the same. */
	set_camera((vitr_camera){ .eye = { 0, 0, 1 }, .fov_degrees = 90 });
	assert_lit_by(take_picture(), sources, VITR_COUNT(sources));
}
END_TEST

START_TEST(a_thousand_shine_in_one_draw)
{
	static placed_light sources[VITR_MAX_LIGHTS];
	for (int i = 0; i < VITR_MAX_LIGHTS; i++) {
		vitr_light light = { i % 3 ? VITR_LIGHT_POINT : VITR_LIGHT_SPOT,
				     { (float)(i % 5) / 4, (float)(i % 7) / 6, 1 },
				     0.002F,
				     0.12F,
				     20,
				     60 };
		vitr_matrix cell = grid_cell(i);
		sources[i] = (placed_light){ light, placed(cell.m[12], cell.m[13], 0.06, 1) };
	}
	build_set(1);
	add_all(sources, 100);
	assert_lit_by(take_picture(), sources, 100);
	add_all(sources + 100, VITR_MAX_LIGHTS - 100);
	assert_lit_by(take_picture(), sources, VITR_MAX_LIGHTS);

	assert_ok(vitr_scene_set_turntable(scene, &(vitr_turntable){ 0 }, &last_error));
	vitr_frame_stats stats = draw_frame();
	ck_assert_uint_eq(stats.draws, 1);
	ck_assert_uint_eq(stats.uploaded_bytes, 0);
	assert_refused(vitr_node_set_light(add_node(NULL, NULL, VITR_IDENTITY), &sources->light,
					   &last_error),
		       "a scene holds at most 1024 lights");
}
END_TEST

static void count_warning(void *count, const char *message)
{
	assert_contains(message, "lamps at once");
	++*(int *)count;
}

/* The lamps in view come last, and the rest are nearer to the eye. */
START_TEST(a_gpu_that_holds_fewer_shows_those_that_matter)
{
	static placed_light sources[300];
	int held = _i ? 16 : 128, warnings = 0;
	open_renderer((vitr_renderer_desc){ .warn = count_warning, .warn_user = &warnings });
	renderer->gpu.max_fragment_vectors = _i ? 224 : 1024;
	build_set(1);
	for (int i = 299; i >= 0; i--) {
		vitr_light light = {
			VITR_LIGHT_POINT, { 1, 1, 1 }, 0.1F / (float)held, .range = 0.4F
		};
		double x = 1.6 * i / held - 0.8;
		sources[i] = (placed_light){ light, i < held ? placed(x, sin(i), 0.05, 1)
							     : placed(0, 0, 0.95, 1) };
		add_all(&sources[i], 1);
	}
	assert_lit_by(take_picture(), sources, (size_t)held);
	ck_assert(!(scene->features & VITR_FEATURE_LAMPS_1024));
	ck_assert_int_eq(!(scene->features & VITR_FEATURE_LAMPS_128), _i);
	ck_assert_uint_eq(draw_frame().uploaded_bytes, 0);
	ck_assert_int_eq(warnings, 1);
}
END_TEST

START_TEST(a_light_goes_with_its_node)
{
	placed_light source = { vitr_light_defaults(VITR_LIGHT_POINT), placed(0.5, 0, 1, 1) };
	build_set(1);
	picture by_head_lamp = take_picture();
	vitr_node *first = add_light(source.light, placed(-1, 0, 1, 1));
	vitr_node *arm = add_node(NULL, NULL, VITR_IDENTITY);
	vitr_node *bulb = vitr_node_create(scene, &(vitr_node_desc){ .parent = arm }, &last_error);
	assert_ok(vitr_node_set_light(bulb, &source.light, &last_error));
	draw_frame();

	vitr_node_destroy(first);
	vitr_node_set_transform(arm, source.at.m);
	vitr_node_set_color(arm, (float[]){ 1, 0.25F, 1 });
	source.light.color[1] = 0.25F;
	assert_lit_by(take_picture(), &source, 1);
	vitr_node_set_visible(arm, false);
	assert_pixel(take_picture(), SIDE / 2, SIDE / 2, BLACK, 0);
	vitr_node_destroy(arm);
	ck_assert_int_eq(picture_distance(take_picture(), by_head_lamp), 0);
}
END_TEST

START_TEST(a_turntable_leaves_lamps_on_the_model)
{
	build_set(1);
	add_light(vitr_light_defaults(VITR_LIGHT_POINT), placed(0.7, 0.4, 0.6, 1));
	add_sun(70);
	assert_ok(vitr_scene_set_turntable(scene, &(vitr_turntable){ .turn_degrees = 50 },
					   &last_error));
	picture turning = take_picture();
	set_camera(vitr_scene_get_camera(scene, 1));
	ck_assert_int_le(picture_distance(take_picture(), turning), 1);
}
END_TEST

START_TEST(bad_lights_are_refused_and_the_old_one_stays)
{
	vitr_light good = vitr_light_defaults(VITR_LIGHT_SPOT), kept;
	vitr_node *node = add_light(good, VITR_IDENTITY);
	const struct {
		vitr_light light;
		const char *words;
	} cases[] = {
		{ { .kind = (vitr_light_kind)7 }, "kind: is out of range" },
		{ { .color = { 1, NAN, 1 } }, "color: must be finite" },
		{ { .intensity = -1 }, "intensity: must be finite, and zero or more" },
		{ { .range = INFINITY }, "range: must be finite" },
		{ { VITR_LIGHT_SPOT, .inner_degrees = 50, 40 }, "a cone from 50 to 40 degrees" },
	};
	for (size_t i = 0; i < VITR_COUNT(cases); i++)
		assert_refused(vitr_node_set_light(node, &cases[i].light, &last_error),
			       cases[i].words);
	ck_assert(vitr_node_get_light(node, &kept));
	ck_assert_mem_eq(&kept, &good, sizeof(good));
	assert_ok(vitr_node_set_light(node, NULL, &last_error));
	ck_assert(!vitr_node_get_light(node, &kept));
}
END_TEST

static vitr_model *load_light(const char *light, int index)
{
	char text[1024];
	snprintf(text, sizeof(text),
		 "{\"asset\":{\"version\":\"2.0\"},"
		 "\"extensionsRequired\":[\"KHR_lights_punctual\"],"
		 "\"extensions\":{\"KHR_lights_punctual\":{\"lights\":[%s]}},"
		 "\"nodes\":[{\"translation\":[0.25,0,1],\"scale\":[2,2,2],\"children\":[1]},"
		 "{\"name\":\"bulb\",\"translation\":[0,0.125,0],"
		 "\"extensions\":{\"KHR_lights_punctual\":{\"light\":%d}}}]}",
		 light, index);
	return vitr_model_load(scene, write_file("light.gltf", text), &last_error);
}

START_TEST(a_file_brings_its_lights)
{
	const struct {
		const char *json;
		vitr_light light;
	} cases[] = {
		{ "{\"type\":\"point\"}", { VITR_LIGHT_POINT, { 1, 1, 1 }, .intensity = 1 } },
		{ "{\"type\":\"directional\",\"color\":[0.5,0,1],\"intensity\":2}",
		  { VITR_LIGHT_DIRECTIONAL, { 0.5F, 0, 1 }, .intensity = 2 } },
		{ "{\"type\":\"spot\",\"range\":1.5,\"spot\":{\"innerConeAngle\":0.5235988}}",
		  { VITR_LIGHT_SPOT, { 1, 1, 1 }, 1, 1.5F, 30, 45 } },
		/* As exporters write "no range", and a right angle. */
		{ "{\"type\":\"spot\",\"range\":0,\"spot\":{\"outerConeAngle\":1.571}}",
		  { VITR_LIGHT_SPOT, { 1, 1, 1 }, 1, 0, 0, 90 } },
	};
	build_set(1);
	for (size_t i = 0; i < VITR_COUNT(cases); i++) {
		vitr_model *model = load_light(cases[i].json, 0);
		assert_ok(model);
		assert_lit_by(take_picture(),
			      &(placed_light){ cases[i].light, placed(0.25, 0.25, 1, 1) }, 1);
		vitr_model_destroy(model);
	}
	assert_refused(load_light("{\"type\":\"area\"}", 0),
		       "extensions.KHR_lights_punctual.lights[0].type");
	assert_refused(load_light("{\"type\":\"point\"}", 1),
		       "nodes[1].extensions.KHR_lights_punctual.light: 1 is out of range");
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = set_suite("lamps");
	add_picture_test(each_kind_follows_the_formulas);
	add_picture_test(a_thousand_shine_in_one_draw);
	add_picture_loop(a_gpu_that_holds_fewer_shows_those_that_matter, 2);
	add_picture_test(a_light_goes_with_its_node);
	add_picture_test(a_turntable_leaves_lamps_on_the_model);
	add_picture_test(bad_lights_are_refused_and_the_old_one_stays);
	add_picture_test(a_file_brings_its_lights);
	return suite;
}
