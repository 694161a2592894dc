#include "renderer/watch.h"

#include <vitrine/support.h>

#include "renderer/attach.h"

/* Nothing signals that a program has let go, that udev has set a new card's group, or a forcing. */
#define FIRST_GAP_NS (50 * VITR_NS_PER_MS)
#define HELD_GAP_NS VITR_NS_PER_S
#define LONGEST_GAP_NS (8 * VITR_NS_PER_S)

/* A desktop that ends lets go of the display, and only then switches away from its console. */
#define SETTLING_NS (3 * VITR_NS_PER_S)

static void survey_in(vitr_renderer *renderer, int64_t gap_ns)
{
	int64_t due_ns = vitr_now_ns() + gap_ns;
	if (renderer->survey.fire &&
	    (!renderer->survey.running || due_ns < renderer->survey.due_ns))
		vitr_timer_start(&renderer->loop, &renderer->survey, due_ns);
}

void vitr_watch_survey_soon(vitr_renderer *renderer)
{
	renderer->survey_gap_ns = FIRST_GAP_NS;
	survey_in(renderer, 0);
}

static void on_survey_due(void *renderer)
{
	vitr_attach_outputs(renderer);
}

static void on_card_lost(void *renderer)
{
	survey_in(renderer, FIRST_GAP_NS);
	vitr_renderer_wake(renderer);
}

static void on_hotplug(void *user, const vitr_uevent *event)
{
	vitr_renderer *renderer = user;
	for (vitr_card *card = renderer->cards; card; card = card->next) {
		if (event->added || strcmp(card->path, event->path) != 0)
			continue;
		bool differs = card->signalled && card->signalled_connector != event->connector;
		card->signalled_connector = differs ? 0 : event->connector;
		card->signalled = true;
	}
	vitr_watch_survey_soon(renderer);
}

static void on_console_switch(void *user)
{
	vitr_renderer *renderer = user;
	if (vitr_now_ns() < renderer->settled_ns)
		renderer->own_console = renderer->console.active;
	/* At once, since whoever is on that console is about to ask for the card. */
	for (vitr_card *card = renderer->cards; card && vitr_watch_is_away(renderer);
	     card = card->next)
		vitr_card_let_go(card);
	vitr_watch_survey_soon(renderer);
}

void vitr_watch_start(vitr_renderer *renderer)
{
	if (renderer->survey.fire)
		return;
	renderer->card_host = (vitr_card_host){
		.loop = &renderer->loop,
		.workers = &renderer->workers,
		.progress = vitr_renderer_wake,
		.lost = on_card_lost,
		.warn = vitr_renderer_warn,
		.user = renderer,
	};
	renderer->survey = (vitr_timer){ .fire = on_survey_due, .user = renderer };
	renderer->survey_gap_ns = FIRST_GAP_NS;
	renderer->hotplug = (vitr_hotplug){ .heard = on_hotplug, .user = renderer };
	renderer->console = (vitr_console){ .switched = on_console_switch, .user = renderer };
	vitr_hotplug_open(&renderer->hotplug, &renderer->loop);
	vitr_console_open(&renderer->console, &renderer->loop);
}

void vitr_watch_stop(vitr_renderer *renderer)
{
	vitr_hotplug_close(&renderer->hotplug);
	vitr_console_close(&renderer->console);
}

bool vitr_watch_is_fresh(const vitr_renderer *renderer)
{
	return renderer->survey_gap_ns < LONGEST_GAP_NS;
}

/* Ours is the one in front, unless that is a login from which a service on another was restarted.
 */
static void choose_console(vitr_renderer *renderer)
{
	int hidden = renderer->held ? 0 : vitr_console_find_hidden_home();
	renderer->own_console = hidden ? hidden : renderer->console.active;
	renderer->settled_ns = renderer->held ? vitr_now_ns() + SETTLING_NS : 0;
	if (hidden)
		on_console_switch(renderer);
}

void vitr_watch_surveyed(vitr_renderer *renderer, bool held, bool lacking)
{
	if (!renderer->own_console && renderer->cards && renderer->console.active)
		choose_console(renderer);
	renderer->held = held;
	if (!lacking) {
		renderer->survey_gap_ns = FIRST_GAP_NS;
		return;
	}
	survey_in(renderer, renderer->survey_gap_ns);
	renderer->survey_gap_ns =
		VITR_MIN(2 * renderer->survey_gap_ns, held ? HELD_GAP_NS : LONGEST_GAP_NS);
}
