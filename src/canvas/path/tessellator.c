#include "canvas/path/tessellator.h"

#include "base/error.h"
#include "canvas/path/band.h"
#include "canvas/path/convex.h"
#include "canvas/path/flatten.h"
#include "canvas/path/graph.h"
#include "canvas/path/outline.h"
#include "canvas/path/sweep.h"
#include "canvas/path/verbs.h"

#define MAX_COORDINATE 16384.0F
#define MAX_WIDTH 1e5
/* Pixels past an outline that its anti-aliasing may touch. */
#define FRINGE 1.5F
/* A finer pattern of dashes is drawn as a fainter line. */
#define MIN_DASH_PERIOD 0.5
/* A dash ends square to the line that stands for its curve, so that must be flatter. */
#define DASHED_FLATNESS (VITR_FLATNESS / 12)

struct vitr_tessellator {
	vitr_path_mesh mesh;
	vitr_contours contours, outlines;
	vitr_spans spans;
	vitr_sweep sweep;
	vitr_graph graph;
};

/*
 * A stroke is laid out where its pen is round. That is on the device, unless the transform skews
 * or stretches; then it is the path's own space, enlarged so that no pixel is smaller than a unit.
 */
typedef struct stroking {
	vitr_flattening flattening;
	vitr_path_transform to_device;
	bool on_device;
	double scale;
	vitr_path_box clip; /* in the pen's space */
	vitr_pen pen;
	vitr_dashes dashes;
} stroking;

vitr_tessellator *vitr_tessellator_create(vitr_error *error)
{
	return vitr_alloc(1, sizeof(vitr_tessellator), error);
}

void vitr_tessellator_destroy(vitr_tessellator *tessellator)
{
	if (!tessellator)
		return;
	vitr_contours_release(&tessellator->contours);
	vitr_contours_release(&tessellator->outlines);
	vitr_spans_release(&tessellator->spans);
	vitr_sweep_release(&tessellator->sweep);
	free(tessellator->graph.memory);
	free(tessellator);
}

/* The most that a transform stretches any direction, and the least. */
static void measure_stretch(const vitr_path_transform *t, double *most, double *least)
{
	double a = (double)t->xx + t->yy, b = (double)t->yx - t->xy;
	double c = (double)t->xx - t->yy, d = (double)t->yx + t->xy;
	double turning = sqrt(a * a + b * b) / 2, mirroring = sqrt(c * c + d * d) / 2;
	*most = turning + mirroring;
	*least = fabs(turning - mirroring);
}

static vitr_path_box whole_pixels(vitr_path_box box)
{
	return (vitr_path_box){ floorf(box.left), floorf(box.top), ceilf(box.right),
				ceilf(box.bottom) };
}

vitr_path_box vitr_path_bounds(const vitr_path_view *view, const vitr_stroke *stroke,
			       const vitr_path_transform *transform)
{
	if (view->verb_count == 0)
		return (vitr_path_box){ 0 };
	float margin = FRINGE;
	if (stroke) {
		double most, least;
		measure_stretch(transform, &most, &least);
		margin += vitr_greater((float)(vitr_stroke_width(stroke) * most), 1) / 2 *
			  vitr_stroke_reach(stroke);
	}
	return whole_pixels(vitr_box_grown(vitr_box_transformed(view->hull, transform), margin));
}

/* With a margin, so that the edges which clipping makes touch no pixel that matters. */
static vitr_path_box working_clip(const vitr_path_job *job)
{
	vitr_path_box clip = { vitr_greater(job->clip.left, -MAX_COORDINATE),
			       vitr_greater(job->clip.top, -MAX_COORDINATE),
			       vitr_lesser(job->clip.right, MAX_COORDINATE),
			       vitr_lesser(job->clip.bottom, MAX_COORDINATE) };
	return vitr_box_grown(whole_pixels(clip), 2);
}

static bool begin_job(vitr_tessellator *tessellator, const vitr_path_job *job, vitr_error *error)
{
	const vitr_path_transform *t = &job->transform;
	if (!isfinite((double)t->xx + t->yx + t->xy + t->yy + t->x0 + t->y0))
		return vitr_fail(error, VITR_ERROR_INPUT, "path: its transform is not finite");
	vitr_path_mesh *mesh = &tessellator->mesh;
	mesh->job = job;
	mesh->error = error;
	mesh->failed = false;
	mesh->opacity = 1;
	vitr_contours_reset(&tessellator->contours, error);
	vitr_contours_reset(&tessellator->outlines, error);
	return true;
}

static bool end_job(vitr_tessellator *tessellator)
{
	tessellator->mesh.failed |= tessellator->contours.failed || tessellator->outlines.failed;
	vitr_path_mesh_flush(&tessellator->mesh);
	return !tessellator->mesh.failed;
}

