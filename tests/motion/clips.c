/* Playing clips, and what a program sets on a model. */
#include "motion/cast.h"

#define TILE_MESH \
	"'materials':[" UNLIT(1, 0, 0) "],'meshes':[{'primitives':[{'material':0," \
				       "'attributes':{'POSITION':0}}]}]"
#define CLIP(name, node, path, output) \
	"{'name':'" name "','samplers':[{'input':1,'output':" #output "}]," \
	"'channels':[{'sampler':0,'target':{'node':" #node ",'path':'" path "'}}]}"

/* In two seconds the cart goes 16 pixels right, or up; or its tile turns a quarter. */
static vitr_model *add_cart(void)
{
	add_tile();
	ADD_FLOATS("SCALAR", 0, 2);
	ADD_FLOATS("VEC3", 0, 0, 0, 0.5F, 0, 0);
	ADD_FLOATS("VEC3", 0, 0, 0, 0, 0.5F, 0);
	ADD_FLOATS("VEC4", 0, 0, 0, 1, 0, 0, (float)M_SQRT1_2, (float)M_SQRT1_2);
	look_straight();
	return enter(
		write_model("%s,'cameras':[{'type':'perspective','perspective':{'yfov':1}}],"
			    "'nodes':[{'name':'cart','children':[1,2]},{'name':'tile','mesh':0},"
			    "{'camera':0,'translation':[0,0,5]}],'animations':[%s,%s,%s]",
			    TILE_MESH, CLIP("right", 0, "translation", 2),
			    CLIP("up", 0, "translation", 3), CLIP("turn", 1, "rotation", 4)));
}

static void assert_cart_at(vitr_model *model, double x, double y)
{
	double world[16];
	vitr_node_get_world_transform(node_named(model, "tile"), world);
	assert_point(world + 12, x, y, 0);
}

START_TEST(clips_are_listed_and_found)
{
	vitr_model *model = add_cart();
	ck_assert_uint_eq(vitr_model_count_clips(model), 3);
	ck_assert_str_eq(vitr_model_get_clip(model, 1).name, "up");
	ck_assert_double_eq(vitr_model_get_clip(model, 1).seconds, 2);
	ck_assert_ptr_null(vitr_model_get_clip(model, 3).name);
	const char *names[] = { "up", "2", "none", "all" };
	const size_t clips[] = { 1, 2, VITR_REST_POSE, VITR_EVERY_CLIP };
	size_t clip;
	for (size_t i = 0; i < VITR_COUNT(names); i++) {
		assert_ok(vitr_model_find_clip(model, names[i], &clip, &last_error));
		ck_assert_uint_eq(clip, clips[i]);
	}
	assert_refused(vitr_model_find_clip(model, "3", &clip, &last_error),
		       "no animation \"3\": the model has 0 (right), 1 (up), 2 (turn)");
	assert_refused(vitr_model_play(model, &(vitr_playback){ .clip = 3 }, 0, &last_error),
		       "there is no 3");
	assert_refused(vitr_model_play(model, &(vitr_playback){ .speed = NAN }, 0, &last_error),
		       "finite");
	ck_assert(!vitr_model_animate(model, 1));
	assert_only_tile(0, 0, RED);
}
END_TEST

START_TEST(a_loop_depends_only_on_the_time_and_carries_its_camera)
{
	vitr_model *model = add_cart();
	const double years = 3e8;
	play(model, vitr_playback_defaults(), years);
	const double times[] = { 1, 0.5, years + 1.5, -0.5, 0.5 };
	const int places[] = { 8, 4, 12, 12, 4 };
	for (size_t i = 0; i < VITR_COUNT(times); i++) {
		ck_assert(vitr_model_animate(model, years + times[i]));
		assert_only_tile(places[i], 0, RED);
	}
	vitr_camera camera;
	assert_ok(vitr_model_find_camera(model, "0", &camera, &last_error));
	assert_point(camera.eye, 0.125, 0, 5);
	assert_point(camera.target, 0.125, 0, 4);
}
END_TEST

