/* A packed mesh beside the same mesh in 48-byte floats: half the bytes, and the same picture. */
#include <stdio.h>
#include <unistd.h>
#include <vitrine/support.h>

#include "asset/asset.h"
#include "bench/baseline.h"
#include "support/picture.h"
#include "vertex/geometry.h"

enum { WIDTH = 800, HEIGHT = 600, VIEWS = 3 };
static const double least_psnr_db = 45;

static void open_multisampled(void)
{
	open_renderer((vitr_renderer_desc){ .output = { .width = WIDTH, .height = HEIGHT },
					    .quality = VITR_QUALITY_MEDIUM });
}

/* Against a clear background, alpha is coverage, and four samples give it five levels. */
static void assert_four_samples(picture image)
{
	size_t counts[5] = { 0 };
	for (int i = 0; i < WIDTH * HEIGHT; i++) {
		int alpha = image.pixels[i].a, quarters = (alpha + 32) / 64;
		if (abs(4 * alpha - 255 * quarters) > 4)
			ck_abort_msg("alpha %d is not a number of quarters", alpha);
		counts[quarters]++;
	}
	for (int quarters = 0; quarters <= 4; quarters++)
		ck_assert_uint_gt(counts[quarters], 50);
}

static picture picture_of(vitr_scene *other)
{
	vitr_scene *fixture = scene;
	scene = other;
	picture image = take_picture();
	scene = fixture;
	assert_four_samples(image);
	ck_assert_int_gt(covered_pixels(image), WIDTH * HEIGHT / 10);
	return image;
}

static void assert_alike(const char *name, const float_mesh *mesh, vitr_material *material)
{
	for (int view = 0; view < VIEWS; view++) {
		comparison pair = comparison_make(renderer, mesh, material, 110.0 * view);
		ck_assert_uint_eq(pair.vertex_bytes[FLOATS], 48 * mesh->vertex_count);
		ck_assert_uint_le(pair.vertex_bytes[PACKED], 24 * mesh->vertex_count);
		double psnr_db = picture_psnr(picture_of(pair.scenes[PACKED]),
					      picture_of(pair.scenes[FLOATS]));
		printf("%s, view %d: %.1f dB, from %zu bytes in place of %zu\n", name, view,
		       psnr_db, pair.vertex_bytes[PACKED], pair.vertex_bytes[FLOATS]);
		fflush(stdout);
		ck_assert_double_ge(psnr_db, least_psnr_db);
		comparison_release(&pair);
	}
}

START_TEST(a_packed_knot_looks_like_its_floats)
{
	float_mesh knot = knot_mesh(240, 32);
	vitr_material *copper = keep_material(hammered_copper(renderer));
	assert_alike("knot", &knot, copper);
	float_mesh_release(&knot);
}
END_TEST

START_TEST(the_measure_notices_wrong_handedness)
{
	float_mesh knot = knot_mesh(240, 32);
	vitr_material *copper = keep_material(hammered_copper(renderer));
	picture pictures[PATHS];
	for (path way = 0; way < PATHS; way++) {
		comparison pair = comparison_make(renderer, &knot, copper, 0);
		pictures[way] = picture_of(pair.scenes[way]);
		comparison_release(&pair);
		for (size_t i = 0; i < knot.vertex_count; i++)
			knot.vertices[i].tangent[3] *= -1;
	}
	ck_assert_double_lt(picture_psnr(pictures[PACKED], pictures[FLOATS]), 30);
	float_mesh_release(&knot);
}
END_TEST

static void copy_element(float *to, size_t bytes, const vitr_array *array, size_t index)
{
	ck_assert(array->data && array->type <= VITR_TYPE_FLOAT);
	memcpy(to, (const char *)array->data + index * (array->stride ? array->stride : bytes),
	       bytes);
}

static float_mesh interleave(const vitr_mesh_desc *desc)
{
	float_mesh mesh = {
		.vertices = vitr_alloc(desc->positions.count, sizeof(float_vertex), &last_error),
		.indices = vitr_indices_read(&desc->indices, desc->positions.count, &last_error),
		.vertex_count = desc->positions.count,
		.index_count = desc->indices.count,
	};
	assert_ok(mesh.vertices && mesh.indices);
	for (size_t i = 0; i < mesh.vertex_count; i++) {
		float_vertex *vertex = &mesh.vertices[i];
		copy_element(vertex->position, sizeof(vertex->position), &desc->positions, i);
		copy_element(vertex->normal, sizeof(vertex->normal), &desc->normals, i);
		copy_element(vertex->tangent, sizeof(vertex->tangent), &desc->tangents, i);
		copy_element(vertex->uv, sizeof(vertex->uv), &desc->uvs, i);
	}
	return mesh;
}

static vitr_material *material_with_every_map(const vitr_asset *asset)
{
	const vitr_asset_material *source = &asset->materials[asset->primitives->material];
	vitr_material_desc desc = source->desc;
	for (int slot = 0; slot <= VITR_MAP_EMISSIVE; slot++) {
		ck_assert_uint_lt(source->textures[slot], asset->texture_count);
		const vitr_asset_texture *texture = &asset->textures[source->textures[slot]];
		vitr_texture_desc image = { .encoded = texture->encoded,
					    .encoded_size = texture->encoded_size,
					    .sampler = texture->sampler };
		desc.maps[slot].texture =
			keep_texture(vitr_texture_create(renderer, &image, &last_error));
	}
	return keep_material(vitr_material_create(renderer, &desc, &last_error));
}

START_TEST(a_packed_bottle_looks_like_its_floats)
{
	vitr_asset asset;
	assert_ok(vitr_asset_load(&asset, shared_path("data/gltf/WaterBottle/WaterBottle.gltf"),
				  NULL, NULL, NULL, &last_error));
	float_mesh bottle = interleave(&asset.primitives->mesh);
	assert_alike("WaterBottle", &bottle, material_with_every_map(&asset));
	float_mesh_release(&bottle);
	vitr_asset_release(&asset);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("fidelity", &tests);
	tcase_add_checked_fixture(tests, open_multisampled, close_renderer);
	tcase_add_test(tests, a_packed_knot_looks_like_its_floats);
	tcase_add_test(tests, the_measure_notices_wrong_handedness);
	if (access(shared_path("data"), R_OK) == 0)
		tcase_add_test(tests, a_packed_bottle_looks_like_its_floats);
	else
		puts("skipped: WaterBottle, as the public test files are absent");
	fflush(stdout);
	return suite;
}
