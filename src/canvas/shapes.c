/* The calls that draw shapes. */
#include "canvas/canvas.h"

static float paint_sum(const vitr_paint *paint)
{
	return vitr_color_sum(paint->color);
}

/* `stroke` is NULL for a fill. */
static bool add_path(vitr_recorder *recorder, const vitr_path *path, vitr_fill_rule rule,
		     const vitr_stroke *stroke, const vitr_paint *paint)
{
	vitr_path_view view;
	if (!vitr_path_get_view(path, &view, &recorder->failure) ||
	    (stroke && !vitr_stroke_check(stroke, &recorder->failure)))
		return false;
	if (view.point_count == 0)
		return true;
	vitr_command command = vitr_recorder_command(
		recorder, stroke ? VITR_COMMAND_STROKE : VITR_COMMAND_FILL, view.hull, 0);
	vitr_transform rest;
	vitr_path_transform flat =
		vitr_transform_split(&command.figure.transform, view.hull, &rest);
	if (stroke && !vitr_stroke_check_width(stroke, &flat, &recorder->failure))
		return false;
	vitr_area bounds = vitr_transform_bounds(&rest, vitr_path_bounds(&view, stroke, &flat));
	command.bounds = vitr_area_meet(bounds, vitr_recorder_limit(recorder));
	command.figure.path.verb_count = (uint32_t)view.verb_count;
	command.figure.path.point_count = (uint32_t)view.point_count;
	command.figure.path.rule = rule == VITR_FILL_EVEN_ODD ? rule : VITR_FILL_NONZERO;
	if (!vitr_recorder_paint(recorder, &command, paint))
		return false;
	const vitr_slice slices[] = { { stroke, stroke ? sizeof(*stroke) : 0 },
				      { view.points, view.point_count * sizeof(*view.points) },
				      { view.verbs, view.verb_count } };
	return vitr_command_is_invisible(&command) ||
	       (vitr_recorder_attach(recorder, &command, slices) &&
		vitr_recorder_add(recorder, &command));
}

static void draw_path(vitr_canvas *canvas, const char *call, const vitr_path *path,
		      vitr_fill_rule rule, const vitr_stroke *stroke, const vitr_paint *paint)
{
	vitr_recorder *recorder = &canvas->recorder;
	if (vitr_recorder_admits(recorder, call, paint_sum(paint)) &&
	    !add_path(recorder, path, rule, stroke, paint))
		vitr_recorder_blame(recorder, call);
}

static void stroke_path(vitr_canvas *canvas, const char *call, const vitr_path *path,
			const vitr_stroke *stroke, const vitr_paint *paint)
{
	static const vitr_stroke defaults;
	draw_path(canvas, call, path, VITR_FILL_NONZERO, stroke ? stroke : &defaults, paint);
}

static vitr_path *new_path(vitr_recorder *recorder)
{
	vitr_path_clear(recorder->path);
	return recorder->path;
}

void vitr_canvas_fill(vitr_canvas *canvas, const vitr_path *path, vitr_fill_rule rule,
		      vitr_paint paint)
{
	draw_path(canvas, __func__, path, rule, NULL, &paint);
}

void vitr_canvas_stroke(vitr_canvas *canvas, const vitr_path *path, const vitr_stroke *stroke,
			vitr_paint paint)
{
	stroke_path(canvas, __func__, path, stroke, &paint);
}

void vitr_canvas_polyline(vitr_canvas *canvas, vitr_array points, const vitr_stroke *stroke,
			  vitr_paint paint)
{
	vitr_path *path = new_path(&canvas->recorder);
	vitr_path_polyline(path, points);
	stroke_path(canvas, __func__, path, stroke, &paint);
}

void vitr_canvas_arc(vitr_canvas *canvas, float x, float y, float radius, float start_radians,
		     float sweep_radians, const vitr_stroke *stroke, vitr_paint paint)
{
	vitr_path *path = new_path(&canvas->recorder);
	vitr_path_arc(path, x, y, radius, start_radians, sweep_radians);
	stroke_path(canvas, __func__, path, stroke, &paint);
}

