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
	lanes centre[3]; /* the mean direction by brightness: shorter than 1 if the light is spread
			  */
	lanes energy[3]; /* radiance times solid angle */
	lanes solid_angle;
} family;

typedef struct visit {
	uint32_t family;
	float share; /* of its light, which no ancestor has counted */
} visit;

struct vitr_light_tree {
	family families[FAMILIES];
	visit queue[FAMILIES];
};

typedef struct lobe {
	float alpha_squared;
	lanes red, green, blue, solid_angle; /* weighted sums */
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
		leaves->centre[i][lane] += direction[i] * brightness;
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
		parents->energy[i][lane] = sum_lanes(children->energy[i]);
	}
	parents->solid_angle[lane] = sum_lanes(children->solid_angle);
}

static void turn_sums_to_means(family *patches)
{
	lanes brightness = patches->energy[0] + patches->energy[1] + patches->energy[2] +
			   least_radiance * patches->solid_angle;
	for (int i = 0; i < 3; i++)
		patches->centre[i] /= brightness;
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

static void add_patches(lobe *sums, const family *patches, lanes cosine, lanes share)
{
	lanes weight = share * ggx_weight(cosine, sums->alpha_squared);
	sums->red += weight * patches->energy[0];
	sums->green += weight * patches->energy[1];
	sums->blue += weight * patches->energy[2];
	sums->solid_angle += weight * patches->solid_angle;
}

static visit *queue_children(visit *end, uint32_t parents, lanes shares)
{
	lane_mask wanted = shares > 0;
#pragma GCC unroll 4
	for (uint32_t lane = 0; lane < 4; lane++) {
		/* Written even if unwanted, as a branch here would be a coin toss. */
		*end = (visit){ 4 * parents + lane + 1, shares[lane] };
		end -= wanted[lane];
	}
	return end;
}

void vitr_light_tree_gather(vitr_light_tree *tree, const float axis[3], float roughness,
			    float rgb[3])
{
	float alpha = roughness * roughness;
	lobe sums = { .alpha_squared = alpha * alpha };
	/* Breadth first: no visit then waits for the result of the one before. */
	visit *end = tree->queue;
	*end++ = (visit){ 0, 1 };
	for (const visit *next = tree->queue; next < end; next++) {
		const family *patches = &tree->families[next->family];
		lanes cosine = cosine_to(patches->centre, axis);
		lanes open = { 0 };
		if (next->family < FIRST_LEAF_FAMILY) {
			open = next->share * share_to_open(patches, cosine, sums.alpha_squared);
			end = queue_children(end, next->family, open);
		}
		add_patches(&sums, patches, cosine, next->share - open);
	}
	float total = sum_lanes(sums.solid_angle);
	rgb[0] = sum_lanes(sums.red) / total;
	rgb[1] = sum_lanes(sums.green) / total;
	rgb[2] = sum_lanes(sums.blue) / total;
}
