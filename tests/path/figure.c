#include "path/figure.h"

#include <cairo.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <vitrine/support.h>

/* Cairo samples 15 rows a pixel and rounds points to 1/256. Drawn larger, it is near to exact. */
enum { ZOOM = 4 };

static const char commands[] = "MLQCZAEOR";
static const int argument_counts[] = { 2, 2, 4, 6, 0, 5, 7, 4, 5 };

static float radians(float degrees)
{
	return (float)(degrees * M_PI / 180);
}

/* Returns the command, or zero at the end. */
static char read_command(const char **text, float v[7])
{
	*text += strspn(*text, " ");
	char command = *(*text)++;
	for (int i = 0; command && i < argument_counts[strchr(commands, command) - commands]; i++) {
		char *end;
		v[i] = strtof(*text, &end);
		*text = end;
	}
	return command;
}

static void build_path(vitr_path *path, const char *text)
{
	float v[7] = { 0 };
	for (char command; (command = read_command(&text, v));) {
		if (command == 'M')
			vitr_path_move_to(path, v[0], v[1]);
		else if (command == 'L')
			vitr_path_line_to(path, v[0], v[1]);
		else if (command == 'Q')
			vitr_path_quadratic_to(path, v[0], v[1], v[2], v[3]);
		else if (command == 'C')
			vitr_path_cubic_to(path, v[0], v[1], v[2], v[3], v[4], v[5]);
		else if (command == 'A')
			vitr_path_arc(path, v[0], v[1], v[2], radians(v[3]), radians(v[4]));
		else if (command == 'E')
			vitr_path_elliptical_arc(path, v[0], v[1], v[2], v[3], radians(v[4]),
						 radians(v[5]), radians(v[6]));
		else if (command == 'O')
			vitr_path_ellipse(path, v[0], v[1], v[2], v[3]);
		else if (command == 'R')
			vitr_path_rounded_rectangle(path, v[0], v[1], v[2], v[3], v[4]);
		else
			vitr_path_close(path);
	}
}

/* The arguments are those of E. */
static void reference_arc(cairo_t *cairo, const float v[7])
{
	cairo_save(cairo);
	cairo_translate(cairo, v[0], v[1]);
	cairo_rotate(cairo, radians(v[4]));
	cairo_scale(cairo, v[2], v[3]);
	(v[6] < 0 ? cairo_arc_negative : cairo_arc)(cairo, 0, 0, 1, v[5] * M_PI / 180,
						    (v[5] + v[6]) * M_PI / 180);
	cairo_restore(cairo);
}

static void reference_box(cairo_t *cairo, double x, double y, double width, double height, double r)
{
	cairo_move_to(cairo, x + r, y);
	cairo_arc(cairo, x + width - r, y + r, r, -M_PI_2, 0);
	cairo_arc(cairo, x + width - r, y + height - r, r, 0, M_PI_2);
	cairo_arc(cairo, x + r, y + height - r, r, M_PI_2, M_PI);
	cairo_arc(cairo, x + r, y + r, r, M_PI, 3 * M_PI_2);
}

static void build_reference(cairo_t *cairo, const char *text)
{
	float v[7] = { 0 };
	for (char command; (command = read_command(&text, v));) {
		double x, y;
		cairo_get_current_point(cairo, &x, &y);
		if (command == 'M' || command == 'O')
			cairo_new_sub_path(cairo);
		if (command == 'M')
			cairo_move_to(cairo, v[0], v[1]);
		else if (command == 'L')
			cairo_line_to(cairo, v[0], v[1]);
		else if (command == 'Q')
			cairo_curve_to(cairo, (x + 2 * v[0]) / 3, (y + 2 * v[1]) / 3,
				       (v[2] + 2 * v[0]) / 3, (v[3] + 2 * v[1]) / 3, v[2], v[3]);
		else if (command == 'C')
			cairo_curve_to(cairo, v[0], v[1], v[2], v[3], v[4], v[5]);
		else if (command == 'A')
			reference_arc(cairo, (float[]){ v[0], v[1], v[2], v[2], 0, v[3], v[4] });
		else if (command == 'E')
			reference_arc(cairo, v);
		else if (command == 'O')
			reference_arc(cairo, (float[]){ v[0], v[1], v[2], v[3], 0, 0, 360 });
		else if (command == 'R')
			reference_box(cairo, v[0], v[1], v[2], v[3], v[4]);
		if (strchr("ZOR", command))
			cairo_close_path(cairo);
	}
}

