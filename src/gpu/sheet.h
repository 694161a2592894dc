/* A plain RGBA texture on the GPU. Its pixels go with the context, so its owner keeps a source. */
#ifndef VITR_GPU_SHEET_H
#define VITR_GPU_SHEET_H

#include "gpu/gpu.h"
#include "gpu/target.h"

/* All zeros is no sheet. */
typedef struct vitr_sheet {
	unsigned name;
	unsigned generation; /* of the context that holds it */
	vitr_size size;
	bool mipmapped;
	uint64_t revision; /* of its uploaded pixels; no other sheet has the same */
} vitr_sheet;

typedef struct vitr_sheet_desc {
	vitr_size size;
	const uint8_t *pixels; /* top row first, which is v = 0; NULL leaves them undefined */
	vitr_sampler sampler;
	bool srgb; /* decoded as it is sampled; GLES 3 only */
} vitr_sheet_desc;

#define VITR_CLAMPED \
	((vitr_sampler){ VITR_WRAP_CLAMP, VITR_WRAP_CLAMP, .mipmaps = VITR_MIPMAPS_NONE })

/* Releases what `sheet` held before. */
bool vitr_sheet_create(vitr_gpu *gpu, vitr_sheet *sheet, const vitr_sheet_desc *desc,
		       vitr_error *error);
void vitr_sheet_release(vitr_gpu *gpu, vitr_sheet *sheet);

/* False if it was never made, or was lost with a context. */
static inline bool vitr_sheet_is_live(const vitr_gpu *gpu, const vitr_sheet *sheet)
{
	return sheet->name && sheet->generation == gpu->generation;
}

/* `pixels` is tightly packed. Write before a frame's first draw, as with buffers. */
void vitr_sheet_write(vitr_gpu *gpu, vitr_sheet *sheet, vitr_area area, const uint8_t *pixels);

/* Copies the top left of `from` to (x + 1, y + 1), and repeats its edges one texel outward. */
void vitr_sheet_copy_framed(vitr_gpu *gpu, const vitr_sheet *to, int x, int y,
			    const vitr_sheet *from, vitr_size size);

size_t vitr_sheet_bytes(const vitr_sheet *sheet);

#endif
