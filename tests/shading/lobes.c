/* Each lobe, against the formulas of the glTF specification and its extensions. */
#include "shading/rig.h"

/* The cosines between the normal, the light, the eye, and the way halfway between those two. */
typedef struct angles {
	double nl, nv, nh, vh;
} angles;

static angles angles_of(const double n[3], const double l[3], const double v[3])
{
	double h[] = { l[0] + v[0], l[1] + v[1], l[2] + v[2] };
	vitr_normalize(h);
	return (angles){ vitr_dot(n, l), vitr_dot(n, v), vitr_dot(n, h), vitr_dot(v, h) };
}

static double schlick(double f0, double cosine)
{
	return f0 + (1 - f0) * pow(1 - cosine, 5);
}

/* These BRDFs are times pi. */
static double ggx(angles at, double roughness)
{
	double a2 = pow(roughness, 4);
	return a2 / pow(at.nh * at.nh * (a2 - 1) + 1, 2) * 0.5 /
	       (at.nl * sqrt(at.nv * at.nv * (1 - a2) + a2) +
		at.nv * sqrt(at.nl * at.nl * (1 - a2) + a2));
}

static double charlie(angles at, double roughness)
{
	double inverse = 1 / (roughness * roughness);
	return (2 + inverse) * pow(1 - at.nh * at.nh, inverse / 2) / 2 /
	       (4 * (at.nl + at.nv - at.nl * at.nv));
}

/* The mean over the hemisphere of the lobe times the cosine, with Fresnel's term for `f0`. */
static double albedo(double (*lobe)(angles, double), double roughness, double nv, double f0)
{
	enum { STEPS = 60 };
	double sum = 0;
	for (int ring = 0; ring < STEPS; ring++) {
		for (int step = 0; step < STEPS; step++) {
			double z = (ring + 0.5) / STEPS, turn = (step + 0.5) / STEPS * M_PI,
			       r = sqrt(1 - z * z);
			angles at = angles_of((double[]){ 0, 0, 1 },
					      (double[]){ r * cos(turn), r * sin(turn), z },
					      (double[]){ sqrt(1 - nv * nv), 0, nv });
			sum += lobe(at, roughness) * schlick(f0, at.vh) * z;
		}
	}
	return 2 * sum / (STEPS * STEPS);
}

static double base_brdf(angles at, const vitr_material_desc *desc, int channel)
{
	double base = desc->base_color[channel], lobe = ggx(at, desc->roughness);
	double fresnel[3], most = 0, most_color = 0;
	for (int i = 0; i < 3; i++) {
		double of_ior =
			desc->specular_glossiness ? 1 : pow((desc->ior - 1) / (desc->ior + 1), 2);
		fresnel[i] =
			desc->specular * schlick(fmin(of_ior * desc->specular_color[i], 1), at.vh);
		most = fmax(most, fresnel[i]);
		most_color = fmax(most_color, desc->specular_color[i]);
	}
	double diffuse = desc->specular_glossiness ? base * (1 - most_color) : base;
	return desc->metallic * lobe * schlick(base, at.vh) +
	       (1 - desc->metallic) * (diffuse * (1 - most) + lobe * fresnel[channel]);
}

/* Under the head lamp's pi lux, seen from +Z. Sheen is brightest in red. */
static double lamplight(const double n[3], const vitr_material_desc *desc, int channel)
{
	double l[] = { -0.4, 0.6, 1 };
	vitr_normalize(l);
	angles at = angles_of(n, l, (double[]){ 0, 0, 1 });
	double value = base_brdf(at, desc, channel);
	if (desc->sheen_color[0] > 0)
		value = value * (1 - desc->sheen_color[0] *
					     albedo(charlie, desc->sheen_roughness, at.nv, 1)) +
			desc->sheen_color[channel] * charlie(at, desc->sheen_roughness);
	double coat = desc->clearcoat * schlick(0.04, at.nv);
	value = value * fmax(at.nl, 0) + desc->emissive[channel];
	return coat > 0 ? value * (1 - coat) +
				  coat * ggx(at, desc->clearcoat_roughness) * fmax(at.nl, 0)
			: value;
}

enum { PLASTIC, METAL, HALF_METAL, IOR, SPECULAR, GLOSSINESS, CLEARCOAT, SHEEN, KINDS };

static vitr_material_desc material_of_kind(int kind)
{
	vitr_material_desc desc =
		surface(0.15F, kind == METAL ? 1 : 0, kind == METAL ? 0.9F : 0.6F);
	switch (kind) {
	case HALF_METAL:
		desc.metallic = 0.5F;
		break;
	case IOR:
		desc.ior = 2.4F;
		break;
	case SPECULAR:
		desc.specular = 0.25F;
		desc.specular_color[0] = 40;
		desc.specular_color[1] = 8;
		break;
	case GLOSSINESS:
		desc.specular_glossiness = true;
		for (int i = 0; i < 3; i++)
			desc.specular_color[i] = 0.1F * (float)(i + 1);
		break;
	case CLEARCOAT:
		desc.clearcoat = 0.9F;
		desc.clearcoat_roughness = 0.4F;
		desc.emissive[2] = 0.3F;
		break;
	case SHEEN:
		desc.sheen_color[0] = 0.9F;
		desc.sheen_color[1] = 0.4F;
		desc.sheen_roughness = 0.7F;
		break;
	default:
		break;
	}
	return desc;
}