static vitr_path_transform transform_of(const figure *f)
{
	bool given = f->transform.xx != 0 || f->transform.yx != 0;
	return given ? f->transform : (vitr_path_transform){ .xx = 1, .yy = 1 };
}

static void assert_within(const figure *f, const raster *r, vitr_path_box bounds)
{
	for (int i = 0; i < WIDTH * HEIGHT; i++) {
		int x = i % WIDTH, y = i / WIDTH;
		bool inside = (float)x >= bounds.left && (float)x < bounds.right &&
			      (float)y >= bounds.top && (float)y < bounds.bottom;
		if (r->coverage[y][x] > (inside ? 1.02F : 0))
			ck_abort_msg("%s: %g at (%d, %d), %s its bounds", f->name,
				     r->coverage[y][x], x, y, inside ? "inside" : "outside");
	}
}

const raster *draw_figure(const figure *f, int subpixel_bits)
{
	static raster r;
	r = (raster){ .subpixel_bits = subpixel_bits, .bottom_up = subpixel_bits < 8 };
	vitr_error error = { 0 };
	vitr_path *path = vitr_path_create(NULL);
	vitr_tessellator *tessellator = vitr_tessellator_create(NULL);
	build_path(path, f->outline);
	vitr_path_job job = {
		.transform = transform_of(f), .clip = { 0, 0, WIDTH, HEIGHT }, rasterize, &r
	};
	const vitr_stroke *stroke = f->stroke.width > 0 ? &f->stroke : NULL;
	bool ok = vitr_path_get_view(path, &job.path, &error) &&
		  (stroke ? vitr_tessellate_stroke(tessellator, &job, stroke, &error)
			  : vitr_tessellate_fill(tessellator, &job, f->rule, &error));
	ck_assert_msg(ok, "%s: %s", f->name, error.message);
	assert_within(f, &r, vitr_path_bounds(&job.path, stroke, &job.transform));
	vitr_tessellator_destroy(tessellator);
	vitr_path_destroy(path);
	return &r;
}

static void stroke_reference(cairo_t *cairo, const vitr_stroke *stroke)
{
	static const cairo_line_cap_t caps[] = { CAIRO_LINE_CAP_BUTT, CAIRO_LINE_CAP_ROUND,
						 CAIRO_LINE_CAP_SQUARE };
	static const cairo_line_join_t joins[] = { CAIRO_LINE_JOIN_MITER, CAIRO_LINE_JOIN_ROUND,
						   CAIRO_LINE_JOIN_BEVEL };
	double dashes[VITR_MAX_DASHES];
	for (unsigned i = 0; i < VITR_MAX_DASHES; i++)
		dashes[i] = stroke->dashes[i];
	cairo_set_dash(cairo, dashes, (int)stroke->dash_count, stroke->dash_offset);
	cairo_set_line_width(cairo, stroke->width);
	cairo_set_line_cap(cairo, caps[stroke->cap]);
	cairo_set_line_join(cairo, joins[stroke->join]);
	if (stroke->miter_limit > 0)
		cairo_set_miter_limit(cairo, stroke->miter_limit);
	cairo_stroke(cairo);
}

const raster *draw_with_cairo(const figure *f)
{
	static raster r;
	memset(&r, 0, sizeof(r));
	cairo_surface_t *surface =
		cairo_image_surface_create(CAIRO_FORMAT_A8, ZOOM * WIDTH, ZOOM * HEIGHT);
	cairo_t *cairo = cairo_create(surface);
	vitr_path_transform t = transform_of(f);
	cairo_scale(cairo, ZOOM, ZOOM);
	cairo_transform(cairo, &(cairo_matrix_t){ t.xx, t.yx, t.xy, t.yy, t.x0, t.y0 });
	cairo_set_tolerance(cairo, 0.02);
	build_reference(cairo, f->outline);
	if (f->rule == VITR_FILL_EVEN_ODD)
		cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_EVEN_ODD);
	if (f->stroke.width > 0)
		stroke_reference(cairo, &f->stroke);
	else
		cairo_fill(cairo);
	ck_assert_int_eq(cairo_status(cairo), CAIRO_STATUS_SUCCESS);

	cairo_surface_flush(surface);
	const uint8_t *row = cairo_image_surface_get_data(surface);
	for (int y = 0; y < ZOOM * HEIGHT; y++, row += cairo_image_surface_get_stride(surface)) {
		for (int x = 0; x < ZOOM * WIDTH; x++)
			r.coverage[y / ZOOM][x / ZOOM] +=
				(float)row[x] * (1.0F / 255 / ZOOM / ZOOM);
	}
	cairo_destroy(cairo);
	cairo_surface_destroy(surface);
	return &r;
}

