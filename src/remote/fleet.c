#include "remote/fleet.h"

#include <inttypes.h>
#include <sys/eventfd.h>
#include <xxhash.h>

#include "data/topic.h"
#include "remote/command.h"
#include "remote/discovery.h"
#include "remote/link.h"
#include "remote/screen_id.h"
#include "screen/fleet_keys.h"

#define LOOK_GAP_NS (250 * VITR_NS_PER_MS)
#define RELOAD_GAP_NS VITR_NS_PER_S
#define HEARTBEAT_NS (60 * VITR_NS_PER_S)

struct vitr_fleet {
	vitr_fleet_desc desc;
	vitr_loop *loop;
	vitr_crew *crew;
	vitr_watch bell;
	vitr_timer look, reload; /* the first only ends a dispatch */
	int64_t looked_ns, reloaded_ns, heartbeat_ns;
	uint64_t edition;

	vitr_link *link; /* NULL unless the file asks for one */
	char base[VITR_FLEET_MAX_PREFIX + VITR_FLEET_MAX_NAME + 2];
	size_t prefix_length;
	char own_id[VITR_SCREEN_ID_SIZE];  /* empty until it is needed */
	json_t *status, *pages;		   /* as last posted; NULL to post them again */
	char described_on[VITR_MAX_TOPIC]; /* the discovery topic that was last posted to */
	vitr_error told;
};

static const vitr_spec *settings_of(const vitr_fleet *f)
{
	return vitr_spec_child(vitr_kiosk_get_spec(f->desc.subject.kiosk), "fleet");
}

static const char *id_of(const vitr_fleet *f)
{
	return f->base + f->prefix_length + 1;
}

static const char *name_of(const vitr_fleet *f)
{
	return vitr_spec_text(settings_of(f), "name") ?: id_of(f);
}

static void replace(json_t **place, json_t *value)
{
	json_decref(*place);
	*place = value;
}

static void tell(vitr_fleet *f, const vitr_error *fault)
{
	char line[sizeof(fault->message) + 16];
	snprintf(line, sizeof(line), "fleet: %s", fault->code ? fault->message : "connected again");
	vitr_spec_hide(vitr_kiosk_get_spec(f->desc.subject.kiosk), line);
	if (f->desc.warn && strcmp(fault->message, f->told.message) != 0)
		f->desc.warn(f->desc.user, line);
	f->told = *fault;
}

static void post_state(const vitr_fleet *f, const char *level, json_t *payload, bool retained)
{
	char topic[VITR_MAX_TOPIC];
	snprintf(topic, sizeof(topic), "%s/state/%s", f->base, level);
	if (payload)
		vitr_link_post(f->link, topic, payload, retained);
	json_decref(payload);
}

static void post_discovery(vitr_fleet *f)
{
	const vitr_spec *settings = settings_of(f);
	/* Two fleets on one broker may each have a "lobby". */
	char key[VITR_FLEET_MAX_NAME + 32], topic[VITR_MAX_TOPIC];
	snprintf(key, sizeof(key), "vitrine_%08" PRIx32 "_%.64s",
		 (uint32_t)XXH32(f->base, f->prefix_length, 0), id_of(f));
	snprintf(topic, sizeof(topic), "%s/device/%s/config",
		 vitr_spec_text(settings, "discovery_prefix"), key);
	if (!vitr_spec_bool(settings, "discovery")) {
		/* An empty description removes the device. */
		if (strcmp(topic, f->described_on) == 0)
			vitr_link_post(f->link, topic, NULL, true);
		return;
	}
	memcpy(f->described_on, topic, sizeof(topic));
	json_t *device = vitr_discovery_describe(
		&(vitr_discovery_desc){ f->base, key, name_of(f), f->pages });
	if (device)
		vitr_link_post(f->link, topic, device, true);
	json_decref(device);
}

static void report(vitr_fleet *f, int64_t now_ns)
{
	json_t *status = vitr_status_describe(&f->desc.subject);
	json_t *pages = json_object_get(status, "pages");
	if (pages && !json_equal(pages, f->pages)) {
		replace(&f->pages, json_incref(pages));
		post_discovery(f);
	}
	if (status && (!json_equal(status, f->status) || now_ns >= f->heartbeat_ns)) {
		json_t *all = json_pack("{ss ss}", "id", id_of(f), "name", name_of(f));
		json_object_update(all, status);
		vitr_status_add_counters(&f->desc.subject, all);
		post_state(f, "status", all, true);
		f->heartbeat_ns = now_ns + HEARTBEAT_NS;
	}
	replace(&f->status, status);
}

static void obey(vitr_fleet *f, const vitr_message *message)
{
	const char *tail =
		strstr(message->topic + strnlen(message->topic, f->prefix_length + 1), "/command");
	vitr_fleet_command command;
	bool reload = false;
	vitr_error error;
	bool ok = vitr_fleet_command_parse(&command, tail ? tail + strlen("/command") : "", message,
					   &error) &&
		  vitr_fleet_command_obey(f->desc.subject.kiosk, &command, &reload, &error);
	if (reload)
		vitr_timer_start(f->loop, &f->reload, f->reloaded_ns + RELOAD_GAP_NS);
	post_state(f, "result",
		   json_pack("{so so}", "command", vitr_status_text(command.keyword), "error",
			     vitr_status_text(ok ? NULL : error.message)),
		   false);
	replace(&f->status, NULL);
}

