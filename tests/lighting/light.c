/* From a panorama to the shader's result, against integrals worked out here in doubles. */
#include <vitrine/support.h>

#include "base/matrix.h"
#include "lighting/probe.h"
#include "scene/lighting_bake.h"
#include "scene/lighting_studio.h"
#include "support/random.h"
#include "support/suite.h"

enum { POINTS = 64, MANY_POINTS = 2048, FILE_TILE = 2 * VITR_TILE_UNIT };

typedef void painter(const double direction[3], float rgb[3]);

static probe_point points[MANY_POINTS];

/* The six axes, where the octahedron has its corners, then random directions. */
static void scatter_points(void)
{
	uint64_t seed = 1;
	for (int i = 0; i < MANY_POINTS; i++) {
		for (int axis = 0; axis < 3; axis++)
			points[i].direction[axis] = i >= 6	    ? random_between(&seed, -1, 1)
						    : axis == i / 2 ? 1 - i % 2 * 2
								    : 0;
		vitr_normalize(points[i].direction);
	}
}

/* Returns the pixel's solid angle. */
static double pixel_direction(vitr_size size, int index, double direction[3])
{
	int row = index / size.width;
	double azimuth = ((index % size.width + 0.5) / size.width - 0.5) * 2 * M_PI;
	double polar = (row + 0.5) / size.height * M_PI;
	direction[0] = sin(polar) * cos(azimuth);
	direction[1] = cos(polar);
	direction[2] = sin(polar) * sin(azimuth);
	return sin(polar) * 2 * M_PI * M_PI / (size.width * size.height);
}

static vitr_hdr_image paint(int height, painter *colour)
{
	vitr_hdr_image image = { calloc((size_t)height * (size_t)height, 6 * sizeof(float)),
				 { 2 * height, height } };
	for (int i = 0; i < 2 * height * height; i++) {
		double direction[3];
		pixel_direction(image.size, i, direction);
		colour(direction, image.rgb + 3 * i);
	}
	return image;
}

static vitr_light_map bake(const vitr_hdr_image *image, int tile_side)
{
	vitr_light_map map;
	ck_assert(vitr_lighting_bake(image, tile_side, &map, NULL));
	return map;
}

static vitr_light_map bake_sky(const vitr_hdr_image *image)
{
	vitr_light_map sky;
	ck_assert(vitr_lighting_bake_sky(image, &sky, NULL));
	return sky;
}

/* GGX's D(h) (n . l), with the normal and the eye both along the lobe's axis. */
static double ggx(double cosine, double roughness)
{
	double alpha_squared = roughness * roughness * roughness * roughness;
	double denominator = (1 + cosine) / 2 * (alpha_squared - 1) + 1;
	return alpha_squared / (M_PI * denominator * denominator) * cosine;
}

/* Every pixel against each of the first POINTS points. A negative roughness means Lambert. */
static void integrate(const vitr_hdr_image *image, double roughness, double result[POINTS][3])
{
	double weights[POINTS] = { 0 };
	memset(result, 0, POINTS * sizeof(*result));
	for (int i = 0; i < image->size.width * image->size.height; i++) {
		double light[3];
		double solid_angle = pixel_direction(image->size, i, light);
		for (int p = 0; p < POINTS; p++) {
			double cosine = vitr_dot(light, points[p].direction);
			if (cosine <= 0)
				continue;
			double weight =
				solid_angle * (roughness < 0 ? cosine : ggx(cosine, roughness));
			weights[p] += weight;
			for (int c = 0; c < 3; c++)
				result[p][c] += weight * image->rgb[3 * i + c];
		}
	}
	for (int p = 0; p < POINTS; p++)
		for (int c = 0; c < 3; c++)
			result[p][c] /= roughness < 0 ? M_PI : weights[p];
}

typedef struct errors {
	double mean, worst; /* relative */
} errors;

