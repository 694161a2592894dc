#include "canvas/path/tessellator.h"

#include <vitrine/support.h>

#include "canvas/path/band.h"
#include "canvas/path/convex.h"
#include "canvas/path/graph.h"
#include "canvas/path/outline.h"
#include "canvas/path/stroking.h"
#include "canvas/path/sweep.h"
#include "canvas/path/verbs.h"

#define MAX_COORDINATE 16384.0F
/* Pixels past an outline that its anti-aliasing may touch. */
#define FRINGE 1.5F

struct vitr_tessellator {
	vitr_path_mesh mesh;
	vitr_contours contours, outlines;
	vitr_spans spans;
	vitr_sweep sweep;
	vitr_envelope envelope;
};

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
	free(tessellator->envelope.memory);
	free(tessellator);
}

static vitr_path_box inked_box(const vitr_path_view *view, const vitr_stroke *stroke,
			       const vitr_path_transform *transform)
{
	float margin = FRINGE;
	if (stroke) {
		double most, least;
		vitr_measure_stretch(transform, &most, &least);
		/* One line or curve has no corner to miter. */
		margin +=
			vitr_greater((float)(vitr_stroke_width(stroke) * most), 1) / 2 *
			(view->verb_count > 2 ? vitr_stroke_reach(stroke) : vitr_cap_reach(stroke));
	}
	return vitr_box_grown(vitr_box_transformed(view->hull, transform), margin);
}

vitr_path_box vitr_path_bounds(const vitr_path_view *view, const vitr_stroke *stroke,
			       const vitr_path_transform *transform)
{
	if (view->verb_count == 0)
		return (vitr_path_box){ 0 };
	vitr_path_box box = inked_box(view, stroke, transform);
	return (vitr_path_box){ floorf(box.left), floorf(box.top), ceilf(box.right),
				ceilf(box.bottom) };
}

static float pixel_of(float coordinate)
{
	return (float)vitr_floor(vitr_held(coordinate, -MAX_COORDINATE, MAX_COORDINATE));
}