double total_ink(const raster *r)
{
	double ink = 0;
	for (int i = 0; i < WIDTH * HEIGHT; i++)
		ink += r->coverage[i / WIDTH][i % WIDTH];
	return ink;
}

static bool is_on_edge(const raster *r, int x, int y)
{
	float here = r->coverage[y][x];
	return (here > 0.01F && here < 0.99F) ||
	       (x > 0 && fabsf(r->coverage[y][x - 1] - here) > 0.9F) ||
	       (y > 0 && fabsf(r->coverage[y - 1][x] - here) > 0.9F);
}

difference compare_rasters(const raster *ours, const raster *reference)
{
	difference d = { .ink = (total_ink(ours) + 1e-9) / (total_ink(reference) + 1e-9) };
	int edge = 0;
	for (int i = 0; i < WIDTH * HEIGHT; i++) {
		int x = i % WIDTH, y = i / WIDTH;
		double error = fabsf(ours->coverage[y][x] - reference->coverage[y][x]);
		d.worst = VITR_MAX(d.worst, error);
		d.mean += error;
		edge += is_on_edge(reference, x, y);
	}
	d.mean /= VITR_MAX(edge, 1);
	return d;
}

static void save_pictures(const char *folder, const char *name, const raster *ours,
			  const raster *reference)
{
	static uint8_t pixels[HEIGHT][3 * WIDTH];
	for (int i = 0; i < WIDTH * HEIGHT; i++) {
		int x = i % WIDTH, y = i / WIDTH;
		float a = ours->coverage[y][x], b = reference->coverage[y][x];
		float values[] = { a, b, 3 * fabsf(a - b) };
		for (int k = 0; k < 3; k++)
			pixels[y][k * WIDTH + x] = (uint8_t)(255 * fminf(values[k], 1));
	}
	char path[512];
	snprintf(path, sizeof(path), "%s/%s.png", folder, name);
	cairo_surface_t *surface = cairo_image_surface_create_for_data(
		pixels[0], CAIRO_FORMAT_A8, 3 * WIDTH, HEIGHT, 3 * WIDTH);
	ck_assert_int_eq(cairo_surface_write_to_png(surface, path), CAIRO_STATUS_SUCCESS);
	cairo_surface_destroy(surface);
}

void assert_like_cairo(const figure *f, double worst, double mean)
{
	const raster *reference = draw_with_cairo(f);
	const char *folder = getenv("VITRINE_PICTURES");
	for (int bits = 8; bits >= 4; bits -= 4) {
		const raster *ours = draw_figure(f, bits);
		difference d = compare_rasters(ours, reference);
		char report[256];
		snprintf(report, sizeof(report),
			 "%s, %d bits: worst %.3f, mean %.4f, ink %.3f, %zu vertices", f->name,
			 bits, d.worst, d.mean, d.ink, ours->vertices);
		if (folder && bits == 8) {
			puts(report);
			save_pictures(folder, f->name, ours, reference);
		}
		/* At exactly 45 degrees, every pixel along a thin line errs the same way. */
		double ink = f->stroke.width > 0 && f->stroke.width < 2 ? 0.12 : 0.03;
		ck_assert_msg(d.worst <= worst && d.mean <= mean && fabs(d.ink - 1) <= ink, "%s",
			      report);
		ck_assert_msg(!f->most_vertices || ours->vertices <= f->most_vertices, "%s",
			      report);
	}
}

const char *outline_through(const vitr_path_point *points, size_t count, bool closed)
{
	static char text[1 << 19];
	ck_assert_uint_lt(count, sizeof(text) / 32);
	char *end = text;
	for (size_t i = 0; i < count; i++)
		end += sprintf(end, "%c%.7g %.7g", i ? 'L' : 'M', points[i].x, points[i].y);
	sprintf(end, "%s", closed ? "Z" : "");
	return text;
}
