/* What a kind of widget provides, and what it may use. Each embeds a vitr_widget first. */
#ifndef SCREEN_WIDGETS_CLASS_H
#define SCREEN_WIDGETS_CLASS_H

#include <math.h>

#include "screen/widgets/pen.h"

/* A key that may hold {{ }}, and what it last gave. */
typedef struct vitr_live {
	const vitr_binding *binding; /* NULL if the key is absent */
	const vitr_spec *spec;
	vitr_reading reading;
	bool changed;	  /* by the present update */
	bool replaced;	  /* its value has, and not only its age */
	uint8_t searches; /* for a misspelt field */
	char *text;	  /* made on demand, of what is not text already */
	struct vitr_live *next;
} vitr_live;

typedef enum vitr_trait {
	VITR_TRAIT_BARE = 1 << 0,      /* no card, unless it has a title or is asked for one */
	VITR_TRAIT_ROW = 1 << 1,       /* in a low cell, goes beside its title */
	VITR_TRAIT_OWN_ICON = 1 << 2,  /* `icon` is content, and not part of the heading */
	VITR_TRAIT_OWN_CARD = 1 << 3,  /* draws its own card and title */
	VITR_TRAIT_FULL_CARD = 1 << 4, /* with no heading, its content reaches the card's edge */
	VITR_TRAIT_KNOB = 1 << 5,      /* beside its title, it needs little width */
	VITR_TRAIT_TRACK = 1 << 6,     /* in a narrow row, a track goes under the title */
} vitr_trait;

/* Every function but `draw` may be NULL. */
typedef struct vitr_widget_class {
	vitr_table table;
	size_t bytes;
	vitr_widget_size size;
	unsigned traits;
	bool (*create)(vitr_widget *widget, vitr_error *error);
	void (*destroy)(vitr_widget *widget); /* also after a failed `create` */
	/* The bound keys are evaluated. Returns whether its content looks different. */
	bool (*update)(vitr_widget *widget, bool changed);
	double (*draw)(vitr_widget *widget, vitr_rect inside);
	vitr_response (*handle)(vitr_widget *widget, const vitr_event *event);
	void (*reset)(vitr_widget *widget);
	void (*hide)(vitr_widget *widget);
} vitr_widget_class;

enum { VITR_WARNINGS_KEPT = 16 };

struct vitr_widget {
	const vitr_widget_class *class;
	vitr_host *host;
	const vitr_theme *theme;
	const vitr_spec *spec;
	vitr_placing placing;
	char *item; /* the placing's, copied */
	vitr_widget_size size;
	bool has_card;

	vitr_live *lives;
	vitr_live title, icon;
	vitr_live condition; /* its `if`: one that is stale makes all of it so */
	bool updated;
	bool stale, missing;	       /* of any bound key; `update` may amend them */
	bool data_stale, data_missing; /* as the last update left those */
	bool waiting;
	uint32_t warned[VITR_WARNINGS_KEPT];
	unsigned warning_count;

	/* Of the present draw. */
	vitr_rect rect, inside;
	vitr_rect aside; /* what the title and the mark leave of the heading; may be empty */
	vitr_rect mark;
	vitr_rect under; /* for that track; else empty */
	float unit;	 /* the host's scale, or less in a small cell */
	bool in_row;	 /* beside its title, so that it should keep to the right */
};

/* clang-format off */
#define VITR_CLASSES(X) \
	X(text) \
	X(stat) \
	X(gauge) \
	X(bar) \
	X(chart) \
	X(table) \
	X(status) X(clock) X(icon) X(image) X(slideshow) X(ticker) X(qr) X(button) X(switch) \
	X(slider) X(group) X(model)
/* clang-format on */
#define VITR_DECLARE_CLASS(name) extern const vitr_widget_class vitr_##name##_class;
VITR_CLASSES(VITR_DECLARE_CLASS)

/* `title`, `icon` and `card`: the last `base` of every widget's table. */
extern const vitr_table vitr_heading_table;

