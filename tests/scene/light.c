/* Lit materials, against published formulas and environments whose light is known. */
#include "shading/rig.h"

/* As the Khronos PBR Neutral specification gives it. */
static pixel neutral(double c[3])
{
	double least = fmin(c[0], fmin(c[1], c[2])), knee = 0.8 - 0.04;
	double offset = least < 0.08 ? least - least * least / 0.16 : 0.04;
	double peak = fmax(c[0], fmax(c[1], c[2])) - offset;
	double top = 1 - (1 - knee) * (1 - knee) / (peak + 1 - 2 * knee);
	double kept = 1 / (0.15 * (peak - top) + 1);
	for (int i = 0; i < 3; i++) {
		c[i] -= offset;
		if (peak > knee)
			c[i] = c[i] * top / peak * kept + top * (1 - kept);
	}
	return srgb_pixel(c[0], c[1], c[2]);
}

/* Stephen Hill's fit, after dividing by 0.6, and then gamma 2.2. */
static pixel aces(double c[3])
{
	static const double in[3][3] = { { 0.59719, 0.35458, 0.04823 },
					 { 0.07600, 0.90834, 0.01566 },
					 { 0.02840, 0.13383, 0.83777 } };
	static const double out[3][3] = { { 1.60475, -0.53108, -0.07367 },
					  { -0.10208, 1.10813, -0.00605 },
					  { -0.00327, -0.07276, 1.07602 } };
	double fitted[3];
	uint8_t bytes[3];
	for (int i = 0; i < 3; i++) {
		double v = vitr_dot(in[i], c) / 0.6;
		fitted[i] = (v * (v + 0.0245786) - 0.000090537) /
			    (v * (0.983729 * v + 0.4329510) + 0.238081);
	}
	for (int i = 0; i < 3; i++)
		bytes[i] = (uint8_t)lround(
			255 * pow(fmin(fmax(vitr_dot(out[i], fitted), 0), 1), 1 / 2.2));
	return (pixel){ bytes[0], bytes[1], bytes[2], 255 };
}

START_TEST(tone_maps_follow_their_formulas)
{
	static const float hues[][3] = { { 1, 1, 1 }, { 1, 0.4F, 0.1F }, { 0.05F, 0.3F, 1 } };
	vitr_mesh *mesh = mesh_of(square());
	look_straight();
	for (int i = 0; i < 3 * 12; i++) {
		vitr_look look = { .environment = VITR_ENVIRONMENT_NONE,
				   .tonemap = (vitr_tonemap)_i,
				   .exposure = ldexpf(1.1F, i % 12 - 6) };
		set_look(look);
		/* Black metal reflects nothing from the front. */
		vitr_material_desc glow = surface(0, 1, 1);
		double c[3];
		for (int k = 0; k < 3; k++) {
			glow.emissive[k] = hues[i / 12][k];
			c[k] = (double)glow.emissive[k] * look.exposure;
		}
		pixel expected = _i == VITR_TONEMAP_NEUTRAL ? neutral(c)
				 : _i == VITR_TONEMAP_ACES  ? aces(c)
							    : srgb_pixel(c[0], c[1], c[2]);
		assert_pixel(picture_with(mesh, glow, VITR_IDENTITY), 30, 30, expected, 1);
	}
}
END_TEST

START_TEST(white_things_vanish_in_a_furnace)
{
	vitr_mesh *mesh = mesh_of(ball());
	set_look(look_in(furnace));
	look_straight();
	for (int i = 0; i < 10; i++) {
		vitr_material_desc white = surface(1, i >= 5, (float)(i % 5) / 4);
		picture image = picture_with(mesh, white, VITR_IDENTITY);
		for (int x = 1; x < SIDE - 1; x++)
			assert_pixel(image, x, SIDE / 2, srgb_pixel(0.5, 0.5, 0.5), 2);
	}
}
END_TEST

