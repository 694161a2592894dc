/*
 * Outlines to fill or stroke. Units are pixels and y points down, so angles grow clockwise from
 * the right. A path belongs to no renderer; use it on one thread at a time.
 */
#ifndef VITRINE_PATH_H
#define VITRINE_PATH_H

#include <vitrine/array.h>
#include <vitrine/error.h>

enum { VITR_MAX_DASHES = 16, VITR_MAX_PATH_POINTS = 1 << 22 };

typedef struct vitr_path vitr_path;

typedef enum vitr_fill_rule { VITR_FILL_NONZERO, VITR_FILL_EVEN_ODD } vitr_fill_rule;
typedef enum vitr_cap { VITR_CAP_BUTT, VITR_CAP_ROUND, VITR_CAP_SQUARE } vitr_cap;
typedef enum vitr_join { VITR_JOIN_MITER, VITR_JOIN_ROUND, VITR_JOIN_BEVEL } vitr_join;

/* A field left at zero takes its default. */
typedef struct vitr_stroke {
	float width; /* default: 1 */
	vitr_cap cap;
	vitr_join join;
	float miter_limit; /* a miter longer than this many widths is bevelled; default: 10 */
	float dashes[VITR_MAX_DASHES]; /* lengths, drawn and skipped in turn */
	unsigned dash_count;	       /* default: a solid line */
	float dash_offset;	       /* how far into the pattern each subpath starts */
} vitr_stroke;

/* Returns NULL on failure. */
VITR_API vitr_path *vitr_path_create(vitr_error *error);
VITR_API void vitr_path_destroy(vitr_path *path); /* accepts NULL */

/* Empties the path and forgets any failure, but keeps its memory. */
VITR_API void vitr_path_clear(vitr_path *path);

/*
 * The calls that build a path return nothing. The first failure, such as a NaN or a lack of memory,
 * is remembered and reported when the path is drawn. This asks for it sooner.
 */
VITR_API bool vitr_path_check(const vitr_path *path, vitr_error *error);

/* Starts a subpath. So does the first point of any call below, if the path is empty. */
VITR_API void vitr_path_move_to(vitr_path *path, float x, float y);
VITR_API void vitr_path_line_to(vitr_path *path, float x, float y);
VITR_API void vitr_path_quadratic_to(vitr_path *path, float control_x, float control_y, float x,
				     float y);
VITR_API void vitr_path_cubic_to(vitr_path *path, float control1_x, float control1_y,
				 float control2_x, float control2_y, float x, float y);

/*
 * A line from the current point, if there is one, to the start of an arc about (x, y), and then the
 * arc. A negative sweep runs counter-clockwise. More than a full turn counts as one.
 */
VITR_API void vitr_path_arc(vitr_path *path, float x, float y, float radius, float start_radians,
			    float sweep_radians);
/* The same for an ellipse, which is then rotated about its centre. */
VITR_API void vitr_path_elliptical_arc(vitr_path *path, float x, float y, float radius_x,
				       float radius_y, float rotation_radians, float start_radians,
				       float sweep_radians);

/* Joins the subpath to its first point, where the next one starts unless it is moved. */
VITR_API void vitr_path_close(vitr_path *path);

/* Each of these adds a closed, clockwise subpath. */
VITR_API void vitr_path_ellipse(vitr_path *path, float x, float y, float radius_x, float radius_y);
VITR_API void vitr_path_rectangle(vitr_path *path, float x, float y, float width, float height);
/* The radius is held to half of the shorter side. */
VITR_API void vitr_path_rounded_rectangle(vitr_path *path, float x, float y, float width,
					  float height, float radius);

/* Adds an open subpath. Each element is x and y, float or double, read during the call only. */
VITR_API void vitr_path_polyline(vitr_path *path, vitr_array points);

#endif