START_TEST(a_lamp_lights_by_the_specified_brdf)
{
	vitr_mesh *mesh = mesh_of(square());
	set_look((vitr_look){ VITR_ENVIRONMENT_NONE, NULL, VITR_TONEMAP_NONE, .exposure = 1 });
	look_straight();
	for (int i = 0; i < 7 * KINDS; i++) {
		vitr_material_desc desc = material_of_kind(i / 7);
		vitr_matrix tilt = product(turned(0, -15), turned(1, 15 * (i % 7) - 45));
		const double *n = &tilt.m[8];
		assert_pixel(picture_with(mesh, desc, tilt), 32, 32,
			     srgb_pixel(lamplight(n, &desc, 0), lamplight(n, &desc, 1),
					lamplight(n, &desc, 2)),
			     3);
	}
}
END_TEST

START_TEST(layers_on_white_neither_make_nor_lose_light)
{
	vitr_mesh *mesh = mesh_of(ball());
	set_look(look_in(furnace));
	look_straight();
	for (int i = 0; i < 8; i++) {
		vitr_material_desc white = surface(1, 0, i % 2 ? 0.3F : 0.9F);
		white.specular = i / 2 == 0 ? 0.3F : 1;
		white.ior = i / 2 == 1 ? 2 : 1.5F;
		white.clearcoat = i / 2 == 2;
		for (int k = 0; k < 3; k++)
			white.sheen_color[k] = i / 2 == 3;
		white.sheen_roughness = white.clearcoat_roughness = white.roughness;
		picture image = picture_with(mesh, white, VITR_IDENTITY);
		for (int x = 1; x < SIDE - 1; x++)
			assert_pixel(image, x, SIDE / 2, srgb_pixel(0.5, 0.5, 0.5), 2);
	}
}
END_TEST

/* What the first bounce leaves, each later one takes the same share of. */
START_TEST(rough_metal_reflects_the_sum_of_its_bounces)
{
	vitr_mesh *mesh = mesh_of(square());
	set_look(look_in(furnace));
	look_straight();
	for (int i = 0; i < 3 * 4; i++) {
		int step = i / 3;
		double roughness = 0.5 + 0.25 * (i % 3), nv = cos(step * 25 * M_PI / 180);
		double lost = 1 - albedo(ggx, roughness, nv, 1);
		double grey = 0.5 * albedo(ggx, roughness, nv, 0.6) / (1 - 0.6 * lost);
		assert_pixel(picture_with(mesh, surface(0.6F, 1, (float)roughness),
					  turned(1, step * 25)),
			     32, 32, srgb_pixel(grey, grey, grey), 3);
	}
}
END_TEST

START_TEST(a_coat_reflects_by_its_own_normal_map)
{
	vitr_look look = look_in(compass);
	look.exposure = 1 / 0.04F;
	set_look(look);
	look_straight();
	vitr_mesh *mesh = mesh_of(square());
	vitr_material_desc desc = surface(0, 0, 1);
	desc.specular = 0;
	desc.clearcoat = 1;
	desc.normal_scale = 3;
	desc.maps[VITR_MAP_NORMAL].texture = texture_of(&(pixel){ 60, 200, 230, 255 }, 1, 1);
	assert_pixel(picture_with(mesh, desc, VITR_IDENTITY), 30, 30, reflection(0, 0, 1), 3);

	desc.clearcoat_normal_scale = 0.5F;
	desc.maps[VITR_MAP_CLEARCOAT_NORMAL].texture =
		texture_of(&(pixel){ 204, 153, 230, 255 }, 1, 1);
	assert_pixel(picture_with(mesh, desc, VITR_IDENTITY), 30, 30,
		     reflection(0.6 * 0.5, 0.2 * 0.5, 230 / 127.5 - 1), 3);
}
END_TEST

/* Above its toe, the neutral curve only takes off 0.04. */
START_TEST(dithering_keeps_the_mean_between_two_steps)
{
	vitr_mesh *mesh = mesh_of(square());
	set_look((vitr_look){ VITR_ENVIRONMENT_NONE, NULL, VITR_TONEMAP_NEUTRAL, .exposure = 1 });
	look_straight();
	for (int quarter = 0; quarter < 4; quarter++) {
		vitr_material_desc glow = surface(0, 1, 1);
		for (int k = 0; k < 3; k++)
			glow.emissive[k] = (float)(0.04 + decoded(100) +
						   (decoded(101) - decoded(100)) * quarter / 4);
		picture image = picture_with(mesh, glow, VITR_IDENTITY);
		double sum = 0;
		for (int i = 0; i < SIDE * SIDE; i++) {
			assert_pixel(image, i % SIDE, i / SIDE, ((pixel){ 100, 100, 100, 255 }), 1);
			sum += image.pixels[i].g;
		}
		ck_assert_double_eq_tol(sum / (SIDE * SIDE), 100 + quarter / 4.0, 0.08);
	}
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("lobes");
	add_picture_test(a_lamp_lights_by_the_specified_brdf);
	add_picture_test(layers_on_white_neither_make_nor_lose_light);
	add_picture_test(rough_metal_reflects_the_sum_of_its_bounces);
	add_picture_test(a_coat_reflects_by_its_own_normal_map);
	add_picture_test(dithering_keeps_the_mean_between_two_steps);
	return suite;
}
