#include "option_table.h"

#include <limits.h>

#include "data/color.h"
#include "values.h"

static const char *const quality_names[] = {
	[VITR_QUALITY_AUTO] = "auto",
	[VITR_QUALITY_LOW] = "low",
	[VITR_QUALITY_MEDIUM] = "medium",
	[VITR_QUALITY_HIGH] = "high",
};

static const char *const tonemap_names[] = {
	[VITR_TONEMAP_NEUTRAL] = "neutral",
	[VITR_TONEMAP_ACES] = "aces",
	[VITR_TONEMAP_NONE] = "none",
};

const char *vitr_cli_quality_name(vitr_quality quality)
{
	return quality_names[quality];
}

static bool take_name(const char *text, const char **name)
{
	*name = text;
	return *text != '\0';
}

static bool set_device(options *o, const char *text)
{
	return take_name(text, &o->output.device);
}

static bool set_connector(options *o, const char *text)
{
	return take_name(text, &o->output.name);
}

static bool set_mode(options *o, const char *text)
{
	return vitr_cli_parse_mode(text, &o->output.width, &o->output.height,
				   &o->output.refresh_hz);
}

static bool set_rotation(options *o, const char *text)
{
	int *degrees = &o->output.rotation_degrees;
	return vitr_cli_parse_integer(text, 0, 270, degrees) && *degrees % 90 == 0;
}

static bool set_render_size(options *o, const char *text)
{
	double rate = 0;
	return vitr_cli_parse_mode(text, &o->output.render_width, &o->output.render_height,
				   &rate) &&
	       rate == 0;
}

/* One, two or four numbers, as in CSS. */
static bool set_margins(options *o, const char *text)
{
	double given[4];
	size_t count = 4;
	while (count > 0 && !vitr_cli_parse_numbers(text, count, given))
		count /= 2;
	vitr_margins *margins = &o->output.margins;
	int *edges[] = { &margins->top, &margins->right, &margins->bottom, &margins->left };
	for (size_t i = 0; count > 0 && i < VITR_COUNT(edges); i++) {
		double pixels = given[i % count];
		if (pixels < 0 || pixels > 16384 || pixels != (int)pixels)
			return false;
		*edges[i] = (int)pixels;
	}
	return count > 0;
}

static bool set_rgb_range(options *o, const char *text)
{
	static const char *const names[] = {
		[VITR_RGB_RANGE_AUTO] = "auto",
		[VITR_RGB_RANGE_FULL] = "full",
		[VITR_RGB_RANGE_LIMITED] = "limited",
	};
	int index = 0;
	bool found = vitr_cli_parse_word(text, names, VITR_COUNT(names), &index);
	o->output.rgb_range = (vitr_rgb_range)index;
	return found;
}

static bool set_brightness(options *o, const char *text)
{
	int percent = 0;
	bool valid = vitr_cli_parse_integer(text, 0, 100, &percent);
	o->brightness = percent / 100.0;
	return valid;
}

static bool set_mirror(options *o, const char *text)
{
	(void)text;
	o->output.mirror = true;
	return true;
}

static bool set_wait_for_file(options *o, const char *text)
{
	(void)text;
	o->wait_for_file = true;
	return true;
}

static bool set_no_wait(options *o, const char *text)
{
	(void)text;
	o->output.wait = false;
	return true;
}

static bool set_lock(options *o, const char *text)
{
	(void)text;
	o->input.locked = true;
	return true;
}

static bool set_no_input(options *o, const char *text)
{
	(void)text;
	o->input.off = true;
	return true;
}

static bool set_no_cursor(options *o, const char *text)
{
	(void)text;
	o->input.hide_cursor = true;
	return true;
}

static bool set_touch(options *o, const char *text)
{
	return vitr_cli_add_touch(&o->input, text);
}

static bool set_calibration(options *o, const char *text)
{
	return vitr_cli_add_calibration(&o->input, text);
}

static bool set_layout(options *o, const char *text)
{
	return vitr_cli_add_layout(&o->input, text);
}

static bool set_listen(options *o, const char *text)
{
	return vitr_address_parse(text, &o->listen.address);
}

static bool set_token_file(options *o, const char *text)
{
	return take_name(text, &o->listen.token_path);
}

static bool add_host_name(options *o, const char *text)
{
	return vitr_cli_add_host_name(&o->listen, text);
}

static bool set_picture(options *o, const char *text)
{
	return take_name(text, &o->picture_path);
}

static bool set_size(options *o, const char *text)
{
	return set_mode(o, text) && o->output.refresh_hz == 0;
}

static bool set_time(options *o, const char *text)
{
	return vitr_cli_parse_numbers(text, 1, &o->time_seconds) && o->time_seconds >= 0;
}

static bool set_frames(options *o, const char *text)
{
	return vitr_cli_parse_integer(text, 1, INT_MAX, &o->frames);
}

static bool set_json(options *o, const char *text)
{
	(void)text;
	o->json = true;
	return true;
}

