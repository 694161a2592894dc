/* A model, lit, framed and played as the options say. Each function reports its own failure. */
#ifndef CLI_STAGE_H
#define CLI_STAGE_H

#include "options.h"
#include "progress.h"
#include "screen/widgets/orbit.h"

/* It starts as zeros, but for the callbacks, and must not move. */
typedef struct stage {
	vitr_outline_fn *outline;	    /* may be NULL */
	void (*ready)(void *user, bool ok); /* for vitr_cli_stage_start() */
	void *user;

	const options *options;
	vitr_renderer *renderer;
	vitr_scene *scene;
	vitr_load *load; /* while it is in the background */
	progress progress;
	vitr_model *model;
	bool animating; /* the next frame will have another pose */
	vitr_orbit orbit;
} stage;

/* The file, and the choices that the options make in it. */
vitr_load_desc vitr_cli_load_desc(const options *o);

/* Reads all of the model with no GPU, and reports each fault. `warn` may be NULL. */
bool vitr_cli_check_model(const options *o, vitr_report_fn *warn);

/*
 * The first waits for the model. The second leaves it to the renderer's dispatch, which shows the
 * progress and then calls `ready`. Close the stage whether or not they succeed.
 */
bool vitr_cli_stage_open(stage *s, const options *o);
bool vitr_cli_stage_start(stage *s, const options *o);
void vitr_cli_stage_close(stage *s);

/* Sets the scene as it is that many seconds after the first frame. */
bool vitr_cli_stage_pose(stage *s, double seconds);

/* Draws the picture for that many seconds after the first frame. */
bool vitr_cli_stage_draw(stage *s, double seconds);

#endif
