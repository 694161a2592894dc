/* Whatever the camera, the clusters that are drawn of a closed mesh are closed. */
#include <xxhash.h>

/* Before the fixture, whose `scene` it would shadow. */
#include "scene/scene.h"

#include "clusters/shop.h"
#include "support/random.h"
#include "vertex/stored.h"

enum { VIEWS = 60 };

static void random_place(double out[3], uint64_t *seed, double distance)
{
	for (int axis = 0; axis < 3; axis++)
		out[axis] = random_between(seed, -1, 1);
	vitr_normalize(out);
	for (int axis = 0; axis < 3; axis++)
		out[axis] *= distance;
}

/* From about the finest level to the coarsest, at this size. */
static void set_random_error(uint64_t *seed)
{
	set_error_pixels(exp2(random_between(seed, -7, 0.5)));
}

/* A mask may have gaps, so its back faces are not culled. */
static vitr_material *two_sided(vitr_material_desc desc)
{
	desc.alpha = VITR_ALPHA_MASK;
	desc.cull = VITR_CULL_NONE;
	return material_of(desc);
}

/* Zero if every edge that was drawn was also drawn the other way. */
static uint64_t open_edges(void)
{
	const vitr_cut *cut = &scene->list.cut;
	uint64_t sum = 0;
	for (const vitr_pick *pick = cut->picks; pick < cut->picks + cut->pick_count; pick++) {
		const vitr_chunk *chunk = pick->batch->decoding;
		const uint16_t *indices = &chunk->indices[pick->first_index];
		for (uint32_t i = 0; i < pick->index_count; i++) {
			double ends[3][3];
			vitr_stored_position(ends[0], chunk, indices[i]);
			vitr_stored_position(ends[1], chunk, indices[i - i % 3 + (i + 1) % 3]);
			memcpy(ends[2], ends[0], sizeof(*ends));
			sum += XXH3_64bits(ends[0], 2 * sizeof(*ends)) -
			       XXH3_64bits(ends[1], 2 * sizeof(*ends));
		}
	}
	return sum;
}

START_TEST(every_edge_has_its_twin)
{
	vitr_matrix skew = product(turned(2, 30), stretched(1.5, -1, 0.7));
	vitr_part_desc part = { NULL, drum(460), two_sided(unlit(0, 1, 0)), skew.m };
	size_t all = vitr_model_get_info(add_model(&part, 1)).geometry.triangles;
	size_t fewest = all, most = 0;
	uint64_t seed = 1;
	for (int view = 0; view < VIEWS / 2; view++) {
		vitr_camera camera = { .fov_degrees = 150 }; /* so that none of it is culled */
		random_place(camera.eye, &seed, random_between(&seed, 2.5, 5));
		set_camera(camera);
		set_error_pixels(exp2(-10 + 12.0 * view / (VIEWS / 2.0)));
		size_t drawn = draw_frame().triangles;
		fewest = VITR_MIN(fewest, drawn);
		most = VITR_MAX(most, drawn);
		ck_assert_msg(open_edges() == 0, "view %d has a crack", view);
	}
	ck_assert_uint_lt(fewest, all / 200);
	ck_assert_uint_gt(most, all / 5);
}
END_TEST

START_TEST(no_light_gets_in)
{
	vitr_material_desc desc = unlit(0, 1, 0);
	desc.cull = VITR_CULL_NONE;
	add_large_model(&(vitr_part_desc){ .mesh = drum(200), material_of(desc) }, 1);
	uint64_t seed = 2;
	for (int view = 0; view < VIEWS; view++) {
		vitr_camera camera = { .fov_degrees = random_between(&seed, 10, 120) };
		random_place(camera.eye, &seed, random_between(&seed, 0, 0.6));
		random_place(camera.target, &seed, 1);
		set_camera(camera);
		set_random_error(&seed);
		ck_assert_msg(covered_pixels(take_picture()) == SIDE * SIDE, "view %d", view);
	}
}
END_TEST

/* The drum has one side, so clusters are culled by their cones too. */
START_TEST(the_core_never_shows)
{
	vitr_matrix core = placed(0, 0, 0, 0.7);
	vitr_part_desc part = { .mesh = drum(200), paint(0, 1, 0) };
	vitr_node *root = vitr_model_get_root(add_large_model(&part, 1));
	add_node(mesh_of(*keep_solid(solid_ball(16))), paint(1, 0, 0), core);
	uint64_t seed = 3;
	for (int view = 0; view < VIEWS; view++) {
		vitr_matrix pose = product(turned(view % 3, random_between(&seed, 0, 360)),
					   stretched(view % 2 ? -1 : 1, 1, 1 + view % 5 / 8.0));
		vitr_node_set_transform(root, pose.m);
		vitr_camera camera = { .fov_degrees = random_between(&seed, 10, 60),
				       .orthographic_height = view % 4 ? 0 : 1.5 };
		random_place(camera.eye, &seed, random_between(&seed, 2.2, 6));
		random_place(camera.target, &seed, 0.6);
		set_camera(camera);
		set_random_error(&seed);
		picture image = take_picture();
		assert_pixel(image, SIDE / 2, SIDE / 2, GREEN, 0);
		for (int i = 0; i < SIDE * SIDE; i++)
			if (image.pixels[i].r)
				ck_abort_msg("view %d has a hole at pixel %d", view, i);
	}
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("holes");
	add_picture_test(every_edge_has_its_twin);
	add_picture_test(no_light_gets_in);
	add_picture_test(the_core_never_shows);
	return suite;
}
