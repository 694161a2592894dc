#include "remote/discovery.h"

#include <stdbool.h>
#include <vitrine/support.h>
#include <vitrine/vitrine.h>

#define VALUE(expression) "{{ value_json." expression " }}"

typedef struct entity {
	const char *id, *platform, *name;
	const char *command;	 /* its keyword, or NULL */
	const char *template;	 /* of its value in the status, or NULL */
	const char *more[2 * 4]; /* keys and their values */
} entity;

/* clang-format off */
static const entity entities[] = {
	{ "display", "light", "Display", "power", NULL,
	  { "payload_on", "on", "payload_off", "off", "state_value_template", VALUE("power"),
	    "brightness_value_template", VALUE("brightness") } },
	{ "page", "select", "Page", "page", VALUE("page"), { NULL } },
	{ "message", "notify", "Message", "message", NULL,
	  { "command_template", "{{ {'text': value | string} | to_json }}" } },
	{ "reload", "button", "Reload", "reload", NULL,
	  { "payload_press", "", "entity_category", "config" } },
	{ "alert", "binary_sensor", "Alert", NULL, "{{ 'ON' if value_json.alert else 'OFF' }}", { NULL } },
	{ "problem", "binary_sensor", "Problem", NULL, "{{ 'ON' if value_json.problem else 'OFF' }}",
	  { "device_class", "problem", "entity_category", "diagnostic" } },
	{ "memory", "sensor", "Memory", NULL, VALUE("memory_mib"),
	  { "device_class", "data_size", "unit_of_measurement", "MiB",
	    "state_class", "measurement", "entity_category", "diagnostic" } },
	{ "frames_missed", "sensor", "Missed frames", NULL, VALUE("frames_missed"),
	  { "state_class", "total_increasing", "entity_category", "diagnostic" } },
};
/* clang-format on */

static json_t *describe_entity(const entity *e, const vitr_discovery_desc *desc)
{
	json_t *json = json_pack("{ss ss ss++ ss*}", "platform", e->platform, "name", e->name,
				 "unique_id", desc->key, "_", e->id, "value_template", e->template);
	for (size_t i = 0; i < VITR_COUNT(e->more) && e->more[i]; i += 2)
		json_object_set_new(json, e->more[i], json_string(e->more[i + 1]));
	if (e->command)
		json_object_set_new(json, "command_topic",
				    json_sprintf("%s/command/%s", desc->base, e->command));
	return json;
}

json_t *vitr_discovery_describe(const vitr_discovery_desc *desc)
{
	json_t *components = json_object();
	for (size_t i = 0; i < VITR_COUNT(entities); i++)
		json_object_set_new(components, entities[i].id,
				    describe_entity(&entities[i], desc));
	json_object_set(json_object_get(components, "page"), "options", desc->pages);
	/* clang-format off */
	json_object_update_new(json_object_get(components, "display"), json_pack("{ss+ ss+ si}",
		"brightness_command_topic", desc->base, "/command/brightness",
		"brightness_state_topic", desc->base, "/state/status",
		"brightness_scale", 100));
	return json_pack("{s{s[s] ss ss ss} s{ss ss} ss+ ss+ si so}",
		"device", "identifiers", desc->key, "name", desc->name, "model", "Vitrine",
			"sw_version", vitr_version(),
		"origin", "name", "Vitrine", "sw_version", vitr_version(),
		"availability_topic", desc->base, "/LWT",
		"state_topic", desc->base, "/state/status",
		"qos", 1,
		"components", components);
	/* clang-format on */
}
