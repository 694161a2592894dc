#include "scene/mesh.h"

#include <vitrine/support.h>

vitr_mesh *vitr_mesh_new_blank(size_t batches, size_t spans, vitr_error *error)
{
	vitr_mesh *mesh = vitr_alloc(1, sizeof(*mesh), error);
	if (!mesh)
		return NULL;
	mesh->references = 1;
	mesh->batches = vitr_alloc(batches, sizeof(vitr_batch), error);
	mesh->spans = vitr_alloc(spans, sizeof(vitr_span), error);
	if (!mesh->batches || !mesh->spans) {
		free(mesh->batches);
		free(mesh->spans);
		free(mesh);
		return NULL;
	}
	mesh->batch_count = batches;
	mesh->span_count = spans;
	for (size_t i = 0; i < batches; i++)
		mesh->batches[i].mesh = mesh;
	return mesh;
}

static void describe_pack(vitr_mesh *mesh)
{
	const vitr_pack *pack = &mesh->pack;
	mesh->joint_count = pack->joint_count;
	for (size_t i = 0; i < pack->chunk_count; i++) {
		const vitr_chunk *chunk = &pack->chunks[i];
		vitr_batch *batch = &mesh->batches[i];
		batch->contents = chunk->contents;
		batch->primitive = chunk->primitive;
		batch->packed = true;
		batch->decoding = chunk;
	}
	for (size_t i = 0, leader = 0; i < pack->range_count; i++) {
		const vitr_range *range = &pack->ranges[i];
		mesh->spans[i] = (vitr_span){
			.batch = &mesh->batches[range->chunk],
			.first = range->first_index,
			.count = range->index_count,
			.bounds = range->bounds,
			.radius = range->radius,
			.range = range,
		};
		if (range->piece != pack->ranges[leader].piece)
			leader = i;
		mesh->spans[leader].piece_spans += range->hierarchy != NULL;
	}
}

vitr_mesh *vitr_mesh_from_pack(vitr_pack *pack, vitr_error *error)
{
	vitr_mesh *mesh = vitr_mesh_new_blank(pack->chunk_count, pack->range_count, error);
	if (!mesh) {
		vitr_pack_release(pack);
		return NULL;
	}
	mesh->pack = *pack;
	*pack = (vitr_pack){ 0 };
	describe_pack(mesh);
	return mesh;
}

vitr_mesh *vitr_mesh_pack(const vitr_piece *pieces, size_t count, vitr_neighbours neighbours,
			  vitr_error *error)
{
	vitr_pack pack;
	if (!vitr_pack_create(&pack, pieces, count, neighbours, error))
		return NULL;
	return vitr_mesh_from_pack(&pack, error);
}

/* Other chunks of clusters wait until a view needs them. */
static bool upload(vitr_batch *batch, vitr_workshop *workshop, vitr_error *error)
{
	vitr_gpu *gpu = workshop->gpu;
	if (batch->live)
		return vitr_morphing_create(gpu, batch, error);
	if (batch->decoding->tier == VITR_TIER_PLAIN)
		return vitr_block_upload(gpu, &batch->block, batch->decoding, &batch->source,
					 error);
	batch->source.layout = *batch->decoding->layout;
	return batch->decoding->tier != VITR_TIER_TOP ||
	       vitr_cluster_pool_add_top(&workshop->clusters, gpu, batch, error);
}

static bool restore(vitr_batch *batch, vitr_gpu *gpu, vitr_error *error)
{
	if (batch->live)
		return vitr_morphing_restore(gpu, batch, error);
	if (batch->decoding->tier == VITR_TIER_PLAIN)
		return vitr_block_restore(gpu, &batch->block, batch->decoding, error);
	return vitr_cluster_pool_restore(gpu, batch, error);
}

bool vitr_mesh_upload_next(vitr_mesh *mesh, vitr_workshop *workshop, vitr_error *error)
{
	vitr_gpu *gpu = workshop->gpu;
	if (!mesh->workshop)
		mesh->generation = gpu->generation;
	mesh->workshop = workshop;
	if (mesh->uploaded_batches == mesh->batch_count)
		return true;
	vitr_batch *batch = &mesh->batches[mesh->uploaded_batches++];
	batch->serial = workshop->next_serial++;
	if (!upload(batch, workshop, error))
		return false;
	while (mesh->uploaded_spans < mesh->span_count &&
	       mesh->spans[mesh->uploaded_spans].batch == batch)
		mesh->spans[mesh->uploaded_spans++].first += batch->block.indices.first;
	return true;
}

