/* The shared geometry buffer: a pool of pages, made on demand and never resized. */
#ifndef VITR_GPU_PAGES_H
#define VITR_GPU_PAGES_H

#include "gpu/draw.h"
#include "gpu/extents.h"
#include "vertex/pack.h"

/* A chunk's place in a page. It must not move while it holds one. */
typedef struct vitr_block {
	struct vitr_page *page;
	vitr_extent vertices, indices;
	unsigned generation; /* of the context that it was written to */
} vitr_block;

/* Uploads `chunk`, and points `source` at it. Its indices start at `block->indices.first`. */
bool vitr_block_upload(vitr_gpu *gpu, vitr_block *block, const vitr_chunk *chunk,
		       vitr_vertex_source *source, vitr_error *error);

/* Uploads it again if a lost context took it. */
bool vitr_block_restore(vitr_gpu *gpu, vitr_block *block, const vitr_chunk *chunk,
			vitr_error *error);

/* Frees the page too, if that leaves it empty. Accepts a block that holds nothing. */
void vitr_block_release(vitr_gpu *gpu, vitr_block *block);

#endif
