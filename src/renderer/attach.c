#include "renderer/attach.h"

#include <limits.h>
#include <stdio.h>
#include <strings.h>
#include <vitrine/support.h>

#include "renderer/fit.h"
#include "renderer/home.h"
#include "renderer/watch.h"

/* One look at the machine. A connector is marked as chosen once an output has it. */
typedef struct pass {
	vitr_renderer *renderer;
	vitr_survey survey;
	bool held, lacking;
} pass;

static vitr_connector_info *info_at(const pass *now, vitr_choice place)
{
	return &now->survey.machine.devices[place.device].connectors[place.connector];
}

static bool has_display(const vitr_connector_info *info)
{
	return info->connection != VITR_CONNECTION_DISCONNECTED && info->mode_count > 0;
}

static bool locate(const pass *now, const vitr_screen *screen, vitr_choice *place)
{
	for (size_t i = 0; screen && i < now->survey.machine.device_count; i++) {
		const vitr_probe *probe = &now->survey.probes[i];
		for (size_t k = 0; probe->card == screen->card && k < probe->connector_count; k++) {
			*place = (vitr_choice){ i, k };
			if (probe->connectors[k]->connector_id == screen->route.connector.id)
				return true;
		}
	}
	return false;
}

static vitr_output *owner_of(const pass *now, vitr_choice place)
{
	vitr_choice its;
	for (vitr_output *output = now->renderer->outputs; output; output = output->next)
		if (locate(now, output->screen, &its) && vitr_same_bytes(&its, &place, sizeof(its)))
			return output;
	return NULL;
}

static void close_screen(vitr_output *output)
{
	vitr_screen_close(vitr_output_swap_screen(output, NULL));
}

static bool take_card(pass *now, size_t device, vitr_error *error)
{
	vitr_renderer *renderer = now->renderer;
	vitr_probe *probe = &now->survey.probes[device];
	if (!probe->card) {
		probe->card =
			vitr_card_open(&renderer->card_host,
				       now->survey.machine.devices[device].path, probe->fd, error);
		if (probe->card) {
			probe->card->next = renderer->cards;
			renderer->cards = probe->card;
		}
	}
	return probe->card && vitr_card_take(probe->card, error);
}

static bool fail_at(const pass *now, vitr_choice place, vitr_error *error)
{
	return vitr_fail_in(error, "%s: %s", now->survey.machine.devices[place.device].path,
			    info_at(now, place)->name);
}

static vitr_screen *open_screen(const pass *now, vitr_choice place, vitr_error *error)
{
	const vitr_probe *probe = &now->survey.probes[place.device];
	vitr_card *card = probe->card;
	vitr_screen *screen =
		vitr_screen_open(card, probe, place.connector, info_at(now, place)->name, error);
	/* It was plugged in while we had the card, so nobody has set up its link. */
	if (screen && card->surveyed && !(card->connected_mask >> place.connector % 64 & 1))
		screen->needs_restart = screen->route.console.mode_valid;
	return screen;
}

/* A mirror that is there already hands its screen over, so that the picture stays. */
static bool move_to(pass *now, vitr_output *output, vitr_choice place)
{
	vitr_error *error = &output->problem;
	if (!take_card(now, place.device, error)) {
		now->held |= error->code == VITR_ERROR_NO_DISPLAY && !output->leader;
		return fail_at(now, place, error);
	}
	vitr_output *owner = owner_of(now, place);
	if (owner != output) {
		close_screen(output);
		vitr_output_swap_screen(output, owner ? vitr_output_swap_screen(owner, NULL)
						      : open_screen(now, place, error));
	}
	if (!output->screen)
		return fail_at(now, place, error);
	output->screen->width_mm = info_at(now, place)->width_mm;
	info_at(now, place)->chosen = true;
	output->place = place;
	output->placed = true;
	return true;
}

/* The links in /dev/dri/by-path are the only names that last from boot to boot. */
static const char *resolve(const char *device, char path[PATH_MAX])
{
	return device && realpath(device, path) ? path : device;
}

static bool suits(const vitr_screen *screen, const vitr_output_desc *wanted)
{
	return screen && (!wanted->name || strcasecmp(wanted->name, screen->name) == 0) &&
	       (!wanted->device || strcmp(wanted->device, screen->card->path) == 0);
}

/* A television that was off for the night gets its picture back from whatever stood in for it. */
static bool find_usual(const pass *now, const vitr_output *output, vitr_output_desc wanted,
		       vitr_choice *place)
{
	if (wanted.name || !output->usual_name[0])
		return false;
	wanted.name = output->usual_name;
	return vitr_choose_output(&now->survey.machine, &wanted, place, NULL) &&
	       info_at(now, *place)->connection == VITR_CONNECTION_CONNECTED;
}

