/* Choosing clusters by their error on the screen, and culling them. */
#include "scene/draw_list.h"
#include "vertex/clusters/hierarchy.h"

/* Copies of a part that open no more groups than this share their picks, unculled. */
enum { MOST_SHARED_GROUPS = 8 };

/* The view, in one hierarchy's own space and units. */
typedef struct lens {
	uint32_t reach; /* no group from this one on is open */
	bool even;	/* all those before it are, and nothing is culled */
	bool parallel, culls_backs;
	bool fronts_only; /* though the material has two sides */
	float eye[3];	  /* or the way that it looks, if parallel */
	float slope;	  /* the error allowed, for each unit of distance */
	float sides[4][4];
	int side_count;
} lens;

typedef struct chooser {
	vitr_cut *cut;
	const vitr_cut_view *view;
	double allowed; /* error, one unit ahead or anywhere if orthographic */
	const vitr_item *last;
	bool last_is_open;			 /* the last bundle may take more picks */
	uint32_t shared[MOST_SHARED_GROUPS + 1]; /* by reach: the last copy's bundle, plus one */
} chooser;

static inline float dot(const float a[3], const float b[3])
{
	return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static inline bool is_open(const lens *l, const vitr_hierarchy *h, uint32_t index)
{
	if (index >= l->reach)
		return false;
	if (l->even || l->parallel || index == 0)
		return true;
	const vitr_cluster_group *group = &h->groups[index];
	const float *centre = group->sphere.centre;
	const float to[] = { centre[0] - l->eye[0], centre[1] - l->eye[1], centre[2] - l->eye[2] };
	return group->error >= l->slope * (sqrtf(dot(to, to)) - group->sphere.radius);
}

static inline bool is_outside(const lens *l, const vitr_sphere *sphere)
{
	for (int side = 0; side < l->side_count; side++)
		if (dot(l->sides[side], sphere->centre) + l->sides[side][3] < -sphere->radius)
			return true;
	return false;
}

static inline bool faces_away(const lens *l, const vitr_cluster *cluster)
{
	if (!l->culls_backs || cluster->spread >= 1)
		return false;
	if (l->parallel)
		return dot(l->eye, cluster->axis) > cluster->spread;
	const float *centre = cluster->sphere.centre;
	const float to[] = { centre[0] - l->eye[0], centre[1] - l->eye[1], centre[2] - l->eye[2] };
	return dot(to, cluster->axis) > cluster->spread * sqrtf(dot(to, to)) +
						(1 + cluster->spread) * cluster->sphere.radius;
}

static bool pick_clusters(vitr_cut *cut, const vitr_span *span, const lens *l, vitr_error *error)
{
	const vitr_hierarchy *h = span->range->hierarchy;
	vitr_batch *batches = span->batch->mesh->batches;
	for (uint32_t index = 0; index < l->reach; index++) {
		const vitr_cluster_group *group = &h->groups[index];
		if (!is_open(l, h, index) || is_outside(l, &group->sphere))
			continue;
		if (!vitr_reserve(&cut->picks, &cut->pick_capacity,
				  cut->pick_count + group->member_count, sizeof(vitr_pick), error))
			return false;
		for (uint32_t i = 0; i < group->member_count; i++) {
			uint32_t member = h->members[group->first_member + i];
			const vitr_cluster *cluster = &h->clusters[member];
			if (is_open(l, h, cluster->maker) || is_outside(l, &cluster->sphere) ||
			    faces_away(l, cluster))
				continue;
			const vitr_slot *slot = &span->range->slots[member];
			cut->picks[cut->pick_count++] =
				(vitr_pick){ &batches[slot->chunk], slot->first_index,
					     cluster->index_count };
		}
	}
	return true;
}

static double distance_to(const vitr_bounds *box, const double point[3])
{
	double gap[3];
	for (int axis = 0; axis < 3; axis++) {
		gap[axis] = VITR_MAX(box->min[axis] - point[axis], point[axis] - box->max[axis]);
		gap[axis] = VITR_MAX(gap[axis], 0);
	}
	return sqrt(vitr_dot(gap, gap));
}

/* How many groups would be open if all were as near as the nearest of the item. */
static uint32_t reach_of(const chooser *c, const vitr_item *item)
{
	const vitr_view *view = c->view->view;
	const vitr_hierarchy *h = item->span->range->hierarchy;
	double allowed = c->allowed;
	if (isinf(allowed))
		return 1;
	/* A shader may put vertices anywhere, so only a short budget takes any away. */
	if (item->material->desc.vertex_shader && c->cut->error_pixels == c->view->error_pixels)
		return h->group_count;
	if (!view->orthographic)
		allowed *= distance_to(&item->bounds, view->eye);
	double scale = h->scale * vitr_matrix_stretch(&item->node->world);
	uint32_t low = 1, high = h->group_count;
	while (low < high) {
		uint32_t middle = low + (high - low) / 2;
		if (h->groups[middle].error * scale >= allowed)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static void set_sides(lens *l, const vitr_view *view, const vitr_matrix *from_own,
		      const vitr_hierarchy *h, double slack)
{
	double origin[3];
	vitr_matrix_point(origin, from_own, h->origin);
	for (int axis = 0; axis < 3; axis++)
		origin[axis] -= view->eye[axis];
	for (int side = 0; side < 4; side++) {
		const double *plane = view->sides[side];
		double normal[3];
		for (size_t axis = 0; axis < 3; axis++)
			normal[axis] = vitr_dot(plane, &from_own->m[4 * axis]);
		double length = vitr_normalize(normal);
		double offset = (vitr_dot(plane, origin) + plane[3] + slack) / (length * h->scale);
		/* A side that all of it is within need not be tried. */
		if (offset > h->groups->sphere.radius)
			continue;
		float *own = l->sides[l->side_count++];
		for (int axis = 0; axis < 3; axis++)
			own[axis] = (float)normal[axis];
		own[3] = (float)(offset + 1e-5);
	}
}

/* Leaves the lens even where the spheres and cones do not hold, or would not repay the work. */
static void focus(lens *l, const chooser *c, const vitr_item *item)
{
	const vitr_view *view = c->view->view;
	const vitr_span *span = item->span;
	const vitr_hierarchy *h = span->range->hierarchy;
	const vitr_material_desc *desc = &item->material->desc;
	const vitr_matrix *from_own = &item->node->world;
	vitr_matrix to_own;
	if (c->allowed == 0 || span->batch->live || desc->vertex_shader ||
	    (l->reach <= MOST_SHARED_GROUPS && h->groups[l->reach - 1].member_count == 1 &&
	     h->groups->member_count == 1) ||
	    !vitr_matrix_invert(&to_own, from_own))
		return;
	l->even = false;
	l->parallel = view->orthographic;
	l->culls_backs = !c->view->for_shadow && (desc->cull == VITR_CULL_BACK || l->fronts_only);
	double stretch = vitr_matrix_stretch(from_own), eye[3];
	l->slope = (float)(c->allowed / (stretch * vitr_matrix_stretch(&to_own)));
	if (l->parallel) {
		vitr_matrix_direction(eye, &to_own, view->ahead);
		vitr_normalize(eye);
	} else {
		vitr_matrix_point(eye, &to_own, view->eye);
	}
	for (int axis = 0; axis < 3; axis++)
		l->eye[axis] =
			(float)(l->parallel ? eye[axis] : (eye[axis] - h->origin[axis]) / h->scale);
	/* The spheres are of the vertices before packing moved them. */
	double moved =
		span->batch->mesh->pack.max_position_error * vitr_matrix_stretch(item->matrix);
	set_sides(l, view, from_own, h, 2 * moved);
}

static double near_plane(const vitr_view *view)
{
	const double *m = view->projection.m;
	return view->orthographic ? 0 : m[14] / (m[10] - 1);
}

/* Exporters mark most materials as having two sides, also on closed parts. */
static bool hides_its_backs(const chooser *c, const vitr_item *item)
{
	const vitr_span *span = item->span;
	const vitr_material_desc *desc = &item->material->desc;
	return c->allowed > 0 && span->range->hierarchy->solid && !span->batch->live &&
	       desc->cull == VITR_CULL_NONE && desc->alpha == VITR_ALPHA_OPAQUE &&
	       desc->transmission == 0 && !vitr_material_is_custom(item->material) &&
	       item->depths.nearest > near_plane(c->view->view);
}

static bool may_join(const vitr_bundle *bundle, const vitr_item *b, const lens *l)
{
	const vitr_item *a = bundle->item;
	const vitr_batch *first = a->batch, *second = b->batch;
	return bundle->fronts_only == l->fronts_only && a->shader == b->shader &&
	       first->mesh == second->mesh && first->decoding->kind == second->decoding->kind &&
	       vitr_items_look_alike(a, b) && a->material->desc.alpha != VITR_ALPHA_BLEND;
}

static vitr_bundle *add_bundle(vitr_cut *cut, const vitr_item *item, const lens *l)
{
	vitr_bundle *bundle = &cut->bundles[cut->bundle_count];
	*bundle = (vitr_bundle){ item, (uint32_t)cut->pick_count, .instance_count = item->instanced,
				 .original = (uint32_t)cut->bundle_count++,
				 .fronts_only = l->fronts_only };
	return bundle;
}

static bool fill(vitr_cut *cut, vitr_bundle *bundle, const vitr_item *item, const lens *l,
		 vitr_error *error)
{
	bool ok = pick_clusters(cut, item->span, l, error);
	bundle->pick_count = (uint32_t)cut->pick_count - bundle->first_pick;
	return ok;
}

static bool add_copy(chooser *c, vitr_item *item, const lens *l, vitr_error *error)
{
	vitr_cut *cut = c->cut;
	uint32_t *shared = &c->shared[l->reach];
	vitr_bundle *before = *shared ? &cut->bundles[*shared - 1] : NULL;
	c->last_is_open = false;
	if (before && item->instanced && may_join(before, item, l)) {
		before->instance_count++;
		item->bundle = *shared;
		return true;
	}
	vitr_bundle *bundle = add_bundle(cut, item, l);
	item->bundle = *shared = (uint32_t)cut->bundle_count;
	if (before)
		bundle->original = before->original;
	return before || fill(cut, bundle, item, l, error);
}

static bool add_item(chooser *c, vitr_item *item, bool is_copy, vitr_error *error)
{
	vitr_cut *cut = c->cut;
	const vitr_item *last = c->last;
	c->last = item;
	if (last && last->span != item->span)
		memset(c->shared, 0, sizeof(c->shared));
	lens l = { reach_of(c, item), .even = true,
		   .fronts_only = !c->view->for_shadow && hides_its_backs(c, item) };
	if (is_copy && l.reach <= MOST_SHARED_GROUPS)
		return add_copy(c, item, &l, error);

	focus(&l, c, item);
	if (!last || !c->last_is_open ||
	    !may_join(&cut->bundles[cut->bundle_count - 1], item, &l) ||
	    last->matrix != item->matrix)
		add_bundle(cut, item, &l);
	c->last_is_open = !item->instanced;
	item->bundle = (uint32_t)cut->bundle_count;
	return fill(cut, &cut->bundles[cut->bundle_count - 1], item, &l, error);
}

bool vitr_cut_choose(vitr_draw_list *list, const vitr_cut_view *view, vitr_error *error)
{
	vitr_cut *cut = &list->cut;
	chooser c = { cut, view,
		      .allowed = cut->error_pixels * 2 * view->view->half_height /
				 view->height_pixels };
	cut->pick_count = cut->bundle_count = 0;
	cut->error_length = 0;
	if (!vitr_reserve(&cut->bundles, &cut->bundle_capacity, list->levelled_count,
			  sizeof(vitr_bundle), error))
		return false;
	vitr_item *end = list->items + list->item_count;
	for (vitr_item *item = list->items; item < end; item++) {
		const vitr_span *span = item->span;
		if (!item->in_view || span->piece_spans == 0)
			continue;
		bool is_copy = (item > list->items && item[-1].span == span) ||
			       (item + 1 < end && item[1].span == span);
		if (!add_item(&c, item, is_copy, error))
			return false;
		vitr_bundle *bundle = &cut->bundles[item->bundle - 1];
		bundle->farthest = VITR_MAX(bundle->farthest, item->depths.farthest);
		double length = c.allowed * (view->view->orthographic ? 1 : item->depths.farthest);
		cut->error_length = VITR_MAX(cut->error_length, length);
	}
	return true;
}
