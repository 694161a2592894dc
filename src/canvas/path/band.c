#include "canvas/path/band.h"

#include "canvas/path/convex.h"

/* In a sharper corner, the ramps of the two legs would have to add up. */
#define SHARPEST_COSINE (-0.35F)
/* The fringes of round caps add a quarter of a pixel of ink, which would show on less. */
#define MIN_ROUND_AREA 10
/* Bounds for the widest band: the vertices of a round cap, and those of any join. */
enum { CAP_VERTICES = 20, JOIN_VERTICES = 12 };

typedef struct band {
	vitr_path_mesh *mesh;
	vitr_nib pen;	      /* half a pixel wider on each side, for the fringe */
	uint8_t across, half; /* the ramps at the far side, and in the middle */
	uint8_t weight;
	bool wide; /* more than a ramp can span, so that it needs vertices in the middle */
	vitr_rung last;
} band;

/* Two vertices, or three with `centred`. `spoke` points one unit to the left of the line. */
static inline vitr_rung add_rung(band *b, vitr_path_point at, vitr_path_point spoke, uint8_t weight,
				 bool centred)
{
	float radius = b->pen.radius;
	uint16_t left = vitr_path_mesh_vertex(b->mesh, vitr_point_along(at, spoke, radius), 0,
					      b->across, weight);
	uint16_t right = vitr_path_mesh_vertex(b->mesh, vitr_point_along(at, spoke, -radius),
					       b->across, 0, weight);
	if (!centred && !b->wide)
		return (vitr_rung){ { left, left, right, right } };
	uint16_t middle = vitr_path_mesh_vertex(b->mesh, at, b->half, b->half, weight);
	return (vitr_rung){ { left, middle, middle, right } };
}

/* A vertex on the left edge if `left` is positive, and otherwise on the right. */
static uint16_t add_edge_vertex(band *b, vitr_path_point at, float left)
{
	return vitr_path_mesh_vertex(b->mesh, at, left > 0 ? 0 : b->across,
				     left > 0 ? b->across : 0, b->weight);
}

/* Returns the last vertex of the rim. */
static uint16_t add_fan(band *b, uint16_t hub, uint16_t rim, const vitr_path_point *points,
			size_t count, float left)
{
	for (size_t i = 0; i < count; i++) {
		uint16_t next = add_edge_vertex(b, points[i], left);
		vitr_path_mesh_triangle(b->mesh, hub, rim, next);
		rim = next;
	}
	return rim;
}

/* Returns the rung at which the cap meets the band. `forward` is 1 at the end, -1 at the start. */
static vitr_rung add_cap(band *b, const vitr_corner *end, float forward)
{
	vitr_path_point left = vitr_point_left(end->heading);
	if (b->pen.cap != VITR_CAP_ROUND) {
		float length = b->pen.cap_length;
		vitr_path_point in =
			vitr_point_along(end->at, end->heading, forward * (length - 0.5F));
		vitr_path_point out = vitr_point_along(in, end->heading, forward);
		vitr_rung rung = add_rung(b, in, left, b->weight, false);
		vitr_path_mesh_stitch(b->mesh, rung, add_rung(b, out, left, 0, false));
		return rung;
	}
	vitr_path_point points[CAP_VERTICES];
	size_t count = vitr_nib_round(points, end->at, b->pen.radius, left, forward * (float)M_PI);
	points[count++] = vitr_point_along(end->at, left, -b->pen.radius);
	vitr_rung rung = add_rung(b, end->at, left, b->weight, true);
	add_fan(b, rung.at[1], rung.at[0], points, count, 1);
	return rung;
}

/* A fan about the corner, on its outer side. */
static vitr_rung add_blunt_join(band *b, const vitr_corner *corner, vitr_path_point in)
{
	float outer = vitr_point_cross(in, corner->heading) > 0 ? 1 : -1;
	vitr_path_point points[JOIN_VERTICES], miter = vitr_point_miter(in, corner->heading);
	size_t count = vitr_nib_join(points, &b->pen, corner, in, outer);
	uint16_t inner = add_edge_vertex(
		b, vitr_point_along(corner->at, miter, -outer * b->pen.radius), -outer);
	uint16_t hub = vitr_path_mesh_vertex(b->mesh, corner->at, b->half, b->half, b->weight);
	uint16_t rim = add_edge_vertex(b, points[0], outer);

	vitr_rung arrival = { { inner, hub, hub, inner } };
	b->last = arrival;
	arrival.at[outer > 0 ? 0 : 3] = rim;
	b->last.at[outer > 0 ? 0 : 3] = add_fan(b, hub, rim, points + 1, count - 1, outer);
	return arrival;
}

/* Returns the rung at which the band arrives, and keeps the one from which it leaves. */
static inline vitr_rung add_join(band *b, const vitr_corner *corner, vitr_path_point in)
{
	if (!vitr_nib_miters(&b->pen, corner->smooth, vitr_point_dot(in, corner->heading)))
		return add_blunt_join(b, corner, in);
	b->last = add_rung(b, corner->at, vitr_point_miter(in, corner->heading), b->weight, false);
	return b->last;
}

