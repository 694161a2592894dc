/* Cutting triangles into clusters, by halving them along whatever they differ in most. */
#include "vertex/clusters/builder.h"

/* Above this, only places count: a cluster's neighbours should be in its group. */
enum { FACING_MATTERS_BELOW = 4 * VITR_CLUSTER_INDICES / 3 };

/* How much a difference in facing weighs against one in place, each as a share of its range. */
#define FACING_WEIGHT 1.5

typedef struct triangle {
	float centre[3];
	int8_t normal[3];
	uint32_t first;
} triangle;

static inline float coordinate(const triangle *t, int axis)
{
	return axis < 3 ? t->centre[axis] : (float)t->normal[axis - 3];
}

static int widest_axis(const triangle *all, uint32_t count)
{
	int axes = count > FACING_MATTERS_BELOW ? 3 : 6, widest = 0;
	uint32_t stride = 1 + count / 1024, samples = (count + stride - 1) / stride;
	double variances[6], of_place = 0;
	for (int axis = 0; axis < axes; axis++) {
		double sum = 0, squares = 0, base = coordinate(all, axis);
		for (uint32_t i = 0; i < count; i += stride) {
			double value = coordinate(&all[i], axis) - base;
			sum += value;
			squares += value * value;
		}
		variances[axis] = (squares - sum * sum / samples) / samples;
		if (axis < 3)
			of_place += variances[axis];
		else
			variances[axis] *= FACING_WEIGHT * of_place / (INT8_MAX * INT8_MAX);
		if (variances[axis] > variances[widest])
			widest = axis;
	}
	return widest;
}

/* Hoare's selection. The pivots are scattered, so that no order of triangles makes it slow. */
static void put_least_first(triangle *all, uint32_t count, uint32_t least, int axis)
{
	int64_t low = 0, high = count - 1;
	for (uint32_t seed = count; low < high;) {
		seed = seed * 1664525 + 1013904223;
		float pivot = coordinate(&all[low + ((high - low) * seed >> 32)], axis);
		int64_t i = low, k = high;
		while (i <= k) {
			while (coordinate(&all[i], axis) < pivot)
				i++;
			while (coordinate(&all[k], axis) > pivot)
				k--;
			if (i > k)
				break;
			triangle spare = all[i];
			all[i++] = all[k];
			all[k--] = spare;
		}
		if (k < least)
			low = i;
		if (least < i)
			high = k;
	}
}

vitr_sphere vitr_builder_sphere(const vitr_builder *b, const uint32_t *indices, uint32_t count)
{
	float low[3] = { INFINITY, INFINITY, INFINITY };
	float high[3] = { -INFINITY, -INFINITY, -INFINITY };
	for (uint32_t i = 0; i < count; i++) {
		float point[3];
		vitr_builder_position(b, indices[i], point);
		for (int axis = 0; axis < 3; axis++) {
			low[axis] = VITR_MIN(low[axis], point[axis]);
			high[axis] = VITR_MAX(high[axis], point[axis]);
		}
	}
	vitr_sphere sphere;
	double centre[3], farthest = 0;
	for (int axis = 0; axis < 3; axis++)
		centre[axis] = sphere.centre[axis] = (low[axis] + high[axis]) / 2;
	for (uint32_t i = 0; i < count; i++) {
		double point[3];
		float stored[3];
		vitr_builder_position(b, indices[i], stored);
		vitr_from_floats(point, stored);
		double squared = vitr_distance_squared(point, centre);
		farthest = VITR_MAX(farthest, squared);
	}
	sphere.radius = (float)sqrt(farthest);
	return sphere;
}

static void set_cone(vitr_cluster *cluster, const triangle *all, uint32_t count)
{
	/* For the normals' eight bits, and for what packing does to small triangles. */
	const double margin = 0.05;
	double axis[3] = { 0 }, least = 1;
	for (uint32_t i = 0; i < count; i++)
		for (int k = 0; k < 3; k++)
			axis[k] += all[i].normal[k];
	vitr_normalize(axis);
	for (uint32_t i = 0; i < count; i++) {
		const int8_t *n = all[i].normal;
		if (n[0] || n[1] || n[2])
			least = fmin(least,
				     vitr_dot(axis, (double[]){ n[0], n[1], n[2] }) / INT8_MAX);
	}
	vitr_to_floats(cluster->axis, axis);
	cluster->spread = least > 0 ? (float)fmin(sqrt(1 - least * least) + margin, 1) : 1;
}

static void add_cluster(vitr_builder *b, const uint32_t *indices, const triangle *all,
			uint32_t count, uint32_t maker)
{
	vitr_hierarchy *out = b->out;
	uint32_t *own = &out->indices[out->index_count];
	for (size_t i = 0; i < count; i++)
		memcpy(&own[3 * i], &indices[all[i].first], 3 * sizeof(uint32_t));
	vitr_cluster_order(own, 3 * count);
	vitr_cluster *cluster = &out->clusters[out->cluster_count++];
	*cluster = (vitr_cluster){ vitr_builder_sphere(b, own, 3 * count),
				   .first_index = out->index_count, 3 * count, maker };
	set_cone(cluster, all, count);
	out->index_count += 3 * count;
}

static uint32_t clusters_for(uint32_t triangles)
{
	return (3 * triangles + VITR_CLUSTER_INDICES - 1) / VITR_CLUSTER_INDICES;
}

static void halve_all(vitr_builder *b, const uint32_t *indices, triangle *all, uint32_t count,
		      uint32_t maker)
{
	uint32_t waiting[32] = { count }; /* the sizes of the runs that follow `all` */
	for (int depth = 0; depth >= 0;) {
		uint32_t size = waiting[depth], clusters = clusters_for(size);
		if (clusters <= 1) {
			add_cluster(b, indices, all, size, maker);
			all += size;
			depth--;
			continue;
		}
		uint32_t first = (uint32_t)((uint64_t)size * (clusters / 2) / clusters);
		put_least_first(all, size, first, widest_axis(all, size));
		waiting[depth] = size - first;
		waiting[++depth] = first;
	}
}

bool vitr_builder_split(vitr_builder *b, const uint32_t *indices, uint32_t count, uint32_t maker,
			vitr_error *error)
{
	vitr_hierarchy *out = b->out;
	if (!vitr_reserve(&out->indices, &b->index_capacity, (size_t)out->index_count + count,
			  sizeof(uint32_t), error) ||
	    !vitr_reserve(&out->clusters, &b->cluster_capacity,
			  out->cluster_count + clusters_for(count / 3), sizeof(vitr_cluster),
			  error))
		return false;
	triangle *all = vitr_alloc(count / 3, sizeof(triangle), error);
	if (!all)
		return false;
	for (uint32_t first = 0; first < count; first += 3) {
		double p[3][3], normal[3];
		vitr_builder_triangle(b, &indices[first], p, normal);
		triangle *t = &all[first / 3];
		t->first = first;
		for (int axis = 0; axis < 3; axis++) {
			t->centre[axis] = (float)(p[0][axis] + p[1][axis] + p[2][axis]);
			t->normal[axis] = (int8_t)lrint(normal[axis] * INT8_MAX);
		}
	}
	halve_all(b, indices, all, count / 3, maker);
	free(all);
	return true;
}
