#include "canvas/rewording.h"

#include "canvas/clip.h"

static uint64_t clip_hash(const vitr_frame *frame, const vitr_command *command)
{
	const vitr_clip *clip = vitr_frame_clip(frame, command->clip);
	return clip ? clip->hash : 0;
}

static bool have_one_setting(const vitr_appearance *a, const vitr_appearance *b)
{
	if (a->kind != VITR_COMMAND_TEXT || !vitr_transform_is_upright(&a->transform))
		return false;
	vitr_appearance boxed = *a;
	boxed.box = b->box;
	return vitr_same_bytes(&boxed, b, sizeof(boxed));
}

static bool same_glyph(const vitr_glyph *a, const vitr_glyph *b)
{
	return a->id == b->id && a->font == b->font && a->x == b->x && a->y == b->y;
}

/* Of the glyphs that `other` does not have in the same turn. */
static vitr_area bounds_of_own(const vitr_command *text, const vitr_glyph_layout *other)
{
	const vitr_appearance *figure = &text->figure;
	vitr_area area = { 0 };
	for (size_t i = 0; i < text->layout->glyph_count; i++) {
		const vitr_glyph *glyph = &text->layout->glyphs[i];
		if (i < other->glyph_count && same_glyph(glyph, &other->glyphs[i]))
			continue;
		float x = figure->text.x, y = figure->text.y;
		vitr_path_box box = { x + glyph->ink.left, y + glyph->ink.top, x + glyph->ink.right,
				      y + glyph->ink.bottom };
		box = vitr_box_grow(box, VITR_STRETCH_MARGIN * vitr_font_size(glyph->font));
		box = vitr_box_grow(vitr_upright_box(&figure->transform, box), VITR_INK_MARGIN + 2);
		area = vitr_area_join(area, vitr_transform_bounds(&VITR_UNMOVED, box));
	}
	return vitr_area_meet(area, text->bounds);
}

bool vitr_is_rewording(const vitr_frame *before, const vitr_command *old, const vitr_frame *after,
		       const vitr_command *now, vitr_area *changed)
{
	if (!have_one_setting(&old->figure, &now->figure) ||
	    clip_hash(before, old) != clip_hash(after, now))
		return false;
	*changed = vitr_area_join(bounds_of_own(old, now->layout), bounds_of_own(now, old->layout));
	return true;
}
