/*
 * gallery DATA OUT [WORD]: draws every public model whose name holds WORD, on GLES 3 and held to
 * GLES 2.0. The two must agree, and an invalid model's error must name the place. The sheets in
 * OUT show each model three times: on GLES 3, on GLES 2.0, and as its publisher pictures it.
 */
#include <glob.h>
#include <limits.h>
#include <math.h>
#include <png.h>
#include <stdio.h>
#include <vitrine/loading.h>
#include <vitrine/support.h>
#include <vitrine/vitrine.h>

#include "gpu/texture.h"

enum { SIDE = 176, CAPTION = 16, COLUMNS = 3, ROWS = 7, PER_SHEET = COLUMNS * ROWS };
enum { CELL_WIDTH = 3 * SIDE + 6, CELL_HEIGHT = SIDE + CAPTION, PIXEL_BYTES = 4 * SIDE * SIDE };

/* Root mean square, in levels of 255. */
static const double most_difference = 4;

typedef struct sample {
	char name[128], path[PATH_MAX], reference[PATH_MAX];
	bool has_eye, is_empty;
	double eye[3];
	const char *place; /* that its error must name; NULL if it is valid */
} sample;

typedef struct gallery {
	const char *data, *out, *word;
	vitr_renderer *renderers[2], *printer;
	vitr_canvas *canvas;
	const char *group;
	int cells, sheets, drawn, refused, failures;
	double worst;
	char worst_name[128];
	vitr_error error;
} gallery;

static bool unfiltered;

/* The linker sends the library's own calls here. */
__typeof__(vitr_texture_new) __real_vitr_texture_new, __wrap_vitr_texture_new;

vitr_texture *__wrap_vitr_texture_new(vitr_gpu *gpu, const vitr_texture_desc *desc,
				      const char *place, vitr_error *error)
{
	vitr_texture_desc taken = *desc;
	if (unfiltered) {
		taken.sampler.magnify = taken.sampler.minify = VITR_FILTER_NEAREST;
		if (taken.sampler.mipmaps != VITR_MIPMAPS_NONE)
			taken.sampler.mipmaps = VITR_MIPMAPS_NEAREST;
	}
	return __real_vitr_texture_new(gpu, &taken, place, error);
}

static void need(const gallery *g, bool ok)
{
	if (ok)
		return;
	fprintf(stderr, "gallery: %s\n", g->error.message);
	exit(EXIT_FAILURE);
}

static void fail(gallery *g, const sample *s, const char *cause)
{
	printf("FAIL %s: %s\n", s->name, cause);
	g->failures++;
}

static void finish_sheet(gallery *g)
{
	if (g->cells == 0)
		return;
	png_image image = { .version = PNG_IMAGE_VERSION,
			    .width = COLUMNS * CELL_WIDTH,
			    .height = ROWS * CELL_HEIGHT,
			    .format = PNG_FORMAT_RGBA };
	uint8_t *pixels = vitr_alloc((size_t)image.width * image.height, 4, &g->error);
	need(g, pixels && vitr_canvas_end(g->canvas, &g->error) &&
			vitr_renderer_draw_canvas(g->printer, g->canvas, &g->error) &&
			vitr_renderer_read_pixels(g->printer, pixels, &g->error));
	char path[PATH_MAX];
	snprintf(path, sizeof(path), "%s/%s-%02d.png", g->out, g->group, ++g->sheets);
	vitr_error_set(&g->error, VITR_ERROR_SYSTEM, "cannot write %s", path);
	need(g, png_image_write_to_file(&image, path, 0, pixels, 0, NULL));
	free(pixels);
	g->cells = 0;
}

static void add_reference(gallery *g, const sample *s, vitr_rect square)
{
	vitr_picture *picture =
		vitr_picture_create(g->printer, &(vitr_picture_desc){ .path = s->reference }, NULL);
	if (!picture)
		return;
	vitr_picture_info info = vitr_picture_get_info(picture);
	float scale = SIDE / (float)VITR_MAX(info.width, info.height);
	square.width = roundf(scale * (float)info.width);
	square.height = roundf(scale * (float)info.height);
	vitr_picture_prepare(picture, (int)square.width, (int)square.height, 0);
	if (vitr_picture_wait(picture, NULL))
		vitr_canvas_picture(g->canvas, square, picture, NULL);
	vitr_picture_destroy(picture);
}