static void on_bell(void *user)
{
	vitr_fleet *f = user;
	eventfd_t count;
	eventfd_read(f->bell.fd, &count);
	if (!f->link)
		return;
	vitr_error fault = vitr_link_get_fault(f->link);
	tell(f, &fault);
	vitr_letter *letters = vitr_link_take(f->link);
	for (const vitr_letter *letter = letters; letter; letter = letter->next)
		obey(f, &letter->message);
	vitr_letters_free(letters);
}

static void on_reload(void *user)
{
	vitr_fleet *f = user;
	vitr_kiosk_reload(f->desc.subject.kiosk);
	f->reloaded_ns = vitr_now_ns();
}

static void do_nothing(void *user)
{
	(void)user;
}

static json_t *list_topics(const vitr_fleet *f, const vitr_spec *settings)
{
	const char *prefix = vitr_spec_text(settings, "prefix");
	json_t *filters = json_pack("[s+ s+]", f->base, "/command/#", prefix,
				    "/" VITR_FLEET_EVERYONE "/command/#");
	for (size_t i = 0; i < vitr_spec_count(settings, "groups"); i++)
		json_array_append_new(
			filters,
			json_sprintf("%s/%s/command/#", prefix,
				     vitr_spec_text(vitr_spec_item(settings, "groups", i), NULL)));
	json_t *birth =
		vitr_spec_bool(settings, "discovery")
			? json_sprintf("%s/status", vitr_spec_text(settings, "discovery_prefix"))
			: NULL;
	return json_pack("{ss+ so so*}", "will", f->base, "/LWT", "commands", filters, "birth",
			 birth);
}

/* An edit that leaves the broker and the topics alone keeps the connection. */
static void follow_file(vitr_fleet *f)
{
	const vitr_spec *settings = settings_of(f);
	vitr_link_desc desc = { vitr_fleet_endpoint(settings), NULL };
	if (settings) {
		const char *prefix = vitr_spec_text(settings, "prefix");
		if (!*f->own_id)
			vitr_screen_id(f->desc.root, f->desc.connector, f->own_id);
		f->prefix_length = strlen(prefix);
		snprintf(f->base, sizeof(f->base), "%s/%s", prefix,
			 vitr_spec_text(settings, "id") ?: f->own_id);
		desc.topics = list_topics(f, settings);
	}
	if (!f->link || !vitr_link_matches(f->link, &desc)) {
		vitr_error error = { VITR_ERROR_MEMORY, "out of memory" };
		vitr_link_end(f->link);
		f->link = desc.topics ? vitr_link_start(f->crew, &desc, &error) : NULL;
		if (settings && !f->link)
			tell(f, &error);
	}
	json_decref(desc.topics);
	replace(&f->status, NULL);
	replace(&f->pages, NULL);
}

void vitr_fleet_update(vitr_fleet *f)
{
	if (!f)
		return;
	uint64_t edition = vitr_kiosk_get_status(f->desc.subject.kiosk).edition;
	if (edition != f->edition)
		follow_file(f);
	f->edition = edition;
	if (!f->link)
		return;
	int64_t now_ns = vitr_now_ns();
	bool due = now_ns >= f->looked_ns + LOOK_GAP_NS;
	if (due) {
		f->looked_ns = now_ns;
		report(f, now_ns);
	}
	int64_t next_ns = due ? f->heartbeat_ns : f->looked_ns + LOOK_GAP_NS;
	if (!f->look.running || f->look.due_ns != next_ns)
		vitr_timer_start(f->loop, &f->look, next_ns);
}

vitr_fleet *vitr_fleet_open(const vitr_fleet_desc *desc, vitr_error *error)
{
	vitr_fleet *f = vitr_alloc(1, sizeof(*f), error);
	if (!f)
		return NULL;
	*f = (vitr_fleet){
		.desc = *desc,
		.loop = vitr_renderer_get_loop(desc->subject.renderer),
		.crew = vitr_crew_create(error),
		.look = { .fire = do_nothing },
		.reload = { .fire = on_reload, .user = f },
	};
	f->bell =
		(vitr_watch){ f->crew ? vitr_crew_bell(f->crew) : -1, .ready = on_bell, .user = f };
	if (!f->crew || !vitr_loop_add(f->loop, &f->bell, error)) {
		vitr_crew_dismiss(f->crew, 0);
		free(f);
		return NULL;
	}
	vitr_fleet_update(f);
	return f;
}

void vitr_fleet_close(vitr_fleet *f)
{
	if (!f)
		return;
	vitr_timer_stop(f->loop, &f->look);
	vitr_timer_stop(f->loop, &f->reload);
	vitr_loop_remove(f->loop, &f->bell);
	vitr_link_end(f->link);
	vitr_crew_dismiss(f->crew, 0.2);
	json_decref(f->status);
	json_decref(f->pages);
	free(f);
}
