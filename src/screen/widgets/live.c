#include <stdio.h>

#include "data/shortage.h"
#include "screen/widgets/class.h"

bool vitr_live_update(vitr_live *live, const vitr_scope *scope)
{
	vitr_reading reading = vitr_binding_evaluate(live->binding, scope);
	if (vitr_reading_equal(reading, live->reading)) {
		vitr_reading_release(&reading);
		return false;
	}
	live->replaced = !json_equal(reading.value, live->reading.value);
	vitr_live_release(live);
	live->reading = reading;
	return true;
}

void vitr_live_release(vitr_live *live)
{
	vitr_reading_release(&live->reading);
	free(live->text);
	live->text = NULL;
}

const char *vitr_live_text(vitr_live *live)
{
	if (json_is_string(live->reading.value))
		return json_string_value(live->reading.value);
	if (!live->reading.value)
		return vitr_binding_is_constant(live->binding) ? "" : VITR_MISSING_TEXT;
	if (!live->text)
		live->text = vitr_reading_text(live->reading);
	return live->text ? live->text : VITR_MISSING_TEXT;
}

double vitr_live_number(const vitr_live *live, double fallback)
{
	double number;
	if (!live->binding)
		return fallback;
	return vitr_reading_number(live->reading, &number) ? number : NAN;
}

static bool climbs(const char *path)
{
	for (const char *c = path; (c = strstr(c, "..")); c++)
		if ((c == path || c[-1] == '/') && (c[2] == '/' || c[2] == '\0'))
			return true;
	return false;
}

char *vitr_live_path(vitr_widget *widget, vitr_live *live)
{
	const char *name = vitr_live_text(live), *written = vitr_spec_text(live->spec, NULL);
	if (vitr_binding_is_constant(live->binding))
		return vitr_heed(vitr_copy_string(name, NULL));
	const char *slash = memrchr(written, '/', strcspn(written, "{"));
	size_t fixed = slash ? (size_t)(slash - written) + 1 : 0;
	if (strncmp(name, written, fixed) != 0 || (fixed == 0 && *name == '/') ||
	    climbs(name + fixed)) {
		vitr_widget_warn(widget, live->spec, "'%.200s' is outside the folder", name);
		return NULL;
	}
	char *path;
	bool absolute = *name == '/';
	int length = asprintf(&path, "%s%s%s", absolute ? "" : vitr_spec_folder(live->spec),
			      absolute ? "" : "/", name);
	return vitr_heed(length < 0 ? NULL : path);
}

static bool parse_channels(const json_t *list, vitr_color *color)
{
	float channels[3];
	for (size_t i = 0; i < 3; i++) {
		const json_t *channel = json_array_get(list, i);
		if (!json_is_number(channel))
			return false;
		channels[i] = (float)fmin(fmax(json_number_value(channel) / 255, 0), 1);
	}
	*color = (vitr_color){ channels[0], channels[1], channels[2], 1 };
	return true;
}

bool vitr_widget_parse_color(vitr_widget *widget, const vitr_spec *spec, vitr_reading reading,
			     vitr_color *color)
{
	const char *name = json_string_value(reading.value);
	if (!reading.value || reading.incomplete)
		return false;
	if (vitr_theme_color(widget->theme, name, color) || parse_channels(reading.value, color))
		return true;
	if (name)
		vitr_widget_warn(widget, spec, "'%.60s' is not a colour", name);
	else
		vitr_widget_warn(widget, spec, "a colour is a name, or a list of three numbers");
	return false;
}

vitr_color vitr_live_color(vitr_widget *widget, const vitr_live *live, vitr_color fallback)
{
	vitr_color color = live->binding ? widget->theme->faint : fallback;
	if (!live->reading.stale)
		vitr_widget_parse_color(widget, live->spec, live->reading, &color);
	return color;
}
