#include "canvas/path/spans.h"

#include <string.h>

bool vitr_spans_begin(vitr_spans *spans, vitr_lines lines, int line, float low, float high)
{
	spans->lines = lines;
	spans->line = line;
	spans->full_weight = vitr_path_mesh_weight(lines.mesh, 1);
	spans->inside = false;
	spans->previous.count = spans->current.count = spans->next_previous = 0;
	spans->first_pixel = vitr_floor(low) - 1;

	size_t zeroed = spans->change_capacity;
	if (!vitr_reserve(&spans->changes, &spans->change_capacity,
			  (size_t)(vitr_floor(high) - spans->first_pixel) + 4, sizeof(float),
			  lines.mesh->error)) {
		lines.mesh->failed = true;
		return false;
	}
	memset(spans->changes + zeroed, 0, (spans->change_capacity - zeroed) * sizeof(float));
	return true;
}

void vitr_spans_release(vitr_spans *spans)
{
	free(spans->previous.list);
	free(spans->current.list);
	free(spans->changes);
}

/* Ends the ribbons that stop short of a span. Returns the next one, if the span touches it. */
static vitr_ribbon *take_ribbon(vitr_spans *spans, float low, float high)
{
	for (; spans->next_previous < spans->previous.count; spans->next_previous++) {
		vitr_ribbon *ribbon = &spans->previous.list[spans->next_previous];
		if (ribbon->last.knots[0] > high)
			break;
		if (ribbon->last.knots[3] >= low) {
			spans->next_previous++;
			return ribbon;
		}
		vitr_ribbon_end(ribbon, &spans->lines);
	}
	return NULL;
}

/* The two lists swap at each line, so they grow together. */
static bool make_room(vitr_spans *spans)
{
	vitr_path_mesh *mesh = spans->lines.mesh;
	vitr_ribbons *a = &spans->current, *b = &spans->previous;
	if (a->count < a->capacity && a->count < b->capacity)
		return true;
	mesh->failed =
		mesh->failed ||
		!vitr_reserve(&a->list, &a->capacity, a->count + 4, sizeof(*a->list),
			      mesh->error) ||
		!vitr_reserve(&b->list, &b->capacity, a->count + 4, sizeof(*b->list), mesh->error);
	return !mesh->failed;
}

void vitr_spans_add(vitr_spans *spans, vitr_four knots, uint8_t weight)
{
	if (!make_room(spans))
		return;
	vitr_ribbon *ribbon = &spans->current.list[spans->current.count++];
	const vitr_ribbon *earlier = take_ribbon(spans, knots[0], knots[3]);
	if (earlier) {
		*ribbon = *earlier;
		vitr_ribbon_extend(ribbon, &spans->lines, &knots, 1, weight);
	} else {
		vitr_ribbon_begin(ribbon, spans->line, knots, weight);
	}
}

void vitr_spans_add_lines(vitr_spans *spans, const vitr_four *knots, size_t count)
{
	vitr_spans_add(spans, knots[0], spans->full_weight);
	vitr_spans_next_line(spans);
	if (spans->previous.count > 0)
		vitr_ribbon_extend(spans->previous.list, &spans->lines, knots + 1, count - 1,
				   spans->full_weight);
	spans->line += (int)count - 1;
}

void vitr_spans_end(vitr_spans *spans)
{
	take_ribbon(spans, INFINITY, INFINITY);
}

void vitr_spans_next_line(vitr_spans *spans)
{
	vitr_spans_end(spans);
	vitr_ribbons spare = spans->previous;
	spans->previous = spans->current;
	spans->current = spare;
	spans->current.count = spans->next_previous = 0;
	spans->inside = false;
	spans->line++;
}
