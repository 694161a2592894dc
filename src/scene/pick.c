/* Picking works in the eye's axes, sheared so that the ray through the pixel is the depth axis. */
#include <vitrine/pick.h>
#include <vitrine/support.h>

#include "scene/model.h"
#include "vertex/columns.h"

#define REACH_PIXELS 4.0

/* Triangles in the order of the vertex cache lie together, so a run of them has a small box. */
enum { RUN_INDICES = 6 * 48 };

typedef struct ray {
	vitr_view view;
	vitr_matrix from_eye; /* from the world, less the eye */
	double reach;	      /* to a line or a point, one unit ahead or anywhere if orthographic */
	vitr_hit best;
} ray;

typedef struct target {
	const vitr_node_part *part;
	vitr_node *node;
	vitr_matrix to_ray;
	double facing; /* the sign of the area of a face that is drawn; zero for either */
} target;

static bool aim(vitr_view *view, vitr_scene *scene, int width, int height)
{
	if (width < 1 || height < 1)
		return false;
	vitr_nodes_update(scene);
	vitr_view_aim(view, &scene->viewer, scene->root, (vitr_size){ width, height });
	return true;
}

static vitr_matrix to_ray_from(const ray *r, const vitr_matrix *placement)
{
	vitr_matrix matrix = *placement;
	for (int axis = 0; axis < 3; axis++)
		matrix.m[12 + axis] -= r->view.eye[axis];
	return vitr_matrix_multiply(&r->from_eye, &matrix);
}

static double reach_at(const ray *r, double depth)
{
	return r->reach * (r->view.orthographic ? 1 : depth);
}

static bool may_hit(const ray *r, const target *t, const vitr_bounds *box,
		    const vitr_matrix *to_ray)
{
	vitr_bounds seen = vitr_bounds_transform(box, to_ray);
	bool thin = t->part->span->batch->primitive != VITR_TRIANGLES;
	double margin = reach_at(r, seen.max[2]) * (thin ? 1 : 1e-3);
	return seen.max[2] > 0 && seen.min[2] < r->best.depth && seen.min[0] <= margin &&
	       seen.max[0] >= -margin && seen.min[1] <= margin && seen.max[1] >= -margin;
}

/* Neighbours work out their shared edge alike, so no ray slips between them. */
static double side_of(const double a[3], const double b[3])
{
	bool swap = a[0] > b[0] || (a[0] == b[0] && a[1] > b[1]);
	const double *first = swap ? b : a, *second = swap ? a : b;
	return (first[0] * second[1] - first[1] * second[0]) * (swap ? -1 : 1);
}

/* These return the depth of the hit, or zero. */
static double meet_triangle(const target *t, double p[3][3])
{
	double u = side_of(p[1], p[2]), v = side_of(p[2], p[0]), w = side_of(p[0], p[1]);
	double area = u + v + w;
	if (((u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0)) || area == 0 ||
	    area * t->facing < 0)
		return 0;
	return (u * p[0][2] + v * p[1][2] + w * p[2][2]) / area;
}

static double meet_line(const ray *r, const double a[3], const double b[3])
{
	double dx = b[0] - a[0], dy = b[1] - a[1], length = dx * dx + dy * dy;
	double along = length > 0 ? fmin(fmax(-(a[0] * dx + a[1] * dy) / length, 0), 1) : 0;
	double depth = a[2] + along * (b[2] - a[2]);
	return hypot(a[0] + along * dx, a[1] + along * dy) <= reach_at(r, depth) ? depth : 0;
}

static void try_run(ray *r, const target *t, const uint16_t *indices, size_t count)
{
	size_t corners = vitr_corner_count(t->part->span->batch->primitive);
	for (size_t first = 0; first < count; first += corners) {
		double p[3][3] = { 0 };
		for (size_t k = 0; k < corners; k++) {
			vitr_part_vertex(p[k], t->node, t->part, indices[first + k]);
			vitr_matrix_point(p[k], &t->to_ray, p[k]);
		}
		double depth =
			corners == 3 ? meet_triangle(t, p) : meet_line(r, p[0], p[corners - 1]);
		if (depth > 0 && depth < r->best.depth)
			r->best = (vitr_hit){ t->node, .depth = depth };
	}
}

