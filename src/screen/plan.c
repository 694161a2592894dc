/*
 * An action's values are all worked out at the tap. So what is sent is what was confirmed, and an
 * action that is under way needs nothing of the widget or the file, which may go.
 */
#include "data/shortage.h"
#include "screen/state.h"

static bool has_null(json_t *value)
{
	const char *key;
	size_t index;
	json_t *part;
	json_array_foreach(value, index, part) if (has_null(part)) return true;
	json_object_foreach(value, key, part) if (has_null(part)) return true;
	return json_is_null(value);
}

static json_t *work_out_table(const vitr_spec *spec, const vitr_scope *scope, vitr_error *error);

/* Only what stays on the screen may lack a value: a device must never be sent a dash or a null. */
static json_t *work_out(const vitr_spec *spec, const vitr_key *key, const vitr_scope *scope,
			vitr_error *error)
{
	if (key->kind == VITR_KEY_TABLE)
		return work_out_table(vitr_spec_child(spec, key->name), scope, error);
	const char *name = key->name;
	const vitr_binding *binding = vitr_spec_binding(spec, name);
	vitr_reading reading = vitr_binding_evaluate(binding, scope);
	bool shown = strcmp(name, "confirm") == 0 || strcmp(name, "message") == 0;
	bool whole = shown || strcmp(name, "set") == 0 || vitr_binding_is_constant(binding) ||
		     (reading.value && !reading.incomplete && !has_null(reading.value));
	bool is_text = key->kind == VITR_KEY_TEXT && !(key->flags & (VITR_KEY_LIST | VITR_KEY_MAP));
	const char *typed = vitr_binding_is_constant(binding) ? vitr_spec_text(spec, name) : NULL;
	json_t *value = NULL;
	if (!whole) {
		vitr_error_set(error, VITR_ERROR_INPUT, "a value for '%s' is missing", name);
	} else if (typed && (key->kind == VITR_KEY_ANY || !reading.value)) {
		value = json_string(typed);
	} else if (is_text || !reading.value) {
		char *text = vitr_reading_text(reading);
		value = json_string(text);
		free(text);
	} else {
		value = json_incref(reading.value);
	}
	vitr_reading_release(&reading);
	return value;
}

static json_t *work_out_table(const vitr_spec *spec, const vitr_scope *scope, vitr_error *error)
{
	json_t *object = json_object();
	for (const vitr_table *table = vitr_spec_table(spec); table; table = table->base)
		for (const vitr_key *key = table->keys; key->name; key++)
			if (vitr_spec_has(spec, key->name) && !json_object_get(object, key->name) &&
			    json_object_set_new(object, key->name,
						work_out(spec, key, scope, error))) {
				json_decref(object);
				return NULL;
			}
	return object;
}

static bool look_up(void *user, const char *name, vitr_reading *reading)
{
	json_t *value = json_object_get(user, name);
	if (value)
		*reading = vitr_reading_of(value, false);
	return value != NULL;
}

static bool is_skipped(const vitr_spec *step, const vitr_scope *scope)
{
	vitr_reading reading = vitr_binding_evaluate(vitr_spec_binding(step, "if"), scope);
	bool skipped = vitr_reading_truth(reading) == VITR_FALSE;
	vitr_reading_release(&reading);
	return skipped;
}

json_t *vitr_plan_make(const vitr_spec *action, const vitr_scope *scope, json_t *value,
		       vitr_error *error)
{
	unsigned shortages = vitr_count_shortages();
	vitr_error_set(error, VITR_ERROR_MEMORY, "out of memory");
	/* Later steps see the variables that earlier ones are going to set. */
	json_t *plan = json_array(), *names = json_object();
	vitr_scope inner = { look_up, names, .parent = scope };
	json_object_set(names, "value", value ? value : json_null());
	for (size_t i = 0; plan && i < vitr_spec_count(action, NULL); i++) {
		const vitr_spec *spec = vitr_spec_item(action, NULL, i);
		if (is_skipped(spec, &inner))
			continue;
		json_t *step = work_out_table(spec, &inner, error);
		json_object_update(names, json_object_get(step, "set"));
		json_object_set_new(step, "folder", json_string(vitr_spec_folder(spec)));
		if (json_array_append_new(plan, step) != 0) {
			json_decref(plan);
			plan = NULL;
		}
	}
	json_decref(names);
	/* A condition or a PIN may have been lost. */
	if (!vitr_ran_short(shortages, error))
		return plan;
	json_decref(plan);
	return NULL;
}
