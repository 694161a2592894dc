/*
 * Finds the middle of a pipe. Its wall is cut into small cubes, which joins pieces that only touch.
 * A wave that spreads through them from one end is a ring at each step, whose centre is on the
 * line.
 */
#include <vitrine/support.h>

#include "scene/particle_course.h"
#include "scene/particle_surface.h"
#include "vertex/vector.h"

enum { GRID = 128, MOST_SAMPLES = 8 << 20 };

#define SAMPLE_GAP \
	0.45 /* of a cube, so that neighbouring triangles leave none empty between them */

typedef struct cube {
	double sum[3], area; /* of the wall in it: its places, weighted */
	size_t place;	     /* in the grid */
	uint32_t wave, step; /* the last wave to reach it, and when */
	uint32_t from;	     /* the cube that it came from */
} cube;

/* Places are in cubes, from a corner that leaves an empty one all round. */
typedef struct wall {
	double corner[3], side;
	size_t sizes[3], strides[3];
	uint32_t *grid; /* a cube's index, plus one */
	cube *cubes;
	size_t count, capacity;
	double samples, gap; /* as many as the finest gap would take, and the gap in use */
	bool failed;
	vitr_error *error;
	uint32_t *queue, waves;
} wall;

static void add_sample(wall *w, const double point[3], double area)
{
	size_t place = 0;
	for (int axis = 0; axis < 3; axis++) {
		/* Rounding may put a vertex of a tiny part outside its box. */
		if (!(point[axis] >= 1 && point[axis] < (double)w->sizes[axis] - 1))
			return;
		place += (size_t)point[axis] * w->strides[axis];
	}
	if (!w->grid[place]) {
		w->failed |= !vitr_reserve(&w->cubes, &w->capacity, w->count + 1, sizeof(cube),
					   w->error);
		if (w->failed)
			return;
		w->cubes[w->count++] = (cube){ .place = place };
		w->grid[place] = (uint32_t)w->count;
	}
	cube *c = &w->cubes[w->grid[place] - 1];
	c->area += area;
	for (int axis = 0; axis < 3; axis++)
		c->sum[axis] += area * point[axis];
}

static double edge(const vitr_emitting_face *facet, int opposite)
{
	return sqrt(vitr_distance_squared(facet->points[(opposite + 1) % 3],
					  facet->points[(opposite + 2) % 3]));
}

/* Returns the corner that faces the shortest edge. Pipes are made of long, thin triangles. */
static int measure_facet(const wall *w, const vitr_emitting_face *facet, double *rows,
			 double *columns)
{
	const double edges[] = { edge(facet, 0), edge(facet, 1), edge(facet, 2) };
	int tip = edges[1] < edges[0];
	tip = edges[2] < edges[tip] ? 2 : tip;
	*rows = ceil(fmax(fmax(edges[0], edges[1]), edges[2]) / w->side / w->gap);
	*columns = edges[tip] / w->side / w->gap;
	return tip;
}

static void count_samples(void *user, const vitr_emitting_face *facet)
{
	wall *w = user;
	double rows, columns;
	measure_facet(w, facet, &rows, &columns);
	w->samples += (rows - 1) * (1 + columns / 2);
}

static void add_facet(void *user, const vitr_emitting_face *facet)
{
	wall *w = user;
	double rows, widest, p[3][3], normal[3];
	int tip = measure_facet(w, facet, &rows, &widest);
	for (int k = 0; k < 3; k++)
		for (int i = 0; i < 3; i++)
			p[k][i] = (facet->points[(tip + k) % 3][i] - w->corner[i]) / w->side;
	vitr_face_normal(normal, p[0], p[1], p[2]);
	double area = vitr_normalize(normal);
	for (int row = 0; area > 0 && row < rows; row++) {
		double down = (row + 0.5) / rows, columns = ceil(down * widest);
		for (int column = 0; column < columns; column++) {
			double across = (column + 0.5) / columns, point[3];
			for (int i = 0; i < 3; i++)
				point[i] = p[0][i] + down * (p[1][i] - p[0][i] +
							     across * (p[2][i] - p[1][i]));
			add_sample(w, point, area * down / rows / columns);
		}
	}
}

static bool build_wall(wall *w, const vitr_node *top, const vitr_bounds *box)
{
	size_t cubes = 1;
	w->side = vitr_bounds_longest_side(box) / GRID;
	for (int axis = 0; axis < 3; axis++) {
		w->corner[axis] = box->min[axis] - 1.5 * w->side;
		w->strides[axis] = cubes;
		w->sizes[axis] = (size_t)((box->max[axis] - box->min[axis]) / w->side) + 4;
		cubes *= w->sizes[axis];
	}
	/* So many triangles overlap that they fill the cubes with fewer samples each. */
	w->gap = SAMPLE_GAP;
	vitr_facets_visit(top, count_samples, w);
	w->gap *= fmax(w->samples / MOST_SAMPLES, 1);
	w->grid = vitr_alloc(cubes, sizeof(uint32_t), w->error);
	if (!w->grid)
		return false;
	vitr_facets_visit(top, add_facet, w);
	w->queue = w->failed ? NULL : vitr_alloc(w->count, sizeof(uint32_t), w->error);
	return w->queue != NULL;
}