/* `border` is zero for a fill. */
static bool add_rect(vitr_recorder *recorder, vitr_path_box box, float radius, float border,
		     const vitr_paint *paint)
{
	vitr_command command = vitr_recorder_command(recorder, VITR_COMMAND_RECT, box, 2);
	command.figure.rect.radius = radius;
	command.figure.rect.border = border;
	if (border > 0) {
		vitr_transform rest;
		vitr_path_transform flat =
			vitr_transform_split(&command.figure.transform, box, &rest);
		if (!vitr_stroke_check_width(&(vitr_stroke){ .width = border }, &flat,
					     &recorder->failure))
			return false;
	}
	return vitr_recorder_paint(recorder, &command, paint) &&
	       vitr_recorder_add(recorder, &command);
}

void vitr_canvas_circle(vitr_canvas *canvas, float x, float y, float radius, vitr_paint paint)
{
	vitr_recorder *recorder = &canvas->recorder;
	if (vitr_recorder_admits(recorder, __func__, x + y + radius + paint_sum(&paint)) &&
	    !add_rect(recorder, vitr_box_grow((vitr_path_box){ x, y, x, y }, radius), radius, 0,
		      &paint))
		vitr_recorder_blame(recorder, __func__);
}

void vitr_canvas_rect(vitr_canvas *canvas, vitr_rect rect, vitr_paint paint)
{
	vitr_recorder *recorder = &canvas->recorder;
	if (vitr_recorder_admits(recorder, __func__, vitr_rect_sum(rect) + paint_sum(&paint)) &&
	    !add_rect(recorder, vitr_rect_box(rect), 0, 0, &paint))
		vitr_recorder_blame(recorder, __func__);
}

typedef struct outline {
	vitr_path_box box;
	float radii[4], largest;
	bool even; /* all four are the same */
} outline;

/* As in CSS, radii that would overlap all shrink by one factor. */
static outline outline_of(vitr_rect rect, const vitr_box *box)
{
	outline shape = { .box = vitr_rect_box(rect) };
	float factor = 1;
	for (int i = 0; i < 4; i++)
		shape.radii[i] = VITR_MAX(box->radius > 0 ? box->radius : box->radii[i], 0);
	for (int i = 0; i < 4; i++) {
		float side = i % 2 ? rect.height : rect.width;
		float both = shape.radii[i] + shape.radii[(i + 1) % 4];
		factor = both > side ? VITR_MIN(factor, side / both) : factor;
	}
	for (int i = 0; i < 4; i++) {
		shape.radii[i] *= factor;
		shape.largest = VITR_MAX(shape.largest, shape.radii[i]);
	}
	shape.even = vitr_same_bytes(shape.radii, shape.radii + 1, 3 * sizeof(float));
	return shape;
}

static void trace(vitr_path *path, const outline *shape, float inset)
{
	vitr_path_box box = vitr_box_grow(shape->box, -inset);
	float half = VITR_MIN(box.right - box.left, box.bottom - box.top) / 2;
	const float *radii = shape->radii;
	for (int i = 0; i < 4; i++) {
		float radius = VITR_MAX(VITR_MIN(radii[i] - inset, 2 * half), 0);
		float x = i == 0 || i == 3 ? box.left + radius : box.right - radius;
		float y = i < 2 ? box.top + radius : box.bottom - radius;
		float start = (float)M_PI_2 * (float)(i + 2);
		if (i == 0)
			vitr_path_move_to(path, box.left, y);
		vitr_path_arc(path, x, y, radius, start, (float)M_PI_2);
	}
	vitr_path_close(path);
}

static bool fill_outline(vitr_recorder *recorder, const outline *shape, float inset,
			 const vitr_paint *paint)
{
	if (!paint->gradient && !(paint->color.alpha > 0))
		return true;
	if (shape->even)
		return add_rect(recorder, vitr_box_grow(shape->box, -inset),
				VITR_MAX(shape->largest - inset, 0), 0, paint);
	trace(new_path(recorder), shape, inset);
	return add_path(recorder, recorder->path, VITR_FILL_NONZERO, NULL, paint);
}

