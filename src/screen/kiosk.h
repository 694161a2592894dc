/*
 * A screen file, running: its pages, alerts, touch, sleep and reloading. It lives on the render
 * thread. Its times are seconds by the clock of the renderer's first output.
 */
#ifndef SCREEN_KIOSK_H
#define SCREEN_KIOSK_H

#include <vitrine/vitrine.h>

typedef struct vitr_kiosk vitr_kiosk;
typedef struct vitr_hub vitr_hub;
typedef struct vitr_spec vitr_spec;

typedef enum vitr_kiosk_mode {
	VITR_KIOSK_LIVE,     /* keeps history, and follows edits and steps of the wall clock */
	VITR_KIOSK_SNAPSHOT, /* reads its sources, but stores nothing and watches nothing */
	VITR_KIOSK_OFFLINE,  /* as a snapshot, but contacts no source and runs no command */
} vitr_kiosk_mode;

/* A field left at zero takes its default. All that it points to must outlast the kiosk. */
typedef struct vitr_kiosk_desc {
	const char *path;
	vitr_kiosk_mode mode;
	const char *page; /* to start on and to reset to: a name, a title or a number */
	/* Each is NAME=JSON, for a variable or a source. Such a source is not contacted. */
	const char *const *sets;
	size_t set_count;
	/* The date at time 0, such as 2025-03-30T01:59:00; it then moves with the frames alone. */
	const char *now;
	double (*wall_clock)(void *user); /* seconds since 1970; default: the system's */
	vitr_report_fn *fault;		  /* each fault in the file, also after an edit */
	vitr_report_fn *warn;
	void *user;
} vitr_kiosk_desc;

/* Strings last until the next call that is given the kiosk. */
typedef struct vitr_kiosk_status {
	const char *page;    /* its name */
	const char *alert;   /* the title of the one that has the screen, or NULL */
	const char *message; /* the notice on show, or NULL */
	const char *fault;   /* the first in an edit that was refused, or NULL */
	const char *warning; /* the latest since the file was read, or NULL */
	bool asking;	     /* a confirmation or a PIN is awaited */
	bool awake;
	double brightness;	/* with any dimming */
	double full_brightness; /* as it was set */
	uint64_t edition;	/* counts good readings of the file */
} vitr_kiosk_status;

enum { VITR_MAX_PAGE_NAME = 256 };

typedef struct vitr_kiosk_page {
	char name[VITR_MAX_PAGE_NAME];
	bool hidden;
	size_t widgets; /* that are there now, in groups too */
} vitr_kiosk_page;

/* Reports every fault in the file and in those that it names. It needs no GPU and no network. */
bool vitr_kiosk_check(const char *path, vitr_report_fn *fault, void *user);

/* Returns NULL once `fault` has heard why. Close it before destroying the renderer. */
vitr_kiosk *vitr_kiosk_open(vitr_renderer *renderer, const vitr_kiosk_desc *desc);
void vitr_kiosk_close(vitr_kiosk *kiosk); /* accepts NULL */

/* Takes the output's content and callbacks, so that dispatching the renderer runs the screen. */
void vitr_kiosk_play(vitr_kiosk *kiosk);

/* Without playing: brings the screen to that time, which never decreases, and describes it. */
bool vitr_kiosk_pose(vitr_kiosk *kiosk, double seconds, vitr_error *error);
/* The same, but waits for pictures and models and, unless it is live, for first values. */
bool vitr_kiosk_settle(vitr_kiosk *kiosk, double seconds, vitr_error *error);
/* The same, on that page and not the one that it starts on. */
bool vitr_kiosk_settle_on(vitr_kiosk *kiosk, const char *page, double seconds, vitr_error *error);
/* When it next needs a pose, or INFINITY. */
double vitr_kiosk_get_due(const vitr_kiosk *kiosk);
vitr_canvas *vitr_kiosk_get_canvas(vitr_kiosk *kiosk);

void vitr_kiosk_handle(vitr_kiosk *kiosk, const vitr_event *event);

/* Reads the file again, and waits for that. Faults are reported, and leave the screen as it is. */
bool vitr_kiosk_reload(vitr_kiosk *kiosk);

/* By name, title or number, or "next", "previous", "back" or "home". */
bool vitr_kiosk_go(vitr_kiosk *kiosk, const char *page, vitr_error *error);
/* Holds until a touch, or until the screen's own settings next wake it or put it to sleep. */
void vitr_kiosk_set_power(vitr_kiosk *kiosk, bool on);
/* From 0 to 1. Dimming is a share of this. */
void vitr_kiosk_set_brightness(vitr_kiosk *kiosk, double brightness);
/* Shows plain text over the page for that long. NULL takes it away. */
void vitr_kiosk_show_message(vitr_kiosk *kiosk, const char *text, double duration_seconds);

vitr_kiosk_status vitr_kiosk_get_status(const vitr_kiosk *kiosk);
/* Each page that is there now; false past the last. */
bool vitr_kiosk_get_page(const vitr_kiosk *kiosk, size_t index, vitr_kiosk_page *page);
/* Each file that the screen is made from; NULL past the last. */
const char *vitr_kiosk_get_file(const vitr_kiosk *kiosk, size_t index);
/* Each fault in an edit that was refused; NULL past the last. */
const char *vitr_kiosk_get_fault(const vitr_kiosk *kiosk, size_t index);
/* The top of the file. It lasts until the next edition. */
const vitr_spec *vitr_kiosk_get_spec(const vitr_kiosk *kiosk);
vitr_hub *vitr_kiosk_get_hub(vitr_kiosk *kiosk);

#endif