vitr_mesh *vitr_mesh_new(vitr_workshop *workshop, const vitr_mesh_desc *desc, vitr_error *error)
{
	vitr_geometry *geometry =
		vitr_geometry_create(desc, (vitr_geometry_needs){ .tangents = true }, error);
	if (!geometry)
		return NULL;
	vitr_piece piece = {
		.geometry = geometry,
		.transform = VITR_IDENTITY,
		.uv_texels = { VITR_ASSUMED_TEXELS, VITR_ASSUMED_TEXELS },
	};
	vitr_mesh *mesh = vitr_mesh_pack(&piece, 1, VITR_MEETS_AT_BORDER, error);
	vitr_geometry_destroy(geometry);
	while (mesh && vitr_mesh_upload_next(mesh, workshop, error))
		if (mesh->uploaded_batches == mesh->batch_count)
			return mesh;
	vitr_mesh_destroy(mesh);
	return NULL;
}

bool vitr_mesh_restore(vitr_mesh *mesh, vitr_error *error)
{
	vitr_gpu *gpu = mesh->workshop->gpu;
	if (mesh->generation == gpu->generation)
		return true;
	for (size_t i = 0; i < mesh->pack.chunk_count; i++)
		if (!restore(&mesh->batches[i], gpu, error))
			return false;
	if (!vitr_buffer_restore(gpu, &mesh->stream.buffer, mesh->stream.bytes, error) ||
	    !vitr_buffer_restore(gpu, &mesh->index_buffer, mesh->indices, error))
		return false;
	mesh->generation = gpu->generation;
	return true;
}

size_t vitr_mesh_level_bytes(const vitr_mesh *mesh)
{
	size_t bytes = 0;
	for (size_t i = 0; i < mesh->pack.chunk_count; i++) {
		const vitr_chunk *chunk = &mesh->pack.chunks[i];
		if (chunk->tier > VITR_TIER_FINE)
			bytes += vitr_chunk_vertex_bytes(chunk) +
				 chunk->index_count * sizeof(uint16_t);
	}
	return bytes;
}

vitr_mesh_info vitr_mesh_get_info(const vitr_mesh *mesh)
{
	vitr_mesh_info info = {
		.vertex_bytes = mesh->stream.buffer.size,
		.index_bytes = mesh->index_buffer.size,
		.max_position_error = mesh->pack.max_position_error,
		.max_normal_error_degrees = mesh->pack.max_normal_error_degrees,
		.bounds = VITR_NO_BOUNDS,
	};
	if (vitr_mesh_is_dynamic(mesh))
		info.vertices = info.vertex_bytes / mesh->batches->source.layout.streams[0]->stride;
	for (size_t i = 0; i < mesh->pack.chunk_count; i++) {
		const vitr_chunk *chunk = &mesh->pack.chunks[i];
		if (chunk->tier > VITR_TIER_FINE)
			continue;
		info.vertices += chunk->vertex_count;
		info.vertex_bytes += vitr_chunk_vertex_bytes(chunk);
		info.index_bytes += chunk->index_count * sizeof(uint16_t);
	}
	for (size_t i = 0; i < mesh->span_count; i++) {
		const vitr_span *span = &mesh->spans[i];
		info.triangles += span->batch->primitive == VITR_TRIANGLES ? span->count / 3 : 0;
		vitr_bounds_add(&info.bounds, &span->bounds);
	}
	return info;
}

void vitr_mesh_destroy(vitr_mesh *mesh)
{
	if (!mesh || --mesh->references > 0)
		return;
	vitr_gpu *gpu = mesh->workshop ? mesh->workshop->gpu : NULL;
	for (size_t i = 0; i < mesh->batch_count; i++) {
		if (gpu && mesh->batches[i].packed && mesh->pack.chunks[i].tier != VITR_TIER_PLAIN)
			vitr_cluster_pool_remove(&mesh->workshop->clusters, gpu, &mesh->batches[i]);
		vitr_block_release(gpu, &mesh->batches[i].block);
		vitr_morphing_destroy(gpu, mesh->batches[i].live);
	}
	for (size_t i = 0; i < mesh->span_count; i++)
		free(mesh->spans[i].run_boxes);
	if (gpu) {
		vitr_stream_release(gpu, &mesh->stream);
		vitr_buffer_release(gpu, &mesh->index_buffer);
	}
	vitr_pack_release(&mesh->pack);
	free(mesh->indices);
	free(mesh->batches);
	free(mesh->spans);
	free(mesh);
}
