/* The renderer joins the outputs, their one GL context, and what scenes share. */
#ifndef VITR_RENDERER_RENDERER_H
#define VITR_RENDERER_RENDERER_H

#include "display/console.h"
#include "display/hotplug.h"
#include "renderer/output.h"
#include "renderer/shade.h"
#include "scene/scene.h"

struct vitr_renderer {
	vitr_loop loop;
	vitr_workers workers;
	vitr_renderer_desc desc; /* without `output` */
	vitr_context context;
	vitr_gpu gpu;
	vitr_workshop workshop;
	struct vitr_gallery *gallery; /* while there are pictures */
	vitr_shade shade;
	vitr_output *outputs; /* the first is the one that it was made with */
	vitr_frame_stats stats;

	/* dispatch.c */
	vitr_timer work;  /* makes the descriptor readable when an output needs attention */
	bool awake;	  /* the outputs are about to be looked at, so a change need not say so */
	int64_t epoch_ns; /* time zero; 0 until the first frame */

	/* home.c */
	vitr_card *home;     /* the card that the context is on, or NULL */
	bool has_gpu_apart;  /* from the displays' cards, at the last look */
	int surface_samples; /* for 3D; if they are too few, a layer stands in */
	int64_t renew_ns;    /* when to try again to replace a lost context */

	/* watch.c, attach.c */
	vitr_card_host card_host;
	vitr_card *cards;
	vitr_hotplug hotplug;
	vitr_console console;
	int own_console;
	int64_t settled_ns; /* until then, whichever console comes to the front is ours */
	bool held;	    /* another program has a display that we want */
	vitr_timer survey;
	int64_t survey_gap_ns;

	/* screens.c */
	vitr_callback *screens_changed;
	void *screens_user;
};

/* As vitr_renderer_draw(). Unless it is 3D, content that has not changed is not drawn. */
bool vitr_renderer_draw_content(vitr_renderer *renderer, vitr_content *content, vitr_error *error);

/* For a renderer that may have something to draw: makes the descriptor readable. Cheap if it
 * already is. */
void vitr_renderer_wake(void *user);

void vitr_renderer_warn(void *renderer, const char *message);

/* For whoever called vitr_renderer_on_screens(). */
void vitr_renderer_announce_screens(vitr_renderer *renderer);

#endif
