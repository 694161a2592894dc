/*
 * The 2D canvas. Describe the whole frame between vitr_canvas_begin() and vitr_canvas_end(); the
 * canvas finds what differs from the last one, and repaints only that. Units are pixels, from the
 * top left. The calls in between return no error: the first is kept for vitr_canvas_end().
 */
#ifndef VITRINE_CANVAS_H
#define VITRINE_CANVAS_H

#include <vitrine/path.h>
#include <vitrine/picture.h>
#include <vitrine/text.h>
#include <vitrine/texture.h>
#include <vitrine/vertex.h>

enum { VITR_MAX_STOPS = 32, VITR_MAX_SAVES = 64 };

typedef struct vitr_canvas vitr_canvas;

/* sRGB-encoded, 0 to 1, alpha not premultiplied: as in CSS. */
typedef struct vitr_color {
	float red, green, blue, alpha;
} vitr_color;

/* From 0xRRGGBB. */
static inline vitr_color vitr_rgba(uint32_t rgb, float alpha)
{
	vitr_color color = { (float)(rgb >> 16 & 255) / 255, (float)(rgb >> 8 & 255) / 255,
			     (float)(rgb & 255) / 255, alpha };
	return color;
}

#define vitr_rgb(rgb) vitr_rgba(rgb, 1)

typedef struct vitr_rect {
	float x, y, width, height;
} vitr_rect;

typedef struct vitr_stop {
	float offset; /* 0 to 1, and never less than the one before */
	vitr_color color;
} vitr_stop;

/* Beyond its ends it keeps its end colours. */
typedef struct vitr_gradient {
	float x, y;	    /* where it starts */
	float end_x, end_y; /* where a linear one ends */
	float radius;	    /* above zero, it is radial */
	const vitr_stop *stops;
	size_t stop_count;
} vitr_gradient;

/* A gradient if there is one, and otherwise the colour. All zeros paints nothing. */
typedef struct vitr_paint {
	vitr_color color;
	const vitr_gradient *gradient;
} vitr_paint;

static inline vitr_paint vitr_solid(vitr_color color)
{
	vitr_paint paint = { color, NULL };
	return paint;
}

/* As CSS's box-shadow, but it also lies under the box. */
typedef struct vitr_shadow {
	float x, y, blur, spread;
	vitr_color color;
} vitr_shadow;

/* A field left at zero draws nothing. */
typedef struct vitr_box {
	vitr_paint fill;
	float radius;
	float radii[4];	    /* if `radius` is zero: clockwise from the top left */
	float border_width; /* inside the edge */
	vitr_paint border;
	vitr_shadow shadow;
} vitr_box;

/* How a picture or a texture fills its rectangle. A field left at zero takes its default. */
typedef struct vitr_image_style {
	vitr_rect crop; /* the part to show, as fractions of the whole; default: all of it */
	float radius;
	vitr_color tint; /* multiplies it; default: white */
	double seconds;	 /* into an animated picture */
} vitr_image_style;

/* The caller's own triangles, of either winding. */
typedef struct vitr_canvas_mesh {
	/* x, y and w, undivided; UV; premultiplied colour; and `shape` left at zero. */
	const vitr_canvas_vertex *vertices;
	size_t vertex_count;	 /* at most 65,535 */
	const uint16_t *indices; /* default: the vertices in order */
	size_t index_count;
	vitr_texture *texture; /* default: white */
} vitr_canvas_mesh;

/* A field left at zero takes its default. */
typedef struct vitr_canvas_desc {
	vitr_fonts *fonts; /* default: the machine's */
	int atlas_limit;   /* the side that the glyph atlas may grow to: 256 to 2048, the default */
} vitr_canvas_desc;

/* `desc` may be NULL. Returns NULL on failure. */
VITR_API vitr_canvas *vitr_canvas_create(vitr_renderer *renderer, const vitr_canvas_desc *desc,
					 vitr_error *error);
/* Its memory is freed once no output shows it. Accepts NULL. */
VITR_API void vitr_canvas_destroy(vitr_canvas *canvas);

/* For making and measuring its texts. Lasts as long as the canvas. */
VITR_API vitr_fonts *vitr_canvas_get_fonts(vitr_canvas *canvas);

VITR_API void vitr_canvas_begin(vitr_canvas *canvas, vitr_color background);
/* Makes the frame the one to show. On failure the last one stays. */
VITR_API bool vitr_canvas_end(vitr_canvas *canvas, vitr_error *error);

