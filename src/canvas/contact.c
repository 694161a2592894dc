#include "canvas/contact.h"

#include "canvas/clip.h"

/* Whether `area` is at least `depth` pixels inside the edge of a rounded box. */
static bool lies_deep(vitr_area area, vitr_path_box box, float radius, float depth)
{
	float half = VITR_MIN(box.right - box.left, box.bottom - box.top) / 2;
	radius = VITR_MAX(VITR_MIN(radius, half), depth);
	vitr_path_box inner = vitr_area_box(area), centres = vitr_box_grow(box, -radius);
	float x = VITR_MAX(centres.left - inner.left, inner.right - centres.right);
	float y = VITR_MAX(centres.top - inner.top, inner.bottom - centres.bottom);
	x = VITR_MAX(x, 0);
	y = VITR_MAX(y, 0);
	/* A larger circle is not placed to a pixel by floats. */
	return radius <= VITR_REACH && x * x + y * y <= (radius - depth) * (radius - depth);
}

static bool is_clipped(const vitr_frame *frame, const vitr_command *command, vitr_area area)
{
	for (const vitr_clip *clip = vitr_frame_clip(frame, command->clip); clip;
	     clip = vitr_frame_clip(frame, clip->parent))
		for (uint32_t i = 0; i < clip->edge_count; i++)
			if (vitr_edge_cuts(&clip->edges[i], area))
				return true;
	return false;
}

vitr_contact vitr_command_contact(const vitr_frame *frame, const vitr_command *command,
				  vitr_area *area)
{
	const vitr_appearance *figure = &command->figure;
	const float *m = figure->transform.m;
	if (figure->kind == VITR_COMMAND_TEXT &&
	    vitr_text_snaps(&figure->transform, command->layout))
		return is_clipped(frame, command, command->bounds) ? VITR_CONTACT_SHAPED
								   : VITR_CONTACT_CUT;
	if (figure->kind != VITR_COMMAND_RECT || !vitr_transform_is_upright(&figure->transform))
		return VITR_CONTACT_SHAPED;
	vitr_path_box box = vitr_upright_box(&figure->transform, figure->box);
	float radius = figure->rect.radius * m[0], border = figure->rect.border * m[0];
	if (m[0] != m[4] && radius + border > 0)
		return VITR_CONTACT_SHAPED;
	if (border > 0)
		return lies_deep(*area, box, radius, border + 1.5F) ? VITR_CONTACT_NONE
								    : VITR_CONTACT_SHAPED;
	vitr_area covered = *area;
	if (radius == 0 && vitr_box_snap(&box))
		covered = vitr_area_meet(covered, (vitr_area){ (int)box.left, (int)box.top,
							       (int)(box.right - box.left),
							       (int)(box.bottom - box.top) });
	else if (!lies_deep(covered, box, radius, 1))
		return VITR_CONTACT_SHAPED;
	if (vitr_area_empty(covered))
		return VITR_CONTACT_NONE;
	if (command->ramp != VITR_NO_DATA || is_clipped(frame, command, covered))
		return VITR_CONTACT_SHAPED;
	*area = covered;
	return VITR_CONTACT_FLAT;
}