static bool set_help(options *o, const char *text)
{
	(void)text;
	o->help = true;
	return true;
}

static bool set_eye(options *o, const char *text)
{
	o->view.has_eye = true;
	return vitr_cli_parse_numbers(text, 3, o->view.eye);
}

static bool set_target(options *o, const char *text)
{
	o->view.has_target = true;
	return vitr_cli_parse_numbers(text, 3, o->view.target);
}

static bool set_fov(options *o, const char *text)
{
	double *degrees = &o->view.fov_degrees;
	return vitr_cli_parse_numbers(text, 1, degrees) && *degrees > 0 && *degrees < 180;
}

static bool set_camera(options *o, const char *text)
{
	return take_name(text, &o->view.camera);
}

static bool set_animation(options *o, const char *text)
{
	o->view.rest_pose = strcmp(text, "none") == 0;
	o->view.animation = o->view.rest_pose ? NULL : text;
	return *text != '\0';
}

static bool set_scene(options *o, const char *text)
{
	return take_name(text, &o->view.scene);
}

static bool set_up(options *o, const char *text)
{
	static const char *const names[] = { "x", "y", "z", "-x", "-y", "-z" };
	int index = 0;
	return vitr_cli_parse_word(text, names, VITR_COUNT(names), &index) &&
	       vitr_up_axis_parse(text, &o->view.up, NULL);
}

static bool set_page(options *o, const char *text)
{
	return take_name(text, &o->screen.page);
}

static bool set_now(options *o, const char *text)
{
	return take_name(text, &o->screen.now);
}

static bool add_set(options *o, const char *text)
{
	const char *equals = strchr(text, '=');
	if (!equals || equals == text || o->screen.set_count == MAX_SETS)
		return false;
	o->screen.sets[o->screen.set_count++] = text;
	return true;
}

static bool set_environment(options *o, const char *text)
{
	o->look.environment_path = NULL;
	if (strcmp(text, "studio") == 0) {
		o->look.environment = VITR_ENVIRONMENT_STUDIO;
	} else if (strcmp(text, "none") == 0) {
		o->look.environment = VITR_ENVIRONMENT_NONE;
	} else {
		o->look.environment = VITR_ENVIRONMENT_FILE;
		return take_name(text, &o->look.environment_path);
	}
	return true;
}

static bool set_tonemap(options *o, const char *text)
{
	int index = 0;
	bool found = vitr_cli_parse_word(text, tonemap_names, VITR_COUNT(tonemap_names), &index);
	o->look.tonemap = (vitr_tonemap)index;
	return found;
}

static bool set_background(options *o, const char *text)
{
	bool environment = strcmp(text, "environment") == 0;
	o->look.background = environment ? VITR_BACKGROUND_ENVIRONMENT : VITR_BACKGROUND_COLOR;
	return environment || vitr_parse_color(text, o->look.background_color);
}

static bool set_quality(options *o, const char *text)
{
	int index = 0;
	bool found = vitr_cli_parse_word(text, quality_names, VITR_COUNT(quality_names), &index);
	o->quality = (vitr_quality)index;
	return found;
}

