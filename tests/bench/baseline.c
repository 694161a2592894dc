#include "bench/baseline.h"

#include <math.h>
#include <meshoptimizer.h>
#include <stdio.h>
#include <vitrine/support.h>

#include "base/matrix.h"

void require(bool ok, const vitr_error *error)
{
	if (ok)
		return;
	fprintf(stderr, "%s\n", error->message);
	exit(EXIT_FAILURE);
}

static void *allocate(size_t count, size_t size)
{
	vitr_error error;
	void *memory = vitr_alloc(count, size, &error);
	require(memory, &error);
	return memory;
}

static float_vertex knot_vertex(double along, double around)
{
	double t = 2 * M_PI * along, angle = 2 * M_PI * around;
	double centre[3] = { sin(t) + 2 * sin(2 * t), cos(t) - 2 * cos(2 * t), -sin(3 * t) };
	double ahead[3] = { cos(t) + 4 * cos(2 * t), 4 * sin(2 * t) - sin(t), -3 * cos(3 * t) };
	double side[3] = { ahead[1], -ahead[0], 0 }, up[3];
	vitr_normalize(ahead);
	vitr_normalize(side);
	vitr_cross(up, ahead, side);
	float_vertex vertex = { .tangent[3] = 1,
				.uv = { (float)(4 * along), (float)(around / 2) } };
	for (int axis = 0; axis < 3; axis++) {
		double normal = cos(angle) * side[axis] + sin(angle) * up[axis];
		vertex.position[axis] = (float)(centre[axis] + 0.6 * normal);
		vertex.normal[axis] = (float)normal;
		vertex.tangent[axis] = (float)ahead[axis];
	}
	return vertex;
}

float_mesh knot_mesh(unsigned rings, unsigned sides)
{
	float_mesh mesh = {
		.vertices = allocate((size_t)(rings + 1) * (sides + 1), sizeof(float_vertex)),
		.indices = allocate((size_t)rings * sides * 6, sizeof(uint32_t)),
	};
	for (unsigned ring = 0; ring <= rings; ring++) {
		for (unsigned side = 0; side <= sides; side++) {
			uint32_t here = (uint32_t)mesh.vertex_count++, next = here + sides + 1;
			mesh.vertices[here] =
				knot_vertex((double)ring / rings, (double)side / sides);
			const uint32_t quad[] = { here, here + 1, next, next, here + 1, next + 1 };
			for (int i = 0; i < 6 && ring < rings && side < sides; i++)
				mesh.indices[mesh.index_count++] = quad[i];
		}
	}
	meshopt_optimizeVertexCache(mesh.indices, mesh.indices, mesh.index_count,
				    mesh.vertex_count);
	meshopt_optimizeVertexFetch(mesh.vertices, mesh.indices, mesh.index_count, mesh.vertices,
				    mesh.vertex_count, sizeof(float_vertex));
	return mesh;
}

void float_mesh_release(float_mesh *mesh)
{
	free(mesh->vertices);
	free(mesh->indices);
}

vitr_mesh_desc float_mesh_desc(const float_mesh *mesh)
{
#define COLUMN(name) \
	{ \
		mesh->vertices->name, VITR_TYPE_FLOAT, mesh->vertex_count, sizeof(float_vertex) \
	}
	return (vitr_mesh_desc){
		.positions = COLUMN(position),
		.normals = COLUMN(normal),
		.tangents = COLUMN(tangent),
		.uvs = COLUMN(uv),
		.indices = { .data = mesh->indices, .count = mesh->index_count },
	};
}

vitr_material *hammered_copper(vitr_renderer *renderer)
{
	enum { SIDE = 256, DIMPLES = 12 };
	static uint8_t pixels[SIDE][SIDE][4];
	for (int y = 0; y < SIDE; y++) {
		for (int x = 0; x < SIDE; x++) {
			double u = 2 * M_PI * DIMPLES * x / SIDE, v = 2 * M_PI * DIMPLES * y / SIDE;
			double normal[3] = { cos(u) * sin(v), sin(u) * cos(v), 4 };
			vitr_normalize(normal);
			for (int axis = 0; axis < 3; axis++)
				pixels[y][x][axis] = (uint8_t)lround(127.5 * (normal[axis] + 1));
		}
	}
	vitr_error error;
	vitr_texture_desc image = { .pixels = (uint8_t *)pixels, .width = SIDE, .height = SIDE };
	vitr_texture *dimples = vitr_texture_create(renderer, &image, &error);
	require(dimples, &error);

	vitr_material_desc desc = vitr_material_defaults();
	desc.base_color[1] = 0.55F;
	desc.base_color[2] = 0.35F;
	desc.metallic = 1;
	desc.roughness = 0.2F;
	desc.maps[VITR_MAP_NORMAL].texture = dimples;
	vitr_material *material = vitr_material_create(renderer, &desc, &error);
	require(material, &error);
	vitr_texture_destroy(dimples);
	return material;
}

static vitr_mesh *upload(vitr_renderer *renderer, const float_mesh *mesh, path way,
			 vitr_error *error)
{
	vitr_mesh_desc packed = float_mesh_desc(mesh);
	vitr_dynamic_mesh_desc floats = {
		.format = &float_vertex_format,
		.capacity = mesh->vertex_count,
		.vertices = mesh->vertices,
		.indices = packed.indices,
	};
	return way == PACKED ? vitr_mesh_create(renderer, &packed, error)
			     : vitr_mesh_create_dynamic(renderer, &floats, error);
}

comparison comparison_make(vitr_renderer *renderer, const float_mesh *mesh, vitr_material *material,
			   double turn_degrees)
{
	comparison pair;
	vitr_error error;
	vitr_look look = vitr_look_defaults();
	look.background_color[3] = 0;
	for (path way = 0; way < PATHS; way++) {
		vitr_node_desc node = { .mesh = upload(renderer, mesh, way, &error),
					.material = material };
		require(node.mesh, &error);
		vitr_scene *scene = pair.scenes[way] = vitr_scene_create(renderer, &error);
		require(scene && vitr_scene_set_look(scene, &look, &error) &&
				vitr_node_create(scene, &node, &error),
			&error);
		pair.vertex_bytes[way] = vitr_mesh_get_info(node.mesh).vertex_bytes;
		vitr_mesh_destroy(node.mesh);
	}
	vitr_turntable table = { .turn_degrees = turn_degrees };
	require(vitr_scene_set_turntable(pair.scenes[PACKED], &table, &error), &error);
	vitr_renderer_info info = vitr_renderer_get_info(renderer);
	vitr_camera camera =
		vitr_scene_get_camera(pair.scenes[PACKED], (double)info.width / info.height);
	for (path way = 0; way < PATHS; way++)
		require(vitr_scene_set_camera(pair.scenes[way], &camera, &error), &error);
	return pair;
}

void comparison_release(comparison *pair)
{
	for (path way = 0; way < PATHS; way++)
		vitr_scene_destroy(pair->scenes[way]);
}
