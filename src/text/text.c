/* Texts and plain strings: both are layouts in the cache, under a key of style and UTF-8. */
#include <string.h>
#include <vitrine/support.h>

#include "text/fonts.h"

/* Working memory for more than this is given back at once. */
enum { LONG_TEXT_BYTES = 8192, FIRST_KEY_CAPACITY = 256 };

struct vitr_text {
	const vitr_glyph_layout *layout; /* held */
};

/* A key is this, then the family, features, language and text, each with its terminator. */
typedef struct key_head {
	float size, letter_spacing, line_height, max_width;
	int32_t max_lines;
	uint32_t added_count;
	uint16_t weight;
	uint8_t direction, align;
	bool italic, tabular, wrap, ellipsis;
} key_head;

_Static_assert(sizeof(key_head) == 32, "padding would make equal keys differ");

static bool make_key(vitr_fonts *fonts, vitr_cache_key *key, const char *utf8, size_t bytes,
		     const vitr_text_style *style, vitr_error *error)
{
	const char *strings[] = { style->family, style->features, style->language, utf8 };
	size_t sizes[] = { strlen(strings[0]) + 1, strlen(strings[1]) + 1, strlen(strings[2]) + 1,
			   bytes + 1 };
	size_t size = sizeof(key_head) + sizes[0] + sizes[1] + sizes[2] + sizes[3];
	if (!vitr_reserve(&fonts->key, &fonts->key_capacity, VITR_MAX(size, FIRST_KEY_CAPACITY), 1,
			  error))
		return false;
	key_head head = {
		.size = style->size,
		.letter_spacing = style->letter_spacing,
		.line_height = style->line_height,
		.max_width = style->max_width,
		.max_lines = style->max_lines,
		.added_count = fonts->added_count,
		.weight = (uint16_t)style->weight,
		.direction = (uint8_t)style->direction,
		.align = (uint8_t)style->align,
		.italic = style->italic,
		.tabular = style->tabular,
		.wrap = style->wrap,
		.ellipsis = style->ellipsis,
	};
	char *next = mempcpy(fonts->key, &head, sizeof(head));
	for (size_t i = 0; i < VITR_COUNT(strings); i++)
		next = mempcpy(next, strings[i], sizes[i]);
	*key = vitr_cache_key_from(fonts->key, size);
	return true;
}

/* Its strings point into the key. */
static vitr_text_style style_from_key(const char *key)
{
	key_head head;
	memcpy(&head, key, sizeof(head));
	const char *family = key + sizeof(head), *features = family + strlen(family) + 1;
	return (vitr_text_style){
		.family = family,
		.features = features,
		.language = features + strlen(features) + 1,
		.size = head.size,
		.letter_spacing = head.letter_spacing,
		.line_height = head.line_height,
		.max_width = head.max_width,
		.max_lines = head.max_lines,
		.weight = head.weight,
		.direction = head.direction,
		.align = head.align,
		.italic = head.italic,
		.tabular = head.tabular,
		.wrap = head.wrap,
		.ellipsis = head.ellipsis,
	};
}

const vitr_glyph_layout *vitr_fonts_layout(vitr_fonts *fonts, const char *utf8,
					   const vitr_text_style *style, vitr_error *error)
{
	utf8 = utf8 ? utf8 : "";
	size_t bytes = strnlen(utf8, VITR_TEXT_MAX_BYTES + 1);
	if (bytes > VITR_TEXT_MAX_BYTES) {
		vitr_error_set(error, VITR_ERROR_INPUT, "text: is longer than the limit of %d KiB",
			       VITR_TEXT_MAX_BYTES / 1024);
		return NULL;
	}
	vitr_text_style resolved;
	vitr_cache_key key;
	if (!vitr_style_resolve(&resolved, style, error) ||
	    !make_key(fonts, &key, utf8, bytes, &resolved, error))
		return NULL;
	const vitr_glyph_layout *layout = vitr_cache_find(&fonts->cache, &key);
	if (layout)
		return layout;

	if (vitr_typeset(&fonts->setter, &fonts->chains, utf8, bytes, &resolved, error)) {
		fonts->setter.result.fonts = fonts;
		layout = vitr_cache_add(&fonts->cache, &key, &fonts->setter.result, error);
	}
	if (bytes > LONG_TEXT_BYTES)
		vitr_typesetter_release(&fonts->setter);
	return layout;
}

void vitr_layout_hold(const vitr_glyph_layout *layout)
{
	vitr_cache_hold(layout);
	vitr_fonts_hold(layout->fonts);
}

void vitr_layout_release(const vitr_glyph_layout *layout)
{
	if (!layout)
		return;
	vitr_cache_let_go(layout);
	vitr_fonts_destroy(layout->fonts);
}

bool vitr_fonts_measure(vitr_fonts *fonts, const char *utf8, const vitr_text_style *style,
			vitr_text_metrics *metrics, vitr_error *error)
{
	const vitr_glyph_layout *layout = vitr_fonts_layout(fonts, utf8, style, error);
	if (layout)
		*metrics = layout->metrics;
	return layout != NULL;
}

vitr_text *vitr_text_create(vitr_fonts *fonts, const char *utf8, const vitr_text_style *style,
			    vitr_error *error)
{
	const vitr_glyph_layout *layout = vitr_fonts_layout(fonts, utf8, style, error);
	vitr_text *text = layout ? vitr_alloc(1, sizeof(*text), error) : NULL;
	if (!text)
		return NULL;
	vitr_layout_hold(layout);
	text->layout = layout;
	return text;
}

void vitr_text_destroy(vitr_text *text)
{
	if (text)
		vitr_layout_release(text->layout);
	free(text);
}

bool vitr_text_set(vitr_text *text, const char *utf8, const vitr_text_style *style,
		   vitr_error *error)
{
	vitr_text_style last = style_from_key(vitr_cache_key_of(text->layout));
	const vitr_glyph_layout *layout =
		vitr_fonts_layout(text->layout->fonts, utf8, style ? style : &last, error);
	if (!layout)
		return false;
	vitr_layout_hold(layout);
	vitr_layout_release(text->layout);
	text->layout = layout;
	return true;
}

vitr_text_metrics vitr_text_measure(const vitr_text *text)
{
	return text->layout->metrics;
}

const vitr_glyph_layout *vitr_text_layout(const vitr_text *text)
{
	return text->layout;
}