/* clang-format off */
const option_row vitr_cli_option_rows[] = {
	{ TAKES_DISPLAY, 0, "device", set_device, "PATH",
	  "DRM device (default: the one with a display)", "a path such as /dev/dri/card0" },
	{ TAKES_DISPLAY, 0, "output", set_connector, "NAME",
	  "connector (default: the first connected)", "a connector such as HDMI-A-1" },
	{ TAKES_DISPLAY, 0, "mode", set_mode, "WxH[@HZ]",
	  "video mode (default: the display's best)", "a mode such as 1920x1080 or 1920x1080@60" },
	{ TAKES_DISPLAY, 0, "rotate", set_rotation, "DEG",
	  "turn the picture clockwise by 90, 180 or 270", "0, 90, 180 or 270" },
	{ TAKES_DISPLAY, 0, "render-size", set_render_size, "WxH",
	  "draw within this size, and let the display enlarge it", "a size such as 1920x1080" },
	{ TAKES_DISPLAY, 0, "margins", set_margins, "T[,R[,B,L]]",
	  "pixels to leave free, for a television that crops", "1, 2 or 4 whole numbers such as 27,48" },
	{ TAKES_DISPLAY, 0, "rgb-range", set_rgb_range, "RANGE",
	  "full, limited or auto (default)", "full, limited or auto" },
	{ TAKES_DISPLAY, 0, "brightness", set_brightness, "PERCENT",
	  "dim the backlight, or else the picture", "a whole number from 0 to 100" },
	{ TAKES_DISPLAY, 0, "mirror", set_mirror, NULL,
	  "show it on every connected display", NULL },
	{ TAKES_DISPLAY, 0, "no-wait", set_no_wait, NULL,
	  "fail if there is no display to use now", NULL },
	{ TAKES_DISPLAY, 0, "wait-for-file", set_wait_for_file, NULL,
	  "if FILE has a fault, show that until it is mended", NULL },
	{ TAKES_DISPLAY, 0, "lock", set_lock, NULL,
	  "allow no quit key and no console switch", NULL },
	{ TAKES_DISPLAY, 0, "no-input", set_no_input, NULL,
	  "open no input device; keys go to the console", NULL },
	{ TAKES_DISPLAY, 0, "no-cursor", set_no_cursor, NULL,
	  "never show the mouse's cursor", NULL },
	{ TAKES_DISPLAY, 0, "touch", set_touch, "[DEV=]NAME",
	  "the connector that a touch panel lies on", "a connector such as DSI-1 or 'ILITEK*=DSI-1'" },
	{ TAKES_DISPLAY, 0, "calibrate", set_calibration, "[DEV=]M",
	  "a touch panel's matrix, as six numbers", "an invertible matrix such as -1,0,1,0,1,0" },
	{ TAKES_DISPLAY, 0, "keyboard", set_layout, "[DEV=]XKB",
	  "keyboard layout (default: the system's)", "a layout such as de or 'Honeywell*=us'" },
	{ TAKES_DISPLAY, 0, "listen", set_listen, "[ADDR:]PORT",
	  "serve it to a browser (default address: loopback)",
	  "a port such as 8080, or an address and a port such as 0.0.0.0:8080 or [::]:8080" },
	{ TAKES_DISPLAY, 0, "token-file", set_token_file, "FILE",
	  "holds the token that a browser must give", "a file name" },
	{ TAKES_DISPLAY, 0, "host-name", add_host_name, "NAME",
	  "a further name by which browsers reach it", "a name such as lobby.example.org (at most 8)" },
	{ TAKES_PICTURE, 'o', "output", set_picture, "OUT.png",
	  "file to write", "a file name" },
	{ TAKES_SIZE, 0, "size", set_size, "WxH",
	  "size in pixels (default: 1280x720)", "a size such as 1280x720, from 1 to 16384 a side" },
	{ TAKES_PICTURE, 0, "time", set_time, "SECONDS",
	  "draw what 'show' has at that time (default: 0)", "a number of seconds, 0 or more" },
	{ TAKES_SCREEN, 0, "page", set_page, "NAME",
	  "a screen file's page, by name or number", "a page's name or number" },
	{ TAKES_SCREEN, 0, "now", set_now, "DATETIME",
	  "the date and time that a screen file shows", "a time such as 2030-01-31T08:15" },
	{ TAKES_SCREEN, 0, "set", add_set, "NAME=JSON",
	  "stand in for a screen file's source", "a name and a value, such as boiler='{\"temp\":71}'" },
	{ TAKES_FRAMES, 0, "frames", set_frames, "N",
	  "stop after N frames", "a whole number from 1 to 2147483647" },
	{ TAKES_JSON, 0, "json", set_json, NULL,
	  "print JSON", NULL },
	{ TAKES_VIEW, 0, "eye", set_eye, "X,Y,Z",
	  "place the camera, and hold it still", "three numbers such as 0,1.5,-4" },
	{ TAKES_VIEW, 0, "target", set_target, "X,Y,Z",
	  "aim the camera, and hold it still", "three numbers such as 0,0.5,0" },
	{ TAKES_VIEW, 0, "fov", set_fov, "DEG",
	  "vertical field of view (default: 35)", "an angle above 0 and below 180" },
	{ TAKES_VIEW, 0, "camera", set_camera, "NAME|INDEX",
	  "use one of the file's cameras", "a camera's name or index" },
	{ TAKES_VIEW, 0, "environment", set_environment, "LIGHT",
	  "studio (default), none, or FILE.hdr", "studio, none or the name of an .hdr file" },
	{ TAKES_VIEW, 0, "tonemap", set_tonemap, "CURVE",
	  "neutral (default), aces or none", "neutral, aces or none" },
	{ TAKES_VIEW, 0, "background", set_background, "COLOUR",
	  "'#rrggbb', a CSS name, transparent or environment",
	  "#rgb, #rrggbb, #rrggbbaa, a CSS colour name, transparent or environment" },
	{ TAKES_VIEW, 0, "animation", set_animation, "NAME|INDEX",
	  "the clip to play (default: the first), all or none", "an animation's name or index, all or none" },
	{ TAKES_IMPORT, 0, "scene", set_scene, "NAME|INDEX",
	  "one of the file's scenes", "a scene's name or index" },
	{ TAKES_IMPORT, 0, "up", set_up, "AXIS",
	  "the file's up axis: x, y, z, -x, -y or -z", "x, y, z, -x, -y or -z" },
	{ TAKES_QUALITY, 0, "quality", set_quality, "LEVEL",
	  "low, medium, high or auto (default)", "low, medium, high or auto" },
	{ UINT_MAX, 'h', "help", set_help, NULL,
	  "print this help", NULL },
	{ 0 },
};
/* clang-format on */

_Static_assert(VITR_COUNT(vitr_cli_option_rows) <= MAX_OPTION_ROWS, "raise MAX_OPTION_ROWS");