/* With a margin, so that the edges which clipping makes touch no pixel that matters. */
static vitr_path_box working_clip(const vitr_path_job *job)
{
	return (vitr_path_box){ pixel_of(job->clip.left) - 2, pixel_of(job->clip.top) - 2,
				pixel_of(job->clip.right) + 3, pixel_of(job->clip.bottom) + 3 };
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

static bool sweep_and_finish(vitr_tessellator *tessellator, const vitr_contours *contours,
			     vitr_fill_rule rule)
{
	vitr_sweep_fill(&tessellator->sweep, &tessellator->spans, &tessellator->mesh, contours,
			rule);
	vitr_path_mesh_flush(&tessellator->mesh);
	return !tessellator->mesh.failed;
}

static bool is_visible(const vitr_path_job *job, const vitr_stroke *stroke)
{
	vitr_path_box clip = job->clip,
		      limits = vitr_box_grown((vitr_path_box){ 0 }, MAX_COORDINATE);
	return job->path.verb_count > 0 && clip.left < clip.right && clip.top < clip.bottom &&
	       vitr_boxes_meet(clip, limits) &&
	       vitr_boxes_meet(clip, inked_box(&job->path, stroke, &job->transform));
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
	vitr_tracer tracer = vitr_fill_tracer(
		contours, working_clip(job), vitr_box_transformed(job->path.hull, &job->transform));
	vitr_flatten(&tracer, &job->path, &(vitr_flattening){ job->transform, VITR_FLATNESS, 0 });
	if (contours->failed)
		return false;

	bool in_a_row = vitr_contours_in_a_row(contours, 0.5F);
	for (size_t i = 0; i < contours->count; i++) {
		vitr_contour *contour = &contours->list[i];
		if ((in_a_row || vitr_contours_alone(contours, i, 0.5F)) &&
		    vitr_convex_fill(&tessellator->mesh, &contours->corners[contour->first],
				     contour))
			contour->count = 0;
	}
	return sweep_and_finish(tessellator, contours, rule);
}

static bool is_circular_arc(const vitr_path_view *view)
{
	if (view->verb_count != 2 || view->verbs[1] != VITR_VERB_ARC)
		return false;
	vitr_path_point u = view->points[2], v = view->points[3];
	return u.x == v.y && u.y == -v.x;
}

/* The ends of a whole circle meet, so no cap but a square one shows, and it is a ring. */
static void close_circle(vitr_contours *contours)
{
	const vitr_corner *corners = contours->corners;
	if (contours->count != 1 ||
	    !vitr_same_point(corners->at, corners[contours->corner_count - 1].at))
		return;
	contours->count = contours->first = 0;
	vitr_contours_finish(contours, true);
}

/* How far ink may lie outside a contour's box. Lone segments, such as dashes, have no joins. */
static float stroke_margin(const vitr_contours *contours, const vitr_nib *pen)
{
	for (size_t i = 0; i < contours->count; i++) {
		if (contours->list[i].count > 2)
			return pen->reach;
	}
	return pen->cap == VITR_CAP_SQUARE ? pen->radius * (float)M_SQRT2 : pen->radius;
}

/* False, with nothing drawn, if neither of the quick ways suits. */
static bool stroke_quickly(vitr_tessellator *tessellator, const vitr_nib *pen,
			   const vitr_contour *contour, bool circular)
{
	const vitr_corner *corners = &tessellator->contours.corners[contour->first];
	vitr_path_mesh *mesh = &tessellator->mesh;
	/* A band has vertices for each point, and a graph for each column. */
	bool sparse = (float)contour->count < contour->box.right - contour->box.left;
	return (sparse && vitr_band_stroke(mesh, pen, corners, contour, circular)) ||
	       vitr_graph_stroke(&tessellator->envelope, &tessellator->spans, mesh, pen, corners,
				 contour) ||
	       (!sparse && vitr_band_stroke(mesh, pen, corners, contour, circular));
}

/* Draws the contours that a quick way suits, and outlines the rest. */
static void stroke_contours(vitr_tessellator *tessellator, const vitr_path_job *job,
			    const vitr_stroking *s)
{
	vitr_contours *contours = &tessellator->contours, *outlines = &tessellator->outlines;
	bool circular = is_circular_arc(&job->path);
	if (circular && s->pen.cap != VITR_CAP_SQUARE && s->dashes.count == 0)
		close_circle(contours);
	float margin = stroke_margin(contours, &s->pen) + 0.5F;
	bool in_a_row = vitr_contours_in_a_row(contours, margin);
	for (size_t i = 0; i < contours->count && !tessellator->mesh.failed && !outlines->failed;
	     i++) {
		const vitr_contour *contour = &contours->list[i];
		if (contour->count == 0 ||
		    (s->on_device && (in_a_row || vitr_contours_alone(contours, i, margin)) &&
		     stroke_quickly(tessellator, &s->pen, contour, circular)))
			continue;
		vitr_path_box ink =
			vitr_box_transformed(vitr_box_grown(contour->box, margin), &s->to_device);
		vitr_outliner outliner = { vitr_fill_tracer(outlines, working_clip(job), ink),
					   &s->pen, s->to_device, false };
		vitr_outline(&outliner, &contours->corners[contour->first], contour->count,
			     contour->closed);
	}
}

bool vitr_tessellate_stroke(vitr_tessellator *tessellator, const vitr_path_job *job,
			    const vitr_stroke *stroke, vitr_error *error)
{
	if (!vitr_stroke_check(stroke, error) || !begin_job(tessellator, job, error))
		return false;
	if (!is_visible(job, stroke))
		return true;
	vitr_stroking s;
	if (!vitr_stroking_plan(&s, stroke, &job->transform, working_clip(job), error))
		return false;
	tessellator->mesh.opacity = s.opacity;
	if (vitr_path_mesh_weight(&tessellator->mesh, 1) == 0)
		return true;

	vitr_tracer tracer = vitr_stroke_tracer(
		&tessellator->contours, vitr_box_grown(s.clip, s.pen.reach),
		vitr_box_transformed(job->path.hull, &s.flattening.transform), &s.dashes);
	vitr_flatten(&tracer, &job->path, &s.flattening);
	if (tessellator->contours.failed)
		return false;
	stroke_contours(tessellator, job, &s);
	if (tessellator->outlines.failed)
		return false;
	return sweep_and_finish(tessellator, &tessellator->outlines, VITR_FILL_NONZERO);
}