static bool is_visible(const vitr_path_job *job, const vitr_stroke *stroke)
{
	vitr_path_box clip = job->clip,
		      limits = vitr_box_grown((vitr_path_box){ 0 }, MAX_COORDINATE);
	return job->path.verb_count > 0 && clip.left < clip.right && clip.top < clip.bottom &&
	       vitr_boxes_meet(clip, limits) &&
	       vitr_boxes_meet(clip, vitr_path_bounds(&job->path, stroke, &job->transform));
}

/* Flattens the job's path. The tracer's mode applies only if that is needed. */
static bool trace(vitr_tracer tracer, const vitr_path_job *job, const vitr_flattening *how)
{
	vitr_path_box hull = vitr_box_transformed(job->path.hull, &how->transform);
	if (!tracer.dashes && vitr_box_holds(tracer.box, hull))
		tracer.mode = VITR_TRACE_ALL;
	vitr_flatten(&tracer, &job->path, how);
	return !tracer.contours->failed;
}

bool vitr_tessellate_fill(vitr_tessellator *tessellator, const vitr_path_job *job,
			  vitr_fill_rule rule, vitr_error *error)
{
	if ((unsigned)rule > VITR_FILL_EVEN_ODD)
		return vitr_fail(error, VITR_ERROR_INPUT, "fill rule: %d is unknown", (int)rule);
	if (!begin_job(tessellator, job, error))
		return false;
	if (!is_visible(job, NULL))
		return true;
	vitr_contours *contours = &tessellator->contours;
	vitr_tracer tracer = { .contours = contours,
			       .box = working_clip(job),
			       .mode = VITR_TRACE_CLAMP,
			       .fills = true };
	if (!trace(tracer, job, &(vitr_flattening){ job->transform, VITR_FLATNESS, 0 }))
		return false;

	bool in_a_row = vitr_contours_in_a_row(contours, 0.5F);
	for (size_t i = 0; i < contours->count; i++) {
		vitr_contour *contour = &contours->list[i];
		if ((in_a_row || vitr_contours_alone(contours, i, 0.5F)) &&
		    vitr_convex_fill(&tessellator->mesh, &contours->corners[contour->first],
				     contour))
			contour->count = 0;
	}
	vitr_sweep_fill(&tessellator->sweep, &tessellator->spans, &tessellator->mesh, contours,
			rule);
	return end_job(tessellator);
}

/* False if the transform leaves the stroke no area. */
static bool choose_space(stroking *s, const vitr_path_job *job)
{
	const vitr_path_transform *t = &job->transform;
	double least;
	measure_stretch(t, &s->scale, &least);
	if (least <= s->scale * 1e-9 || s->scale > 1e37)
		return false;
	s->on_device = least >= s->scale * (1 - 1e-5);
	s->flattening.transform = *t;
	s->to_device = (vitr_path_transform){ .xx = 1, .yy = 1 };
	s->clip = working_clip(job);
	if (s->on_device)
		return true;

	/* The origin stays where the device has it, so that what is visible has small coordinates.
	 */
	double xx = t->xx / s->scale, yx = t->yx / s->scale, xy = t->xy / s->scale,
	       yy = t->yy / s->scale;
	double area = xx * yy - xy * yx;
	vitr_path_transform to_pen = { (float)(yy / area),
				       (float)(-yx / area),
				       (float)(-xy / area),
				       (float)(xx / area),
				       0,
				       0 };
	vitr_far_point origin = vitr_transform_vector(&to_pen, (vitr_path_point){ t->x0, t->y0 });
	s->to_device = (vitr_path_transform){ (float)xx, (float)yx, (float)xy, (float)yy, 0, 0 };
	s->flattening.transform =
		(vitr_path_transform){ (float)s->scale, 0, 0, (float)s->scale, (float)origin.x,
				       (float)origin.y };
	s->clip = vitr_box_transformed(s->clip, &to_pen);
	return isfinite((float)origin.x) && isfinite((float)origin.y);
}

/* Returns the opacity. A line thinner than a pixel is drawn one pixel wide, and fainter. */
static float choose_pen(stroking *s, const vitr_stroke *stroke, float width)
{
	if (width >= 1 || !s->on_device) {
		s->pen = vitr_pen_make(stroke, width / 2);
		return 1;
	}
	s->pen = vitr_pen_make(stroke, 0.5F);
	s->pen.cap_length *= stroke->cap == VITR_CAP_ROUND ? width * (float)M_PI_4 : width;
	if (stroke->cap == VITR_CAP_ROUND)
		s->pen.cap = VITR_CAP_SQUARE;
	return width;
}

