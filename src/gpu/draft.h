/* A 3D view that moves is drawn small, as a draft, and again in full once it has come to rest. */
#ifndef VITR_GPU_DRAFT_H
#define VITR_GPU_DRAFT_H

#include "gpu/layer.h"

/* What an output asks of the views in the frame that it is drawing, and what they answer. */
typedef struct vitr_pace {
	double resolution; /* of a draft, along each side; 1 for none */
	int64_t now_ns;
	int64_t recent_ns; /* a view that has changed since then, and now does again, is moving */
	int64_t rest_ns;   /* how long a view must be still to count as at rest */

	bool saw_motion, saw_draft;
} vitr_pace;

/* It starts zeroed, and must not move in memory. */
typedef struct vitr_draft {
	vitr_layer layer;
	vitr_content *content; /* held while the timer runs */
	vitr_timer sharpen;
	uint64_t revision; /* the latest that was seen */
	int64_t changed_ns;
} vitr_draft;

/*
 * Sets `drafted` to whether the draft's layer stands for `content` on `target` in this frame, and
 * draws it there if need be. Outside a paced frame it never does.
 */
bool vitr_draft_update(vitr_draft *draft, vitr_content *content, const vitr_target *target,
		       bool *drafted, vitr_error *error);

/* Keeps its layer for other content. */
void vitr_draft_forget(vitr_draft *draft);
void vitr_draft_release(vitr_gpu *gpu, vitr_draft *draft);

#endif
