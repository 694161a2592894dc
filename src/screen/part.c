#include <math.h>

#include "screen/schedule.h"
#include "screen/state.h"

static const char *const CAPTION_KEYS[VITR_CAPTIONS] = { "name", "title", "subtitle", "corner",
							 "text" };

bool vitr_holds(const vitr_spec *spec, const char *key, const vitr_scope *scope)
{
	vitr_reading reading = vitr_binding_evaluate(vitr_spec_binding(spec, key), scope);
	bool holds = !reading.stale && vitr_reading_truth(reading) == VITR_TRUE;
	vitr_reading_release(&reading);
	return holds;
}

bool vitr_part_array_add(vitr_part_array *array, vitr_part *part, vitr_error *error)
{
	if (!vitr_reserve(&array->at, &array->capacity, array->count + 1, sizeof(vitr_part *),
			  error))
		return false;
	array->at[array->count++] = part;
	return true;
}

static vitr_widget *create_widget(vitr_edition *edition, const vitr_part *part, vitr_error *error)
{
	const vitr_part *owner = part->list->owner;
	vitr_placing placing = { &part->scope, part->identity, owner && owner->widget };
	return vitr_widget_create(part->spec, &edition->host, &placing, error);
}

vitr_part *vitr_part_create(vitr_edition *edition, vitr_parts *list, const vitr_spec *spec,
			    const char *identity, vitr_error *error)
{
	if (edition->part_count == VITR_MAX_PARTS) {
		vitr_error_set(error, VITR_ERROR_INPUT,
			       "a screen has at most %d pages, alerts and widgets", VITR_MAX_PARTS);
		vitr_spec_blame(spec, error);
		return NULL;
	}
	vitr_part *part = vitr_alloc(1, sizeof(*part), error);
	if (!part)
		return NULL;
	edition->part_count++;
	vitr_part *owner = list->owner;
	*part = (vitr_part){
		.spec = spec,
		.list = list,
		.scope = { .parent = owner ? &owner->scope : &edition->scope },
		.identity = identity ? vitr_copy_string(identity, error) : NULL,
		.period = vitr_ticks_in_sight(spec),
		.renewed = true,
		.children = { VITR_WIDGET_PART, part },
		.true_since = NAN,
	};
	bool ok = !identity || part->identity;
	if (ok && list->kind == VITR_WIDGET_PART) {
		part->widget = create_widget(edition, part, error);
		ok = part->widget != NULL;
	}
	if (ok && vitr_parts_open(edition, &part->children, spec, "widgets", error))
		return part;
	vitr_part_destroy(edition, part);
	return NULL;
}

void vitr_part_destroy(vitr_edition *edition, vitr_part *part)
{
	if (!part)
		return;
	vitr_parts_close(edition, &part->children);
	vitr_kiosk_forget(edition->kiosk, part);
	vitr_widget_destroy(part->widget);
	vitr_reading_release(&part->scope.reading);
	for (int i = 0; i < VITR_CAPTIONS; i++)
		free(part->captions[i].text);
	free(part->identity);
	free(part->key);
	free(part);
	edition->part_count--;
}

bool vitr_parts_open(vitr_edition *edition, vitr_parts *parts, const vitr_spec *spec,
		     const char *key, vitr_error *error)
{
	size_t count = vitr_spec_count(spec, key);
	if (count == 0)
		return true;
	parts->entries = vitr_alloc(count, sizeof(*parts->entries), error);
	for (size_t i = 0; parts->entries && i < count; i++) {
		vitr_entry *entry = &parts->entries[parts->entry_count++];
		entry->spec = vitr_spec_item(spec, key, i);
		entry->reads = vitr_edition_names_read(edition, entry->spec);
		entry->repeat = vitr_spec_binding(entry->spec, "repeat");
		if (entry->repeat)
			continue;
		vitr_part *part =
			vitr_part_create(edition, parts, entry->spec,
					 parts->owner ? parts->owner->identity : NULL, error);
		if (!part || !vitr_part_array_add(&entry->copies, part, error)) {
			vitr_part_destroy(edition, part);
			return false;
		}
	}
	return parts->entries != NULL;
}

void vitr_parts_close(vitr_edition *edition, vitr_parts *parts)
{
	for (size_t e = 0; e < parts->entry_count; e++) {
		vitr_entry *entry = &parts->entries[e];
		for (size_t i = 0; i < entry->copies.count; i++)
			vitr_part_destroy(edition, entry->copies.at[i]);
		free(entry->copies.at);
		vitr_reading_release(&entry->items);
	}
	free(parts->entries);
	free(parts->present.at);
}

void vitr_parts_visit(const vitr_parts *parts, void (*visit)(vitr_widget *widget))
{
	for (size_t e = 0; e < parts->entry_count; e++)
		for (size_t i = 0; i < parts->entries[e].copies.count; i++) {
			const vitr_part *part = parts->entries[e].copies.at[i];
			if (part->widget)
				visit(part->widget);
			vitr_parts_visit(&part->children, visit);
		}
}

