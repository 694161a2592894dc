#include "canvas/variant.h"

#include "canvas/shader_text.h"

const vitr_program_desc vitr_canvas_variant = {
	.name = "canvas",
	.layout = { { &vitr_canvas_core_format, &vitr_canvas_rest_format } },
	.sources = { canvas_vert, canvas_frag },
};

const vitr_program_desc vitr_canvas_llvmpipe_variant = {
	.name = "canvas",
	.layout = { { &vitr_canvas_core_format, &vitr_canvas_rest_format } },
	.macros = (const char *const[]){ "UNEVEN_PHASE" },
	.macro_mask = 1,
	.sources = { canvas_vert, canvas_frag },
};

const vitr_program_desc vitr_wipe_variant = {
	.name = "wipe",
	.layout = { { &vitr_canvas_core_format } },
	.sources = { wipe_vert, wipe_frag },
};
