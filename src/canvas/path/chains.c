#include "canvas/path/chains.h"

#include <vitrine/support.h>

/* Pixels that all the edges together may travel along the sweep. */
#define MAX_TRAVEL 2e7
/* A turning point costs about as much as this many pixels of edge. */
#define TURN_COST 16
/* How far a chain's extremes may lie from those of its ramp, in pixels and in ramps. */
#define MISFIT_PIXELS 0.15F
#define MISFIT_RAMPS 0.04F

typedef struct effort {
	double travel;
	size_t turns;
	float direction;
} effort;

static inline void add_step(effort *e, float step)
{
	e->travel += fabsf(step);
	e->turns += step * e->direction < 0;
	if (step != 0)
		e->direction = step > 0 ? 1 : -1;
}

static vitr_path_point oriented(const vitr_chains *chains, vitr_path_point p)
{
	return chains->swapped ? (vitr_path_point){ p.y, p.x } : p;
}

static void add_chain(vitr_chains *chains, vitr_path_point *first, vitr_path_point *last)
{
	int winding = last->y > first->y ? 1 : -1;
	for (vitr_path_point *a = first, *b = last; winding < 0 && a < b; a++, b--) {
		vitr_path_point swap = *a;
		*a = *b;
		*b = swap;
	}
	chains->list[chains->count++] = (vitr_chain){ .next = first + 1,
						      .last = last,
						      .top = first->y,
						      .bottom = last->y,
						      .winding = winding };
}

/* Starts at the top, where a chain ends anyway. Returns the end of the points that it used. */
static vitr_path_point *add_contour(vitr_chains *chains, vitr_path_point *first,
				    const vitr_corner *corners, size_t count)
{
	size_t at = 0;
	for (size_t i = 1; i < count; i++) {
		if (oriented(chains, corners[i].at).y < oriented(chains, corners[at].at).y)
			at = i;
	}
	vitr_path_point *last = first;
	*first = oriented(chains, corners[at].at);
	for (size_t i = 0; i < count; i++) {
		at = at + 1 == count ? 0 : at + 1;
		vitr_path_point p = oriented(chains, corners[at].at), turn = *last;
		if ((p.y < turn.y && turn.y > first->y) || (p.y > turn.y && turn.y < first->y)) {
			add_chain(chains, first, last);
			first = ++last;
			*first = turn;
		}
		*++last = p;
	}
	if (last->y != first->y)
		add_chain(chains, first, last);
	return last + 1;
}

/* Chooses the direction of the sweep, and returns the effort for it. */
static effort survey(vitr_chains *chains, const vitr_contours *contours)
{
	effort x = { 0 }, y = { 0 };
	vitr_path_box box = VITR_NO_BOX;
	for (const vitr_contour *c = contours->list; c < contours->list + contours->count; c++) {
		const vitr_corner *corners = &contours->corners[c->first];
		for (size_t i = 0, before = c->count - 1; i < c->count; before = i++) {
			add_step(&x, corners[i].at.x - corners[before].at.x);
			add_step(&y, corners[i].at.y - corners[before].at.y);
			vitr_box_add(&box, corners[i].at);
		}
	}
	chains->swapped =
		x.travel + TURN_COST * (double)x.turns < y.travel + TURN_COST * (double)y.turns;
	chains->box =
		chains->swapped ? (vitr_path_box){ box.top, box.left, box.bottom, box.right } : box;
	return chains->swapped ? x : y;
}

bool vitr_chains_build(vitr_chains *chains, const vitr_contours *contours, vitr_error *error)
{
	effort e = survey(chains, contours);
	chains->count = 0;
	if (e.travel == 0)
		return true;
	if (e.travel > MAX_TRAVEL)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "path: its edges cross %.0f rows of pixels; the limit is %.0f",
				 e.travel, MAX_TRAVEL);
	size_t most = e.turns + 2 * contours->count;
	if (!vitr_reserve(&chains->list, &chains->capacity, most, sizeof(vitr_chain), error) ||
	    !vitr_reserve(&chains->points, &chains->point_capacity, contours->corner_count + most,
			  sizeof(vitr_path_point), error))
		return false;
	vitr_path_point *points = chains->points;
	for (const vitr_contour *c = contours->list; c < contours->list + contours->count; c++) {
		if (c->count > 2)
			points =
				add_contour(chains, points, &contours->corners[c->first], c->count);
	}
	return true;
}

void vitr_chains_release(vitr_chains *chains)
{
	free(chains->points);
	free(chains->list);
}

/* Follows several segments. The ramp has the mean and the variance of their x, blurred by a pixel.
 */
static void cross_bent(vitr_chain *chain, float line)
{
	float x = chain->entry, y = vitr_greater(line, chain->top), sum = 0, squares = 0;
	float left = x, right = x;
	for (;; chain->next++) {
		bool leaves = chain->next->y >= line + 1;
		vitr_path_point to = *chain->next;
		if (leaves)
			to = (vitr_path_point){ vitr_segment_x(chain->next, line + 1), line + 1 };
		float a = x - chain->entry, b = to.x - chain->entry;
		sum += (to.y - y) * (a + b);
		squares += (to.y - y) * (a * a + a * b + b * b);
		left = vitr_lesser(left, to.x);
		right = vitr_greater(right, to.x);
		x = to.x;
		y = to.y;
		if (leaves || chain->next == chain->last)
			break;
	}
	float centre = chain->entry + sum / 2;
	float spread = sqrtf(vitr_greater(4 * squares - 3 * sum * sum, 0));
	float near = vitr_lesser(centre - left, right - centre), far = right - left - near;
	float length = vitr_lesser(sqrtf(1 + spread * spread), 2 * vitr_greater(near, 0) + 1);
	chain->left = left;
	chain->right = right;
	chain->exit = x;
	chain->ramp = (vitr_edge_ramp){ centre, length };
	chain->simple = chain->top <= line && chain->bottom >= line + 1 &&
			vitr_greater(spread / 2 - near, far - spread / 2) <=
				MISFIT_PIXELS + MISFIT_RAMPS * length;
}

void vitr_chain_cross_line(vitr_chain *chain, float line)
{
	while (chain->next->y <= line)
		chain->next++;
	chain->entered = chain->next;
	chain->entry = chain->top > line ? chain->next[-1].x : vitr_segment_x(chain->next, line);
	if (chain->top > line || chain->next->y < line + 1) {
		cross_bent(chain, line);
		return;
	}
	chain->exit = vitr_segment_x(chain->next, line + 1);
	chain->left = vitr_lesser(chain->entry, chain->exit);
	chain->right = vitr_greater(chain->entry, chain->exit);
	float run = chain->right - chain->left;
	chain->ramp = (vitr_edge_ramp){ chain->left + run / 2, sqrtf(1 + run * run) };
	chain->simple = true;
}
