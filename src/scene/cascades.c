#include "scene/cascades.h"

#define RATIO 3.5  /* of one square's side to the next's */
#define SPARE 1.04 /* for the filter, and for snapping */

/* Squares that follow the camera jump by this share of a side, so most frames redraw none. */
#define STRIDE (1.0 / 8)

vitr_matrix vitr_cascades_turn(const double axis[3])
{
	double back[3] = { -axis[0], -axis[1], -axis[2] }, right[3], up[3];
	bool overhead = fabs(axis[1]) > 0.9999;
	vitr_cross(right, (double[]){ 0, !overhead, -overhead }, back);
	vitr_normalize(right);
	vitr_cross(up, back, right);
	return (vitr_matrix){ { right[0], up[0], back[0], 0, right[1], up[1], back[1], 0, right[2],
				up[2], back[2], 0, 0, 0, 0, 1 } };
}

/* In steps of a fifth or so, so that a part that moves seldom changes the texels' size. */
static double round_up(double size)
{
	return exp2(ceil(4 * log2(size)) / 4);
}

static vitr_cascade snapped(const double centre[2], double half_side, double share)
{
	double step = 2 * half_side * share;
	return (vitr_cascade){ { round(centre[0] / step) * step + 0.0,
				 round(centre[1] / step) * step + 0.0 },
			       half_side };
}

/* It starts where the nearest thing in view could be. Without perspective it is on the target. */
static vitr_cascade ahead_of_camera(const vitr_cascade_job *job, double half_side, double nearest)
{
	const vitr_view *view = job->view;
	double ahead = view->orthographic ? view->focus : nearest + 0.6 * half_side, centre[3];
	for (int i = 0; i < 3; i++)
		centre[i] = view->eye[i] + ahead * view->ahead[i];
	vitr_matrix_direction(centre, &job->to_sun, centre);
	return snapped(centre, half_side, STRIDE);
}

vitr_cascades vitr_cascades_plan(const vitr_cascade_job *job)
{
	const double *low = job->bounds.min, *high = job->bounds.max;
	double width = fmax(fmax(high[0] - low[0], high[1] - low[1]), 1e-9);
	double half_side = round_up(SPARE * width / 2);
	vitr_cascades plan = { .top = high[2] + half_side / 16, .bottom = low[2], .fade = 1e-3 };
	plan.squares[0] = snapped((double[]){ (low[0] + high[0]) / 2, (low[1] + high[1]) / 2 },
				  half_side, 1.0 / job->texels_a_side);
	/* Its far side is then at least `distance` away, wherever it has snapped to. */
	double limited = job->distance / (1.6 - STRIDE);
	if (limited > 0 && limited < half_side) {
		half_side = limited;
		plan.squares[0] = ahead_of_camera(job, half_side, 0);
		plan.fade = 0.1;
	}

	const vitr_view *view = job->view;
	double pixel =
		2 * view->half_height / view->size.height * (view->orthographic ? 1 : job->nearest);
	/* Nobody could see texels finer than the pixels. */
	for (int i = 1; i < job->count && 2 * half_side / job->texels_a_side > pixel; i++) {
		half_side /= RATIO;
		plan.squares[i] = ahead_of_camera(job, half_side, job->nearest);
	}
	return plan;
}
