#include "widgets/stand.h"

#include <GLES2/gl2.h>
#include <dlfcn.h>
#include <png.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>

#include "data/hub.h"

vitr_host host;
vitr_theme theme;
vitr_widget *widget;
vitr_rect cell;
double due;
char warnings[2048], sent[64];
int actions, frames_asked, textures_made, longest_texture_side;

static vitr_document *document;
static vitr_world world;
static vitr_scope scope = { .name = "d", .world = &world };

static const vitr_key root_keys[] = { { "theme", VITR_KEY_TABLE, .table = &vitr_theme_table },
				      { "widget", .kind = VITR_KEY_WIDGET },
				      { 0 } };
static const vitr_key action_keys[] = { { "do", .kind = VITR_KEY_TEXT }, { 0 } };
static const vitr_key part_keys[] = { { "if", VITR_KEY_BOOL, .flags = VITR_KEY_LIVE }, { 0 } };
static const vitr_grammar grammar = {
	&(vitr_table){ "screen", .keys = root_keys, .gives = "d" },
	&(vitr_table){ "widget", .keys = part_keys, .selector = "type",
		       .variant = vitr_widget_variant },
	&(vitr_table){ "action", .keys = action_keys, .shorthand = "do" },
};

/* Stands between the library and GL, to count. */
__attribute__((visibility("default"))) void
glTexImage2D(GLenum target, GLint level, GLint internalformat, GLsizei width, GLsizei height,
	     GLint border, GLenum format, GLenum type, const void *pixels)
{
	textures_made++;
	longest_texture_side = VITR_MAX(longest_texture_side, VITR_MAX(width, height));
	((typeof(&glTexImage2D))dlsym(RTLD_NEXT, "glTexImage2D"))(
		target, level, internalformat, width, height, border, format, type, pixels);
}

static void run_action(void *user, const vitr_spec *action, const vitr_scope *in, json_t *value)
{
	(void)user;
	ck_assert(action && in == &scope);
	sent[json_dumpb(value, sent, sizeof(sent) - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(16))] =
		'\0';
	actions++;
}

static void request_frame(void *user, vitr_widget *asker)
{
	(void)user;
	ck_assert_ptr_eq(asker, widget);
	frames_asked++;
}

static void warn(void *user, const char *message)
{
	(void)user;
	size_t length = strlen(warnings);
	snprintf(warnings + length, sizeof(warnings) - length, "%s\n", message);
}

static void open_stand(void)
{
	setenv("TZ", "UTC", 1);
	tzset();
	gles2_only = true;
	open_easel(WIDTH, HEIGHT);
	vitr_hub *hub = vitr_hub_create(
		&(vitr_hub_desc){ .loop = vitr_renderer_get_loop(renderer) }, &last_error);
	assert_ok(hub);
	host = (vitr_host){ renderer,
			    canvas,
			    &theme,
			    1,
			    hub,
			    vitr_hub_get_history(hub),
			    .run_action = run_action,
			    .request_frame = request_frame,
			    .warn = warn };
	cell = (vitr_rect){ 0, 0, WIDTH, HEIGHT };
	set_time(0);
}

static void clear_stand(void)
{
	vitr_widget_destroy(widget);
	vitr_theme_close(&theme);
	vitr_document_destroy(document);
	widget = NULL;
	document = NULL;
	*warnings = '\0';
	actions = frames_asked = 0;
}

static void close_stand(void)
{
	clear_stand();
	vitr_reading_release(&scope.reading);
	vitr_hub_destroy(host.hub);
	close_easel();
	close_renderer();
}

Suite *stand_suite(const char *name, TCase **tests)
{
	Suite *suite = suite_with_case(name, tests);
	tcase_add_checked_fixture(*tests, open_stand, close_stand);
	return suite;
}

