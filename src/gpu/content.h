/* Anything that an output or a layer can show: a scene or a canvas, which starts with one. */
#ifndef VITR_GPU_CONTENT_H
#define VITR_GPU_CONTENT_H

#include "gpu/gpu.h"
#include "gpu/target.h"

enum { VITR_DAMAGE_AREAS = 16 };

/* Areas of a target's buffer that do not overlap. */
typedef struct vitr_damage {
	vitr_area areas[VITR_DAMAGE_AREAS];
	unsigned count;
} vitr_damage;

typedef struct vitr_content vitr_content;

/* Revisions are readings of the GPU's clock of changes. Zero stands for an unknown picture. */
typedef struct vitr_content_ops {
	bool three_d; /* wants depth and multisampling, and always draws all of the target */

	/* Grows when the picture changes, and only then. Cheap when nothing has. */
	uint64_t (*revision)(vitr_content *content);

	/* Makes the revision grow, so that all who show it draw it again. Only 3D has it. */
	void (*touch)(vitr_content *content);

	/* Where the picture differs from that of an earlier revision. NULL means everywhere. */
	void (*damage)(vitr_content *content, const vitr_target *target, uint64_t since,
		       vitr_damage *damage);

	/*
	 * All that can fail, every upload and every offscreen pass, for a buffer that holds
	 * revision `held`. Remakes what a lost context took. The target is untouched.
	 */
	bool (*prepare)(vitr_content *content, const vitr_target *target, uint64_t held,
			vitr_error *error);

	/* Begins a pass on the target and draws what was just prepared: damage(held), or more. */
	void (*draw)(vitr_content *content, const vitr_target *target);

	void (*destroy)(vitr_content *content);
} vitr_content_ops;

struct vitr_content {
	const vitr_content_ops *ops;
	vitr_gpu *gpu;
	unsigned references; /* the caller's handle, and each output or canvas that shows it */
	uint64_t rested;     /* a revision that only says that it has stopped moving */
};

/* Both accept NULL. */
static inline vitr_content *vitr_content_retain(vitr_content *content)
{
	if (content)
		content->references++;
	return content;
}

static inline void vitr_content_release(vitr_content *content)
{
	if (content && --content->references == 0)
		content->ops->destroy(content);
}

#endif