/* Goes on from a pair that ends the batch, for as long as corners are mitered. Returns how many. */
static size_t add_miters(band *b, const vitr_corner *corners, size_t most)
{
	const band local = *b;
	vitr_path_vertex *out = &b->mesh->vertices[b->mesh->vertex_count];
	size_t count = 0;
	for (const vitr_corner *c = corners; count < most; c++, count++) {
		vitr_path_point in = c[-1].heading, miter = vitr_point_miter(in, c->heading);
		if (!vitr_nib_miters(&local.pen, c->smooth, vitr_point_dot(in, c->heading)))
			break;
		*out++ = vitr_make_vertex(vitr_point_along(c->at, miter, local.pen.radius), 0,
					  local.across, local.weight);
		*out++ = vitr_make_vertex(vitr_point_along(c->at, miter, -local.pen.radius),
					  local.across, 0, local.weight);
	}
	vitr_path_mesh_extend_strip(b->mesh, count);
	b->last = vitr_path_mesh_last_pair(b->mesh);
	return count;
}

/* False if a corner is too sharp, or a leg too short for what its two ends take from it. */
static bool legs_fit(const vitr_nib *pen, const vitr_corner *corners, size_t count)
{
	float end = pen->cap == VITR_CAP_ROUND ? 0 : 0.5F - pen->cap_length;
	if (count == 2)
		return corners->length >= 2 * end;
	float taken = end = vitr_greater(end, 0);
	for (size_t i = 1; i < count - 1; i++) {
		vitr_path_point in = corners[i - 1].heading, out = corners[i].heading;
		float next = pen->radius * vitr_point_setback(in, out);
		if (vitr_point_dot(in, out) < SHARPEST_COSINE ||
		    taken + next > corners[i - 1].length)
			return false;
		taken = next;
	}
	return taken + end <= corners[count - 2].length;
}

/* A line that never turns back, along x, y or its own chord, cannot come near itself again. */
static bool runs_one_way(const vitr_corner *corners, size_t count)
{
	vitr_path_point chord = vitr_point_along(corners[count - 1].at, corners->at, -1);
	vitr_path_box headings = VITR_NO_BOX;
	float least_progress = INFINITY;
	for (size_t i = 0; i < count; i++) {
		vitr_box_add(&headings, corners[i].heading);
		least_progress =
			vitr_lesser(least_progress, vitr_point_dot(chord, corners[i].heading));
	}
	return least_progress > 0 || headings.left * headings.right >= 0 ||
	       headings.top * headings.bottom >= 0;
}

static bool ends_apart(const vitr_nib *pen, const vitr_corner *corners, size_t count)
{
	vitr_path_point gap = vitr_point_along(corners[count - 1].at, corners->at, -1);
	float needed = (pen->cap == VITR_CAP_SQUARE ? 3.0F : 2.0F) * pen->radius;
	return vitr_point_dot(gap, gap) >= needed * needed;
}

static bool is_speck(const vitr_nib *pen, vitr_path_box box)
{
	float radius = pen->radius - 0.5F;
	float length = vitr_greater(box.right - box.left, box.bottom - box.top);
	return pen->cap == VITR_CAP_ROUND &&
	       radius * (2 * length + (float)M_PI * radius) < MIN_ROUND_AREA;
}

static bool suits(const vitr_nib *pen, const vitr_corner *corners, const vitr_contour *contour,
		  bool circular)
{
	size_t count = contour->count;
	if (count < 2 || pen->radius > VITR_RAMP_RANGE || is_speck(pen, contour->box))
		return false;
	if (contour->closed)
		return vitr_convex_side(corners, count, SHARPEST_COSINE, pen->radius) != 0;
	return legs_fit(pen, corners, count) &&
	       ((circular && ends_apart(pen, corners, count)) || runs_one_way(corners, count));
}

/* No band has more than two triangles a vertex. */
static size_t most_vertices(const band *b, const vitr_corner *corners, size_t count)
{
	size_t vertices = 2 * CAP_VERTICES;
	if (count <= VITR_PATH_BATCH_VERTICES / 4 / JOIN_VERTICES)
		return vertices + count * JOIN_VERTICES;
	for (size_t i = 0, before = count - 1; i < count; before = i++) {
		float cosine = vitr_point_dot(corners[before].heading, corners[i].heading);
		vertices += vitr_nib_miters(&b->pen, corners[i].smooth, cosine) ? 3 : JOIN_VERTICES;
	}
	return vertices;
}

bool vitr_band_stroke(vitr_path_mesh *mesh, const vitr_nib *pen, const vitr_corner *corners,
		      const vitr_contour *contour, bool circular)
{
	float radius = pen->radius + 0.5F;
	band b = { .mesh = mesh,
		   .pen = *pen,
		   .across = vitr_ramp_byte(2 * radius),
		   .half = vitr_ramp_byte(radius),
		   .weight = vitr_path_mesh_weight(mesh, 1),
		   .wide = 2 * radius > VITR_RAMP_RANGE };
	b.pen.radius = radius;
	if (!suits(&b.pen, corners, contour, circular))
		return false;
	size_t count = contour->count, vertices = most_vertices(&b, corners, count);
	if (!vitr_path_mesh_can_hold(vertices, 2 * vertices))
		return false;
	vitr_path_mesh_reserve(mesh, vertices, 2 * vertices);

	const vitr_corner *last = &corners[count - 1];
	vitr_rung end;
	if (contour->closed) {
		end = add_join(&b, corners, last->heading);
	} else {
		b.last = add_cap(&b, corners, -1);
		end = add_cap(&b, last--, 1);
	}
	for (const vitr_corner *corner = corners + 1; corner <= last; corner++) {
		vitr_rung from = b.last;
		vitr_path_mesh_stitch(mesh, from, add_join(&b, corner, corner[-1].heading));
		if (vitr_rung_is_pair(b.last))
			corner += add_miters(&b, corner + 1, (size_t)(last - corner));
	}
	vitr_path_mesh_stitch(mesh, b.last, end);
	return true;
}