START_TEST(speed_seeks_and_ends_say_whether_it_still_moves)
{
	vitr_model *model = add_cart();
	play(model, (vitr_playback){ .from_seconds = 0.5, .speed = 2 }, 10);
	assert_cart_at(model, 0.125, 0);
	vitr_model_set_speed(model, 0, 10.25);
	ck_assert(!vitr_model_animate(model, 20));
	assert_cart_at(model, 0.25, 0);
	vitr_model_set_speed(model, 1, 20);
	ck_assert(vitr_model_animate(model, 20.9));
	ck_assert(!vitr_model_animate(model, 21));
	vitr_model_set_speed(model, -1, 50);
	ck_assert(vitr_model_animate(model, 50.5));
	assert_cart_at(model, 0.375, 0);
	vitr_model_seek(model, 0.5, 51);
	assert_cart_at(model, 0.125, 0);
	ck_assert(!vitr_model_animate(model, 60));
	assert_cart_at(model, 0, 0);

	/* Data may drive a clip: its very end is no loop's start. */
	play(model, (vitr_playback){ .from_seconds = 2, .loop = true }, 0);
	assert_cart_at(model, 0.5, 0);
}
END_TEST

START_TEST(a_fade_blends_two_running_clips_and_can_be_cut_short_without_a_jump)
{
	vitr_model *model = add_cart();
	play(model, vitr_playback_defaults(), 0);
	play(model, (vitr_playback){ .clip = 1, .speed = 1, .fade_seconds = 1 }, 1);
	assert_cart_at(model, 0.25, 0);
	vitr_model_animate(model, 1.25);
	assert_cart_at(model, 0.75 * 0.3125, 0.25 * 0.0625);
	play(model, (vitr_playback){ VITR_REST_POSE, .fade_seconds = 2 }, 1.5);
	assert_cart_at(model, 0.1875, 0.0625);
	ck_assert(vitr_model_animate(model, 2.5));
	assert_cart_at(model, 0.1875 / 2, 0.0625 / 2);
	ck_assert(!vitr_model_animate(model, 3.5));
	assert_only_tile(0, 0, RED);

	play(model, (vitr_playback){ .clip = 2, .from_seconds = 2, .fade_seconds = 3 }, 10);
	vitr_model_animate(model, 11);
	double local[16];
	vitr_node_get_transform(node_named(model, "tile"), local);
	assert_point(local, cos(M_PI / 6), sin(M_PI / 6), 0);

	play(model, (vitr_playback){ VITR_EVERY_CLIP, .from_seconds = 2 }, 20);
	vitr_node_get_world_transform(node_named(model, "tile"), local);
	assert_point(local, 0, 1, 0);
	assert_point(local + 12, 0, 0.5, 0);
}
END_TEST

START_TEST(offsets_go_on_top_of_the_clip_and_shear_nothing)
{
	vitr_model *model = add_cart();
	vitr_node *cart = node_named(model, "cart"), *tile = node_named(model, "tile");
	play(model, vitr_playback_defaults(), 0);
	vitr_node_set_translation(cart, (double[]){ 0, -0.25, 0 });
	vitr_node_set_scale(cart, (double[]){ NAN, 1, 1 });
	vitr_model_animate(model, 1);
	assert_only_tile(8, -8, RED);

	vitr_node_set_transform(tile, product(turned(2, 90), stretched(2, 3, 4)).m);
	vitr_node_set_rotation(tile, (double[]){ 10, 20, 30 });
	vitr_node_set_scale(tile, (double[]){ 5, 1, 1 });
	vitr_matrix meant = product(turned(0, 10), stretched(10, 3, 4)), ours;
	meant = product(turned(2, 120), product(turned(1, 20), meant));
	vitr_node_get_world_transform(tile, ours.m);
	for (size_t i = 0; i < 12; i += 4)
		assert_point(ours.m + i, meant.m[i], meant.m[i + 1], meant.m[i + 2]);
}
END_TEST

START_TEST(what_moves_together_and_what_stands_still_each_take_one_draw)
{
	enum { PAIRS = 100 };
	add_tile();
	ADD_FLOATS("SCALAR", 0, 2);
	ADD_FLOATS("VEC3", 0, 0, 0, 0.5F, 0, 0);
	char *row = repeat(PAIRS, "{'mesh':0,'translation':[#e-3,0,0]}");
	char *numbers = repeat(PAIRS, "#");
	vitr_model *model =
		enter(write_model("%s,'nodes':[%s,{'children':[%s]},%s],'animations':[%s]",
				  TILE_MESH, row, numbers, row, CLIP("go", 100, "translation", 2)));
	free(row);
	free(numbers);
	look_straight();
	ck_assert_uint_eq(draw_frame().draws, 1);
	play(model, (vitr_playback){ .from_seconds = 1 }, 0);
	vitr_frame_stats stats = draw_frame();
	ck_assert(stats.draws == 2 && stats.uploaded_bytes == 0);
	play(model, (vitr_playback){ .clip = VITR_REST_POSE }, 0);
	ck_assert_uint_eq(draw_frame().draws, 1);
}
END_TEST

