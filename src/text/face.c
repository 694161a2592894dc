#include "text/face.h"

#include <errno.h>
#include <freetype/ftmm.h>
#include <hb-ft.h>
#include <hb-ot.h>
#include <string.h>
#include <vitrine/support.h>

enum { MAX_FACES = (1 << (32 - VITR_FONT_SIZE_BITS)) - 1, MAX_AXES = 32 };

static void close_face(vitr_open_face *face)
{
	hb_font_destroy(face->shaper);
	FT_Done_Face(face->outlines);
	free(face);
}

void vitr_faces_release(vitr_faces *faces)
{
	for (size_t i = 0; i < faces->count; i++) {
		if (faces->all[i].open)
			close_face(faces->all[i].open);
		free(faces->all[i].file);
	}
	free(faces->all);
	FT_Done_FreeType(faces->library);
}

/* Gives both libraries one place on the axes: the named instance's, but for the weight. */
static void vary(vitr_open_face *face, int weight)
{
	hb_ot_var_axis_info_t axes[MAX_AXES];
	unsigned count = MAX_AXES;
	hb_ot_var_get_axis_infos(hb_font_get_face(face->shaper), 0, &count, axes);
	FT_Fixed fixed[MAX_AXES];
	float design[MAX_AXES];
	if (count == 0 || FT_Get_Var_Design_Coordinates(face->outlines, count, fixed) != 0)
		return;
	bool moved = false;
	for (unsigned i = 0; i < count; i++) {
		design[i] = (float)fixed[i] / 65536;
		if (axes[i].tag == HB_OT_TAG_VAR_AXIS_WEIGHT)
			design[i] = VITR_MIN(VITR_MAX((float)weight, axes[i].min_value),
					     axes[i].max_value);
		fixed[i] = (FT_Fixed)((double)design[i] * 65536);
		moved |= design[i] != axes[i].default_value;
	}
	/* Shaping is faster with no coordinates than with the default ones. */
	if (moved)
		hb_font_set_var_coords_design(face->shaper, design, count);
	FT_Set_Var_Design_Coordinates(face->outlines, count, fixed);
}

static void read_metrics(vitr_open_face *face)
{
	hb_font_extents_t extents;
	hb_font_get_extents_for_direction(face->shaper, HB_DIRECTION_LTR, &extents);
	face->unit = 1 / (float)hb_face_get_upem(hb_font_get_face(face->shaper));
	face->ascent = (float)extents.ascender * face->unit;
	face->descent = (float)-extents.descender * face->unit;
	face->gap = (float)VITR_MAX(extents.line_gap, 0) * face->unit;

	hb_codepoint_t space;
	if (hb_font_get_nominal_glyph(face->shaper, ' ', &space))
		face->space = (float)hb_font_get_glyph_h_advance(face->shaper, space) * face->unit;
	if (face->space <= 0)
		face->space = 0.25F;
}

/* FreeType cannot paint COLRv1, and such a font's plain glyphs are blank. */
static bool needs_painter(hb_face_t *tables)
{
	hb_blob_t *table = hb_face_reference_table(tables, HB_TAG('C', 'O', 'L', 'R'));
	bool present = hb_blob_get_length(table) > 0;
	hb_blob_destroy(table);
	return present && !hb_ot_color_has_layers(tables) && !hb_ot_color_has_png(tables);
}

/* Fails with VITR_ERROR_INPUT only where the file itself is at fault. */
static bool load(vitr_faces *faces, vitr_open_face *face, const vitr_face_desc *desc,
		 vitr_error *error)
{
	errno = 0;
	FT_Error status = faces->library ? 0 : FT_Init_FreeType(&faces->library);
	if (status == 0)
		status = FT_New_Face(faces->library, desc->file, desc->index, &face->outlines);
	if (status == FT_Err_Out_Of_Memory)
		return vitr_fail(error, VITR_ERROR_MEMORY, "out of memory");
	if (status != 0 && (errno == EMFILE || errno == ENFILE || errno == ENOMEM))
		return vitr_fail(error, VITR_ERROR_SYSTEM, "%m");
	if (status != 0 || !FT_IS_SFNT(face->outlines))
		return vitr_fail(error, VITR_ERROR_INPUT, "is gone, or is not a readable font");

	/* Sharing FreeType's bytes maps the file once, and lets HarfBuzz read WOFF. */
	hb_face_t *tables = hb_ft_face_create_referenced(face->outlines);
	hb_face_set_index(tables, (unsigned)desc->index & 0xffff);
	face->shaper = hb_font_create(tables);
	hb_face_destroy(tables);
	if (hb_font_get_face(face->shaper) == hb_face_get_empty())
		return vitr_fail(error, VITR_ERROR_MEMORY, "out of memory");
	if (needs_painter(hb_font_get_face(face->shaper)))
		return vitr_fail(error, VITR_ERROR_INPUT, "COLRv1 colour fonts are not supported");
	if (desc->weight)
		vary(face, desc->weight);
	face->embolden = desc->embolden;
	face->slant = desc->slant;
	read_metrics(face);
	return true;
}

