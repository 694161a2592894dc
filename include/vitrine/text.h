/*
 * Fonts, and text laid out in them. None of this needs a renderer. Lengths are in pixels.
 * A vitr_fonts and its texts belong to one thread at a time.
 */
#ifndef VITRINE_TEXT_H
#define VITRINE_TEXT_H

#include <vitrine/error.h>

#define VITR_TEXT_MAX_BYTES 262144 /* of one text */
#define VITR_TEXT_MAX_SIZE 2000	   /* pixels to the em */

typedef struct vitr_fonts vitr_fonts;
typedef struct vitr_text vitr_text;

typedef struct vitr_fonts_desc {
	bool only_added; /* ignore the machine's fonts and its fontconfig settings */
} vitr_fonts_desc;

typedef enum vitr_text_align {
	VITR_TEXT_ALIGN_START, /* left, or right in a right-to-left paragraph */
	VITR_TEXT_ALIGN_END,
	VITR_TEXT_ALIGN_LEFT,
	VITR_TEXT_ALIGN_CENTER,
	VITR_TEXT_ALIGN_RIGHT,
} vitr_text_align;

typedef enum vitr_text_direction {
	VITR_TEXT_DIRECTION_AUTO, /* each paragraph follows its first letter */
	VITR_TEXT_DIRECTION_LTR,
	VITR_TEXT_DIRECTION_RTL,
} vitr_text_direction;

/* A field left at zero takes its default. Strings are read during the call only. */
typedef struct vitr_text_style {
	/* Such as "Roboto, Noto Sans JP, monospace". After these come Inter, then sans-serif. */
	const char *family;
	float size; /* to the em; default: 16 */
	int weight; /* 1 to 1000, as in CSS; default: 400. Bold is 700. */
	bool italic;
	bool tabular;	      /* digits of equal width, so that a changing number holds still */
	const char *features; /* OpenType features, such as "zero, ss01, -liga, cv11=2" */
	const char *language; /* such as "ja" or "zh-TW": picks fonts and letter forms */
	float letter_spacing; /* added between letters, except in joined scripts */
	float line_height;    /* a multiple of the size; default: the font's own */
	vitr_text_direction direction;
	vitr_text_align align; /* within max_width, or else within the widest line */
	float max_width;       /* default: no limit */
	bool wrap;	       /* break lines that pass max_width */
	int max_lines;	       /* later lines are dropped; default: no limit */
	bool ellipsis;	       /* cut lines that pass max_width, and mark each cut with "…" */
} vitr_text_style;

typedef struct vitr_text_metrics {
	float width;	/* of the widest line */
	float height;	/* of all lines */
	float baseline; /* of the first line, down from the top */
	int lines;	/* at least 1 */
	bool truncated; /* max_lines or the ellipsis dropped some of the text */
} vitr_text_metrics;

/* `desc` may be NULL. Reads nothing until the first text needs a font. */
VITR_API vitr_fonts *vitr_fonts_create(const vitr_fonts_desc *desc, vitr_error *error);
/* Accepts NULL. The fonts live on until the last text that uses them is destroyed. */
VITR_API void vitr_fonts_destroy(vitr_fonts *fonts);
/* Adds a font file, or a folder of them, for text that is laid out from now on. */
VITR_API bool vitr_fonts_add(vitr_fonts *fonts, const char *path, vitr_error *error);

/* Shapes and lays out UTF-8. Invalid bytes show as U+FFFD. `style` may be NULL. */
VITR_API vitr_text *vitr_text_create(vitr_fonts *fonts, const char *utf8,
				     const vitr_text_style *style, vitr_error *error);
VITR_API void vitr_text_destroy(vitr_text *text); /* accepts NULL */
/* Reuses the text's memory. A NULL `style` keeps the last. On failure the text is unchanged. */
VITR_API bool vitr_text_set(vitr_text *text, const char *utf8, const vitr_text_style *style,
			    vitr_error *error);
VITR_API vitr_text_metrics vitr_text_measure(const vitr_text *text);

/* Measures a string with no vitr_text. Drawing it soon after does not shape it again. */
VITR_API bool vitr_fonts_measure(vitr_fonts *fonts, const char *utf8, const vitr_text_style *style,
				 vitr_text_metrics *metrics, vitr_error *error);

#endif
