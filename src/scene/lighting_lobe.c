#include "scene/lighting_lobe.h"

#include "scene/lighting_sphere.h"

enum {
	DEPTH = 8,
	LEAF_SIDE = 1 << DEPTH,
	/* A heap of families: the children of family f's patch p are family 4f + p + 1. */
	FAMILIES = (LEAF_SIDE * LEAF_SIDE - 1) / 3,
	FIRST_LEAF_FAMILY = FAMILIES / 4,
	/* A smaller panorama is read more finely, so that every leaf gets many samples. */
	LEAST_SAMPLE_ROWS = 768,
};

typedef float lanes __attribute__((vector_size(16), aligned(4)));
typedef int32_t lane_mask __attribute__((vector_size(16)));

/* Four sibling patches, one a lane. */
typedef struct family {
	lanes centre[3];     /* the mean direction: shorter than 1 as far as the patch is wide */
	lanes light_axis[3]; /* the same, weighted by brightness */
	lanes energy[3];     /* radiance times solid angle */
	lanes solid_angle;
} family;

struct vitr_light_tree {
	family families[FAMILIES];
};

typedef struct lobe {
	const float *axis;
	float alpha_squared;
	lanes energy[3], solid_angle; /* weighted sums */
} lobe;

static float sum_lanes(lanes value)
{
	return value[0] + value[1] + value[2] + value[3];
}

/* Keeps the direction of a black patch defined. */
static const float least_radiance = 1e-12F;

static unsigned spread_bits(unsigned bits)
{
	bits = (bits | bits << 4) & 0x0f0f;
	bits = (bits | bits << 2) & 0x3333;
	return (bits | bits << 1) & 0x5555;
}

static unsigned leaf_coordinate(float octahedral)
{
	int cell = (int)((octahedral + 1) * (0.5F * LEAF_SIDE));
	return (unsigned)VITR_MIN(cell, LEAF_SIDE - 1);
}

static void add_sample(vitr_light_tree *tree, const float direction[3], const float rgb[3],
		       float solid_angle)
{
	vitr_octahedral at = vitr_octahedral_from(direction);
	unsigned leaf = spread_bits(leaf_coordinate(at.x)) | spread_bits(leaf_coordinate(at.y))
								     << 1;
	family *leaves = &tree->families[FIRST_LEAF_FAMILY + leaf / 4];
	unsigned lane = leaf % 4;
	float brightness = (rgb[0] + rgb[1] + rgb[2] + least_radiance) * solid_angle;
	for (int i = 0; i < 3; i++) {
		leaves->centre[i][lane] += direction[i] * solid_angle;
		leaves->light_axis[i][lane] += direction[i] * brightness;
		leaves->energy[i][lane] += rgb[i] * solid_angle;
	}
	leaves->solid_angle[lane] += solid_angle;
}

/* The same number for each pixel, so that a small light is neither missed nor counted twice. */
static size_t samples_across(int pixels, int least)
{
	return (size_t)((least - 1) / pixels + 1) * (size_t)pixels;
}

static bool fill_leaves(vitr_light_tree *tree, const vitr_hdr_image *panorama, vitr_error *error)
{
	size_t width = samples_across(panorama->size.width, LEAST_SAMPLE_ROWS * 2);
	size_t height = samples_across(panorama->size.height, LEAST_SAMPLE_ROWS);
	float column_step = (float)panorama->size.width / (float)width;
	vitr_angle *azimuths = vitr_alloc(width, sizeof(*azimuths), error);
	if (!azimuths)
		return false;
	for (size_t x = 0; x < width; x++)
		azimuths[x] = vitr_panorama_azimuth(x, width);

	for (size_t y = 0; y < height; y++) {
		vitr_angle polar = vitr_panorama_polar(y, height);
		float solid_angle =
			polar.sine * 2 * VITR_PI_F * VITR_PI_F / (float)(width * height);
		float row = ((float)y + 0.5F) * (float)panorama->size.height / (float)height - 0.5F;
		for (size_t x = 0; x < width; x++) {
			float direction[3];
			float rgb[3];
			vitr_panorama_direction(azimuths[x], polar, direction);
			vitr_hdr_sample(panorama, ((float)x + 0.5F) * column_step - 0.5F, row, rgb);
			add_sample(tree, direction, rgb, solid_angle);
		}
	}
	free(azimuths);
	return true;
}

static void add_to_parent(const family *children, family *parents, size_t lane)
{
	for (int i = 0; i < 3; i++) {
		parents->centre[i][lane] = sum_lanes(children->centre[i]);
		parents->light_axis[i][lane] = sum_lanes(children->light_axis[i]);
		parents->energy[i][lane] = sum_lanes(children->energy[i]);
	}
	parents->solid_angle[lane] = sum_lanes(children->solid_angle);
}