static void assert_integral(const vitr_hdr_image *image, const vitr_light_map *map,
			    double roughness, errors allowed)
{
	double expected[POINTS][3];
	integrate(image, roughness, expected);
	probe(map, roughness < 0 ? PROBE_DIFFUSE : PROBE_REFLECTION, roughness, points, POINTS);
	errors found = { 0 };
	for (int p = 0; p < POINTS; p++) {
		for (int c = 0; c < 3; c++) {
			double error = fabs(points[p].rgb[c] / expected[p][c] - 1);
			found.mean += error / (3 * POINTS);
			/* An 8-bit filter rounds the divisor, which is small in very bright light.
			 */
			double rounding = sqrt(expected[p][0] / map->scale) / 255;
			found.worst = fmax(found.worst, error - rounding);
		}
	}
	ck_assert_msg(found.mean <= allowed.mean && found.worst <= allowed.worst,
		      "at roughness %g the mean error is %.4f and the worst %.4f", roughness,
		      found.mean, found.worst);
}

/* Where the shader reads one tile alone. */
static double roughness_of_tile(int tile)
{
	return (10.5 - sqrt(10.5 * 10.5 - 14 * tile)) / 7;
}

static void assert_integrals(const vitr_hdr_image *image, const vitr_light_map *map)
{
	assert_integral(image, map, -1, (errors){ 0.01, 0.04 });
	for (int tile = 2; tile < VITR_ROUGHNESS_LEVELS; tile++)
		assert_integral(image, map, roughness_of_tile(tile), (errors){ 0.02, 0.08 });
}

static void assert_points_show(painter *colour, double tolerance)
{
	for (int p = 0; p < MANY_POINTS; p++) {
		float expected[3];
		colour(points[p].direction, expected);
		for (int c = 0; c < 3; c++)
			if (!(fabs(points[p].rgb[c] - expected[c]) <= tolerance * expected[c]))
				ck_abort_msg("point %d, colour %d: %g is not %g", p, c,
					     points[p].rgb[c], expected[c]);
	}
}

static float furnace_radiance;

static void furnace(const double direction[3], float rgb[3])
{
	(void)direction;
	rgb[0] = rgb[1] = rgb[2] = furnace_radiance;
}

START_TEST(a_constant_environment_stays_constant)
{
	furnace_radiance = (float[]){ 1, 0, 1e-4F, 1e12F }[_i];
	vitr_hdr_image image = paint(1 + 5 * _i, furnace);
	vitr_light_map map = bake(&image, VITR_TILE_UNIT);
	for (int step = 0; step <= 20; step++) {
		probe(&map, PROBE_REFLECTION, step / 20.0, points, MANY_POINTS);
		assert_points_show(furnace, 0.005);
	}
	probe(&map, PROBE_DIFFUSE, 0, points, MANY_POINTS);
	assert_points_show(furnace, 0.005);
	free(map.owned);
	free(image.rgb);
}
END_TEST

/* A different colour in every direction. */
static void compass(const double direction[3], float rgb[3])
{
	for (int c = 0; c < 3; c++)
		rgb[c] = (float)(2 + direction[c]);
}

/* The cosine lobe keeps two thirds of a linear term. */
static void diffuse_compass(const double direction[3], float rgb[3])
{
	for (int c = 0; c < 3; c++)
		rgb[c] = (float)(2 + direction[c] * 2 / 3);
}

START_TEST(every_direction_reads_its_own_light)
{
	vitr_hdr_image image = paint(128, compass);
	vitr_light_map map = bake(&image, VITR_TILE_UNIT);
	vitr_light_map sky = bake_sky(&image);
	probe(&map, PROBE_REFLECTION, 0, points, MANY_POINTS);
	assert_points_show(compass, 0.02);
	probe(&sky, PROBE_SKY, 0, points, MANY_POINTS);
	assert_points_show(compass, 0.02);
	probe(&map, PROBE_DIFFUSE, 0, points, MANY_POINTS);
	assert_points_show(diffuse_compass, 0.02);
	free(sky.owned);
	free(map.owned);
	free(image.rgb);
}
END_TEST