/* Has all of the frame on show drawn again, though nothing has changed: for timing it. */
VITR_API void vitr_canvas_repaint(vitr_canvas *canvas);

/* As vitr_output_show_scene(). */
VITR_API bool vitr_output_show_canvas(vitr_output *output, vitr_canvas *canvas, vitr_error *error);

/* As vitr_renderer_draw(), but repaints only what has changed, and skips a frame that has not. */
VITR_API bool vitr_renderer_draw_canvas(vitr_renderer *renderer, vitr_canvas *canvas,
					vitr_error *error);

/* Restoring takes back the transforms and clips since the matching save, and ends its group. */
VITR_API void vitr_canvas_save(vitr_canvas *canvas);
VITR_API void vitr_canvas_restore(vitr_canvas *canvas);
/* Saves, and fades all that is drawn until the restore as one picture. */
VITR_API void vitr_canvas_group(vitr_canvas *canvas, float opacity);

VITR_API void vitr_canvas_translate(vitr_canvas *canvas, float x, float y);
VITR_API void vitr_canvas_scale(vitr_canvas *canvas, float x, float y);
VITR_API void vitr_canvas_rotate(vitr_canvas *canvas, float radians); /* clockwise */
/* Turns about the x axis, then the y axis, as an eye `distance` in front of the origin sees it. */
VITR_API void vitr_canvas_tilt(vitr_canvas *canvas, float x_radians, float y_radians,
			       float distance);
/* Any 3x3 matrix, by rows, that takes (x, y, 1) to (x, y, w). */
VITR_API void vitr_canvas_transform(vitr_canvas *canvas, const float matrix[9]);

/* Narrows the clip. */
VITR_API void vitr_canvas_clip(vitr_canvas *canvas, vitr_rect rect, float radius);

VITR_API void vitr_canvas_rect(vitr_canvas *canvas, vitr_rect rect, vitr_paint paint);
VITR_API void vitr_canvas_box(vitr_canvas *canvas, vitr_rect rect, const vitr_box *box);
VITR_API void vitr_canvas_circle(vitr_canvas *canvas, float x, float y, float radius,
				 vitr_paint paint);
VITR_API void vitr_canvas_fill(vitr_canvas *canvas, const vitr_path *path, vitr_fill_rule rule,
			       vitr_paint paint);

/* In these three, `stroke` may be NULL. Angles are as in vitr_path_arc(). */
VITR_API void vitr_canvas_stroke(vitr_canvas *canvas, const vitr_path *path,
				 const vitr_stroke *stroke, vitr_paint paint);
VITR_API void vitr_canvas_polyline(vitr_canvas *canvas, vitr_array points,
				   const vitr_stroke *stroke, vitr_paint paint);
VITR_API void vitr_canvas_arc(vitr_canvas *canvas, float x, float y, float radius,
			      float start_radians, float sweep_radians, const vitr_stroke *stroke,
			      vitr_paint paint);

/*
 * Puts the first baseline at `y`. By the style's alignment, `x` is the text's left, middle or
 * right; its start is the left unless the style's direction is right to left. `style` may be NULL.
 */
VITR_API void vitr_canvas_label(vitr_canvas *canvas, float x, float y, const char *utf8,
				const vitr_text_style *style, vitr_color color);
/* Puts the top left of a text's box at (x, y). The text is made from the canvas's fonts. */
VITR_API void vitr_canvas_text(vitr_canvas *canvas, float x, float y, const vitr_text *text,
			       vitr_color color);

/*
 * These three follow their source: when it changes, the canvas repaints it with no new frame
 * described. `style` may be NULL. For a picture, the result is the value of `style->seconds` at
 * which its next frame is due, or infinity.
 */
VITR_API double vitr_canvas_picture(vitr_canvas *canvas, vitr_rect rect, vitr_picture *picture,
				    const vitr_image_style *style);
VITR_API void vitr_canvas_texture(vitr_canvas *canvas, vitr_rect rect, vitr_texture *texture,
				  const vitr_image_style *style);
VITR_API void vitr_canvas_scene(vitr_canvas *canvas, vitr_rect rect, vitr_scene *scene,
				const vitr_image_style *style);

VITR_API void vitr_canvas_triangles(vitr_canvas *canvas, const vitr_canvas_mesh *mesh);

#endif
