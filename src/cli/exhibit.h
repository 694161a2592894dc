/* What FILE becomes: a model, an image or a screen. Each function reports its own failure. */
#ifndef CLI_EXHIBIT_H
#define CLI_EXHIBIT_H

#include "data/task.h"
#include "screen/kiosk.h"
#include "slide.h"
#include "stage.h"

typedef struct exhibit exhibit;

typedef struct exhibit_kind {
	/* Reads all of the file with no GPU. `warn` may be NULL. */
	bool (*check)(const options *o, vitr_report_fn *warn);
	bool (*open)(exhibit *e, const options *o); /* sets `renderer` */
	void (*close)(exhibit *e);		    /* also after a failure to open */
	/* Has the renderer's dispatch run it from now on. */
	void (*play)(exhibit *e, vitr_output *output);
	void (*handle)(exhibit *e, const vitr_event *event); /* may be NULL */
	/* In place of playing: draws the picture for that time, even if it has not changed. */
	bool (*draw)(exhibit *e, double seconds);
} exhibit_kind;

typedef struct placard {
	/* Set these two before opening it. */
	const char *fault;
	unsigned failures; /* in a row, with that fault */

	const options *options;
	vitr_canvas *canvas;
	vitr_timer timer;
	vitr_crew *crew;
	vitr_watch bell;
	vitr_task *task;
	struct inquiry *inquiry; /* the task's */
} placard;

struct exhibit {
	const exhibit_kind *kind;
	vitr_renderer *renderer;
	bool live;     /* it is for `show`, so a screen keeps history and follows edits */
	bool failed;   /* while it played */
	bool outdated; /* the file that it stands in for is worth another try */
	bool drawn;
	stage stage;
	slide slide;
	placard placard;
	vitr_kiosk *kiosk; /* NULL unless it is a screen */
};

extern const exhibit_kind vitr_cli_model_kind, vitr_cli_image_kind, vitr_cli_screen_kind;
/* Shows what is wrong with FILE. It can only be played. */
extern const exhibit_kind vitr_cli_fault_kind;

const exhibit_kind *vitr_cli_kind_of(const char *path);

/* Returns NULL after naming the file's own faults, if it has any, and else the display's. */
vitr_renderer *vitr_cli_create_renderer(const options *o);

/* For a file that is no model, but "an image", say. */
void vitr_cli_warn_of_model_options(const options *o, const char *kind);

/* For drawing, and not live. Close it whether or not this succeeds. It must not move. */
bool vitr_cli_exhibit_open(exhibit *e, const options *o);
void vitr_cli_exhibit_close(exhibit *e);

/* Says what each page costs to draw, contacting no source. */
bool vitr_cli_inspect_screen(const options *o);

/* Waits for the last frame. */
bool vitr_cli_exhibit_finish(exhibit *e);

#endif
