#include "canvas/path/mesh.h"

void vitr_path_mesh_flush(vitr_path_mesh *mesh)
{
	vitr_path_batch batch = { mesh->vertices, mesh->indices, mesh->vertex_count,
				  mesh->index_count };
	if (batch.index_count > 0 && !mesh->failed)
		mesh->failed = !mesh->job->sink(mesh->job->user, &batch, mesh->error);
	mesh->vertex_count = mesh->index_count = 0;
	mesh->batch++;
}
