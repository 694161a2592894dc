#include "canvas/path/sweep.h"

#include "canvas/path/pixels.h"

#define TOLERANCE 0.05F
/* Neighbouring ramps may share this much of the shorter one. */
#define RAMP_OVERLAP 0.2F
/* In pixels: chains that are out of order by less do not count as crossing. */
#define DISORDER 0.02F
/* Where chains cross, the line is cut into slices this thin. */
#define CROSSING_SLICE 0.125F
enum { QUICK_LINES = 128 };

/* Chains that share pixels in the current line. Between clusters, the winding number is constant.
 */
typedef struct cluster {
	const vitr_ranked *members;
	size_t count;
	int first_pixel, last_pixel;
	int winding_before, winding_after;
} cluster;

static vitr_chain *chain_of(const vitr_sweep *sweep, vitr_ranked rank)
{
	return &sweep->chains.list[rank.index];
}

static bool is_inside(const vitr_sweep *sweep, int winding)
{
	return winding & sweep->inside_mask;
}

/* Moves `*winding` across a chain, and says whether that went in or out. */
static bool is_boundary(const vitr_sweep *sweep, int *winding, const vitr_chain *chain)
{
	bool before = is_inside(sweep, *winding);
	*winding += chain->winding;
	return before != is_inside(sweep, *winding);
}

static bool ramps_overlap(vitr_edge_ramp a, vitr_edge_ramp b)
{
	return (a.length + b.length) / 2 - (b.centre - a.centre) >
	       RAMP_OVERLAP * vitr_lesser(a.length, b.length);
}

static bool has_separate_ramps(const vitr_sweep *sweep, const cluster *c)
{
	const vitr_chain *before = NULL, *boundary = NULL;
	int winding = c->winding_before;
	for (size_t i = 0; i < c->count; i++) {
		const vitr_chain *chain = chain_of(sweep, c->members[i]);
		if (!chain->simple || (before && (before->entry > chain->entry + DISORDER ||
						  before->exit > chain->exit + DISORDER)))
			return false;
		before = chain;
		if (!is_boundary(sweep, &winding, chain))
			continue;
		if (boundary && ramps_overlap(boundary->ramp, chain->ramp))
			return false;
		boundary = chain;
	}
	return true;
}

/* The first y below `y` at which a chain of the cluster starts, bends or ends. */
static float next_event(const vitr_sweep *sweep, const cluster *c, float y)
{
	float event = INFINITY;
	for (size_t i = 0; i < c->count; i++) {
		vitr_chain *chain = chain_of(sweep, c->members[i]);
		if (chain->bottom <= y)
			continue;
		while (chain->entered->y <= y)
			chain->entered++;
		event = vitr_lesser(event, chain->top > y ? chain->top : chain->entered->y);
	}
	return event;
}

/* Lists the chains that pass `y`, from the left. */
static size_t gather_slice(vitr_sweep *sweep, const cluster *c, float y)
{
	size_t count = 0;
	for (size_t i = 0; i < c->count; i++) {
		vitr_chain *chain = chain_of(sweep, c->members[i]);
		if (chain->top > y || chain->bottom <= y)
			continue;
		while (chain->entered->y <= y)
			chain->entered++;
		sweep->slice[count++] =
			(vitr_ranked){ vitr_rank_key(vitr_segment_x(chain->entered, y)),
				       c->members[i].index };
	}
	vitr_rank(sweep->slice, sweep->spare, count);
	return count;
}

static bool slice_is_ordered(const vitr_sweep *sweep, size_t count, float y)
{
	float before = -INFINITY;
	for (size_t i = 0; i < count; i++) {
		float x = vitr_segment_x(chain_of(sweep, sweep->slice[i])->entered, y);
		if (x < before - DISORDER)
			return false;
		before = x;
	}
	return true;
}

static float held_x(const vitr_chain *chain, float y)
{
	return vitr_held(vitr_segment_x(chain->entered, y), chain->left, chain->right);
}

static void cover_slice(vitr_sweep *sweep, size_t count, int winding, float top, float bottom)
{
	for (size_t i = 0; i < count; i++) {
		const vitr_chain *chain = chain_of(sweep, sweep->slice[i]);
		if (is_boundary(sweep, &winding, chain))
			vitr_pixels_add_edge(
				sweep->spans, held_x(chain, top), held_x(chain, bottom),
				is_inside(sweep, winding) ? bottom - top : top - bottom);
	}
}

/* Cuts the line at each event, but less finely in a crowd, where errors cancel. */
static void cover_exactly(vitr_sweep *sweep, const cluster *c, float line)
{
	float thinnest = c->count <= 8 ? 1.0F / 256 : c->count <= 512 ? 1.0F / 16 : 1.0F / 4;
	float top = line;
	while (top < line + 1) {
		float bottom = vitr_lesser(vitr_greater(next_event(sweep, c, top), top + thinnest),
					   line + 1);
		size_t count = gather_slice(sweep, c, (top + bottom) / 2);
		if (bottom - top > 1.01F * vitr_greater(CROSSING_SLICE, thinnest) &&
		    !(slice_is_ordered(sweep, count, top) &&
		      slice_is_ordered(sweep, count, bottom))) {
			bottom = top + CROSSING_SLICE;
			count = gather_slice(sweep, c, (top + bottom) / 2);
		}
		cover_slice(sweep, count, c->winding_before, top, bottom);
		top = bottom;
	}
	vitr_pixels_draw(sweep->spans, c->first_pixel, c->last_pixel,
			 is_inside(sweep, c->winding_after), TOLERANCE);
}