/* A graded sky over dark ground, and a sun that gives most of the light. */
static vitr_hdr_image paint_sunny_day(void)
{
	vitr_hdr_image image = paint(256, compass);
	for (int i = 0; i < 3 * 512 * 256; i++)
		image.rgb[i] *= i < 3 * 512 * 128 ? 0.3F : 0.08F;
	memcpy(image.rgb + 3 * (80 * 512 + 131), (float[]){ 50000, 45000, 35000 },
	       3 * sizeof(float));
	return image;
}

START_TEST(a_sun_keeps_its_energy_and_place)
{
	vitr_hdr_image image = paint_sunny_day();
	vitr_light_map map = bake(&image, FILE_TILE);
	/* Most random points would miss the highlight. */
	for (int p = 6; p < 26; p++)
		pixel_direction(image.size, 80 * 512 + 131 + 2 * (p - 6), points[p].direction);
	assert_integrals(&image, &map);
	free(map.owned);
	free(image.rgb);
}
END_TEST

START_TEST(a_filter_never_overshoots_beside_a_sun)
{
	vitr_hdr_image image = paint(256, compass);
	memcpy(image.rgb + 3 * (80 * 512 + 131), (float[]){ 1e7F, 1e7F, 1e7F }, 3 * sizeof(float));
	vitr_light_map sky = bake_sky(&image);
	uint64_t seed = 2;
	for (int p = 0; p < MANY_POINTS; p++) {
		pixel_direction(image.size, 80 * 512 + 131, points[p].direction);
		for (int axis = 0; axis < 3; axis++)
			points[p].direction[axis] += random_between(&seed, -0.03, 0.03);
		vitr_normalize(points[p].direction);
	}
	probe(&sky, PROBE_SKY, 0, points, MANY_POINTS);
	double brightest = 0;
	for (int p = 0; p < MANY_POINTS; p++) {
		float around[3];
		compass(points[p].direction, around);
		for (int c = 0; c < 3; c++) {
			ck_assert_double_ge(points[p].rgb[c], 0.97 * around[c]);
			ck_assert_double_le(points[p].rgb[c], 1e7);
		}
		brightest = fmax(brightest, points[p].rgb[0]);
	}
	ck_assert_double_gt(brightest, 1e4);
	free(sky.owned);
	free(image.rgb);
}
END_TEST

START_TEST(the_studio_matches_its_integrals)
{
	vitr_hdr_image image;
	ck_assert(vitr_studio_paint(256, &image, NULL));
	vitr_light_map map = vitr_lighting_studio();
	ck_assert_ptr_null(map.owned);
	assert_integrals(&image, &map);
	/* Between tiles, the shader blends two lobes. */
	for (int tile = 3; tile < VITR_ROUGHNESS_LEVELS; tile += 2)
		assert_integral(&image, &map,
				(roughness_of_tile(tile - 1) + roughness_of_tile(tile)) / 2,
				(errors){ 0.04, 0.2 });
	free(image.rgb);
}
END_TEST

/* The octahedron is cut along x = 0 and y = 0, where z < 0. */
START_TEST(the_two_sides_of_a_cut_agree)
{
	for (int p = 0; p < MANY_POINTS; p++) {
		int step = p / 4;
		int cut = p / 2 % 2;
		double angle = M_PI * (step + 0.5) * 4 / MANY_POINTS;
		points[p].direction[cut] = p % 2 ? 1e-7 : -1e-7;
		points[p].direction[1 - cut] = cos(angle);
		points[p].direction[2] = -sin(angle);
	}
	vitr_hdr_image image = paint_sunny_day();
	vitr_light_map map = _i ? bake(&image, FILE_TILE) : vitr_lighting_studio();
	for (int step = 0; step <= 10; step++) {
		probe(&map, PROBE_REFLECTION, step / 10.0, points, MANY_POINTS);
		double worst = 0;
		for (int p = 0; p < MANY_POINTS; p += 2)
			worst = fmax(worst, fabs(sqrt(points[p].rgb[1] / map.scale) -
						 sqrt(points[p + 1].rgb[1] / map.scale)) /
						    fmax(1, points[p].rgb[1] / map.scale));
		/* The filter may round each side by a step of the code. */
		ck_assert_double_le(worst, 2.0 / 255);
	}
	free(map.owned);
	free(image.rgb);
}
END_TEST