static void note_usual(vitr_output *output, const vitr_connector_info *info)
{
	if (output->own.desc.name ||
	    (!output->usual_name[0] && info->connection == VITR_CONNECTION_CONNECTED))
		snprintf(output->usual_name, sizeof(output->usual_name), "%s", info->name);
}

static void place_output(pass *now, vitr_output *output)
{
	char path[PATH_MAX];
	vitr_output_desc wanted = output->own.desc;
	wanted.device = resolve(wanted.device, path);
	vitr_choice old, usual, place;
	bool had = locate(now, output->screen, &old), keeps = had && suits(output->screen, &wanted);
	if (had)
		info_at(now, old)->chosen = false;

	bool found = vitr_choose_output(&now->survey.machine, &wanted, &place, &output->problem);
	if (found && keeps && has_display(info_at(now, old)) &&
	    info_at(now, old)->connection >= info_at(now, place)->connection)
		place = old;
	if (found && find_usual(now, output, wanted, &usual) && take_card(now, usual.device, NULL))
		place = usual;
	if (found && move_to(now, output, place)) {
		note_usual(output, info_at(now, place));
		return;
	}

	output->curable =
		wanted.wait && output->problem.code == VITR_ERROR_NO_DISPLAY &&
		(found || wanted.optional || vitr_survey_may_improve(&now->survey, wanted.device));
	if (had)
		info_at(now, old)->chosen = true;
	if (output->strict && output->problem.code == VITR_ERROR_INPUT)
		return;
	if (!keeps)
		close_screen(output);
	else if (output->screen && !has_display(info_at(now, old)))
		vitr_screen_set_connected(output->screen, false);
}

static void place_outputs(pass *now)
{
	vitr_choice place;
	for (vitr_output *output = now->renderer->outputs; output; output = output->next)
		if (!output->leader && locate(now, output->screen, &place))
			info_at(now, place)->chosen = true;
	/* Those that name their connector go first, or one that takes any might take it. */
	for (int named = 1; named >= 0; named--)
		for (vitr_output *output = now->renderer->outputs; output; output = output->next)
			if (!output->leader && !output->own.desc.headless &&
			    (output->own.desc.name != NULL) == named)
				place_output(now, output);
}

static void place_mirror(pass *now, vitr_output *leader, vitr_choice place)
{
	const vitr_connector_info *info = info_at(now, place);
	if (info->chosen || info->connection != VITR_CONNECTION_CONNECTED || !has_display(info))
		return;
	vitr_output *mirror = owner_of(now, place);
	if (!mirror || mirror->leader != leader)
		mirror = vitr_output_add(now->renderer, leader, NULL);
	if (!mirror || !move_to(now, mirror, place))
		now->lacking = true;
}

static void place_mirrors(pass *now)
{
	const vitr_machine *machine = &now->survey.machine;
	vitr_output *leader = now->renderer->outputs;
	while (leader && !leader->own.desc.mirror)
		leader = leader->next;
	for (size_t i = 0; leader && i < machine->device_count; i++)
		for (size_t k = 0; k < machine->devices[i].connector_count; k++)
			place_mirror(now, leader, (vitr_choice){ i, k });
	for (vitr_output *output = now->renderer->outputs, *next; output; output = next) {
		next = output->next;
		if (output->leader && !output->placed)
			vitr_output_remove(output);
	}
}

/* A signal that no change explains may be a cable that was out too briefly for us to see it. */
static void answer_signals(const vitr_probe *probe, const vitr_device_info *device)
{
	vitr_card *card = probe->card;
	uint64_t mask = 0;
	for (size_t i = 0; i < device->connector_count; i++)
		mask |= (uint64_t)has_display(&device->connectors[i]) << i % 64;
	uint32_t named = card->signalled_connector;
	bool unexplained = card->signalled && mask == card->connected_mask;
	for (vitr_screen *screen = card->screens; screen && unexplained; screen = screen->next)
		if (!named || named == screen->route.connector.id)
			vitr_screen_suspect_replug(screen);
	card->signalled = false;
	card->surveyed = true;
	card->connected_mask = mask;
}

/* One that has had a display keeps its size. */
static void fit_unplaced(vitr_output *output)
{
	if (!output->screen && (!output->target.size.width || output->strict))
		vitr_fit_without_display(output, false, NULL);
}

static void fit_output(const pass *now, vitr_output *output)
{
	if (!output->placed) {
		fit_unplaced(output);
		return;
	}
	vitr_choice place = output->place;
	const drmModeConnector *connector =
		now->survey.probes[place.device].connectors[place.connector];
	bool fits = vitr_fit_to_display(output, info_at(now, place), connector, &output->problem);
	if (fits || !output->strict)
		vitr_screen_set_connected(output->screen, fits);
	vitr_fit_controls(output);
}

static void drop_gone_cards(vitr_renderer *renderer)
{
	for (vitr_card *card = renderer->cards; card; card = card->next)
		vitr_card_check_presence(card);
	for (vitr_output *output = renderer->outputs; output; output = output->next)
		if (output->screen && output->screen->card->gone)
			close_screen(output);
}