static void add_cell(gallery *g, const sample *s, uint8_t pixels[2][PIXEL_BYTES], double difference)
{
	if (g->cells == 0)
		vitr_canvas_begin(g->canvas, vitr_rgb(0x15171c));
	int left = g->cells % COLUMNS * CELL_WIDTH, top = g->cells / COLUMNS * CELL_HEIGHT;
	vitr_rect square = { (float)left, (float)(top + CAPTION), SIDE, SIDE };
	char caption[160];
	snprintf(caption, sizeof(caption), "%s   %.1f", s->name, difference);
	vitr_canvas_label(g->canvas, square.x + 2, square.y - 3, caption,
			  &(vitr_text_style){ .size = 13 }, vitr_rgb(0xffffff));
	for (int i = 0; i < 2; i++) {
		vitr_texture_desc desc = { .pixels = pixels[i], .width = SIDE, .height = SIDE };
		vitr_texture *texture = vitr_texture_create(g->printer, &desc, &g->error);
		need(g, texture);
		vitr_canvas_texture(g->canvas, square, texture, NULL);
		vitr_texture_destroy(texture);
		square.x += SIDE;
	}
	add_reference(g, s, square);
	if (++g->cells == PER_SHEET)
		finish_sheet(g);
}

static bool draw(gallery *g, vitr_renderer *renderer, const sample *s, uint8_t *pixels)
{
	vitr_scene *scene = vitr_scene_create(renderer, &g->error);
	need(g, scene);
	vitr_look look = vitr_look_defaults();
	memcpy(look.background_color, (float[]){ 0.25F, 0.3F, 0.36F, 1 }, sizeof(float[4]));
	vitr_camera camera = { .eye = { s->eye[0], s->eye[1], s->eye[2] }, .fov_degrees = 46 };
	need(g, vitr_scene_set_look(scene, &look, &g->error));
	vitr_model *model = vitr_model_load(scene, s->path, &g->error);
	/* A published animation is shown by its first frame. */
	vitr_playback playback = vitr_playback_defaults();
	bool ok = model &&
		  (vitr_model_count_clips(model) == 0 ||
		   vitr_model_play(model, &playback, 0, &g->error)) &&
		  (!s->has_eye || vitr_scene_set_camera(scene, &camera, &g->error)) &&
		  vitr_renderer_draw(renderer, scene, &g->error) &&
		  vitr_renderer_read_pixels(renderer, pixels, &g->error);
	vitr_scene_destroy(scene);
	return ok;
}

static double difference_of(uint8_t pixels[2][PIXEL_BYTES])
{
	double sum = 0;
	for (size_t i = 0; i < PIXEL_BYTES; i++)
		sum += (pixels[0][i] - pixels[1][i]) * (pixels[0][i] - pixels[1][i]);
	return sqrt(sum / (3 * SIDE * SIDE));
}

/* GLES 3 blends texels as light, and GLES 2.0 cannot. So here neither blends them. */
static double unfiltered_difference(gallery *g, const sample *s)
{
	static uint8_t pixels[2][PIXEL_BYTES];
	unfiltered = true;
	need(g, draw(g, g->renderers[0], s, pixels[0]) && draw(g, g->renderers[1], s, pixels[1]));
	unfiltered = false;
	return difference_of(pixels);
}

static void judge(gallery *g, const sample *s)
{
	static uint8_t pixels[2][PIXEL_BYTES];
	if (!strstr(s->name, g->word))
		return;
	bool ok = draw(g, g->renderers[0], s, pixels[0]) && draw(g, g->renderers[1], s, pixels[1]);
	if (s->place && !ok && strstr(g->error.message, s->place)) {
		g->refused++;
		return;
	}
	if (s->place || !ok) {
		fail(g, s, ok ? "it is invalid, but loads" : g->error.message);
		return;
	}
	double difference = difference_of(pixels);
	if (difference > most_difference)
		difference = unfiltered_difference(g, s);
	if (difference > most_difference) {
		vitr_error_set(&g->error, VITR_ERROR_INPUT,
			       "GLES 3 and GLES 2.0 differ by %.2f levels", difference);
		fail(g, s, g->error.message);
	}
	if ((memcmp(pixels[0], pixels[0] + 4, PIXEL_BYTES - 4) == 0) != s->is_empty)
		fail(g, s, s->is_empty ? "it should show nothing" : "it shows nothing");
	if (difference > g->worst) {
		g->worst = difference;
		memcpy(g->worst_name, s->name, sizeof(g->worst_name));
	}
	g->drawn++;
	add_cell(g, s, pixels, difference);
}

