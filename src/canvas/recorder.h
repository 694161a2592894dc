/* The state between vitr_canvas_begin() and vitr_canvas_end(). */
#ifndef VITR_CANVAS_RECORDER_H
#define VITR_CANVAS_RECORDER_H

#include "canvas/frame.h"

typedef struct vitr_canvas_state {
	vitr_transform transform;
	uint32_t clip; /* an offset into the frame's data, or VITR_NO_DATA */
	uint32_t clips;
	uint32_t depth; /* in groups */
	uint32_t group; /* the command of the group that this save began, or VITR_NO_DATA */
	bool hidden;	/* in a group with no opacity */
} vitr_canvas_state;

typedef struct vitr_recorder {
	bool open;
	vitr_error failure; /* the frame's first */
	vitr_frame frame;
	vitr_canvas_state pens[VITR_MAX_SAVES + 1];
	unsigned saves;
	size_t groups;
	vitr_path *path; /* for the shapes that are drawn as one */
} vitr_recorder;

void vitr_recorder_begin(vitr_recorder *recorder, vitr_color background);
bool vitr_recorder_end(vitr_recorder *recorder, vitr_error *error);

/*
 * Whether a call may go on: the frame is open and has not failed, and `sum`, of all the call's
 * numbers, is finite. If not, `call` is named in the failure.
 */
bool vitr_recorder_admits(vitr_recorder *recorder, const char *call, float sum);

/* Marks the failure that was just written as `call`'s. */
void vitr_recorder_blame(vitr_recorder *recorder, const char *call);

static inline vitr_canvas_state *vitr_recorder_pen(vitr_recorder *recorder)
{
	return &recorder->pens[recorder->saves];
}

/* Where the pen can draw at all. */
vitr_area vitr_recorder_limit(vitr_recorder *recorder);

/* A command with the pen's transform and clip, and the bounds of `box` grown by `margin` pixels. */
vitr_command vitr_recorder_command(vitr_recorder *recorder, vitr_command_kind kind,
				   vitr_path_box box, int margin);

/* These fail into `recorder->failure`, and add to the command's hash. */
bool vitr_recorder_paint(vitr_recorder *recorder, vitr_command *command, const vitr_paint *paint);
/* Copies up to three arrays, end to end, as the command's data. */
typedef struct vitr_slice {
	const void *data;
	size_t size;
} vitr_slice;
bool vitr_recorder_attach(vitr_recorder *recorder, vitr_command *command,
			  const vitr_slice slices[3]);

/* Whether the command would touch no pixel. */
bool vitr_command_is_invisible(const vitr_command *command);

/* Adds it, unless it is invisible. */
bool vitr_recorder_add(vitr_recorder *recorder, vitr_command *command);

static inline float vitr_color_sum(vitr_color color)
{
	return color.red + color.green + color.blue + color.alpha;
}

static inline float vitr_rect_sum(vitr_rect rect)
{
	return rect.x + rect.y + rect.width + rect.height;
}

vitr_rgba8 vitr_color_pack(vitr_color color);

#endif
