#include "text/style.h"

#include <math.h>
#include <string.h>
#include <vitrine/support.h>

#include "text/layout.h"

static bool check_range(const char *name, double value, double low, double high, vitr_error *error)
{
	return (value >= low && value <= high) ||
	       vitr_fail(error, VITR_ERROR_INPUT, "text style: %s: %g is not from %g to %g", name,
			 value, low, high);
}

static bool check_string(const char *name, const char **text, size_t bytes, vitr_error *error)
{
	if (!*text)
		*text = "";
	else if (strnlen(*text, bytes) == bytes)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "text style: %s: is longer than the limit of %zu bytes", name,
				 bytes - 1);
	return true;
}

bool vitr_style_resolve(vitr_text_style *resolved, const vitr_text_style *style, vitr_error *error)
{
	vitr_text_style s = style ? *style : (vitr_text_style){ 0 };
	if (!check_range("size", s.size, 0, VITR_TEXT_MAX_SIZE, error) ||
	    !check_range("weight", s.weight, 0, 1000, error) ||
	    !check_range("letter_spacing", s.letter_spacing, -VITR_TEXT_MAX_SIZE,
			 VITR_TEXT_MAX_SIZE, error) ||
	    !check_range("line_height", s.line_height, 0, 10, error) ||
	    !check_range("direction", s.direction, 0, VITR_TEXT_DIRECTION_RTL, error) ||
	    !check_range("align", s.align, 0, VITR_TEXT_ALIGN_RIGHT, error) ||
	    !check_range("max_width", s.max_width, 0, INFINITY, error) ||
	    !check_range("max_lines", s.max_lines, 0, INFINITY, error) ||
	    !check_string("family", &s.family, VITR_FAMILY_BYTES, error) ||
	    !check_string("features", &s.features, VITR_FEATURE_BYTES, error) ||
	    !check_string("language", &s.language, VITR_LANGUAGE_BYTES, error))
		return false;

	int steps = (int)((s.size == 0 ? 16 : s.size) * VITR_FONT_SIZE_STEPS + 0.5F);
	s.size = (float)VITR_MAX(steps, 1) / VITR_FONT_SIZE_STEPS;
	s.weight = s.weight ? s.weight : 400;
	s.max_width = s.max_width == 0 ? INFINITY : s.max_width;
	*resolved = s;
	return true;
}

size_t vitr_style_next_item(const char **list, const char **item, const char *padding)
{
	for (*item = *list; **item && (**item == ',' || strchr(padding, **item));)
		++*item;
	size_t length = strcspn(*item, ",");
	*list = *item + length;
	while (length > 0 && strchr(padding, (*item)[length - 1]))
		length--;
	return length;
}

static void add_feature(vitr_shaping *shaping, hb_tag_t tag, uint32_t value)
{
	shaping->features[shaping->feature_count++] =
		(hb_feature_t){ tag, value, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END };
}

static bool parse_features(vitr_shaping *shaping, const char *list, vitr_error *error)
{
	const char *item;
	size_t length;
	for (int count = 0; (length = vitr_style_next_item(&list, &item, " \t\n")) > 0; count++) {
		hb_feature_t feature;
		if (count == VITR_MAX_FEATURES)
			return vitr_fail(error, VITR_ERROR_INPUT,
					 "text style: features: there are more than %d",
					 VITR_MAX_FEATURES);
		/* HarfBuzz pads a short tag with spaces. */
		if (!hb_feature_from_string(item, (int)length, &feature) ||
		    (feature.tag & 0xff) == ' ')
			return vitr_fail(error, VITR_ERROR_INPUT,
					 "text style: features: \"%.*s\" is not like zero, -liga "
					 "or cv11=2",
					 (int)length, item);
		add_feature(shaping, feature.tag, feature.value);
	}
	return true;
}

bool vitr_style_parse(vitr_shaping *shaping, const vitr_text_style *resolved, vitr_error *error)
{
	shaping->feature_count = 0;
	if (resolved->tabular)
		add_feature(shaping, HB_TAG('t', 'n', 'u', 'm'), 1);
	/* A ligature would stay tight among spaced letters. */
	if (resolved->letter_spacing != 0) {
		add_feature(shaping, HB_TAG('l', 'i', 'g', 'a'), 0);
		add_feature(shaping, HB_TAG('c', 'l', 'i', 'g'), 0);
	}
	shaping->language = hb_language_from_string(resolved->language, -1);
	return parse_features(shaping, resolved->features, error);
}
