#include "gpu/pages.h"

#include <vitrine/support.h>

/* All 24-byte formats share pages. Those with a second stream keep to pages that have one. */
typedef struct vitr_page {
	struct vitr_page *next;
	unsigned strides[VITR_STREAMS];
	vitr_buffer streams[VITR_STREAMS], index_buffer;
	vitr_extents vertices, indices;
} vitr_page;

static unsigned stride_of(const vitr_chunk *chunk, int stream)
{
	const vitr_format *format = chunk->layout->streams[stream];
	return format ? format->stride : 0;
}

static void destroy_page(vitr_gpu *gpu, vitr_page *page)
{
	vitr_page **link = &gpu->pages;
	while (*link != page)
		link = &(*link)->next;
	*link = page->next;
	for (int stream = 0; stream < VITR_STREAMS; stream++)
		vitr_buffer_release(gpu, &page->streams[stream]);
	vitr_buffer_release(gpu, &page->index_buffer);
	free(page);
}

static vitr_page *create_page(vitr_gpu *gpu, const vitr_chunk *chunk, vitr_error *error)
{
	vitr_page *page = vitr_alloc(1, sizeof(*page), error);
	if (!page)
		return NULL;
	page->next = gpu->pages;
	gpu->pages = page;
	vitr_extents_init(&page->vertices, VITR_CHUNK_VERTICES);
	vitr_extents_init(&page->indices, VITR_CHUNK_INDICES);

	bool ok = true;
	for (int stream = 0; ok && stream < VITR_STREAMS && stride_of(chunk, stream); stream++) {
		page->strides[stream] = stride_of(chunk, stream);
		ok = vitr_buffer_create(gpu, &page->streams[stream], VITR_BUFFER_VERTICES,
					(size_t)VITR_CHUNK_VERTICES * page->strides[stream], NULL,
					error);
	}
	if (ok)
		return page;
	destroy_page(gpu, page);
	return NULL;
}

static bool take_room(vitr_page *page, vitr_block *block, const vitr_chunk *chunk)
{
	if (page->strides[1] != stride_of(chunk, 1) ||
	    !vitr_extents_take(&page->vertices, &block->vertices, chunk->vertex_count))
		return false;
	if (!vitr_extents_take(&page->indices, &block->indices, chunk->index_count)) {
		vitr_extents_give_back(&page->vertices, &block->vertices);
		return false;
	}
	block->page = page;
	return true;
}

bool vitr_block_restore(vitr_gpu *gpu, vitr_block *block, const vitr_chunk *chunk,
			vitr_error *error)
{
	vitr_page *page = block->page;
	if (block->generation == gpu->generation)
		return true;
	if (!vitr_buffer_restore(gpu, &page->index_buffer, NULL, error) ||
	    !vitr_buffer_restore(gpu, &page->streams[0], NULL, error) ||
	    !vitr_buffer_restore(gpu, &page->streams[1], NULL, error))
		return false;
	uint16_t *indices = vitr_alloc(chunk->index_count, sizeof(*indices), error);
	if (!indices)
		return false;
	for (uint32_t i = 0; i < chunk->index_count; i++)
		indices[i] = (uint16_t)(chunk->indices[i] + block->vertices.first);

	vitr_gpu_enter(gpu);
	if (chunk->index_count > 0)
		vitr_buffer_write(gpu, &page->index_buffer, block->indices.first * sizeof(*indices),
				  chunk->index_count * sizeof(*indices), indices);
	free(indices);
	for (int stream = 0; stream < VITR_STREAMS && page->strides[stream]; stream++) {
		size_t stride = page->strides[stream];
		vitr_buffer_write(gpu, &page->streams[stream], block->vertices.first * stride,
				  chunk->vertex_count * stride, chunk->streams[stream]);
	}
	if (!vitr_gpu_check(gpu, "uploading geometry", error))
		return false;
	block->generation = gpu->generation;
	return true;
}

bool vitr_block_upload(vitr_gpu *gpu, vitr_block *block, const vitr_chunk *chunk,
		       vitr_vertex_source *source, vitr_error *error)
{
	vitr_page *page = gpu->pages;
	while (page && !take_room(page, block, chunk))
		page = page->next;
	if (!page) {
		page = create_page(gpu, chunk, error);
		if (!page || !take_room(page, block, chunk))
			return false;
	}
	*source = (vitr_vertex_source){
		.layout = *chunk->layout,
		.streams = { &page->streams[0], &page->streams[1] },
		.indices = &page->index_buffer,
	};
	/* Chunks of clusters bring no indices, so a page of only those needs no room for any. */
	if (chunk->index_count > 0 && !page->index_buffer.name &&
	    !vitr_buffer_create(gpu, &page->index_buffer, VITR_BUFFER_INDICES,
				VITR_CHUNK_INDICES * sizeof(uint16_t), NULL, error))
		return false;
	return vitr_block_restore(gpu, block, chunk, error);
}

void vitr_block_release(vitr_gpu *gpu, vitr_block *block)
{
	vitr_page *page = block->page;
	if (!page)
		return;
	vitr_extents_give_back(&page->vertices, &block->vertices);
	vitr_extents_give_back(&page->indices, &block->indices);
	block->page = NULL;
	if (page->vertices.used == 0)
		destroy_page(gpu, page);
}