int vitr_parts_renew(vitr_edition *edition, vitr_parts *parts, const char *path)
{
	int count = 0;
	for (size_t e = 0; e < parts->entry_count; e++)
		for (size_t i = 0; i < parts->entries[e].copies.count; i++) {
			vitr_part *part = parts->entries[e].copies.at[i];
			const char *own = vitr_spec_path(part->spec, "file");
			bool named = own && strcmp(own, path) == 0;
			int below = vitr_parts_renew(edition, &part->children, path);
			vitr_widget *widget = named ? create_widget(edition, part, NULL) : NULL;
			if (widget) {
				vitr_widget_destroy(part->widget);
				part->widget = widget;
				vitr_widget_update(widget);
				vitr_kiosk_mark(edition->kiosk, part);
			}
			if (below < 0 || (named && !widget))
				return -1;
			count += below + named;
		}
	return count;
}

static bool update_caption(vitr_part *part, int which)
{
	const vitr_binding *binding = vitr_spec_binding(part->spec, CAPTION_KEYS[which]);
	if (!binding)
		return false;
	vitr_reading reading = vitr_binding_evaluate(binding, &part->scope);
	vitr_caption old = part->captions[which],
		     new = { vitr_reading_text(reading), reading.stale };
	vitr_reading_release(&reading);
	bool same = old.text && new.text &&old.stale == new.stale &&strcmp(old.text, new.text) == 0;
	part->captions[which] = new;
	free(old.text);
	return !same;
}

/* An alert stays in its list whatever its condition, as it may have to say that it cannot tell. */
static void decide(vitr_edition *edition, vitr_part *part)
{
	double wall = edition->world.now, *change = &edition->schedule_change;
	const vitr_binding *condition = vitr_spec_binding(part->spec, "if");
	vitr_reading reading = vitr_binding_evaluate(condition, &part->scope);
	part->truth = condition ? vitr_reading_truth(reading) : VITR_TRUE;
	part->stale = reading.stale;
	vitr_reading_release(&reading);
	bool in_season = !vitr_spec_has(part->spec, "during") ||
			 vitr_schedule_holds(part->spec, "during", wall, change);
	part->present =
		in_season && (part->truth == VITR_TRUE || part->list->kind == VITR_ALERT_PART);
	if (!part->present) {
		part->raised = part->dismissed = false;
		part->true_since = NAN;
	}
	if (part->list->kind == VITR_PAGE_PART)
		part->called = vitr_schedule_holds(part->spec, "show_during", wall, change) ||
			       vitr_holds(part->spec, "show_if", &part->scope);
}

/* True if it has come or gone. */
static bool update_part(vitr_edition *edition, vitr_part *part, vitr_names changed)
{
	bool was_present = part->present, was_stale = part->stale, differs = false;
	vitr_truth was = part->truth;
	decide(edition, part);
	if (part->widget)
		differs = vitr_widget_update(part->widget);
	for (int i = 0; !part->widget && i < VITR_CAPTIONS; i++)
		differs |= update_caption(part, i);
	if (differs || was != part->truth || was_stale != part->stale)
		vitr_kiosk_mark(edition->kiosk, part);
	vitr_parts_update(edition, &part->children, part->renewed ? VITR_ALL_NAMES : changed);
	part->renewed = false;
	if (was_present && !part->present) {
		if (part->widget)
			vitr_widget_hide(part->widget);
		vitr_parts_visit(&part->children, vitr_widget_hide);
	}
	return was_present != part->present;
}

static void list_present(vitr_edition *edition, vitr_parts *parts)
{
	vitr_error error;
	parts->present.count = 0;
	parts->area = (vitr_rect){ 0 };
	for (size_t e = 0; e < parts->entry_count; e++)
		for (size_t i = 0; i < parts->entries[e].copies.count; i++) {
			vitr_part *part = parts->entries[e].copies.at[i];
			if (part->present && !vitr_part_array_add(&parts->present, part, &error))
				vitr_kiosk_complain(edition->kiosk, error.message);
		}
	vitr_kiosk_mark(edition->kiosk, parts->owner);
}

void vitr_parts_update(vitr_edition *edition, vitr_parts *parts, vitr_names changed)
{
	bool moved = false;
	for (size_t e = 0; e < parts->entry_count; e++) {
		vitr_entry *entry = &parts->entries[e];
		/* Schedules change seldom, so all is looked at when one may have. */
		if (!(changed & (entry->reads | VITR_SCHEDULE)))
			continue;
		if (entry->repeat)
			moved |= vitr_entry_repeat(edition, parts, entry);
		for (size_t i = 0; i < entry->copies.count; i++)
			moved |= update_part(edition, entry->copies.at[i], changed);
	}
	if (moved)
		list_present(edition, parts);
}
