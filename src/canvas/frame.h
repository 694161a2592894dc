/* One described frame: a list of commands, each with its bounds and a hash of all that it draws. */
#ifndef VITR_CANVAS_FRAME_H
#define VITR_CANVAS_FRAME_H

#include "canvas/transform.h"
#include "gpu/content.h"
#include "text/layout.h"

typedef enum vitr_command_kind {
	VITR_COMMAND_RECT, /* fills `box`, or its border */
	VITR_COMMAND_FILL,
	VITR_COMMAND_STROKE,
	VITR_COMMAND_SHADOW,
	VITR_COMMAND_TEXT,
	VITR_COMMAND_PICTURE,
	VITR_COMMAND_TEXTURE,
	VITR_COMMAND_VIEW,
	VITR_COMMAND_TRIANGLES,
	VITR_COMMAND_GROUP,
} vitr_command_kind;

/* Premultiplied. */
typedef struct vitr_rgba8 {
	uint8_t bytes[4];
} vitr_rgba8;

/* The nearest, for a value from 0 to 255. */
static inline uint8_t vitr_byte(float value)
{
	return (uint8_t)(value + 0.5F); /* NOLINT(bugprone-incorrect-roundings): never negative */
}

/* A gradient's stops follow it in the frame's data. */
typedef struct vitr_ramp {
	float x, y, end_x, end_y, radius;
	uint32_t stop_count;
	struct {
		float offset, color[4]; /* premultiplied, 0 to 255 */
	} stops[];
} vitr_ramp;

/* What a command looks like. It has no padding and no pointer, so its bytes can be hashed. */
typedef struct vitr_appearance {
	uint32_t kind, depth; /* in groups */
	vitr_transform transform;
	vitr_path_box box; /* before the transform */
	vitr_rgba8 color;
	union {
		struct {
			uint32_t verb_count, point_count, rule;
		} path;
		struct {
			float radius, border;
		} rect;
		struct {
			float radii[4], sigma; /* clockwise from the top left */
		} shadow;
		struct {
			float x, y;
		} text;
		struct {
			vitr_rect crop;
			float radius;
			vitr_size size; /* that all of the source would cover, in pixels */
		} image;
		struct {
			uint32_t vertex_count, index_count;
		} triangles;
		uint32_t group_size; /* the commands that follow and belong to it */
	};
} vitr_appearance;

/* In ems, how far past its ink a glyph can blur, if it is made small and stretched. */
#define VITR_STRETCH_MARGIN (1.0F / 16)
enum { VITR_UNSTRETCHED_PIXELS = 32 }; /* to the em: no glyph is made smaller than this */

/* Whether each glyph's bitmap is sure to lie on whole pixels, however full the atlas is. */
bool vitr_text_snaps(const vitr_transform *transform, const vitr_glyph_layout *layout);

#define VITR_NO_DATA UINT32_MAX

typedef struct vitr_command {
	vitr_appearance figure;
	vitr_area bounds; /* within its clip; never empty, except for a group */
	uint64_t hash;
	uint32_t clip, ramp, data; /* offsets into the frame's data, or VITR_NO_DATA */
	/* Held until the frame is cleared. */
	union {
		const vitr_glyph_layout *layout;
		vitr_picture *picture;
		vitr_texture *texture; /* or NULL, for triangles */
		vitr_content *content;
		size_t ordinal; /* of a group, among the frame's */
	};
	double seconds;	   /* into a picture */
	uint64_t revision; /* of the picture, texture or content, when last looked at */
} vitr_command;

typedef struct vitr_frame {
	vitr_rgba8 background;
	vitr_command *commands;
	uint8_t *data;
	size_t count, capacity, data_size, data_capacity;
} vitr_frame;

uint64_t vitr_hash(uint64_t seed, const void *bytes, size_t size);

/* Makes room at the end of the data, aligned for anything. Earlier pointers into it go stale. */
void *vitr_frame_extend(vitr_frame *frame, size_t size, uint32_t *offset, vitr_error *error);

/* Appends a copy, which holds the command's source. */
bool vitr_frame_add(vitr_frame *frame, const vitr_command *command, vitr_error *error);

/* Keeps the memory. */
void vitr_frame_clear(vitr_frame *frame);
void vitr_frame_release(vitr_frame *frame);

/* Of the source that the command follows; zero if it has none. */
uint64_t vitr_command_revision(const vitr_command *command);

#endif
