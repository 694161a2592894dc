/* Building a hierarchy, in rounds: each groups the coarsest clusters so far, and simplifies them.
 */
#include <float.h>

#include "vertex/clusters/builder.h"

/* The first round keeps less, as its clusters are half of all that the levels add to memory. */
#define FIRST_SHARE (1 / 3.0)
#define SHARE 0.5

/* A group exceeds those below it by more than any rounding in the test that opens it. */
#define MARGIN 1.001
#define LEAST_ERROR 1e-7

enum { FEWEST_INDICES = 3 * 12 };

typedef struct climb {
	vitr_builder b;
	const vitr_build_watch *watch;
	double untold;		   /* of the triangles that the watch is due */
	uint32_t *tops, top_count; /* the clusters that are in no group yet */
	vitr_triangles fine, coarse;
} climb;

static void tell(climb *c, double triangles)
{
	triangles = fmin(triangles, c->untold);
	c->untold -= triangles;
	c->watch->advance(c->watch->user, triangles);
}

static void take_in(vitr_sphere *sphere, const vitr_sphere *other)
{
	double own[3], theirs[3];
	vitr_from_floats(own, sphere->centre);
	vitr_from_floats(theirs, other->centre);
	double reach = sqrt(vitr_distance_squared(own, theirs)) + other->radius;
	sphere->radius = (float)fmax(sphere->radius, reach * MARGIN + LEAST_ERROR);
}

static bool add_group(vitr_builder *b, const uint32_t *members, uint32_t count, vitr_sphere sphere,
		      double own_error, vitr_error *error)
{
	vitr_hierarchy *out = b->out;
	if (!vitr_reserve(&out->groups, &b->group_capacity, out->group_count + 1,
			  sizeof(vitr_cluster_group), error) ||
	    !vitr_reserve(&out->members, &b->member_capacity, b->member_count + count,
			  sizeof(uint32_t), error))
		return false;
	double below = LEAST_ERROR;
	for (uint32_t i = 0; i < count; i++) {
		uint32_t maker = out->clusters[members[i]].maker;
		if (maker == VITR_NO_GROUP)
			continue;
		take_in(&sphere, &out->groups[maker].sphere);
		below = fmax(below, out->groups[maker].error);
	}
	double total = fmin(sqrt(below * below + own_error * own_error) * MARGIN, FLT_MAX);
	out->groups[out->group_count++] =
		(vitr_cluster_group){ sphere, (float)total, b->member_count, count };
	memcpy(&out->members[b->member_count], members, count * sizeof(uint32_t));
	b->member_count += count;
	return true;
}

static void gather(climb *c, const uint32_t *members, uint32_t count)
{
	const vitr_hierarchy *out = c->b.out;
	c->fine.count = 0;
	for (uint32_t i = 0; i < count; i++) {
		const vitr_cluster *cluster = &out->clusters[members[i]];
		memcpy(&c->fine.indices[c->fine.count], &out->indices[cluster->first_index],
		       cluster->index_count * sizeof(uint32_t));
		c->fine.count += cluster->index_count;
	}
}

/* Puts `coarse` in the place of the gathered members, which are no more clusters than they. */
static bool replace(climb *c, const uint32_t *members, uint32_t count, double length,
		    vitr_error *error)
{
	vitr_builder *b = &c->b;
	uint32_t first = b->out->cluster_count;
	vitr_sphere sphere = vitr_builder_sphere(b, c->fine.indices, c->fine.count);
	if (!add_group(b, members, count, sphere, length, error) ||
	    !vitr_builder_split(b, c->coarse.indices, c->coarse.count, b->out->group_count - 1,
				error))
		return false;
	while (first < b->out->cluster_count)
		c->tops[c->top_count++] = first++;
	return true;
}

static void find_owners(climb *c, const uint32_t *sizes)
{
	vitr_builder *b = &c->b;
	memset(b->owners, 0, b->geometry->vertex_count * sizeof(*b->owners));
	for (uint32_t first = 0; first < c->top_count; first += *sizes++) {
		gather(c, &c->tops[first], *sizes);
		for (uint32_t i = 0; i < c->fine.count; i++) {
			uint32_t *owner = &b->owners[vitr_builder_point(b, c->fine.indices[i])];
			*owner = *owner == 0 || *owner == first + 1 ? first + 1 : VITR_MANY_OWNERS;
		}
	}
}