START_TEST(the_studio_is_neutral_and_keyed_from_the_upper_left)
{
	enum { RIGHT, LEFT, UP, DOWN, FRONT, BOX_LEFT, BOX_RIGHT, TO_CAMERA };
	/* The turntable starts 25 degrees round from a box's front, and 20 degrees above it. */
	points[BOX_LEFT] = (probe_point){ .direction = { -0.4226, 0, 0.9063 } };
	points[BOX_RIGHT] = (probe_point){ .direction = { 0.9063, 0, 0.4226 } };
	points[TO_CAMERA] = (probe_point){ .direction = { 0, 0.3420, 0.9397 } };
	vitr_light_map map = vitr_lighting_studio();
	probe(&map, PROBE_DIFFUSE, 0, points, MANY_POINTS);
	/* Where the tone curve begins to flatten white. */
	ck_assert_double_eq_tol(points[TO_CAMERA].rgb[1], 0.8, 0.05);
	ck_assert_double_gt(points[UP].rgb[1], 1.25 * points[BOX_LEFT].rgb[1]);
	ck_assert_double_gt(points[BOX_LEFT].rgb[1], 1.6 * points[BOX_RIGHT].rgb[1]);
	ck_assert_double_gt(points[LEFT].rgb[1], 1.2 * points[RIGHT].rgb[1]);
	ck_assert_double_gt(points[UP].rgb[1], 2 * points[DOWN].rgb[1]);
	for (int p = 0; p < MANY_POINTS; p++)
		ck_assert_double_gt(points[p].rgb[1], 0.25);

	probe(&map, PROBE_REFLECTION, 0, points, MANY_POINTS);
	for (int p = 0; p < MANY_POINTS; p++) {
		const double *rgb = points[p].rgb;
		ck_assert(rgb[0] > 0.04 && rgb[0] == rgb[1] && rgb[1] == rgb[2]);
	}
}
END_TEST

START_TEST(the_studio_sky_is_what_a_mirror_shows)
{
	vitr_light_map map = vitr_lighting_studio();
	vitr_light_map sky;
	ck_assert(vitr_lighting_studio_sky(&sky, NULL));
	static probe_point mirror[MANY_POINTS];
	memcpy(mirror, points, sizeof(mirror));
	probe(&map, PROBE_REFLECTION, 0, mirror, MANY_POINTS);
	probe(&sky, PROBE_SKY, 0, points, MANY_POINTS);
	double mean_error = 0;
	for (int p = 0; p < MANY_POINTS; p++)
		mean_error += fabs(log(points[p].rgb[0] / mirror[p].rgb[0])) / MANY_POINTS;
	ck_assert_double_lt(mean_error, 0.03);
	free(sky.owned);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("light", &tests);
	tcase_add_checked_fixture(tests, probe_open, probe_close);
	tcase_add_checked_fixture(tests, scatter_points, NULL);
	tcase_add_loop_test(tests, a_constant_environment_stays_constant, 0, 4);
	tcase_add_test(tests, every_direction_reads_its_own_light);
	tcase_add_test(tests, a_sun_keeps_its_energy_and_place);
	tcase_add_test(tests, a_filter_never_overshoots_beside_a_sun);
	tcase_add_test(tests, the_studio_matches_its_integrals);
	tcase_add_loop_test(tests, the_two_sides_of_a_cut_agree, 0, 2);
	tcase_add_test(tests, the_studio_is_neutral_and_keyed_from_the_upper_left);
	tcase_add_test(tests, the_studio_sky_is_what_a_mirror_shows);
	return suite;
}