void vitr_attach_close_idle_cards(vitr_renderer *renderer)
{
	for (vitr_card **link = &renderer->cards; *link;) {
		vitr_card *card = *link;
		if (card->screens || card == renderer->home) {
			link = &card->next;
		} else {
			*link = card->next;
			vitr_card_close(card);
		}
	}
}

static void fail_outputs(vitr_renderer *renderer, const vitr_error *cause, bool curable)
{
	for (vitr_output *output = renderer->outputs; output; output = output->next) {
		if (output->leader || output->own.desc.headless)
			continue;
		output->problem = *cause;
		output->curable = curable && output->own.desc.wait;
	}
}

/* Starting a GPU takes long, and is of no use to a renderer that is about to be refused. */
static bool is_refused(const vitr_renderer *renderer)
{
	const vitr_output *first = renderer->outputs;
	return !renderer->context.display && first->problem.code != VITR_OK && !first->curable;
}

/* A card that only renders, or a VideoCore IV, which a panel on SPI may sit beside. */
static bool has_gpu_apart(const vitr_machine *machine)
{
	size_t opened = 0;
	bool found = false;
	for (size_t i = 0; i < machine->device_count; i++) {
		const vitr_device_info *device = &machine->devices[i];
		if (!device->driver[0])
			continue;
		opened++;
		found |= device->connector_count == 0 || strcmp(device->driver, "vc4") == 0;
	}
	return found && opened > 1;
}

static bool take_survey(pass *now, vitr_error *error)
{
	char path[PATH_MAX];
	const char *device = NULL;
	for (const vitr_output *output = now->renderer->outputs; output; output = output->next)
		device = output->own.desc.device ? output->own.desc.device : device;
	return vitr_survey_take(&now->survey, resolve(device, path), now->renderer->cards, error);
}

/* The context is made while the survey has every card open: Mesa may open one too, and must not
 * find it free, or Mesa's descriptor would become its master. */
static bool run_pass(pass *now, vitr_error *error)
{
	vitr_renderer *renderer = now->renderer;
	const vitr_machine *machine = &now->survey.machine;
	if (!take_survey(now, error))
		return false;
	place_outputs(now);
	if (is_refused(renderer))
		return true;
	place_mirrors(now);
	vitr_home_note_gpu(renderer, has_gpu_apart(machine));
	if (!vitr_home_settle(renderer, error))
		return false;
	for (vitr_output *output = renderer->outputs; output; output = output->next)
		if (!output->own.desc.headless)
			fit_output(now, output);
	for (size_t i = 0; i < machine->device_count; i++) {
		const vitr_probe *probe = &now->survey.probes[i];
		/* The kernel announces a card before udev has given it its group. */
		now->lacking |=
			probe->incomplete || (probe->forbidden && vitr_watch_is_fresh(renderer));
		if (probe->card)
			answer_signals(probe, &machine->devices[i]);
	}
	return true;
}

static void stand_by(pass *now)
{
	vitr_renderer *renderer = now->renderer;
	vitr_error cause;
	vitr_error_set(&cause, VITR_ERROR_NO_DISPLAY,
		       "console %d is in front; the picture returns with console %d",
		       renderer->console.active, renderer->own_console);
	fail_outputs(renderer, &cause, true);
	now->lacking = !vitr_home_settle(renderer, NULL);
	for (vitr_output *output = renderer->outputs; output; output = output->next)
		if (!output->own.desc.headless)
			fit_unplaced(output);
}

void vitr_attach_report(vitr_output *output)
{
	if (output->problem.code != VITR_OK &&
	    strcmp(output->problem.message, output->told.message) != 0)
		vitr_renderer_warn(output->renderer, output->problem.message);
	output->told = output->problem;
}

void vitr_attach_outputs(vitr_renderer *renderer)
{
	pass now = { .renderer = renderer };
	drop_gone_cards(renderer);
	vitr_timer_stop(&renderer->loop, &renderer->survey);
	for (vitr_output *output = renderer->outputs; output; output = output->next) {
		output->problem = (vitr_error){ VITR_OK };
		output->placed = output->curable = false;
	}

	vitr_error cause;
	bool away = vitr_watch_is_away(renderer);
	if (away) {
		stand_by(&now);
	} else if (!run_pass(&now, &cause)) {
		fail_outputs(renderer, &cause, false);
		now.lacking = true;
	}
	vitr_survey_free(&now.survey);
	vitr_attach_close_idle_cards(renderer);

	for (vitr_output *output = renderer->outputs; output; output = output->next) {
		now.lacking |= !away && !vitr_output_is_connected(output);
		if (!output->strict)
			vitr_attach_report(output);
	}
	vitr_watch_surveyed(renderer, now.held, now.lacking);
	vitr_renderer_announce_screens(renderer);
	vitr_renderer_wake(renderer);
}
