#include "canvas/path/mesh.h"

#include <string.h>

void vitr_path_mesh_flush(vitr_path_mesh *mesh)
{
	vitr_path_batch batch = { mesh->vertices, mesh->indices, mesh->vertex_count,
				  mesh->index_count };
	if (batch.index_count > 0 && !mesh->failed)
		mesh->failed = !mesh->job->sink(mesh->job->user, &batch, mesh->error);
	mesh->vertex_count = mesh->index_count = 0;
	mesh->batch++;
}

void vitr_path_mesh_extend_strip(vitr_path_mesh *mesh, size_t pairs)
{
	uint16_t __attribute__((vector_size(16))) quad = { 0, 1, 2, 1, 2, 3 };
	uint16_t *out = &mesh->indices[mesh->index_count];
	quad += (uint16_t)(mesh->vertex_count - 2);
	for (size_t i = 0; i < pairs; i++, quad += 2)
		memcpy(out + 6 * i, &quad, sizeof(quad));
	mesh->vertex_count += 2 * pairs;
	mesh->index_count += 6 * pairs;
}