static void draw_cluster(vitr_sweep *sweep, const cluster *c, float line)
{
	if (!has_separate_ramps(sweep, c)) {
		cover_exactly(sweep, c, line);
		return;
	}
	int winding = c->winding_before;
	for (size_t i = 0; i < c->count; i++) {
		const vitr_chain *chain = chain_of(sweep, c->members[i]);
		if (is_boundary(sweep, &winding, chain))
			vitr_spans_cross(sweep->spans, chain->ramp);
	}
}

static void draw_line(vitr_sweep *sweep, size_t count, float line)
{
	for (size_t i = 0; i < count; i++)
		sweep->active[i].key = vitr_rank_key(chain_of(sweep, sweep->active[i])->left);
	vitr_rank(sweep->active, sweep->spare, count);

	int winding = 0;
	for (size_t i = 0; i < count;) {
		int first = vitr_rank_pixel(sweep->active[i]);
		cluster c = { &sweep->active[i], 0, first, first, winding, 0 };
		for (; i < count && vitr_rank_pixel(sweep->active[i]) <= c.last_pixel;
		     i++, c.count++) {
			const vitr_chain *chain = chain_of(sweep, sweep->active[i]);
			int last = vitr_floor(chain->right);
			c.last_pixel = VITR_MAX(c.last_pixel, last);
			winding += chain->top <= line ? chain->winding : 0;
		}
		c.winding_after = winding;
		draw_cluster(sweep, &c, line);
	}
	vitr_spans_next_line(sweep->spans);
}

/* Drops the chains that have ended and takes the rest across a line. Returns how many those are. */
static size_t advance(vitr_sweep *sweep, size_t count, float line)
{
	size_t kept = 0;
	for (size_t i = 0; i < count; i++) {
		vitr_chain *chain = chain_of(sweep, sweep->active[i]);
		if (chain->bottom <= line)
			continue;
		vitr_chain_cross_line(chain, line);
		sweep->active[kept++] = sweep->active[i];
	}
	return kept;
}

/*
 * The quick way through a shape with only two sides, such as the area under a chart. Draws lines
 * before `end` while each is one span of two ramps. Both chains have reached the current line.
 */
static void draw_between_two(vitr_sweep *sweep, float end)
{
	vitr_chain *low = chain_of(sweep, sweep->active[0]),
		   *high = chain_of(sweep, sweep->active[1]);
	vitr_four knots[QUICK_LINES];
	size_t count = 0;
	float line = (float)sweep->spans->line;
	end = vitr_lesser(end, vitr_lesser(low->bottom, high->bottom));
	while (low->simple && high->simple && low->right + 1 <= high->left) {
		knots[count++] = vitr_span_knots(low->ramp, high->ramp);
		line += 1;
		if (count == QUICK_LINES || line >= end)
			break;
		vitr_chain_cross_line(low, line);
		vitr_chain_cross_line(high, line);
	}
	if (count > 0)
		vitr_spans_add_lines(sweep->spans, knots, count);
	if (count < QUICK_LINES && line < end)
		draw_line(sweep, 2, line);
}

static bool queue_chains(vitr_sweep *sweep, vitr_error *error)
{
	size_t count = sweep->chains.count;
	if (!vitr_reserve(&sweep->ranks, &sweep->rank_capacity, 4 * count, sizeof(vitr_ranked),
			  error))
		return false;
	sweep->waiting = sweep->ranks;
	sweep->active = sweep->waiting + count;
	sweep->slice = sweep->active + count;
	sweep->spare = sweep->slice + count;
	for (size_t i = 0; i < count; i++) {
		float line = (float)vitr_floor(sweep->chains.list[i].top);
		sweep->waiting[i] = (vitr_ranked){ vitr_rank_key(line), (uint32_t)i };
	}
	vitr_rank(sweep->waiting, sweep->spare, count);
	return true;
}

void vitr_sweep_fill(vitr_sweep *sweep, vitr_spans *spans, vitr_path_mesh *mesh,
		     const vitr_contours *contours, vitr_fill_rule rule)
{
	const vitr_chains *chains = &sweep->chains;
	if (mesh->failed || contours->count == 0)
		return;
	mesh->failed = !vitr_chains_build(&sweep->chains, contours, mesh->error) ||
		       (chains->count > 0 && !queue_chains(sweep, mesh->error));
	if (mesh->failed || chains->count == 0 ||
	    !vitr_spans_begin(spans, (vitr_lines){ mesh, chains->swapped },
			      vitr_floor(chains->box.top), chains->box.left, chains->box.right))
		return;
	sweep->spans = spans;
	sweep->inside_mask = rule == VITR_FILL_EVEN_ODD ? 1 : ~0;

	size_t started = 0, active = 0;
	while ((float)spans->line < chains->box.bottom && !mesh->failed) {
		float line = (float)spans->line;
		while (started < chains->count &&
		       sweep->waiting[started].key <= vitr_rank_key(line))
			sweep->active[active++] = sweep->waiting[started++];
		active = advance(sweep, active, line);
		if (active != 2)
			draw_line(sweep, active, line);
		else if (started < chains->count)
			draw_between_two(sweep, (float)vitr_rank_pixel(sweep->waiting[started]));
		else
			draw_between_two(sweep, INFINITY);
	}
	vitr_spans_end(spans);
}

void vitr_sweep_release(vitr_sweep *sweep)
{
	vitr_chains_release(&sweep->chains);
	free(sweep->ranks);
}
