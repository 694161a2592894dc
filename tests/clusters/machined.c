#include "clusters/machined.h"

#include <vitrine/support.h>

#include "vertex/vector.h"

static void must(bool ok)
{
	if (!ok)
		abort();
}

/* `along` goes from 0 to 1 between two stations, and `turns` from 0 to 1 around. */
static void turned_point(double out[3], const turning *shape, const station *from, double along,
			 double turns)
{
	const station *to = from + 1;
	double bend = from->bend_degrees * M_PI / 180, forward = along, outward = 0;
	if (bend != 0 && along > 0 && along < 1) {
		double angle = (along - 0.5) * bend, radius = 0.5 / sin(bend / 2);
		forward = 0.5 + radius * sin(angle);
		outward = radius * (cos(angle) - cos(bend / 2));
	}
	double out_by = to->radius - from->radius, up_by = to->height - from->height;
	double radius = (1 - forward) * from->radius + forward * to->radius + outward * up_by;
	out[1] = (1 - forward) * from->height + forward * to->height - outward * out_by;
	double angle = 2 * M_PI * (turns - floor(turns));
	radius *= 1 + shape->lobe_size * cos(shape->lobes * (angle + shape->twist * out[1]));
	out[0] = radius * cos(angle);
	out[2] = -radius * sin(angle);
}

static solid_vertex turned_vertex(const turning *shape, const station *from, double along,
				  double turns)
{
	const double step = 1e-5, inside = fmin(fmax(along, 2 * step), 1 - 2 * step);
	double point[3], around[3], onward[3], normal[3];
	turned_point(point, shape, from, inside, turns);
	turned_point(around, shape, from, inside, turns + step);
	turned_point(onward, shape, from, inside + step, turns);
	vitr_face_normal(normal, point, around, onward);
	vitr_normalize(normal);
	turned_point(point, shape, from, along, turns);
	solid_vertex vertex = { .uv = { (float)turns, (float)along } };
	vitr_to_floats(vertex.position, point);
	vitr_to_floats(vertex.normal, normal);
	return vertex;
}

static void add_triangle(solid *s, size_t a, size_t b, size_t c)
{
	must(vitr_reserve(&s->indices, &s->index_capacity, s->index_count + 3, sizeof(uint32_t),
			  NULL));
	s->indices[s->index_count++] = (uint32_t)a;
	s->indices[s->index_count++] = (uint32_t)b;
	s->indices[s->index_count++] = (uint32_t)c;
}

static void add_face(solid *s, const turning *shape, const station *from)
{
	double turned = fabs(from->bend_degrees) / 360 +
			fabs(shape->twist * (from[1].height - from->height)) / (2 * M_PI);
	size_t rows = (size_t)fmax(ceil(shape->segments * turned), 1);
	size_t columns = (size_t)shape->segments, first = s->vertex_count;
	must(vitr_reserve(&s->vertices, &s->vertex_capacity, first + (rows + 1) * (columns + 1),
			  sizeof(solid_vertex), NULL));
	for (size_t row = 0; row <= rows; row++)
		for (size_t column = 0; column <= columns; column++)
			s->vertices[s->vertex_count++] =
				turned_vertex(shape, from, (double)row / (double)rows,
					      (double)column / (double)columns);
	for (size_t row = 0; row < rows; row++) {
		for (size_t column = 0; column < columns; column++) {
			size_t low = first + row * (columns + 1) + column, high = low + columns + 1;
			if (row > 0 || from->radius > 0)
				add_triangle(s, low, low + 1, high + 1);
			if (row + 1 < rows || from[1].radius > 0)
				add_triangle(s, low, high + 1, high);
		}
	}
}

solid solid_turn(turning shape)
{
	solid s = { 0 };
	for (size_t i = 0; i + 1 < shape.count; i++)
		add_face(&s, &shape, &shape.outline[i]);
	return s;
}

solid solid_ball(int segments)
{
	static const station outline[] = { { 0, -1, 180 }, { 0, 1, 0 } };
	return solid_turn((turning){ outline, 2, .segments = segments });
}

void solid_release(solid *s)
{
	free(s->vertices);
	free(s->indices);
}

vitr_mesh_desc solid_desc(const solid *s)
{
	const solid_vertex *v = s->vertices;
	return (vitr_mesh_desc){
		.positions = { v->position, VITR_TYPE_FLOAT, s->vertex_count, sizeof(*v) },
		.normals = { v->normal, VITR_TYPE_FLOAT, s->vertex_count, sizeof(*v) },
		.uvs = { v->uv, VITR_TYPE_FLOAT, s->vertex_count, sizeof(*v) },
		.indices = { s->indices, VITR_TYPE_UINT32, s->index_count, 0 },
	};
}
