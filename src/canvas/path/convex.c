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

/* One ramp runs from the rim to the centre. */
static void add_disc(vitr_path_mesh *mesh, const vitr_corner *corners, size_t count, float outward,
		     vitr_path_point centre, float depth)
{
	uint16_t hub =
		vitr_path_mesh_vertex(mesh, centre, vitr_ramp_byte(depth), UINT8_MAX, UINT8_MAX);
	uint16_t before = (uint16_t)(hub + count);
	vitr_path_point in = corners[count - 1].heading;
	for (size_t i = 0; i < count; in = corners[i++].heading) {
		vitr_path_point at = vitr_point_along(
			corners[i].at, vitr_point_miter(in, corners[i].heading), outward);
		uint16_t rim = vitr_path_mesh_vertex(mesh, at, 0, UINT8_MAX, UINT8_MAX);
		vitr_path_mesh_triangle(mesh, hub, before, rim);
		before = rim;
	}
}

/* The fan has a vertex of its own, since rounding could turn a sliver along an edge over. */
static void add_polygon(vitr_path_mesh *mesh, const vitr_corner *corners, size_t count,
			float outward)
{
	size_t first = mesh->vertex_count;
	uint16_t hub = (uint16_t)(first + 2 * count), before = (uint16_t)(hub - 1);
	vitr_path_vertex *out = &mesh->vertices[first];
	vitr_path_point in = corners[count - 1].heading, sum = { 0, 0 };
	for (size_t i = 0; i < count; in = corners[i++].heading) {
		vitr_path_point miter = vitr_point_miter(in, corners[i].heading);
		vitr_path_point inner = vitr_point_along(corners[i].at, miter, -outward);
		*out++ = vitr_make_vertex(vitr_point_along(corners[i].at, miter, outward), 0,
					  UINT8_MAX, UINT8_MAX);
		*out++ = vitr_make_vertex(inner, VITR_RAMP_FULL, UINT8_MAX, UINT8_MAX);
		sum = vitr_point_along(sum, inner, 1);
	}
	mesh->vertex_count += 2;
	vitr_rung start = vitr_path_mesh_last_pair(mesh);
	vitr_path_mesh_extend_strip(mesh, count - 1);
	vitr_path_mesh_stitch(mesh, vitr_path_mesh_last_pair(mesh), start);
	vitr_path_mesh_vertex(mesh, (vitr_path_point){ sum.x / (float)count, sum.y / (float)count },
			      UINT8_MAX, UINT8_MAX, UINT8_MAX);
	for (uint16_t inner = start.at[3]; inner < hub; before = inner, inner += 2)
		vitr_path_mesh_triangle(mesh, hub, before, inner);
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

	vitr_path_point centre = { (box.left + box.right) / 2, (box.top + box.bottom) / 2 };
	bool small = box.right - centre.x < VITR_RAMP_RANGE;
	float depth = small ? common_distance(corners, count, centre) + 0.5F : INFINITY;
	vitr_path_mesh_reserve(mesh, 2 * count + 1, 3 * count);
	if (depth <= VITR_RAMP_RANGE)
		add_disc(mesh, corners, count, outward, centre, depth);
	else
		add_polygon(mesh, corners, count, outward);
	return true;
}