static void judge_samples(gallery *g)
{
	char pattern[PATH_MAX];
	glob_t models, pictures;
	int prefix = snprintf(pattern, sizeof(pattern), "%s/gltf/", g->data);
	snprintf(pattern, sizeof(pattern), "%s/gltf/*/*.gl[tb]*", g->data);
	vitr_error_set(&g->error, VITR_ERROR_INPUT, "no models in %s/gltf", g->data);
	need(g, glob(pattern, 0, NULL, &models) == 0);
	for (size_t i = 0; i < models.gl_pathc; i++) {
		sample s = { .place = NULL };
		const char *name = models.gl_pathv[i] + prefix;
		snprintf(s.name, sizeof(s.name), "%.*s", (int)strcspn(name, "/"), name);
		snprintf(s.path, sizeof(s.path), "%s", models.gl_pathv[i]);
		/* Box-Draco is pictured as Box. */
		snprintf(pattern, sizeof(pattern), "%s/gltf/%.*s/screenshot.*", g->data,
			 (int)strcspn(name, "-/"), name);
		if (glob(pattern, 0, NULL, &pictures) == 0)
			snprintf(s.reference, sizeof(s.reference), "%s", pictures.gl_pathv[0]);
		globfree(&pictures);
		judge(g, &s);
	}
	globfree(&models);
}

/* glTF says to skip a primitive with no positions, though the manifest calls that invalid. */
static const char *place_of_fault(const char *file, const char *loadable)
{
	if (strstr(file, "Restart"))
		return "meshes[0].primitives[0].indices: element";
	if (strcmp(loadable, "no") != 0)
		return NULL;
	return strstr(file, "_04") ? "asset.minVersion: " : "extensionsRequired: FAKE_";
}

static void judge_cases(gallery *g)
{
	char line[PATH_MAX], file[128], loadable[16], eye[64], reference[128];
	snprintf(line, sizeof(line), "%s/conformance/cases.tsv", g->data);
	FILE *table = fopen(line, "re");
	vitr_error_set(&g->error, VITR_ERROR_INPUT, "cannot read %s", line);
	need(g, table);
	while (fgets(line, sizeof(line), table)) {
		if (sscanf(line, "%127s %15s %63s %127s", file, loadable, eye, reference) != 4 ||
		    !strchr(file, '/'))
			continue;
		sample s = { .has_eye = strchr(eye, ','),
			     /* The second has a cutoff above 1. */
			     .is_empty = strstr(file, "NoPosition") || strstr(file, "AlphaMask_03"),
			     .place = place_of_fault(file, loadable) };
		char *next = eye;
		for (int axis = 0; s.has_eye && axis < 3; axis++)
			s.eye[axis] = strtod(next + (axis > 0), &next);
		snprintf(s.name, sizeof(s.name), "%s", strchr(file, '/') + 1);
		snprintf(s.path, sizeof(s.path), "%s/conformance/%s", g->data, file);
		snprintf(s.reference, sizeof(s.reference), "%s/conformance/%s", g->data, reference);
		judge(g, &s);
	}
	fclose(table);
}

static vitr_renderer *open_headless(gallery *g, int width, int height, bool gles2_only)
{
	vitr_renderer_desc desc = { { .headless = true, .width = width, .height = height },
				    VITR_QUALITY_MEDIUM,
				    .gles2_only = gles2_only };
	vitr_renderer *renderer = vitr_renderer_create(&desc, &g->error);
	need(g, renderer);
	return renderer;
}

int main(int count, char **arguments)
{
	if (count < 3) {
		fputs("usage: gallery DATA OUT [WORD]\n", stderr);
		return 2;
	}
	gallery g = { arguments[1], arguments[2], count > 3 ? arguments[3] : "", .group = "gltf" };
	g.renderers[0] = open_headless(&g, SIDE, SIDE, false);
	g.renderers[1] = open_headless(&g, SIDE, SIDE, true);
	g.printer = open_headless(&g, COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT, false);
	g.canvas = vitr_canvas_create(g.printer, NULL, &g.error);
	need(&g, g.canvas);
	judge_samples(&g);
	finish_sheet(&g);
	g.group = "conformance";
	g.sheets = 0;
	judge_cases(&g);
	finish_sheet(&g);

	printf("%d models drawn, %d refused as they should be, %d failures; the sheets are in %s\n"
	       "GLES 3 and GLES 2.0 differ most on %s, by %.2f levels of 255\n",
	       g.drawn, g.refused, g.failures, g.out, g.worst_name, g.worst);
	vitr_canvas_destroy(g.canvas);
	vitr_renderer_destroy(g.printer);
	vitr_renderer_destroy(g.renderers[0]);
	vitr_renderer_destroy(g.renderers[1]);
	return g.failures > 0 || g.drawn + g.refused == 0;
}