static vitr_open_face **vacate_slot(vitr_faces *faces)
{
	vitr_open_face **oldest = &faces->open[0];
	for (size_t i = 0; i < VITR_OPEN_FACES; i++) {
		if (!faces->open[i])
			return &faces->open[i];
		if (faces->open[i]->last_use < (*oldest)->last_use)
			oldest = &faces->open[i];
	}
	faces->all[(*oldest)->id - 1].open = NULL;
	close_face(*oldest);
	return oldest;
}

vitr_open_face *vitr_faces_open(vitr_faces *faces, vitr_face_id id, vitr_error *error)
{
	vitr_face *face = &faces->all[id - 1];
	if (!face->open) {
		vitr_open_face *open = vitr_alloc(1, sizeof(*open), error);
		if (!open)
			return NULL;
		if (!load(faces, open, &face->desc, error)) {
			vitr_error_prefix(error, "%s", face->file);
			close_face(open);
			return NULL;
		}
		open->id = id;
		*vacate_slot(faces) = open;
		face->open = open;
	}
	face->open->last_use = ++faces->clock;
	return face->open;
}

static bool same_face(const vitr_face_desc *a, const vitr_face_desc *b)
{
	return a->index == b->index && a->weight == b->weight && a->embolden == b->embolden &&
	       a->slant == b->slant && strcmp(a->file, b->file) == 0;
}

static bool add_face(vitr_faces *faces, const vitr_face_desc *desc, vitr_error *error)
{
	if (faces->count == MAX_FACES)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "more than %d different fonts and weights have been used",
				 MAX_FACES);
	if (!vitr_reserve(&faces->all, &faces->capacity, faces->count + 1, sizeof(vitr_face),
			  error))
		return false;
	vitr_face *face = &faces->all[faces->count];
	*face = (vitr_face){ .file = vitr_copy_string(desc->file, error), .desc = *desc };
	if (!face->file)
		return false;
	face->desc.file = face->file;

	vitr_error cause = { 0 };
	face->unreadable = !vitr_faces_open(faces, (vitr_face_id)(faces->count + 1), &cause);
	if (face->unreadable && cause.code != VITR_ERROR_INPUT) {
		free(face->file);
		return vitr_fail(error, cause.code, "%s", cause.message);
	}
	faces->count++;
	return true;
}

bool vitr_faces_find(vitr_faces *faces, const vitr_face_desc *desc, vitr_face_id *id,
		     vitr_error *error)
{
	size_t i = 0;
	while (i < faces->count && !same_face(&faces->all[i].desc, desc))
		i++;
	if (i == faces->count && !add_face(faces, desc, error))
		return false;
	*id = faces->all[i].unreadable ? 0 : (vitr_face_id)(i + 1);
	return true;
}

static void add_extents(vitr_ink *box, const vitr_open_face *face, hb_codepoint_t glyph)
{
	hb_glyph_extents_t extents;
	if (!hb_font_get_glyph_extents(face->shaper, glyph, &extents) || extents.width == 0)
		return;
	vitr_ink ink = { .left = (float)extents.x_bearing * face->unit,
			 .top = (float)-extents.y_bearing * face->unit };
	ink.right = ink.left + (float)extents.width * face->unit;
	ink.bottom = ink.top - (float)extents.height * face->unit;
	vitr_ink_add(box, &ink);
}

static void measure_ink(vitr_glyph_ink *ink, const vitr_open_face *face)
{
	hb_face_t *tables = hb_font_get_face(face->shaper);
	vitr_ink *box = &ink->box;
	add_extents(box, face, ink->id);
	unsigned layers = hb_ot_color_glyph_get_layers(tables, ink->id, 0, NULL, NULL);
	for (unsigned i = 0; i < layers; i++) {
		hb_ot_color_layer_t layer;
		hb_ot_color_glyph_get_layers(tables, ink->id, i, &(unsigned){ 1 }, &layer);
		add_extents(box, face, layer.glyph);
	}
	ink->color = layers > 0 || hb_ot_color_has_png(tables);
	if (vitr_ink_empty(box))
		return;
	if (face->slant) {
		box->left -= box->bottom * VITR_OBLIQUE_SHEAR;
		box->right -= box->top * VITR_OBLIQUE_SHEAR;
	}
	if (face->embolden) {
		/* Twice the growth of a side, because sharp corners reach further. */
		float growth = VITR_BOLD_GROWTH;
		*box = (vitr_ink){ box->left - growth, box->top - growth, box->right + growth,
				   box->bottom + growth };
	}
}

const vitr_glyph_ink *vitr_face_ink(vitr_open_face *face, uint16_t glyph)
{
	vitr_glyph_ink *ink = &face->inks[glyph % VITR_KNOWN_INKS];
	if (!ink->known || ink->id != glyph) {
		*ink = (vitr_glyph_ink){ .id = glyph, .known = true };
		measure_ink(ink, face);
	}
	return ink;
}
