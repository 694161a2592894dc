/* One copy of a page, an alert or a widget for each item of a list. */
#include <stdio.h>

#include "data/notation.h"
#include "screen/state.h"

enum { MAX_IDENTITY = 512 };

typedef struct item {
	vitr_reading reading;
	const char *key; /* in a map */
	size_t index;
} item;

static bool look_up(void *user, const char *name, vitr_reading *reading)
{
	const vitr_part *part = user;
	bool is_key = strcmp(name, "key") == 0;
	if (!is_key && strcmp(name, "index") != 0)
		return false;
	if (is_key && part->key)
		*reading = vitr_reading_take(json_string(part->key), false);
	else if (is_key && !part->scope.reading.value)
		*reading = (vitr_reading){ 0 };
	else
		*reading = vitr_reading_take(json_integer((json_int_t)part->index), false);
	return true;
}

static bool has_identity(const vitr_part *part, const char *identity)
{
	return part && strcmp(part->identity, identity) == 0;
}

/* A copy follows its item through a list that is sorted anew, and so does its history. */
static void identify(char identity[MAX_IDENTITY], const vitr_parts *list, const item *it,
		     const vitr_part_array *earlier)
{
	const char *above = list->owner && list->owner->identity ? list->owner->identity : "";
	json_t *value = it->reading.value, *id = json_object_get(value, "id");
	json_t *mark = id ? id : json_object_get(value, "name");
	double number;
	if (json_is_string(value) && !vitr_parse_number(json_string_value(value), &number))
		mark = value;
	const char *own = it->key ? it->key : json_string_value(mark);
	char printed[VITR_NUMBER_SIZE];
	if (!own && json_is_number(mark)) {
		vitr_print_number(printed, json_number_value(mark));
		own = printed;
	}
	snprintf(identity, MAX_IDENTITY, "%.240s/%.240s", above, own ? own : "");
	bool unique = own != NULL;
	for (size_t i = 0; unique && i < earlier->count; i++)
		unique = !has_identity(earlier->at[i], identity);
	if (!unique)
		snprintf(identity, MAX_IDENTITY, "%.240s/#%zu", above, it->index);
}

/* Takes it out of `copies`. It is most likely where it was. */
static vitr_part *claim(vitr_part_array *copies, const char *identity, size_t index)
{
	for (size_t i = 0; i < copies->count; i++) {
		vitr_part **slot = &copies->at[(index + i) % copies->count], *part = *slot;
		if (has_identity(part, identity)) {
			*slot = NULL;
			return part;
		}
	}
	return NULL;
}

static vitr_part *create_copy(vitr_edition *edition, vitr_parts *list, const vitr_spec *spec,
			      const char *identity, const item *it, vitr_error *error)
{
	vitr_part *part = vitr_part_create(edition, list, spec, identity, error);
	if (!part)
		return NULL;
	const char *name = vitr_spec_text(spec, "as");
	part->scope.name = name ? name : "item";
	part->scope.look_up = look_up;
	part->scope.user = part;
	part->key = it->key ? vitr_copy_string(it->key, error) : NULL;
	part->index = SIZE_MAX;
	if (it->key && !part->key) {
		vitr_part_destroy(edition, part);
		return NULL;
	}
	return part;
}

static bool add_copy(vitr_edition *edition, vitr_parts *list, vitr_entry *entry,
		     vitr_part_array *old, const item *it, bool *moved, vitr_error *error)
{
	char identity[MAX_IDENTITY];
	identify(identity, list, it, &entry->copies);
	vitr_part *part = claim(old, identity, it->index);
	if (!part)
		part = create_copy(edition, list, entry->spec, identity, it, error);
	if (!part || !vitr_part_array_add(&entry->copies, part, error)) {
		vitr_part_destroy(edition, part);
		*moved = true;
		return false;
	}
	*moved |= part->index != it->index;
	part->index = it->index;
	part->renewed = true;
	vitr_reading_release(&part->scope.reading);
	part->scope.reading = vitr_reading_copy(it->reading);
	return true;
}

/* A list that is missing gives one copy, whose item is missing: nothing must not look like none. */
static size_t count_items(const json_t *items)
{
	if (json_is_array(items))
		return json_array_size(items);
	return json_is_object(items) ? json_object_size(items) : 1;
}

bool vitr_entry_repeat(vitr_edition *edition, vitr_parts *list, vitr_entry *entry)
{
	vitr_reading items = vitr_binding_evaluate(entry->repeat, list->owner ? &list->owner->scope
									      : &edition->scope);
	bool same = entry->copies.count > 0 && vitr_reading_equal(items, entry->items);
	vitr_reading_release(&entry->items);
	entry->items = items;
	if (same)
		return false;

	vitr_part_array old = entry->copies;
	entry->copies = (vitr_part_array){ 0 };
	vitr_error error;
	bool ok = true, moved = false;
	size_t count = count_items(items.value);
	void *field = json_object_iter(items.value);
	for (size_t i = 0; ok && i < VITR_MIN(count, VITR_MAX_COPIES); i++) {
		item it = { .key = json_object_iter_key(field), .index = i };
		it.reading =
			it.key ? vitr_reading_field(items, it.key) : vitr_reading_item(items, i);
		ok = add_copy(edition, list, entry, &old, &it, &moved, &error);
		vitr_reading_release(&it.reading);
		field = json_object_iter_next(items.value, field);
	}
	if (ok && count > VITR_MAX_COPIES) {
		vitr_error_set(&error, VITR_ERROR_INPUT, "only the first %d items are shown",
			       VITR_MAX_COPIES);
		ok = vitr_spec_blame(vitr_spec_child(entry->spec, "repeat"), &error);
	}
	if (!ok)
		vitr_kiosk_complain(edition->kiosk, error.message);
	for (size_t i = 0; i < old.count; i++) {
		moved |= old.at[i] != NULL;
		vitr_part_destroy(edition, old.at[i]);
	}
	free(old.at);
	return moved;
}