#define VITR_COLOR_KEY(text) \
	{ \
		"color", VITR_KEY_COLOR, VITR_KEY_LIVE, .help = (text), .words = vitr_color_roles \
	}
#define VITR_ALIGN_KEY(initial) \
	{ \
		"align", VITR_KEY_WORD, 0, (initial), "Where the text goes.", \
			.words = VITR_WORDS("left", "center", "right") \
	}

/* What the key `align` says, or `fallback`. */
vitr_text_align vitr_read_align(const vitr_spec *spec, vitr_text_align fallback);

/* Has each update evaluate that key. `live` must not move. */
void vitr_widget_bind(vitr_widget *widget, vitr_live *live, const vitr_spec *spec, const char *key);

/* Evaluates one, and returns whether it has changed. */
bool vitr_live_update(vitr_live *live, const vitr_scope *scope);
void vitr_live_release(vitr_live *live);

/* Whether data has failed to give it, or a part of its text. */
static inline bool vitr_live_is_missing(const vitr_live *live)
{
	return !vitr_binding_is_constant(live->binding) &&
	       (!live->reading.value || live->reading.incomplete);
}

/* Empty if the key is absent, and a dash if its value is missing. Lasts until the next update. */
const char *vitr_live_text(vitr_live *live);
/* `fallback` if the key is absent, and NAN if its value is no number. */
double vitr_live_number(const vitr_live *live, double fallback);
/* `fallback` if the key is absent, and the faint colour if its value is no fresh colour. */
vitr_color vitr_live_color(vitr_widget *widget, const vitr_live *live, vitr_color fallback);

/*
 * The file that a live path names; free it. Data may choose only below the folder that is written
 * out: NULL, with a warning, if it climbs out of that.
 */
char *vitr_live_path(vitr_widget *widget, vitr_live *live);

/* From a name, or from a list of red, green and blue up to 255. Warns of anything else. */
bool vitr_widget_parse_color(vitr_widget *widget, const vitr_spec *spec, vitr_reading reading,
			     vitr_color *color);

/* Reports "file:line:column: cause", unless it has lately. */
void vitr_widget_warn(vitr_widget *widget, const vitr_spec *spec, const char *format, ...)
	VITR_PRINTF(3);

/* During a draw: says what the widget has found out itself, beside what its keys say. */
void vitr_widget_doubt(vitr_widget *widget, bool stale, bool missing);

/* `color`, unless the widget is stale. */
static inline vitr_color vitr_widget_ink(const vitr_widget *widget, vitr_color color)
{
	return widget->stale ? widget->theme->faint : color;
}

/* Draws the card and the heading, and works out `inside`, `aside`, `unit` and `in_row`. */
void vitr_card_draw(vitr_widget *widget);
/* After the content: says that the widget is stale or missing, if it is. */
void vitr_card_draw_mark(vitr_widget *widget);
/* The corner radius for content that fills `inside`. */
float vitr_card_inner_radius(const vitr_widget *widget);
/* The small clock, or the crossed ring, of that mark. */
void vitr_draw_doubt(const vitr_host *host, float x, float y, float radius, bool stale);
/* An icon by its name, centred. An unknown one is warned of, and shows as a ring. */
void vitr_draw_icon(vitr_widget *widget, vitr_live *name, float x, float y, float size,
		    vitr_color color);
/* The widget's icon, of at most `largest` units, over or before some words. Either may be absent.
 */
void vitr_draw_emblem(vitr_widget *widget, vitr_rect rect, vitr_live *words, float largest,
		      vitr_color icon_color, vitr_color text_color);
/* Stands in for content that cannot be shown. */
void vitr_draw_absence(const vitr_widget *widget, vitr_rect rect, const char *words);
/* An empty frame, where a picture would be. */
void vitr_draw_blank(const vitr_widget *widget, vitr_rect rect);

/* FNV-1a. */
uint32_t vitr_hash_text(const char *text, uint32_t seed);

#endif