void write_scratch(const char *name, const char *text)
{
	FILE *file = fopen(scratch_path("%s", name), "w");
	ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

void write_png(const char *path, int width, int height, uint32_t rgb)
{
	png_image image = { .version = PNG_IMAGE_VERSION,
			    .width = (unsigned)width,
			    .height = (unsigned)height,
			    .format = PNG_FORMAT_RGB_COLORMAP,
			    .colormap_entries = 1 };
	const uint8_t palette[] = { (uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb };
	uint8_t *zeros = calloc((size_t)width, (size_t)height);
	ck_assert(png_image_write_to_file(&image, path, 0, zeros, 0, palette));
	free(zeros);
}

const char *load_widget(const char *yaml)
{
	char text[2048];
	snprintf(text, sizeof(text), "widget: %s\n", yaml);
	clear_stand();
	write_scratch("screen.yaml", text);
	assert_ok(document =
			  vitr_document_load(scratch_path("screen.yaml"), &grammar, &last_error));
	return vitr_document_fault(document, 0);
}

void stand(const char *format, ...)
{
	char yaml[2000];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(yaml, sizeof(yaml), format, arguments);
	va_end(arguments);
	const char *fault = load_widget(yaml);
	ck_assert_msg(!fault, "%s", fault);
	const vitr_spec *root = vitr_document_root(document);
	assert_ok(vitr_theme_open(&theme, vitr_spec_child(root, "theme"), renderer, canvas,
				  &last_error));
	assert_ok(widget = vitr_widget_create(vitr_spec_child(root, "widget"), &host,
					      &(vitr_placing){ .scope = &scope }, &last_error));
	vitr_widget_update(widget);
}

bool feed_reading(vitr_reading reading)
{
	vitr_reading_release(&scope.reading);
	scope.reading = reading;
	return widget && vitr_widget_update(widget);
}

static json_t *parse(const char *json)
{
	json_t *value = json ? json_loads(json, JSON_DECODE_ANY, NULL) : NULL;
	if (json && !value)
		ck_abort_msg("not JSON: %.100s", json);
	return value;
}

bool feed(const char *json)
{
	return feed_reading(vitr_reading_take(parse(json), false));
}

bool feed_stale(const char *json)
{
	return feed_reading(vitr_reading_take(parse(json), true));
}

void set_time(double seconds)
{
	host.seconds = seconds;
	world.now = host.wall = NOON + seconds;
}

void describe(void)
{
	vitr_canvas_begin(canvas, theme.background);
	due = vitr_widget_draw(widget, cell);
	if (!vitr_canvas_end(canvas, &last_error))
		ck_abort_msg("%s in %g by %g: %s", widget->class->table.name, cell.width,
			     cell.height, last_error.message);
}

picture look(void)
{
	describe();
	return redraw();
}

pixel pixel_of(vitr_color c)
{
	return (pixel){ (uint8_t)lrintf(255 * c.red), (uint8_t)lrintf(255 * c.green),
			(uint8_t)lrintf(255 * c.blue), 255 };
}

bool is_color(picture image, double x, double y, vitr_color color)
{
	return pixel_distance(image.pixels[(int)y * image.width + (int)x], pixel_of(color)) <= 4;
}

int count_color(picture image, vitr_color color)
{
	pixel wanted = pixel_of(color);
	int count = 0;
	for (int i = 0; i < image.width * image.height; i++)
		count += pixel_distance(image.pixels[i], wanted) <= 4;
	return count;
}

vitr_rect box_of(picture image, vitr_color color, bool other)
{
	pixel wanted = pixel_of(color);
	int left = image.width, top = image.height, right = 0, bottom = 0;
	for (int y = 0; y < image.height; y++) {
		for (int x = 0; x < image.width; x++) {
			if ((pixel_distance(image.pixels[y * image.width + x], wanted) <= 4) ==
			    other)
				continue;
			left = VITR_MIN(left, x);
			right = VITR_MAX(right, x + 1);
			top = VITR_MIN(top, y);
			bottom = y + 1;
		}
	}
	return right ? RECT((float)left, (float)top, (float)(right - left), (float)(bottom - top))
		     : RECT(0);
}