static bool add_border(vitr_recorder *recorder, const outline *shape, float width,
		       const vitr_paint *paint)
{
	/* A stroke is quicker, but only gives the right outer corner for a radius past its middle.
	 */
	bool strokes = true;
	for (int i = 0; i < 4; i++)
		strokes &= shape->radii[i] == 0 || shape->radii[i] >= width;
	if (strokes && shape->even)
		return add_rect(recorder, shape->box, shape->largest, width, paint);
	trace(new_path(recorder), shape, strokes ? width / 2 : 0);
	if (!strokes)
		trace(recorder->path, shape, width);
	return add_path(recorder, recorder->path, VITR_FILL_EVEN_ODD,
			strokes ? &(vitr_stroke){ .width = width } : NULL, paint);
}

/* Where the blur carries a corner to the middle, quarters that differ would meet in a step. */
static void even_out(float radii[4], float half, float sigma)
{
	float largest = 0, squares = 0;
	for (int i = 0; i < 4; i++) {
		largest = VITR_MAX(largest, radii[i]);
		squares += radii[i] * radii[i];
	}
	for (int i = 0; half - largest / 3 < 2.5F * sigma && i < 4; i++)
		radii[i] = VITR_MIN(sqrtf(squares / 4), largest); /* the same area */
}

static bool add_shadow(vitr_recorder *recorder, const outline *shape, const vitr_shadow *shadow)
{
	vitr_path_box box = vitr_box_grow(shape->box, shadow->spread);
	box = (vitr_path_box){ box.left + shadow->x, box.top + shadow->y, box.right + shadow->x,
			       box.bottom + shadow->y };
	float half = VITR_MIN(box.right - box.left, box.bottom - box.top) / 2;
	if (!(shadow->color.alpha > 0 && half > 0))
		return true;
	float sigma = VITR_MAX(shadow->blur, 0) / 2;
	/* Its tile is rounded up to whole texels, which grow with the blur and the radius. */
	float reach =
		3.3F * sigma +
		(VITR_MIN(shape->largest, half) + VITR_MAX(shadow->spread, 0) + 6 * sigma) / 4;
	vitr_command command =
		vitr_recorder_command(recorder, VITR_COMMAND_SHADOW, vitr_box_grow(box, reach), 3);
	command.figure.box = box;
	command.figure.color = vitr_color_pack(shadow->color);
	command.figure.shadow.sigma = sigma;
	for (int i = 0; i < 4; i++)
		if (shape->radii[i] > 0)
			command.figure.shadow.radii[i] =
				VITR_MAX(VITR_MIN(shape->radii[i] + shadow->spread, half), 0);
	even_out(command.figure.shadow.radii, half, sigma);
	return vitr_recorder_add(recorder, &command);
}

static bool add_box(vitr_recorder *recorder, vitr_rect rect, const vitr_box *box)
{
	outline shape = outline_of(rect, box);
	float width = box->border_width;
	if (!add_shadow(recorder, &shape, &box->shadow))
		return false;
	if (!(width > 0))
		return fill_outline(recorder, &shape, 0, &box->fill);
	if (2 * width >= VITR_MIN(rect.width, rect.height))
		return fill_outline(recorder, &shape, 0, &box->fill) &&
		       fill_outline(recorder, &shape, 0, &box->border);
	/* Under a solid border the fill stops short, or it would show in the smoothed edge. */
	bool hides = !box->border.gradient && box->border.color.alpha >= 1 && width >= 1;
	float inset = hides && shape.largest > 0 ? VITR_MAX(width - 1, width / 4) : 0;
	return fill_outline(recorder, &shape, inset, &box->fill) &&
	       add_border(recorder, &shape, width, &box->border);
}

void vitr_canvas_box(vitr_canvas *canvas, vitr_rect rect, const vitr_box *box)
{
	vitr_recorder *recorder = &canvas->recorder;
	const vitr_shadow *shadow = &box->shadow;
	float sum = vitr_rect_sum(rect) + paint_sum(&box->fill) + paint_sum(&box->border) +
		    box->radius + box->radii[0] + box->radii[1] + box->radii[2] + box->radii[3] +
		    box->border_width + shadow->x + shadow->y + shadow->blur + shadow->spread +
		    vitr_color_sum(shadow->color);
	if (vitr_recorder_admits(recorder, __func__, sum) && rect.width > 0 && rect.height > 0 &&
	    !add_box(recorder, rect, box))
		vitr_recorder_blame(recorder, __func__);
}
