/* What an example in the manual may use without declaring it. */
#ifndef TESTS_MANUAL_SETTING_H
#define TESTS_MANUAL_SETTING_H

#include <math.h>
#include <stdio.h>
#include <string.h>

#include <vitrine/vitrine.h>

typedef struct plant_state {
	vitr_watch watch;
	vitr_timer timer;
} plant_state;

extern vitr_error error;
extern bool ok;
extern vitr_renderer *renderer;
extern vitr_output *output;
extern vitr_scene *scene, *yard;
extern vitr_model *model;
extern vitr_node *valve, *face, *spout;
extern vitr_canvas *canvas; /* begun */
extern plant_state *plant;
extern int serial_port;

static const int width = 64, height = 48;
static const double x = 32, y = 24, now = 1, seconds = 1, share = 0.5;

/* These two end the program if the example fails, warns, or leaves what cannot be drawn. */
void try_example(const char *place, void (*example)(void));
void conclude(const vitr_error *examples_error);

/* An example opens no display or device, and its endless loop ends after a few turns. */
vitr_renderer *create_headless(vitr_error *failure);
bool goes_on(void);
#define vitr_renderer_create(desc, error) ((void)(desc), create_headless(error))
#define vitr_output_create(renderer, desc, error) \
	((void)(desc), vitr_output_create(renderer, &(vitr_output_desc){ .headless = true }, error))
#define vitr_input_open(renderer, ...) (false ? vitr_input_open(renderer, __VA_ARGS__) : NULL)
#define vitr_renderer_draw(...) (goes_on() && vitr_renderer_draw(__VA_ARGS__))
#define vitr_renderer_dispatch(renderer, timeout_ms, error) \
	(goes_on() && vitr_renderer_dispatch(renderer, 0, error))

#endif
