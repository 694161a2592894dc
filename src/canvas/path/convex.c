#include "canvas/path/convex.h"

/* A fringe adds about a quarter of a pixel of ink, and more at a sharp corner. */
#define MIN_SIZE 3.5F
#define SHARPEST_COSINE (-0.2F)
/* A turn whose sine is smaller is rounding error. */
#define STRAIGHT 2e-3F
/* Setbacks add up to less than this over one turn, and to at least 2 pi over two. */
#define ONE_TURN 6.0F
#define ROUNDNESS 1.06F

float vitr_convex_side(const vitr_corner *corners, size_t count, float sharpest, float inset)
{
	const vitr_corner *before = &corners[count - 1];
	float setback = vitr_point_setback(before[-1].heading, before->heading);
	float leftmost = 0, rightmost = 0, total = 0;
	for (const vitr_corner *corner = corners; corner < corners + count; before = corner++) {
		float next = vitr_point_setback(before->heading, corner->heading);
		if (vitr_point_dot(before->heading, corner->heading) < sharpest ||
		    !((setback + next) * inset <= before->length))
			return 0;
		float sine = vitr_point_cross(before->heading, corner->heading);
		leftmost = vitr_lesser(leftmost, sine);
		rightmost = vitr_greater(rightmost, sine);
		total += setback = next;
	}
	if (total > ONE_TURN)
		return 0;
	return (float)((leftmost > -STRAIGHT) - (rightmost < STRAIGHT));
}

static vitr_path_point mean_point(const vitr_corner *corners, size_t count, float inward)
{
	vitr_path_point sum = { 0, 0 }, in = corners[count - 1].heading;
	for (size_t i = 0; i < count; in = corners[i++].heading) {
		vitr_path_point inner = vitr_point_along(
			corners[i].at, vitr_point_miter(in, corners[i].heading), inward);
		sum = vitr_point_along(sum, inner, 1);
	}
	return (vitr_path_point){ sum.x / (float)count, sum.y / (float)count };
}

/* The distance from a point to every edge, if that is about the same for all; else infinity. */
static float common_distance(const vitr_corner *corners, size_t count, vitr_path_point centre)
{
	float nearest = INFINITY, farthest = 0;
	for (size_t i = 0; i < count; i++) {
		vitr_path_point spoke = vitr_point_along(corners[i].at, centre, -1);
		float distance = fabsf(vitr_point_cross(spoke, corners[i].heading));
		nearest = vitr_lesser(nearest, distance);
		farthest = vitr_greater(farthest, distance);
	}
	return farthest <= nearest * ROUNDNESS ? (nearest + farthest) / 2 : INFINITY;
}

/* Returns the first of `count` vertices, moved to the left of the edges. */
static uint16_t add_ring(vitr_path_mesh *mesh, const vitr_corner *corners, size_t count, float left,
			 uint8_t rise)
{
	uint16_t first = (uint16_t)mesh->vertex_count;
	vitr_path_point in = corners[count - 1].heading;
	for (size_t i = 0; i < count; in = corners[i++].heading) {
		vitr_path_point miter = vitr_point_miter(in, corners[i].heading);
		vitr_path_mesh_vertex(mesh, vitr_point_along(corners[i].at, miter, left), rise,
				      UINT8_MAX, UINT8_MAX);
	}
	return first;
}

bool vitr_convex_fill(vitr_path_mesh *mesh, const vitr_corner *corners, const vitr_contour *contour)
{
	size_t count = contour->count;
	vitr_path_box box = contour->box;
	if (count < 3 || !vitr_path_mesh_can_hold(2 * count + 1, 3 * count) ||
	    vitr_lesser(box.right - box.left, box.bottom - box.top) < MIN_SIZE)
		return false;
	float outward = vitr_convex_side(corners, count, SHARPEST_COSINE, 0.5F) / 2;
	if (outward == 0)
		return false;

	/* A small disc needs no inner ring: one ramp runs from its rim to its centre. */
	vitr_path_point centre = { (box.left + box.right) / 2, (box.top + box.bottom) / 2 };
	float depth = common_distance(corners, count, centre) + 0.5F;
	bool disc = depth <= VITR_RAMP_RANGE;
	if (!disc)
		centre = mean_point(corners, count, -outward);

	vitr_path_mesh_reserve(mesh, 2 * count + 1, 3 * count);
	uint16_t hub =
		vitr_path_mesh_vertex(mesh, centre, vitr_ramp_byte(depth), UINT8_MAX, UINT8_MAX);
	uint16_t outer = add_ring(mesh, corners, count, outward, 0);
	uint16_t inner = disc ? outer : add_ring(mesh, corners, count, -outward, VITR_RAMP_FULL);
	for (size_t i = 0, before = count - 1; i < count; before = i++) {
		uint16_t from = (uint16_t)(inner + before), to = (uint16_t)(inner + i);
		vitr_path_mesh_triangle(mesh, hub, from, to);
		if (!disc)
			vitr_path_mesh_quad(mesh, (uint16_t)(outer + before), from,
					    (uint16_t)(outer + i), to);
	}
	return true;
}
