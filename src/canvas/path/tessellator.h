/* Paths in, anti-aliased triangles out. This is all that the canvas needs from this folder. */
#ifndef VITR_CANVAS_PATH_TESSELLATOR_H
#define VITR_CANVAS_PATH_TESSELLATOR_H

#include <vitrine/path.h>

typedef struct vitr_path_point {
	float x, y;
} vitr_path_point;

/* It is empty unless left < right and top < bottom. */
typedef struct vitr_path_box {
	float left, top, right, bottom;
} vitr_path_box;

/* To device pixels: (xx x + xy y + x0, yx x + yy y + y0). The order is Cairo's and HTML's. */
typedef struct vitr_path_transform {
	float xx, yx, xy, yy, x0, y0;
} vitr_path_transform;

/*
 * A path as plain data. The two arrays hold no pointer and no padding, so they may be copied,
 * hashed and compared as bytes. The rest follows from them.
 */
typedef struct vitr_path_view {
	const uint8_t *verbs;
	const vitr_path_point *points;
	size_t verb_count, point_count;
	vitr_path_box hull; /* holds the whole outline */
} vitr_path_view;

/* Fails if building the path did. The view lasts until the path changes. */
bool vitr_path_get_view(const vitr_path *path, vitr_path_view *view, vitr_error *error);

/* Refuses a NaN, a negative length and an unknown cap or join. The struct has no padding. */
bool vitr_stroke_check(const vitr_stroke *stroke, vitr_error *error);

/* Refuses a stroke that the transform makes too wide to draw. */
bool vitr_stroke_check_width(const vitr_stroke *stroke, const vitr_path_transform *transform,
			     vitr_error *error);

/*
 * Whole device pixels, outside which nothing is covered. `stroke` is NULL for a fill. Takes
 * constant time.
 */
vitr_path_box vitr_path_bounds(const vitr_path_view *view, const vitr_stroke *stroke,
			       const vitr_path_transform *transform);

/*
 * With the bytes normalized to 0..1 and interpolated linearly, a pixel's coverage is
 *
 *	min(17.0 * rise, 1.0) * min(17.0 * fall, 1.0) * weight
 *
 * `rise` and `fall` are distances from two opposite edges, so a line up to 16 pixels wide takes
 * only two vertices across. All three at 255 is solid. `weight` needs no place in the shader: it
 * may be multiplied into the vertex's premultiplied colour.
 */
typedef struct vitr_path_vertex {
	float x, y; /* device pixels; the first pixel's centre is (0.5, 0.5) */
	uint8_t rise, fall, weight, unused;
} vitr_path_vertex;

enum { VITR_PATH_BATCH_VERTICES = 4096, VITR_PATH_BATCH_INDICES = 4 * VITR_PATH_BATCH_VERTICES };

/*
 * Triangles of either winding. No pixel is covered twice, so any paint may be translucent. They are
 * fitted to the pixels' centres, so they stay exact only if they are moved by whole pixels.
 */
typedef struct vitr_path_batch {
	const vitr_path_vertex *vertices;
	const uint16_t *indices; /* into this batch's vertices */
	size_t vertex_count, index_count;
} vitr_path_batch;

/* The batch lasts for the call. Returning false stops the job; the sink then sets the error. */
typedef bool vitr_path_sink(void *user, const vitr_path_batch *batch, vitr_error *error);

typedef struct vitr_path_job {
	vitr_path_view path;
	vitr_path_transform transform;
	/*
	 * Only pixels in this box come out right, and triangles may reach beyond it. Another box
	 * may give slightly other coverage, so pass the clip and not the damage: then a partial
	 * repaint equals a full one. It is held to 16,384 pixels either side of the origin.
	 */
	vitr_path_box clip;
	vitr_path_sink *sink; /* called once for most paths, and never for an invisible one */
	void *user;
} vitr_path_job;

/* Holds working memory, so that a job no larger than an earlier one allocates nothing. */
typedef struct vitr_tessellator vitr_tessellator;

vitr_tessellator *vitr_tessellator_create(vitr_error *error);
void vitr_tessellator_destroy(vitr_tessellator *tessellator); /* accepts NULL */

/* These fail for lack of memory, past a limit, or when the sink does, perhaps after some batches.
 */
bool vitr_tessellate_fill(vitr_tessellator *tessellator, const vitr_path_job *job,
			  vitr_fill_rule rule, vitr_error *error);
bool vitr_tessellate_stroke(vitr_tessellator *tessellator, const vitr_path_job *job,
			    const vitr_stroke *stroke, vitr_error *error);

#endif