START_TEST(the_sky_stands_the_right_way_round)
{
	static const vitr_camera cameras[] = {
		{ .target = { 0, 0, -1 }, .up = { 0, 1, 0 }, .fov_degrees = 90 },
		{ .target = { 1, 0, 0 }, .up = { 0, 1, 0 }, .fov_degrees = 90 },
		{ .target = { 0, 1, 0 }, .up = { 1, 0, 0 }, .fov_degrees = 90 },
	};
	vitr_look look = look_in(compass);
	look.background = VITR_BACKGROUND_ENVIRONMENT;
	set_look(look);
	for (const vitr_camera *camera = cameras; camera < cameras + 3; camera++) {
		set_camera(*camera);
		picture image = take_picture();
		double right[3], ray[3];
		vitr_cross(right, camera->target, camera->up);
		for (int i = 0; i < SIDE * SIDE; i += 7) {
			for (int k = 0; k < 3; k++)
				ray[k] = camera->target[k] + place_of(i % SIDE) * right[k] -
					 place_of(i / SIDE) * camera->up[k];
			assert_pixel(image, i % SIDE, i / SIDE,
				     compass_pixel(ray[0], ray[1], ray[2]), 3);
		}
	}
}
END_TEST

enum way { NODE, INSTANCE, PART, MOVED_PART, WAYS };

static picture picture_by(enum way way, vitr_mesh_desc desc, vitr_material *material,
			  vitr_matrix transform)
{
	vitr_model *model = NULL;
	vitr_node *node = NULL, *twin = NULL;
	if (way >= PART) {
		vitr_matrix rest =
			way == PART ? transform : product(turned(0, 70), stretched(2, -1, 3));
		model = add_model(&(vitr_part_desc){ "part", &desc, material, rest.m }, 1);
		vitr_node_set_transform(vitr_model_find_node(model, "part"), transform.m);
	} else {
		vitr_mesh *mesh = mesh_of(desc);
		if (way == INSTANCE)
			twin = add_node(mesh, material, placed(0.95, 0.95, 0, 0.01));
		node = add_node(mesh, material, transform);
	}
	picture image = take_picture();
	vitr_model_destroy(model);
	vitr_node_destroy(node);
	vitr_node_destroy(twin);
	return image;
}

START_TEST(a_mirror_ball_reflects_the_sky_however_it_is_placed)
{
	set_look(look_in(compass));
	look_straight();
	vitr_material *chrome = material_of(surface(1, 1, 0));
	for (int i = 0; i < 2 * WAYS; i++) {
		vitr_matrix transform = product(stretched(i % 2 ? -1 : 1, 0.6, 1), turned(2, 50));
		picture image = picture_by((enum way)(i / 2), ball(), chrome, transform);
		for (int k = 0; k < SIDE * SIDE; k++) {
			double x = place_of(k % SIDE), y = -place_of(k / SIDE) / 0.6;
			if (x * x + y * y < 0.6)
				assert_pixel(image, k % SIDE, k / SIDE,
					     reflection(x, y / 0.6, sqrt(1 - x * x - y * y)), 5);
		}
	}
}
END_TEST

START_TEST(a_normal_map_turns_with_its_mesh_and_mirrors_with_it)
{
	set_look(look_in(compass));
	look_straight();
	vitr_material_desc desc = surface(1, 1, 0);
	desc.maps[VITR_MAP_NORMAL].texture = texture_of(&(pixel){ 204, 153, 230, 255 }, 1, 1);
	desc.normal_scale = 0.5F;
	desc.cull = VITR_CULL_NONE;
	vitr_material *material = material_of(desc);
	const vitr_matrix transforms[] = { turned(2, 0), turned(2, 90), stretched(-1, 1, 1),
					   stretched(1, -1, 1), turned(1, 180) };
	for (size_t i = 0; i < VITR_COUNT(transforms) * WAYS; i++) {
		picture image =
			picture_by((enum way)(i % WAYS), square(), material, transforms[i / WAYS]);
		/* A back face's normal is the reverse, which reflects the same. */
		double n[] = { 0.6 * 0.5, 0.2 * 0.5, 230 / 127.5 - 1 };
		vitr_matrix_direction(n, &transforms[i / WAYS], n);
		assert_pixel(image, 30, 30, reflection(n[0], n[1], n[2]), 3);
	}
}
END_TEST

