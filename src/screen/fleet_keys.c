#include "screen/fleet_keys.h"

#include "data/topic.h"
#include "data/url.h"
#include "screen/spec/sources.h"

vitr_endpoint vitr_fleet_endpoint(const vitr_spec *fleet)
{
	return (vitr_endpoint){ .url = vitr_spec_text(fleet, "url"),
				.username = vitr_spec_text(fleet, "username"),
				.password = vitr_spec_text(fleet, "password"),
				.ca_file = vitr_spec_path(fleet, "ca_file"),
				.cert_file = vitr_spec_path(fleet, "cert_file"),
				.key_file = vitr_spec_path(fleet, "key_file") };
}

/* Home Assistant takes no other characters in a discovery topic. */
static void check_name(const vitr_spec *spec, vitr_spec_faults *faults)
{
	static const char allowed[] =
		"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
	const char *name = vitr_spec_text(spec, NULL);
	if (!name)
		return;
	if (!*name || name[strspn(name, allowed)] || strlen(name) > VITR_FLEET_MAX_NAME)
		vitr_spec_fault(
			faults, spec,
			"an id or a group has 1 to %d of the letters a to z, digits, - and _",
			VITR_FLEET_MAX_NAME);
	else if (strcmp(name, VITR_FLEET_EVERYONE) == 0)
		vitr_spec_fault(faults, spec, "\"%s\" already stands for every screen", name);
}

static void check_prefix(const vitr_spec *spec, vitr_spec_faults *faults)
{
	const char *prefix = vitr_spec_text(spec, NULL);
	vitr_error error;
	if (!vitr_topic_check_name(prefix, &error))
		vitr_spec_fault(faults, spec, "the prefix %s", error.message);
	else if (strlen(prefix) > VITR_FLEET_MAX_PREFIX)
		vitr_spec_fault(faults, spec, "the prefix is longer than %d bytes",
				VITR_FLEET_MAX_PREFIX);
	else if (*prefix == '$' || prefix[strlen(prefix) - 1] == '/')
		vitr_spec_fault(faults, spec, "a prefix neither starts with $ nor ends with /");
}

static void check_fleet(const vitr_spec *spec, vitr_spec_faults *faults)
{
	vitr_endpoint endpoint = vitr_fleet_endpoint(spec);
	vitr_url url;
	vitr_error error;
	if (!vitr_url_of_endpoint(&url, &endpoint, "mqtt", &error))
		vitr_spec_fault(faults, vitr_spec_child(spec, "url"), "%s", error.message);
	check_prefix(vitr_spec_child(spec, "prefix"), faults);
	check_prefix(vitr_spec_child(spec, "discovery_prefix"), faults);
	check_name(vitr_spec_child(spec, "id"), faults);
	for (size_t i = 0; i < vitr_spec_count(spec, "groups"); i++)
		check_name(vitr_spec_item(spec, "groups", i), faults);
	if (vitr_spec_count(spec, "groups") > VITR_FLEET_MAX_GROUPS)
		vitr_spec_fault(faults, vitr_spec_child(spec, "groups"),
				"a screen is in at most %d groups", VITR_FLEET_MAX_GROUPS);
}

/* clang-format off */
const vitr_table vitr_fleet_table = {
	"fleet", "Reports to an MQTT broker, and takes commands from it.",
	.base = &vitr_endpoint_table, .shorthand = "url", .check = check_fleet,
	.keys = (const vitr_key[]){
	{ "url", VITR_KEY_TEXT, VITR_KEY_REQUIRED | VITR_KEY_SECRET,
	  .help = "The broker: mqtt://host, or mqtts://host for TLS." },
	{ "prefix", VITR_KEY_TEXT, .fallback = "vitrine", .help = "What all its topics start with." },
	{ "id", VITR_KEY_TEXT, .help = "This screen, in topics. By default, made from its hardware." },
	{ "name", VITR_KEY_TEXT, .help = "What people call it. By default, its id." },
	{ "groups", VITR_KEY_TEXT, VITR_KEY_LIST, .help = "It also obeys commands to these." },
	{ "discovery", VITR_KEY_BOOL, .fallback = "true",
	  .help = "It appears in Home Assistant, as one device." },
	{ "discovery_prefix", VITR_KEY_TEXT, .fallback = "homeassistant",
	  .help = "Where Home Assistant looks for devices." },
	{ 0 },
} };
/* clang-format on */
