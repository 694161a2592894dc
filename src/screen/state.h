/* The inside of a kiosk, and what its files ask of each other. Times are those of kiosk.h. */
#ifndef SCREEN_STATE_H
#define SCREEN_STATE_H

#include "data/hub.h"
#include "screen/grammar.h"
#include "screen/kiosk.h"
#include "screen/part.h"
#include "screen/widgets/pen.h"

enum { VITR_MAX_TRAIL = 16 };

/* All that is made from one reading of the file. A good edit replaces it whole. */
struct vitr_edition {
	vitr_kiosk *kiosk;
	vitr_document *document;
	const vitr_spec *root, *display;
	vitr_theme theme;
	vitr_host host;
	vitr_world world;
	vitr_scope scope;
	vitr_parts pages, alerts;
	size_t part_count;
	uint64_t *revisions; /* of the sources, as last seen */
	int period;	     /* at which time matters even out of sight, or 0 */
	json_t *words;	     /* what those with {{ }} last gave */
	vitr_names words_read;
	double schedule_change; /* by the wall clock */
};

typedef struct vitr_pager {
	vitr_part *page, *other;       /* the one in front, and the one that it is sliding past */
	char name[VITR_MAX_PAGE_NAME]; /* of `page`, which an edit or data may take away */
	size_t position;
	const char *awaited; /* was asked for at the start, before its data came */
	char trail[VITR_MAX_TRAIL][VITR_MAX_PAGE_NAME]; /* the way back */
	size_t trail_length;
	bool guarded;	      /* a PIN led to this hidden page, or to one on the trail */
	size_t public_length; /* of the trail before that page */
	double since;
	float offset, start_offset; /* of `page`, in widths to the right */
	double moving_since;
	bool dragged, fading, homing;
} vitr_pager;

typedef enum vitr_rest { VITR_BRIGHT, VITR_DIMMED, VITR_ASLEEP } vitr_rest;

typedef struct vitr_power {
	vitr_rest state, wanted; /* they differ while it is told what to be */
	double brightness, shown_brightness;
	double stirred_at; /* by a touch or by data */
	bool held, resting_hours, ordered;
} vitr_power;

/* What takes touches. */
typedef enum vitr_touch_target {
	VITR_ON_PAGE,
	VITR_ON_ALERT,
	VITR_ON_DIALOG,
	VITR_ON_NOTHING
} vitr_touch_target;

typedef struct vitr_touch {
	int contacts;
	vitr_touch_target surface; /* where the first finger landed */
	vitr_part *pressed;
	bool captured;
	double start_x, start_y;
	double waking_until; /* a press before then is part of the move that woke the display */
	double last_at;	     /* -INFINITY until a visitor comes, and after a reset */
} vitr_touch;

typedef struct vitr_job vitr_job;
typedef struct vitr_editor vitr_editor;

enum { VITR_PAD_ERASE = '<', VITR_PAD_ENTER = '>', VITR_PAD_CANCEL = 'x' };

typedef struct vitr_pad_key {
	char code; /* a digit, or one of those */
	vitr_rect rect;
} vitr_pad_key;

typedef struct vitr_dialog {
	vitr_job *job; /* NULL while there is none */
	const char *question, *pin;
	char typed[VITR_MAX_PIN_DIGITS + 1];
	vitr_pad_key keys[13]; /* as last drawn */
	size_t key_count;
	char held; /* the code of the key under the finger */
	bool wrong;
	double closes_at;
	int misses;
	double locked_until;
} vitr_dialog;

typedef struct vitr_notice {
	char *text;
	bool bad;
	double until;
} vitr_notice;

/* Its times are by the steady clock. */
typedef struct vitr_recovery {
	vitr_timer timer;
	unsigned failures;
	double tried_s, hold_until_s;
} vitr_recovery;

struct vitr_kiosk {
	vitr_kiosk_desc desc;
	vitr_renderer *renderer;
	vitr_output *output;
	vitr_hub *hub;
	vitr_edition *edition;
	uint64_t editions;
	vitr_document *refused; /* the latest edit, if it has faults */
	json_t *variables, *sets;
	char *machine_zone;

	double seconds, wall_offset;
	bool wall_is_fixed;
	double due, draw_due;
	vitr_names changed;
	bool dirty, playing;
	bool waiting; /* a widget that was drawn lacks something from the network */
	vitr_rect screen;

	vitr_pager pager;
	vitr_power power;
	vitr_touch touch;
	vitr_dialog dialog;
	vitr_notice notice;
	vitr_notice message; /* a timed one from outside, which returns when the notice ends */
	vitr_part *alert;    /* that has the screen */
	vitr_rect back_button, dismiss_button;
	vitr_job *jobs;

	vitr_editor *editor; /* NULL unless it is live */
	vitr_recovery recovery;
	vitr_error fault, complaint;
};

/* kiosk.c */
/* Brings all but the picture up to that time. */
void vitr_kiosk_advance(vitr_kiosk *k, double seconds);
/* Evaluates what reads the names that have changed. Parts may come and go. */
void vitr_kiosk_update(vitr_kiosk *k);
/* Outside a frame: catches up with the output's clock before, and asks for a frame after. */
void vitr_kiosk_catch_up(vitr_kiosk *k);
void vitr_kiosk_request(vitr_kiosk *k);
/* Whether that time has come; if not, the kiosk wakes for it. */
bool vitr_kiosk_reached(vitr_kiosk *k, double seconds);
/* A part looks different. NULL stands for something that is always seen. */
void vitr_kiosk_mark(vitr_kiosk *k, const vitr_part *part);
void vitr_kiosk_forget(vitr_kiosk *k, const vitr_part *part);
/* Warns, unless it is the same as the last time. */
void vitr_kiosk_complain(void *kiosk, const char *message);
/* Without the secrets that a file's or a program's name may hold. */
vitr_error vitr_kiosk_censor(const vitr_kiosk *k, const char *message);

