/* A model, lit and framed as the options say, or an image. Each function reports its own failure.
 */
#ifndef CLI_STAGE_H
#define CLI_STAGE_H

#include "options.h"
#include "screen/widgets/orbit.h"
#include "slide.h"

typedef struct stage {
	vitr_renderer *renderer;
	vitr_scene *scene;
	vitr_model *model;
	slide slide; /* has a canvas if the file is an image, and then there is no scene */
	vitr_orbit orbit;
} stage;

/* Reads all of a model or an image with no GPU, and reports each fault. `warn` may be NULL. */
bool vitr_cli_check_file(const char *path, vitr_report_fn *warn);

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