/* Baked at its size at rest, the tile's corner would be far off the grid of so large a model. */
START_TEST(a_part_that_a_clip_enlarges_stays_exact)
{
	add_tile();
	ADD_FLOATS("SCALAR", 0, 2);
	ADD_FLOATS("VEC3", 1, 1, 1, 1, 1, 1);
	vitr_model *model = enter(write_model(
		"%s,'nodes':[{'mesh':0,'scale':[1e-9,1e-9,1e-9],'translation':[0.25,0,0]},"
		"{'mesh':0,'translation':[3,0,0]}],'animations':[%s]",
		TILE_MESH, CLIP("pop", 0, "scale", 2)));
	look_straight();
	play(model, vitr_playback_defaults(), 0);
	assert_only_tile(8, 0, RED);
}
END_TEST

START_TEST(variants_change_materials_even_across_uv_sets)
{
	add_tile();
	ADD_FLOATS("VEC2", 0, 0, 1, 0, 1, 1, 0, 0, 1, 1, 0, 1);
	ADD_FLOATS("VEC2", 1, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0);
	write_png("noise.png", 1);
	char *mapped = repeat(2, "{'pbrMetallicRoughness':{'baseColorTexture':{'index':0,"
				 "'texCoord':#}},'extensions':{'KHR_materials_unlit':{}}}");
	vitr_model *model = enter(write_model(
		"'images':[{'uri':'noise.png'}],'textures':[{'source':0}],'materials':[%s,%s,%s],"
		"'extensions':{'KHR_materials_variants':{'variants':[{'name':'lime'},"
		"{'name':'upright'},{'name':'turned'},{'name':'same'}]}}," ONE_PRIMITIVE(
			"'material':0,'attributes':{'POSITION':0,'TEXCOORD_0':1,'TEXCOORD_1':2},"
			"'extensions':{'KHR_materials_variants':{'mappings':["
			"{'material':1,'variants':[0]},{'material':2,'variants':[1]},"
			"{'material':3,'variants':[2]}]}}"),
		UNLIT(1, 0, 0), UNLIT(0, 1, 0), mapped));
	free(mapped);
	look_straight();
	ck_assert_str_eq(vitr_model_get_variant_name(model, 3), "same");
	assert_only_tile(0, 0, RED);
	assert_ok(vitr_model_set_variant(model, "lime", &last_error));
	assert_refused(vitr_model_set_variant(model, "teal", &last_error),
		       "no variant \"teal\": the model has 0 (lime), 1 (upright)");
	assert_only_tile(0, 0, GREEN);

	assert_ok(vitr_model_set_variant(model, "1", &last_error));
	picture upright = take_picture();
	assert_ok(vitr_model_set_variant(model, "turned", &last_error));
	picture turned_over = take_picture();
	ck_assert_uint_eq(vitr_renderer_get_stats(renderer).triangles, 2);
	ck_assert_int_gt(picture_distance(upright, turned_over), 16);
	assert_pixel(turned_over, 29, 30, pixel_at(upright, 34, 33), 2);
	assert_ok(vitr_model_set_variant(model, _i ? "same" : NULL, &last_error));
	assert_only_tile(0, 0, RED);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("clips");
	add_picture_test(clips_are_listed_and_found);
	add_picture_test(a_loop_depends_only_on_the_time_and_carries_its_camera);
	add_picture_test(speed_seeks_and_ends_say_whether_it_still_moves);
	add_picture_test(a_fade_blends_two_running_clips_and_can_be_cut_short_without_a_jump);
	add_picture_test(offsets_go_on_top_of_the_clip_and_shear_nothing);
	add_picture_test(what_moves_together_and_what_stands_still_each_take_one_draw);
	add_picture_test(a_part_that_a_clip_enlarges_stays_exact);
	add_picture_loop(variants_change_materials_even_across_uv_sets, 2);
	return suite;
}
