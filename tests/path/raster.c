#include "path/raster.h"

#include <math.h>
#include <stdlib.h>
#include <vitrine/support.h>

typedef struct snapped {
	int64_t x, y;
	vitr_path_vertex vertex;
} snapped;

static int64_t twice_area(snapped a, snapped b, int64_t x, int64_t y)
{
	return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

static bool owns_border(const raster *r, snapped a, snapped b)
{
	return a.y == b.y ? (b.x > a.x) != r->bottom_up : b.y < a.y;
}

static void shade(raster *r, const snapped v[3], int64_t area, int x, int y)
{
	int64_t one = 1 << r->subpixel_bits;
	double rise = 0, fall = 0, weight = 0;
	for (int i = 0; i < 3; i++) {
		snapped a = v[(i + 1) % 3], b = v[(i + 2) % 3];
		int64_t part = twice_area(a, b, x * one + one / 2, y * one + one / 2);
		if (part < 0 || (part == 0 && !owns_border(r, a, b)))
			return;
		double share = (double)part / (double)area / 255;
		rise += share * v[i].vertex.rise;
		fall += share * v[i].vertex.fall;
		weight += share * v[i].vertex.weight;
	}
	r->coverage[y][x] += (float)(fmin(17 * rise, 1) * fmin(17 * fall, 1) * weight);
}

static void draw_triangle(raster *r, snapped a, snapped b, snapped c)
{
	int64_t area = twice_area(a, b, c.x, c.y), one = 1 << r->subpixel_bits;
	snapped v[] = { a, area > 0 ? b : c, area > 0 ? c : b };
	int left = (int)VITR_MAX(VITR_MIN(a.x, VITR_MIN(b.x, c.x)) / one, 0);
	int top = (int)VITR_MAX(VITR_MIN(a.y, VITR_MIN(b.y, c.y)) / one, 0);
	int right = (int)VITR_MIN(VITR_MAX(a.x, VITR_MAX(b.x, c.x)) / one, WIDTH - 1);
	int bottom = (int)VITR_MIN(VITR_MAX(a.y, VITR_MAX(b.y, c.y)) / one, HEIGHT - 1);
	for (int y = top; y <= bottom && area != 0; y++) {
		for (int x = left; x <= right; x++)
			shade(r, v, llabs(area), x, y);
	}
}

static snapped snap(raster *r, vitr_path_vertex vertex)
{
	float one = (float)(1 << r->subpixel_bits);
	snapped s = { llrintf(vertex.x * one), llrintf(vertex.y * one), vertex };
	r->hash = (r->hash * 1000003 + (uint64_t)s.x) * 1000003 + (uint64_t)s.y + vertex.weight;
	return s;
}

bool rasterize(void *user, const vitr_path_batch *batch, vitr_error *error)
{
	raster *r = user;
	if (batch->vertex_count > VITR_PATH_BATCH_VERTICES || batch->index_count == 0 ||
	    batch->index_count > VITR_PATH_BATCH_INDICES || batch->index_count % 3 != 0)
		return vitr_fail(error, VITR_ERROR_INPUT, "the batch has a wrong size");
	for (size_t i = 0; i < batch->vertex_count; i++) {
		if (!(fabsf(batch->vertices[i].x) + fabsf(batch->vertices[i].y) < 1e5F))
			return vitr_fail(error, VITR_ERROR_INPUT, "vertex %zu is astray", i);
	}
	for (size_t i = 0; i < batch->index_count; i += 3) {
		snapped v[3];
		for (size_t k = 0; k < 3; k++) {
			if (batch->indices[i + k] >= batch->vertex_count)
				return vitr_fail(error, VITR_ERROR_INPUT,
						 "an index is out of range");
			v[k] = snap(r, batch->vertices[batch->indices[i + k]]);
		}
		draw_triangle(r, v[0], v[1], v[2]);
	}
	r->vertices += batch->vertex_count;
	r->triangles += batch->index_count / 3;
	r->batches++;
	return true;
}
