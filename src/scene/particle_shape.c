#include "scene/particle_shape.h"

#include <vitrine/support.h>

#include "scene/particle_surface.h"
#include "vertex/vector.h"

typedef struct copier {
	vitr_particle_shape *shape;
	double (*normals)[3];
	double middle[3], scale;
} copier;

static bool make_room(vitr_particle_shape *shape, size_t vertices, size_t indices,
		      vitr_error *error)
{
	shape->vertex_count = vertices;
	shape->vertices = vitr_alloc(vertices, sizeof(*shape->vertices), error);
	shape->indices = vitr_alloc(indices, sizeof(*shape->indices), error);
	return shape->vertices && shape->indices;
}

static bool make_square(vitr_particle_shape *shape, vitr_error *error)
{
	static const uint32_t indices[] = { 0, 1, 3, 0, 3, 2 };
	if (!make_room(shape, 4, VITR_COUNT(indices), error))
		return false;
	for (int i = 0; i < 4; i++)
		for (int axis = 0; axis < 2; axis++)
			shape->vertices[i].position[axis] = i >> axis & 1 ? INT16_MAX : -INT16_MAX;
	shape->index_count = VITR_COUNT(indices);
	memcpy(shape->indices, indices, sizeof(indices));
	return true;
}

/* A mesh's vertices are already split at its hard edges, so the faces round each give its normal.
 */
static void copy_facet(void *user, const vitr_emitting_face *facet)
{
	copier *c = user;
	const float *color = facet->part->material->desc.base_color;
	double normal[3];
	vitr_face_normal(normal, facet->points[0], facet->points[1], facet->points[2]);
	for (int k = 0; k < 3; k++) {
		uint32_t index = facet->vertices[k];
		vitr_particle_vertex *vertex = &c->shape->vertices[index];
		c->shape->indices[c->shape->index_count++] = index;
		for (int i = 0; i < 3; i++) {
			double place = (facet->points[k][i] - c->middle[i]) * c->scale;
			vertex->position[i] = (int16_t)lrint(INT16_MAX * fmax(-1, fmin(place, 1)));
			vertex->root_color[i] = (uint8_t)lrintf(255 * sqrtf(fminf(color[i], 1)));
			c->normals[index][i] += normal[i];
		}
	}
}

static bool copy_mesh(vitr_particle_shape *shape, const vitr_node *top, vitr_error *error)
{
	vitr_surface_size size = vitr_facets_visit(top, NULL, NULL);
	double side = vitr_bounds_longest_side(&size.bounds);
	if (side == 0)
		return vitr_fail(error, VITR_ERROR_INPUT, "mesh: the node has no triangles");
	if (size.facets > VITR_MAX_PARTICLE_VERTICES / 6)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "mesh: has %zu triangles, and the limit is %d", size.facets,
				 VITR_MAX_PARTICLE_VERTICES / 6);
	copier c = { shape, vitr_alloc(size.vertices, sizeof(*c.normals), error),
		     .scale = 2 / side };
	for (int axis = 0; axis < 3; axis++)
		c.middle[axis] = (size.bounds.min[axis] + size.bounds.max[axis]) / 2;
	bool ok = c.normals && make_room(shape, size.vertices, 3 * size.facets, error);
	if (ok)
		vitr_facets_visit(top, copy_facet, &c);
	for (size_t i = 0; ok && i < size.vertices; i++) {
		vitr_normalize(c.normals[i]);
		for (int axis = 0; axis < 3; axis++)
			shape->vertices[i].normal[axis] = (int8_t)lrint(127 * c.normals[i][axis]);
	}
	free(c.normals);
	return ok;
}

bool vitr_particle_shape_init(vitr_particle_shape *shape, vitr_gpu *gpu,
			      const vitr_emitter_desc *desc, vitr_error *error)
{
	if (desc->mesh)
		return copy_mesh(shape, desc->mesh, error);
	shape->texture = desc->texture ? vitr_texture_retain(desc->texture)
				       : vitr_sprite_create(gpu, desc->sprite, error);
	return shape->texture &&
	       vitr_texture_upload(shape->texture, VITR_USE_PREMULTIPLIED, error) &&
	       make_square(shape, error);
}

void vitr_particle_shape_release(vitr_particle_shape *shape)
{
	vitr_texture_destroy(shape->texture);
	free(shape->vertices);
	free(shape->indices);
}