/* play.c */
void vitr_kiosk_on_data(void *kiosk);
void vitr_kiosk_stop(vitr_kiosk *k);

/* reload.c */
/* Takes the document, which is NULL after `error`, and shows it unless either has a fault. */
bool vitr_kiosk_adopt(vitr_kiosk *k, vitr_document *document, const vitr_error *error);

/* editor.c: all but the first accept NULL. */
vitr_editor *vitr_editor_create(vitr_kiosk *k, vitr_error *error);
void vitr_editor_destroy(vitr_editor *editor);
/* Follows the files of both, and no others. `shown` may be NULL. */
void vitr_editor_watch(vitr_editor *editor, const vitr_document *latest,
		       const vitr_document *shown);
/* As if every file had been saved. Does not accept NULL. */
void vitr_editor_read_all(vitr_editor *editor);
/* Forgets a reading that is under way. */
void vitr_editor_cancel(vitr_editor *editor);

/* recovery.c */
void vitr_recovery_start(vitr_kiosk *k);
void vitr_recovery_stop(vitr_kiosk *k);
/* Plans a reload if the message tells of a lack of memory. */
void vitr_recovery_hear(vitr_kiosk *k, const char *message);
void vitr_recovery_note_edit(vitr_kiosk *k);
/* Whether the last good picture is to stay; if so, the kiosk wakes for when that ends. */
bool vitr_recovery_holds(vitr_kiosk *k);

/* ticks.c: periods are 1 or 60 seconds, or 0 for never. */
int vitr_ticks_always(const vitr_spec *root);
int vitr_ticks_in_sight(const vitr_spec *spec);
void vitr_ticks_advance(vitr_kiosk *k);

/* words.c */
void vitr_words_update(vitr_edition *edition);
const char *vitr_kiosk_word(const vitr_kiosk *k, const char *key);

/* edition.c */
vitr_edition *vitr_edition_create(vitr_kiosk *k, vitr_document *document, vitr_error *error);
void vitr_edition_destroy(vitr_edition *edition);
vitr_names vitr_edition_names_read(const vitr_edition *edition, const vitr_spec *spec);
vitr_names vitr_edition_poll_sources(vitr_edition *edition);

/* variables.c */
bool vitr_variables_parse_sets(vitr_kiosk *k, vitr_error *error);
bool vitr_variables_apply_sets(vitr_kiosk *k, const vitr_spec *root, vitr_error *error);
/* Keeps each value that visitors have changed from what `old_root` gave it; that may be NULL. */
void vitr_variables_reset(vitr_kiosk *k, const vitr_spec *old_root);
void vitr_variables_set(vitr_kiosk *k, json_t *values);
vitr_names vitr_name_bit(size_t index); /* sources count first, and then variables */

/* pager.c */
void vitr_pager_advance(vitr_kiosk *k);
bool vitr_pager_go(vitr_kiosk *k, const char *name, vitr_error *error);
/* The same, after a PIN: a hidden page then closes by itself, and "back" never reopens it. */
bool vitr_pager_admit(vitr_kiosk *k, const char *name, vitr_error *error);
/* With no transition. False if there is no such page. */
bool vitr_pager_start_at(vitr_kiosk *k, const char *name, vitr_error *error);
bool vitr_pager_press(vitr_kiosk *k, const char *key);
/* `offset` is in widths, and `velocity` in widths a second. */
void vitr_pager_drag(vitr_kiosk *k, float offset);
void vitr_pager_drop(vitr_kiosk *k, float velocity, bool cancelled);

/* power.c */
void vitr_power_advance(vitr_kiosk *k);
/* True if the display was dimmed or asleep. */
bool vitr_power_stir(vitr_kiosk *k);

/* alerts.c */
void vitr_alerts_advance(vitr_kiosk *k);
void vitr_alerts_carry(const vitr_edition *from, vitr_edition *to);
void vitr_alerts_dismiss(vitr_kiosk *k);
bool vitr_alert_is_undecided(const vitr_part *alert);

/* touch.c */
void vitr_idle_advance(vitr_kiosk *k);

/* action.c */
void vitr_action_run(void *kiosk, const vitr_spec *action, const vitr_scope *scope, json_t *value);
void vitr_jobs_start(vitr_kiosk *k);
void vitr_job_resume(vitr_kiosk *k, vitr_job *job);
void vitr_job_end(vitr_kiosk *k, vitr_job *job);

/* plan.c: a list of steps with all their values worked out, or NULL. */
json_t *vitr_plan_make(const vitr_spec *action, const vitr_scope *scope, json_t *value,
		       vitr_error *error);

/* dialog.c */
void vitr_dialog_open(vitr_kiosk *k, vitr_job *job, const char *question, const char *pin);
void vitr_dialog_cancel(vitr_kiosk *k);
void vitr_dialog_advance(vitr_kiosk *k);
void vitr_dialog_handle(vitr_kiosk *k, const vitr_event *event);

/* notice.c */
void vitr_notice_show(vitr_kiosk *k, const char *text, bool bad, double duration);
void vitr_notice_advance(vitr_kiosk *k);

#endif