/* Returns the opacity, which is below 1 if the dashes are too fine to draw. */
static float choose_dashes(stroking *s, const vitr_stroke *stroke)
{
	vitr_dashes *dashes = &s->dashes;
	double inked = 0;
	dashes->count = stroke->dash_count * (1 + stroke->dash_count % 2);
	dashes->period = 0;
	for (unsigned i = 0; i < dashes->count; i++) {
		double length = stroke->dashes[i % stroke->dash_count] * s->scale;
		dashes->lengths[i] = length;
		dashes->period += length;
		inked += i % 2 ? fmin(length, 2 * s->pen.cap_length) : length;
	}
	if (dashes->period < MIN_DASH_PERIOD || inked == 0) {
		dashes->count = 0;
		return dashes->period > 0 ? (float)(inked / dashes->period) : 1;
	}
	dashes->offset = fmod(stroke->dash_offset * s->scale, dashes->period);
	if (dashes->offset < 0)
		dashes->offset += dashes->period;
	return 1;
}

static bool is_circular_arc(const vitr_path_view *view)
{
	if (view->verb_count != 2 || view->verbs[1] != VITR_VERB_ARC)
		return false;
	vitr_path_point u = view->points[2], v = view->points[3];
	return u.x == v.y && u.y == -v.x;
}

static void stroke_contours(vitr_tessellator *tessellator, const vitr_path_job *job,
			    const stroking *s)
{
	vitr_contours *contours = &tessellator->contours;
	vitr_path_mesh *mesh = &tessellator->mesh;
	vitr_outliner outliner = { .tracer = { .contours = &tessellator->outlines,
					       .box = working_clip(job),
					       .mode = VITR_TRACE_CLAMP,
					       .fills = true },
				   .pen = &s->pen,
				   .to_device = s->to_device };
	if (vitr_box_holds(outliner.tracer.box,
			   vitr_box_transformed(
				   vitr_box_grown(vitr_box_transformed(job->path.hull,
								       &s->flattening.transform),
						  s->pen.reach),
				   &s->to_device)))
		outliner.tracer.mode = VITR_TRACE_ALL;

	/* Lone segments have no joins, and so reach less far. */
	bool segments = contours->corner_count <= 2 * contours->count;
	for (size_t i = 0; i < contours->count && segments; i++)
		segments = contours->list[i].count <= 2;
	float margin =
		0.5F + (segments ? hypotf(s->pen.radius,
					  s->pen.cap == VITR_CAP_SQUARE ? s->pen.cap_length : 0)
				 : s->pen.reach);
	bool in_a_row = vitr_contours_in_a_row(contours, margin);
	bool circular = is_circular_arc(&job->path);
	for (size_t i = 0; i < contours->count && !mesh->failed && !tessellator->outlines.failed;
	     i++) {
		const vitr_contour *contour = &contours->list[i];
		const vitr_corner *corners = &contours->corners[contour->first];
		if (contour->count == 0)
			continue;
		if (s->on_device && (in_a_row || vitr_contours_alone(contours, i, margin)) &&
		    (vitr_band_stroke(mesh, &s->pen, corners, contour, circular) ||
		     vitr_graph_stroke(&tessellator->graph, &tessellator->spans, mesh, &s->pen,
				       corners, contour)))
			continue;
		vitr_outline(&outliner, corners, contour->count, contour->closed);
	}
}

bool vitr_tessellate_stroke(vitr_tessellator *tessellator, const vitr_path_job *job,
			    const vitr_stroke *stroke, vitr_error *error)
{
	stroking s;
	if (!vitr_stroke_check(stroke, error) || !begin_job(tessellator, job, error))
		return false;
	if (!is_visible(job, stroke) || !choose_space(&s, job))
		return true;
	double width = vitr_stroke_width(stroke) * s.scale;
	if (width > MAX_WIDTH)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "stroke.width: it comes to %g pixels; the limit is %g", width,
				 MAX_WIDTH);
	tessellator->mesh.opacity = choose_pen(&s, stroke, (float)width);
	tessellator->mesh.opacity *= choose_dashes(&s, stroke);
	if (vitr_path_mesh_weight(&tessellator->mesh, 1) == 0)
		return true;
	s.flattening.half_width = s.pen.radius;
	s.flattening.flatness =
		s.dashes.count && s.pen.cap != VITR_CAP_ROUND ? DASHED_FLATNESS : VITR_FLATNESS;

	vitr_tracer tracer = { .contours = &tessellator->contours,
			       .box = vitr_box_grown(s.clip, s.pen.reach),
			       .mode = VITR_TRACE_CUT,
			       .dashes = s.dashes.count ? &s.dashes : NULL };
	if (!trace(tracer, job, &s.flattening))
		return false;
	stroke_contours(tessellator, job, &s);
	if (!tessellator->outlines.failed)
		vitr_sweep_fill(&tessellator->sweep, &tessellator->spans, &tessellator->mesh,
				&tessellator->outlines, VITR_FILL_NONZERO);
	return end_job(tessellator);
}
