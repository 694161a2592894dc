/* A model, loaded, lit and framed as the options say. Each function reports its own failure. */
#ifndef CLI_STAGE_H
#define CLI_STAGE_H

#include "options.h"

typedef struct stage {
	vitr_renderer *renderer;
	vitr_scene *scene;
	vitr_model *model;
	vitr_turntable turntable;
	bool still; /* every frame is the same */
} stage;

/* Close the stage whether or not this succeeds. */
bool vitr_cli_stage_open(stage *s, const options *o);
void vitr_cli_stage_close(stage *s);

/* Sets the scene as it is that many seconds after the first frame. */
bool vitr_cli_stage_pose(stage *s, double seconds);

/* Draws the picture for that many seconds after the first frame. */
bool vitr_cli_stage_draw(stage *s, double seconds);

/* Waits for the last frame. */
bool vitr_cli_stage_finish(stage *s);

#endif
