/* One frame of one output: the surface, what its buffer holds already, and the way to the screen.
 */
#ifndef VITR_RENDERER_PAINT_H
#define VITR_RENDERER_PAINT_H

#include "renderer/renderer.h"

enum { VITR_PAINT_TRIES = 8 }; /* two for each way of delivery */

typedef enum vitr_painted {
	VITR_PAINTED,
	VITR_PAINT_FAILED, /* for a cause in the content, or a lack of memory */
	VITR_PAINT_AGAIN,  /* the display's side failed, and the next try will be another way */
} vitr_painted;

/* The output is seen, and has room for a frame. */
bool vitr_paint_is_possible(const vitr_output *output);

/* What the output last got differs from `content` as it is now. */
bool vitr_paint_is_needed(vitr_output *output, vitr_content *content);

/* Draws and presents a frame that is meant to be seen at `due_ns`. It must be possible. */
vitr_painted vitr_paint_frame(vitr_output *output, vitr_content *content, int64_t due_ns,
			      vitr_error *error);

/* The same for what the output shows, with 3D views that move drawn as drafts if need be. */
vitr_painted vitr_paint_paced_frame(vitr_output *output, int64_t due_ns, vitr_error *error);

/* Makes the output's picture in memory GL's framebuffer 0. */
bool vitr_paint_use_memory(vitr_output *output, bool three_d, vitr_error *error);

/* The next frame will be drawn, and whole. */
void vitr_paint_forget(vitr_output *output);

void vitr_paint_drop_windows(vitr_output *output);
void vitr_easel_release(vitr_easel *easel);

#endif
