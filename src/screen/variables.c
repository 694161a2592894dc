/* The screen's variables, and what --set gives. */
#include "data/shortage.h"
#include "data/suggest.h"
#include "screen/state.h"

vitr_names vitr_name_bit(size_t index)
{
	/* Names that share a bit cost only an update that changes nothing. */
	return UINT64_C(1) << (VITR_FIRST_NAME + index % (64 - VITR_FIRST_NAME));
}

bool vitr_variables_parse_sets(vitr_kiosk *k, vitr_error *error)
{
	for (size_t i = 0; i < k->desc.set_count; i++) {
		const char *set = k->desc.sets[i];
		size_t length = strcspn(set, "=");
		json_error_t cause;
		json_t *value = json_loads(set + length + (set[length] == '='),
					   JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, &cause);
		if (!value)
			return vitr_fail(
				error, VITR_ERROR_INPUT,
				"--set %.*s: not JSON (%s); text needs its quotes: '\"on\"'",
				(int)length, set, cause.text);
		if (json_object_setn_new(k->sets, set, length, value) != 0)
			return vitr_fail(error, VITR_ERROR_INPUT, "--set: the name is not UTF-8");
	}
	return true;
}

/* The index of `name` in that map of the root, or -1. */
static long find(const vitr_spec *root, const char *map, vitr_suggestion *name)
{
	for (size_t i = 0; i < vitr_spec_count(root, map); i++) {
		const char *candidate = vitr_spec_name(vitr_spec_item(root, map, i));
		if (strcmp(candidate, name->word) == 0)
			return (long)i;
		vitr_suggest(name, candidate);
	}
	return -1;
}

bool vitr_variables_apply_sets(vitr_kiosk *k, const vitr_spec *root, vitr_error *error)
{
	const char *key;
	json_t *value;
	json_object_foreach(k->sets, key, value)
	{
		vitr_suggestion name = { .word = key };
		if (find(root, "data", &name) >= 0) {
			if (!vitr_hub_set(k->hub, key, value, error))
				return false;
		} else if (find(root, "variables", &name) < 0) {
			return vitr_fail(error, VITR_ERROR_INPUT,
					 "%s: --set: there is no source or variable '%s'%s%s%s",
					 k->desc.path, key, name.best ? "; did you mean '" : "",
					 name.best ? name.best : "", name.best ? "'?" : "");
		}
	}
	return true;
}

/* A new reference. */
static json_t *first_value(const vitr_kiosk *k, const vitr_spec *root, const char *name)
{
	json_t *set = json_object_get(k->sets, name);
	if (set)
		return json_incref(set);
	long index = find(root, "variables", &(vitr_suggestion){ .word = name });
	const vitr_spec *spec = index < 0 ? NULL : vitr_spec_item(root, "variables", (size_t)index);
	vitr_reading reading =
		vitr_binding_evaluate(vitr_spec_binding(spec, NULL), &k->edition->scope);
	json_t *value = reading.value ? json_incref(reading.value) : json_null();
	vitr_reading_release(&reading);
	return value;
}

void vitr_variables_reset(vitr_kiosk *k, const vitr_spec *old_root)
{
	const vitr_spec *root = k->edition->root;
	unsigned shortages = vitr_count_shortages();
	json_t *fresh = json_object();
	for (size_t i = 0; i < vitr_spec_count(root, "variables"); i++) {
		const char *name = vitr_spec_name(vitr_spec_item(root, "variables", i));
		json_t *now = old_root ? json_object_get(k->variables, name) : NULL;
		json_t *was = now ? first_value(k, old_root, name) : NULL;
		json_object_set_new(fresh, name,
				    now && !json_equal(now, was) ? json_incref(now)
								 : first_value(k, root, name));
		json_decref(was);
	}
	/* What visitors have chosen is worth more than a half-made copy. */
	if (vitr_ran_short(shortages, NULL)) {
		json_decref(fresh);
	} else {
		json_decref(k->variables);
		k->variables = fresh;
	}
	k->changed = VITR_ALL_NAMES;
}

void vitr_variables_set(vitr_kiosk *k, json_t *values)
{
	const vitr_spec *root = k->edition->root;
	const char *name;
	json_t *value;
	json_object_foreach(values, name, value)
	{
		long index = find(root, "variables", &(vitr_suggestion){ .word = name });
		if (index >= 0 && json_object_set(k->variables, name, value) == 0)
			k->changed |= vitr_name_bit(vitr_spec_count(root, "data") + (size_t)index);
	}
}