/* Made when a ray first meets the span. NULL if it bends, or if memory is short. */
static const vitr_bounds *boxes_of(const target *t, const uint16_t *indices)
{
	vitr_mesh *mesh = t->part->span->batch->mesh;
	vitr_span *span = &mesh->spans[t->part->span - mesh->spans];
	if (span->batch->live || vitr_node_part_skin(t->node, t->part) ||
	    span->count <= RUN_INDICES)
		return NULL;
	if (span->run_boxes)
		return span->run_boxes;
	span->run_boxes = vitr_alloc(span->count / RUN_INDICES + 1, sizeof(vitr_bounds), NULL);
	for (size_t i = 0; span->run_boxes && i < span->count; i++) {
		double point[3];
		vitr_part_vertex(point, t->node, t->part, indices[i]);
		if (i % RUN_INDICES == 0)
			span->run_boxes[i / RUN_INDICES] = VITR_NO_BOUNDS;
		vitr_bounds_add_point(&span->run_boxes[i / RUN_INDICES], point);
	}
	return span->run_boxes;
}

static void try_part(ray *r, vitr_node *node, const vitr_node_part *part)
{
	const vitr_span *span = part->span;
	const vitr_skin *skin = vitr_node_part_skin(node, part);
	const vitr_matrix *placement = vitr_node_part_matrix(node, part);
	target t = { part, node, .to_ray = to_ray_from(r, placement) };
	if (!may_hit(r, &t, skin && skin->posed ? &skin->bounds : &span->bounds, &t.to_ray))
		return;
	vitr_cull cull = part->material->desc.cull;
	if (cull != VITR_CULL_NONE)
		t.facing = (cull == VITR_CULL_BACK) == (vitr_matrix_determinant(placement) < 0) ? -1
												: 1;

	const uint16_t *indices = span->batch->decoding->indices + span->range->first_index;
	const vitr_bounds *boxes = boxes_of(&t, indices);
	for (size_t first = 0; first < span->count; first += RUN_INDICES)
		if (!boxes || may_hit(r, &t, &boxes[first / RUN_INDICES], &t.to_ray))
			try_run(r, &t, indices + first, VITR_MIN(span->count - first, RUN_INDICES));
}

bool vitr_scene_pick(vitr_scene *scene, vitr_pixel pixel, vitr_hit *hit)
{
	ray r = { .from_eye = VITR_IDENTITY, .best.depth = INFINITY };
	const vitr_view *view = &r.view;
	if (!isfinite(pixel.x + pixel.y) || !aim(&r.view, scene, pixel.width, pixel.height))
		return false;
	double x = (2 * pixel.x / pixel.width - 1) * view->half_width;
	double y = (1 - 2 * pixel.y / pixel.height) * view->half_height;
	double slant = view->orthographic ? 0 : 1;
	for (size_t i = 0; i < 3; i++) {
		r.from_eye.m[4 * i] = view->right[i] - slant * x * view->ahead[i];
		r.from_eye.m[4 * i + 1] = view->up[i] - slant * y * view->ahead[i];
		r.from_eye.m[4 * i + 2] = view->ahead[i];
	}
	r.from_eye.m[12] = (slant - 1) * x;
	r.from_eye.m[13] = (slant - 1) * y;
	r.reach = REACH_PIXELS * 2 * view->half_height / pixel.height;

	for (vitr_node *node = scene->root; node; node = vitr_node_walk(node, scene->root))
		for (size_t i = 0; node->shown && i < node->part_count; i++)
			if (node->parts[i].span->range)
				try_part(&r, node, &node->parts[i]);
	if (!r.best.node)
		return false;
	*hit = r.best;
	double spread = view->orthographic ? 1 : hit->depth;
	for (int i = 0; i < 3; i++)
		hit->point[i] = view->eye[i] + hit->depth * view->ahead[i] +
				spread * (x * view->right[i] + y * view->up[i]);
	return true;
}

bool vitr_scene_project(vitr_scene *scene, int width, int height, const double point[3],
			vitr_projection *projection)
{
	vitr_view view;
	if (!aim(&view, scene, width, height))
		return false;
	const double offset[] = { point[0] - view.eye[0], point[1] - view.eye[1],
				  point[2] - view.eye[2] };
	double depth = vitr_dot(offset, view.ahead), spread = view.orthographic ? 1 : depth;
	if (!(depth > 0 && isfinite(depth)))
		return false;
	*projection = (vitr_projection){
		(1 + vitr_dot(offset, view.right) / (spread * view.half_width)) * width / 2,
		(1 - vitr_dot(offset, view.up) / (spread * view.half_height)) * height / 2,
		depth,
	};
	return true;
}

vitr_bounds vitr_node_get_bounds(vitr_node *node)
{
	vitr_nodes_update(node->scene);
	return vitr_nodes_bounds(node);
}

bool vitr_node_project(vitr_node *node, int width, int height, vitr_projection *projection)
{
	vitr_bounds box = vitr_node_get_bounds(node);
	double middle[3];
	for (int axis = 0; axis < 3; axis++)
		middle[axis] = vitr_bounds_empty(&box) ? node->world.m[12 + axis]
						       : (box.min[axis] + box.max[axis]) / 2;
	return vitr_scene_project(node->scene, width, height, middle, projection);
}
