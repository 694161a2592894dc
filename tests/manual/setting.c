#include "setting.h"

#include <stdlib.h>
#include <sys/eventfd.h>

/* Here the names mean the library's own functions. */
#undef vitr_renderer_create
#undef vitr_renderer_dispatch
#undef vitr_renderer_draw

vitr_error error;
bool ok;
vitr_renderer *renderer;
vitr_output *output;
vitr_scene *scene, *yard;
vitr_model *model;
vitr_node *valve, *face, *spout;
vitr_canvas *canvas;
plant_state *plant = &(plant_state){ 0 };
int serial_port;

static const char *running;
static int turns_left;

static void give_up(void *user, const char *message)
{
	(void)user;
	fprintf(stderr, "%s: %s\n", running, message);
	exit(EXIT_FAILURE);
}

static void require(bool success)
{
	if (!success)
		give_up(NULL, error.message);
}

vitr_renderer *create_headless(vitr_error *failure)
{
	vitr_renderer_desc desc = {
		.output = { .headless = true, .width = width, .height = height },
		.quality = VITR_QUALITY_LOW,
		.warn = give_up,
	};
	return vitr_renderer_create(&desc, failure);
}

bool goes_on(void)
{
	return turns_left-- > 0;
}

/* Nothing is destroyed, since what an example leaves behind may still use it. */
static void set_stage(void)
{
	if (!renderer) {
		require((renderer = create_headless(&error)));
		output = vitr_renderer_get_output(renderer);
		serial_port = eventfd(0, EFD_CLOEXEC);
	}
	require((scene = vitr_scene_create(renderer, &error)));
	require((yard = vitr_scene_create(renderer, &error)));
	require((model = vitr_model_load(scene, "pump.glb", &error)));
	valve = face = spout = vitr_model_find_node(model, "Valve");
	require((canvas = vitr_canvas_create(renderer, NULL, &error)));
	vitr_canvas_begin(canvas, vitr_rgb(0));
	turns_left = 3;
}

void conclude(const vitr_error *examples_error)
{
	if (examples_error->code != VITR_OK)
		give_up(NULL, examples_error->message);
}

void try_example(const char *place, void (*example)(void))
{
	running = place;
	set_stage();
	example();
	require(vitr_canvas_end(canvas, &error) &&
		vitr_renderer_draw_canvas(renderer, canvas, &error) &&
		vitr_renderer_draw(renderer, scene, &error));
}