static void turn_sums_to_means(family *patches)
{
	lanes brightness = patches->energy[0] + patches->energy[1] + patches->energy[2] +
			   least_radiance * patches->solid_angle;
	for (int i = 0; i < 3; i++) {
		patches->centre[i] /= patches->solid_angle;
		patches->light_axis[i] /= brightness;
	}
}

vitr_light_tree *vitr_light_tree_create(const vitr_hdr_image *panorama, vitr_error *error)
{
	vitr_light_tree *tree = vitr_alloc(1, sizeof(*tree), error);
	if (!tree || !fill_leaves(tree, panorama, error)) {
		free(tree);
		return NULL;
	}
	for (size_t f = FAMILIES - 1; f > 0; f--)
		add_to_parent(&tree->families[f], &tree->families[(f - 1) / 4], (f - 1) % 4);
	for (size_t f = 0; f < FAMILIES; f++)
		turn_sums_to_means(&tree->families[f]);
	return tree;
}

float vitr_light_tree_mean(const vitr_light_tree *tree)
{
	const family *all = tree->families;
	return sum_lanes(all->energy[0] + all->energy[1] + all->energy[2]) /
	       (3 * sum_lanes(all->solid_angle));
}

static lanes at_least_zero(lanes value)
{
	return (lanes)((lane_mask)value & (value > 0));
}

static lanes cosine_to(const lanes direction[3], const float axis[3])
{
	return direction[0] * axis[0] + direction[1] * axis[1] + direction[2] * axis[2];
}

/* GGX's denominator, for the half vector between the axis and a light at this cosine to it. */
static lanes ggx_spread(lanes cosine, float alpha_squared)
{
	return (1 - cosine) * (0.5F - 0.5F * alpha_squared) + alpha_squared;
}

static lanes ggx_weight(lanes cosine, float alpha_squared)
{
	lanes spread = ggx_spread(cosine, alpha_squared);
	return at_least_zero(cosine) / (spread * spread);
}

/*
 * How much of each patch to leave to its children, from 0 to 1: all of it where the lobe changes
 * much across the patch. A ramp and not a step, so that neighbouring texels agree.
 */
static lanes share_to_open(const family *patches, lanes cosine, float alpha_squared)
{
	const float fineness = 2.0F;
	const float widest_lobe = 0.06F; /* opens what would straddle the horizon too far */
	lanes spread = ggx_spread(cosine, alpha_squared);
	spread = widest_lobe - at_least_zero(widest_lobe - spread);
	lanes open = at_least_zero(patches->solid_angle * fineness / spread - 1);
	open = 1 - at_least_zero(1 - open);
	/* No part of these is above the horizon. */
	lane_mask hidden = (cosine < 0) & (cosine * cosine > patches->solid_angle);
	return (lanes)((lane_mask)open & ~hidden);
}

/* Adds `share` of a family, less what it returns as left to the children. */
static lanes add_family(lobe *sums, const family *patches, float share, bool leaves)
{
	lanes cosine = cosine_to(patches->centre, sums->axis);
	lanes open = leaves ? (lanes){ 0 } : share_to_open(patches, cosine, sums->alpha_squared);
	lanes closed = share * (1 - open);
	lanes weight = closed *
		       ggx_weight(cosine_to(patches->light_axis, sums->axis), sums->alpha_squared);
	for (int c = 0; c < 3; c++)
		sums->energy[c] += weight * patches->energy[c];
	sums->solid_angle +=
		closed * ggx_weight(cosine, sums->alpha_squared) * patches->solid_angle;
	return share * open;
}

void vitr_light_tree_gather(const vitr_light_tree *tree, const float axis[3], float roughness,
			    float rgb[3])
{
	float alpha = roughness * roughness;
	lobe sums = { .axis = axis, .alpha_squared = alpha * alpha };
	struct pending {
		size_t family;
		float share;
	} stack[4 * DEPTH] = { { 0, 1 } };

	for (size_t count = 1; count > 0;) {
		struct pending next = stack[--count];
		lanes open = add_family(&sums, &tree->families[next.family], next.share,
					next.family >= FIRST_LEAF_FAMILY);
		for (size_t lane = 0; lane < 4; lane++) {
			stack[count] = (struct pending){ 4 * next.family + lane + 1, open[lane] };
			count += open[lane] > 0;
		}
	}
	for (int c = 0; c < 3; c++)
		rgb[c] = sum_lanes(sums.energy[c]) / sum_lanes(sums.solid_angle);
}