/* A group that will not simplify waits for the next round, where it may have other members. */
static bool run_round(climb *c, uint32_t *sizes, double share, vitr_error *error)
{
	const uint32_t *members = c->tops, *end = c->tops + c->top_count;
	if (!vitr_builder_group(&c->b, c->tops, c->top_count, sizes, error))
		return false;
	if (c->b.fits)
		find_owners(c, sizes);
	for (c->top_count = 0; members < end; members += *sizes++) {
		if (c->watch->cancelled && atomic_load(c->watch->cancelled))
			return vitr_fail(error, VITR_ERROR_INPUT, "the load was cancelled");
		double length = 0;
		gather(c, members, *sizes);
		if (!vitr_builder_simplify(&c->b, &c->fine, share, &c->coarse, &length, error) ||
		    (c->coarse.count > 0 && !replace(c, members, *sizes, length, error)))
			return false;
		for (uint32_t i = 0; c->coarse.count == 0 && i < *sizes; i++)
			c->tops[c->top_count++] = members[i];
		tell(c, c->fine.count / 6.0);
	}
	return true;
}

static uint32_t top_indices(const climb *c)
{
	uint32_t count = 0;
	for (uint32_t i = 0; i < c->top_count; i++)
		count += c->b.out->clusters[c->tops[i]].index_count;
	return count;
}

/* The top is always on the GPU. Any finest cluster in it is copied, so that the rest need not be.
 */
static bool close_top(climb *c, vitr_error *error)
{
	vitr_builder *b = &c->b;
	uint32_t count = c->top_count;
	c->top_count = 0;
	for (uint32_t i = 0; i < count; i++) {
		uint32_t top = c->tops[i];
		if (b->out->clusters[top].maker != VITR_NO_GROUP) {
			c->tops[c->top_count++] = top;
			continue;
		}
		gather(c, &top, 1);
		c->coarse = c->fine;
		if (!replace(c, &top, 1, 0, error))
			return false;
	}
	return add_group(b, c->tops, c->top_count, (vitr_sphere){ 0 }, INFINITY, error) &&
	       vitr_hierarchy_sort_groups(b->out, error);
}

static bool climb_up(climb *c, vitr_error *error)
{
	vitr_hierarchy *out = c->b.out;
	c->top_count = out->cluster_count;
	c->tops = vitr_alloc(c->top_count, sizeof(uint32_t), error);
	uint32_t *sizes = vitr_alloc(c->top_count, sizeof(uint32_t), error);
	bool ok = c->tops && sizes;
	for (uint32_t i = 0; ok && i < c->top_count; i++)
		c->tops[i] = i;
	uint32_t all = out->index_count, left = all, before = UINT32_MAX;
	while (ok && left > FEWEST_INDICES && left < before - before / 32) {
		/* A large mesh's first round has the most vertices to store, and the least to gain.
		 */
		c->b.fits = left < all || all <= VITR_GROUP_INDICES;
		ok = run_round(c, sizes, left == all ? FIRST_SHARE : SHARE, error);
		before = left;
		left = top_indices(c);
	}
	free(sizes);
	if (ok && left <= all - all / 4)
		return close_top(c, error);
	/* Levels that save so little are not worth their memory. The order of triangles is kept. */
	out->group_count = out->cluster_count = out->extra_count = 0;
	out->index_count = all;
	return ok;
}

bool vitr_hierarchy_build(vitr_hierarchy *hierarchy, const vitr_subject *subject,
			  const vitr_build_watch *watch, vitr_error *error)
{
	const vitr_geometry *geometry = subject->geometry;
	climb *c = vitr_alloc(1, sizeof(*c), error);
	if (!c)
		return false;
	vitr_builder *b = &c->b;
	*b = (vitr_builder){ geometry, hierarchy, .bench = vitr_workbench_create(error) };
	c->watch = watch;
	c->untold = geometry->index_count / 3.0;
	bool ok = b->bench && vitr_builder_mark(b, subject, error) &&
		  vitr_builder_split(b, geometry->indices, geometry->index_count, VITR_NO_GROUP,
				     error);
	tell(c, c->untold / 8);
	ok = ok && climb_up(c, error);
	tell(c, c->untold);
	free(b->positions);
	free(b->poses);
	free(b->points);
	free(b->kinds);
	free(b->owners);
	free(b->numbers);
	free(b->bench);
	free(c->tops);
	free(c);
	return ok;
}