START_TEST(a_back_face_is_lit_as_a_front_face)
{
	vitr_mesh *mesh = mesh_of(square());
	vitr_material_desc desc = surface(0.8F, 0, 0.7F);
	desc.cull = VITR_CULL_NONE;
	look_straight();
	picture front = picture_with(mesh, desc, turned(0, -30));
	ck_assert_int_le(picture_distance(picture_with(mesh, desc, turned(0, 150)), front), 1);
	ck_assert_int_gt(picture_distance(picture_with(mesh, desc, turned(0, 30)), front), 10);
}
END_TEST

START_TEST(maps_multiply_their_factors)
{
	vitr_mesh *mesh = mesh_of(ball());
	vitr_texture *texture = texture_of(&(pixel){ 102, 153, 204, 255 }, 1, 1);
	look_straight();
	vitr_material_desc mapped = surface(0.8F, 0.5F, 0.5F), plain = surface(0.8F, 0.4F, 0.3F);
	mapped.maps[VITR_MAP_METALLIC_ROUGHNESS].texture = texture;
	mapped.maps[VITR_MAP_EMISSIVE].texture = texture;
	mapped.emissive[0] = 0.5F;
	plain.emissive[0] = 0.5F * powf((0.4F + 0.055F) / 1.055F, 2.4F);
	ck_assert_int_le(picture_distance(picture_with(mesh, mapped, VITR_IDENTITY),
					  picture_with(mesh, plain, VITR_IDENTITY)),
			 1);

	/* Alone, and then in one texture with the metalness. */
	set_look(look_in(furnace));
	vitr_material_desc occluded = surface(1, 0, 1);
	occluded.maps[VITR_MAP_OCCLUSION].texture = texture;
	occluded.occlusion_strength = 0.5F;
	for (int i = 0; i < 2; i++) {
		assert_pixel(picture_with(mesh, occluded, VITR_IDENTITY), 30, 30,
			     srgb_pixel(0.35, 0.35, 0.35), 2);
		occluded.maps[VITR_MAP_METALLIC_ROUGHNESS].texture = texture;
	}
}
END_TEST

START_TEST(a_refused_look_leaves_the_old_one)
{
	add_node(mesh_of(ball()), NULL, VITR_IDENTITY);
	picture before = take_picture();
	vitr_look look = vitr_look_defaults();
	look.environment = VITR_ENVIRONMENT_FILE;
	assert_refused(vitr_scene_set_look(scene, &look, &last_error), "environment_path");
	look.environment_path = scratch_path("absent.hdr");
	assert_refused(vitr_scene_set_look(scene, &look, &last_error), "absent.hdr");
	assert_refused(vitr_scene_set_look(scene, &(vitr_look){ 0 }, &last_error), "exposure");
	ck_assert_int_eq(picture_distance(take_picture(), before), 0);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("light");
	add_picture_loop(tone_maps_follow_their_formulas, 3);
	add_picture_test(white_things_vanish_in_a_furnace);
	add_picture_test(the_sky_stands_the_right_way_round);
	add_picture_test(a_mirror_ball_reflects_the_sky_however_it_is_placed);
	add_picture_test(a_normal_map_turns_with_its_mesh_and_mirrors_with_it);
	add_picture_test(a_back_face_is_lit_as_a_front_face);
	add_picture_test(maps_multiply_their_factors);
	add_picture_test(a_refused_look_leaves_the_old_one);
	return suite;
}