/* Queues all that `start` is joined to, nearest first; or only its ring. Returns their count. */
static size_t spread(wall *w, uint32_t start, bool ring)
{
	size_t count = 1;
	w->queue[0] = start;
	w->cubes[start].wave = ++w->waves;
	w->cubes[start].step *= ring;
	for (size_t at = 0; at < count; at++) {
		const cube *here = &w->cubes[w->queue[at]];
		size_t first = here->place - w->strides[0] - w->strides[1] - w->strides[2];
		for (size_t i = 0; i < 27; i++) {
			uint32_t found = w->grid[first + i % 3 * w->strides[0] +
						 i / 3 % 3 * w->strides[1] + i / 9 * w->strides[2]];
			cube *next = found ? &w->cubes[found - 1] : NULL;
			if (!next || next->wave == w->waves || (ring && next->step != here->step))
				continue;
			next->wave = w->waves;
			if (!ring) {
				next->step = here->step + 1;
				next->from = w->queue[at];
			}
			w->queue[count++] = found - 1;
		}
	}
	return count;
}

/* Of the largest piece. Leaves the steps counted from the other end. */
static uint32_t find_far_end(wall *w)
{
	size_t largest = 0;
	uint32_t end = 0;
	for (uint32_t i = 0; i < w->count; i++) {
		size_t count = w->cubes[i].wave ? 0 : spread(w, i, false);
		if (count > largest) {
			largest = count;
			end = w->queue[count - 1];
		}
	}
	return w->queue[spread(w, end, false) - 1];
}

/* Returns its radius. Branches are not joined to it within its step, and so do not count. */
static double measure_ring(wall *w, uint32_t member, double centre[3])
{
	size_t count = spread(w, member, true);
	double area = 0, moment[3] = { 0 }, squares = 0;
	for (size_t i = 0; i < count; i++) {
		const cube *c = &w->cubes[w->queue[i]];
		area += c->area;
		squares += vitr_dot(c->sum, c->sum) / c->area;
		for (int axis = 0; axis < 3; axis++)
			moment[axis] += c->sum[axis];
	}
	for (int axis = 0; axis < 3; axis++)
		centre[axis] = moment[axis] / area;
	return sqrt(fmax(squares / area - vitr_dot(centre, centre), 0));
}

static int compare_doubles(const void *left, const void *right)
{
	double a = *(const double *)left, b = *(const double *)right;
	return (a > b) - (a < b);
}

static void settle_line(const wall *w, double (*line)[3], size_t count, double radius)
{
	for (int pass = 0; pass < 3 + radius * radius / 2; pass++)
		for (size_t i = 1; i + 1 < count; i++)
			for (int axis = 0; axis < 3; axis++)
				line[i][axis] = (line[i - 1][axis] + 2 * line[i][axis] +
						 line[i + 1][axis]) /
						4;
	double run[3], farthest = 0;
	vitr_subtract(run, line[count - 1], line[0]);
	for (int axis = 0; axis < 3; axis++)
		farthest = fabs(run[axis]) > fabs(farthest) ? run[axis] : farthest;
	for (int axis = 0; axis < 3; axis++) {
		for (size_t i = 0; farthest < 0 && i < count / 2; i++) {
			double first = line[i][axis];
			line[i][axis] = line[count - 1 - i][axis];
			line[count - 1 - i][axis] = first;
		}
		for (size_t i = 0; i < count; i++)
			line[i][axis] = w->corner[axis] + w->side * line[i][axis];
	}
}

static bool follow_rings(wall *w, vitr_course *course, double *radius)
{
	uint32_t at = find_far_end(w);
	size_t count = w->cubes[at].step + 1;
	double(*line)[3] = vitr_alloc(count, sizeof(*line), w->error);
	double *radii = vitr_alloc(count, sizeof(double), w->error);
	bool ok = line && radii;
	if (ok && count > 1) {
		for (size_t i = 0; i < count; i++, at = w->cubes[at].from)
			radii[i] = measure_ring(w, at, line[i]);
		qsort(radii, count, sizeof(double), compare_doubles);
		double usual = radii[count / 2];
		/* The wave starts from one point, and takes a while to close round the pipe. */
		size_t open = VITR_MIN((size_t)(2.4 * usual) + 1, count / 3);
		size_t ragged = VITR_MIN((size_t)(0.5 * usual) + 1, count / 4);
		count -= open + ragged;
		settle_line(w, line + ragged, count, usual);
		vitr_course_even(course, line[ragged], count);
		*radius = usual * w->side;
	}
	free(line);
	free(radii);
	return ok;
}

bool vitr_course_trace(vitr_course *course, double *radius, const vitr_node *top, vitr_error *error)
{
	course->count = 0;
	*radius = 0;
	vitr_bounds box = vitr_facets_visit(top, NULL, NULL).bounds;
	double side = vitr_bounds_longest_side(&box);
	if (!isnormal(side))
		return true;
	wall w = { .error = error };
	bool ok = build_wall(&w, top, &box) && (w.count == 0 || follow_rings(&w, course, radius));
	free(w.grid);
	free(w.cubes);
	free(w.queue);
	return ok;
}
