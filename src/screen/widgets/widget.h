/*
 * What a kiosk lays out. Times are seconds: `seconds` is steady and starts anywhere, and `wall`
 * counts from 1970. A result that is a time is a value of `seconds`, and INFINITY means never.
 */
#ifndef SCREEN_WIDGETS_WIDGET_H
#define SCREEN_WIDGETS_WIDGET_H

#include <jansson.h>
#include <locale.h>
#include <vitrine/input.h>

#include "screen/spec/spec.h"
#include "screen/widgets/theme.h"

typedef struct vitr_hub vitr_hub;
typedef struct vitr_history vitr_history;
typedef struct vitr_widget vitr_widget;

/* The kiosk fills it in and keeps it current. It outlives its widgets, and does not move. */
struct vitr_host {
	vitr_renderer *renderer;
	vitr_canvas *canvas;
	const vitr_theme *theme;
	float scale; /* from vitr_theme_scale(); may change between frames */
	vitr_hub *hub;
	vitr_history *history;
	json_t *const *variables; /* where the object of them is kept; may be NULL */
	locale_t locale;	  /* for numbers and dates; 0: C. The zone is the process's. */
	const char *language;	  /* such as "de_DE", for fonts; may be NULL */
	double seconds, wall;	  /* set both before each call to a widget */
	bool still;		  /* one picture is wanted: wait for files, and do not ease */

	void *user;
	/* Runs an action in the scope that the widget last had, with `value` (borrowed, or NULL).
	 */
	void (*run_action)(void *user, const vitr_spec *action, const vitr_scope *scope,
			   json_t *value);
	/* Outside a draw, a widget's picture has changed. It may be on a page that is not shown. */
	void (*request_frame)(void *user, vitr_widget *widget);
	vitr_report_fn *warn;
};

typedef struct vitr_placing {
	/* Lasts as long as the widget. It is read in updates, and by the widget's actions. */
	const vitr_scope *scope;
	const char *item; /* in a repetition, what tells this copy from the others; else NULL */
	bool nested;	  /* in a group, whose card it shares */
} vitr_placing;

typedef enum vitr_response {
	VITR_IGNORED,
	VITR_TAKEN,
	/* Send it all events until no finger is down, wherever they fall, and turn no page. */
	VITR_CAPTURED,
} vitr_response;

/* How much room a widget likes, where the file does not say. */
typedef struct vitr_widget_size {
	int columns, rows;
	float weight; /* its row's height, beside a gauge's 1; a row takes its greatest */
	float height; /* above zero: its row needs no more than this many units of the scale */
} vitr_widget_size;

/* The keys of each `type`, for a table's `variant`. */
const vitr_table *vitr_widget_variant(size_t index);

/* `spec` is the widget's map, and must outlive it. Returns NULL on failure. */
vitr_widget *vitr_widget_create(const vitr_spec *spec, vitr_host *host, const vitr_placing *placing,
				vitr_error *error);
void vitr_widget_destroy(vitr_widget *widget); /* accepts NULL */

vitr_widget_size vitr_widget_get_size(const vitr_widget *widget);

/*
 * Evaluates its bindings and feeds the history. Call it once before the first draw, and then when
 * a name that the spec reads has changed, on hidden pages too. True if its picture has changed.
 */
bool vitr_widget_update(vitr_widget *widget);

/*
 * Describes the card, the title and the content, between the canvas's begin and end. Returns when
 * it next needs a frame; a time that has passed means at once.
 */
double vitr_widget_draw(vitr_widget *widget, vitr_rect rect);

/* After a draw: it waits for the network. For one picture, run the loop until none does. */
bool vitr_widget_is_waiting(const vitr_widget *widget);

/* Where a group's `widgets` go, as of its last draw. The kiosk lays them out there. */
vitr_rect vitr_widget_get_inside(const vitr_widget *widget);

/*
 * For pointer events in the rectangle last drawn. A TAP that it ignores is the kiosk's, for
 * `on_tap`. Draw a frame after any response but VITR_IGNORED.
 */
vitr_response vitr_widget_handle(vitr_widget *widget, const vitr_event *event);

/* The kiosk has gone idle: forgets what visitors did, such as scrolling and orbiting. */
void vitr_widget_reset(vitr_widget *widget);

/* Its page has left the screen: it stops fetching, and frees what it can, until the next draw. */
void vitr_widget_hide(vitr_widget *widget);

#endif
