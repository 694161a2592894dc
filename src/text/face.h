/* The faces that text has used. A face's number lasts for ever; only a few are open at once. */
#ifndef VITR_TEXT_FACE_H
#define VITR_TEXT_FACE_H

#include <freetype/freetype.h>
#include <hb.h>
#include <vitrine/support.h>

#include "text/layout.h"

enum { VITR_OPEN_FACES = 32, VITR_KNOWN_INKS = 256 };

/* What synthetic styles do, in ems. */
#define VITR_BOLD_GROWTH (1.0F / 28)
#define VITR_OBLIQUE_SHEAR 0.2F

typedef uint16_t vitr_face_id; /* from 1 */

typedef struct vitr_face_desc {
	const char *file;
	int index;  /* as FreeType takes it: the face, and a named instance above bit 16 */
	int weight; /* for a variable font's axis; otherwise 0 */
	bool embolden, slant;
} vitr_face_desc;

typedef struct vitr_glyph_ink {
	uint16_t id;
	bool known, color;
	vitr_ink box; /* in ems from the origin */
} vitr_glyph_ink;

typedef struct vitr_open_face {
	vitr_face_id id;
	uint64_t last_use;
	FT_Face outlines;
	FT_F26Dot6 outline_size;
	hb_font_t *shaper; /* works in font units */
	bool embolden, slant;
	float unit;			   /* a font unit, in ems */
	float ascent, descent, gap, space; /* in ems; descent is positive */
	vitr_glyph_ink inks[VITR_KNOWN_INKS];
} vitr_open_face;

typedef struct vitr_face {
	char *file;
	vitr_face_desc desc;
	bool unreadable;
	vitr_open_face *open;
} vitr_face;

/* Starts zeroed. */
typedef struct vitr_faces {
	FT_Library library;
	vitr_face *all;
	size_t count, capacity;
	vitr_open_face *open[VITR_OPEN_FACES];
	uint64_t clock;
} vitr_faces;

static inline vitr_font_id vitr_font_at(vitr_face_id face, float size)
{
	return (vitr_font_id)face << VITR_FONT_SIZE_BITS | (uint32_t)(size * VITR_FONT_SIZE_STEPS);
}

static inline vitr_face_id vitr_font_face(vitr_font_id font)
{
	return (vitr_face_id)(font >> VITR_FONT_SIZE_BITS);
}

static inline bool vitr_ink_empty(const vitr_ink *ink)
{
	return ink->left == ink->right;
}

static inline void vitr_ink_add(vitr_ink *ink, const vitr_ink *more)
{
	if (vitr_ink_empty(ink))
		*ink = *more;
	*ink = (vitr_ink){ VITR_MIN(ink->left, more->left), VITR_MIN(ink->top, more->top),
			   VITR_MAX(ink->right, more->right), VITR_MAX(ink->bottom, more->bottom) };
}

void vitr_faces_release(vitr_faces *faces);

/* Opens a face when it is first seen. `*id` is 0 if its file is gone or damaged. */
bool vitr_faces_find(vitr_faces *faces, const vitr_face_desc *desc, vitr_face_id *id,
		     vitr_error *error);

/* The result lasts until another face is found or opened. */
vitr_open_face *vitr_faces_open(vitr_faces *faces, vitr_face_id id, vitr_error *error);

/* Lasts until the next call. */
const vitr_glyph_ink *vitr_face_ink(vitr_open_face *face, uint16_t glyph);

#endif
