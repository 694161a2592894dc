/* Filters that order, pick and map the items of a list. Each item keeps its own staleness. */
#include <vitrine/support.h>

#include "data/expr/filter.h"
#include "data/notation.h"
#include "data/shortage.h"

static size_t count_of(const vitr_call *call)
{
	return json_array_size(call->subject.value);
}

/* With `doubtful`, the list as a whole is stale though no item of it need be. */
static vitr_reading finish(const vitr_call *call, vitr_reading list, bool doubtful)
{
	if (list.value && !list.stale && (doubtful || call->subject.stale)) {
		list.stale = true;
		list.stale_parts = json_object();
	}
	return vitr_value_aged(list, call->subject.stale && !call->subject.stale_parts);
}

/* What an item is compared by: a new reference, or NULL if it is missing. */
static json_t *key_of(const vitr_call *call, size_t index, size_t case_sensitive)
{
	vitr_reading item = vitr_call_item(call, index, case_sensitive + 1), key;
	double number;
	if (vitr_reading_number(item, &number) && (number < 0 ? -number : number) < 0x1p53)
		key = vitr_value_number(number);
	else if (json_is_string(item.value) && !vitr_call_flag(call, case_sensitive))
		key = vitr_text_lower(json_string_value(item.value));
	else
		key = (vitr_reading){ .value = json_incref(item.value) };
	vitr_reading_release(&item);
	return key.value;
}

typedef struct entry {
	json_t *key;
	size_t index;
	int direction;
} entry;

/* Numbers come before text; what is missing is last in both directions; ties keep their order. */
static int compare_entries(const void *first, const void *second)
{
	const entry *a = first, *b = second;
	int order = 0;
	if (!a->key || !b->key) {
		order = !a->key - !b->key;
	} else {
		if (!vitr_value_order(a->key, b->key, &order))
			order = json_is_number(b->key) - json_is_number(a->key);
		order = ((order > 0) - (order < 0)) * a->direction;
	}
	return order ? order : (a->index > b->index) - (a->index < b->index);
}

static vitr_reading sort(const vitr_call *call)
{
	size_t count = count_of(call);
	entry *entries = vitr_heed(vitr_alloc(count, sizeof(*entries), NULL));
	if (!entries)
		return VITR_NO_VALUE;
	for (size_t i = 0; i < count; i++)
		entries[i] = (entry){ key_of(call, i, 1), i, vitr_call_flag(call, 0) ? -1 : 1 };
	qsort(entries, count, sizeof(*entries), compare_entries);
	vitr_reading list = vitr_value_list();
	for (size_t i = 0; i < count; i++) {
		vitr_reading_add(&list, NULL, vitr_reading_item(call->subject, entries[i].index));
		json_decref(entries[i].key);
	}
	free(entries);
	return finish(call, list, false);
}

static vitr_reading extreme(const vitr_call *call, int direction)
{
	json_t *best = key_of(call, 0, 0);
	size_t place = 0;
	for (size_t i = 1; best && i < count_of(call); i++) {
		json_t *key = key_of(call, i, 0);
		int order = 0;
		bool ordered = vitr_value_order(key, best, &order);
		if (!ordered || (direction > 0 ? order > 0 : order < 0)) {
			json_decref(best);
			best = ordered ? json_incref(key) : NULL;
			place = i;
		}
		json_decref(key);
	}
	vitr_reading item = best ? vitr_reading_item(call->subject, place) : VITR_NO_VALUE;
	json_decref(best);
	return item;
}

static vitr_reading least(const vitr_call *call)
{
	return extreme(call, -1);
}

static vitr_reading greatest(const vitr_call *call)
{
	return extreme(call, 1);
}

static vitr_reading unique(const vitr_call *call)
{
	json_t *seen = json_object();
	vitr_reading list = vitr_value_list();
	for (size_t i = 0; i < count_of(call); i++) {
		json_t *key = key_of(call, i, 0);
		json_t *printed = vitr_value_as_text((vitr_reading){ .value = key });
		const char *text = printed ? json_string_value(printed) : "";
		if (!json_object_get(seen, text)) {
			json_object_set(seen, text, json_true());
			vitr_reading_add(&list, NULL, vitr_reading_item(call->subject, i));
		}
		json_decref(printed);
		json_decref(key);
	}
	json_decref(seen);
	return finish(call, list, false);
}

/* Applies the named filter or test with the arguments that follow its name. Takes `item`. */
static vitr_reading apply_inner(const vitr_call *call, vitr_reading item, size_t name)
{
	size_t count = 0;
	while (count < 3 && vitr_call_has(call, name + 1 + count))
		count++;
	vitr_reading result =
		vitr_call_other(call, call->inner, item, call->arguments + name + 1, count);
	vitr_reading_release(&item);
	return result;
}

static vitr_reading pick(const vitr_call *call, bool by_attribute, bool keep)
{
	vitr_reading list = vitr_value_list();
	bool doubtful = false;
	for (size_t i = 0; i < count_of(call); i++) {
		vitr_reading verdict =
			vitr_call_item(call, i, by_attribute ? 0 : VITR_EXPR_MAX_ARGUMENTS);
		if (call->inner)
			verdict = apply_inner(call, verdict, by_attribute);
		vitr_truth truth = vitr_reading_truth(verdict);
		if (call->inner && truth == VITR_UNDECIDED)
			doubtful = true;
		else if ((truth == VITR_TRUE) == keep)
			vitr_reading_add(&list, NULL, vitr_reading_item(call->subject, i));
		vitr_reading_release(&verdict);
	}
	return finish(call, list, doubtful);
}

static vitr_reading select_items(const vitr_call *call)
{
	return pick(call, false, true);
}

static vitr_reading reject_items(const vitr_call *call)
{
	return pick(call, false, false);
}

static vitr_reading select_by_attribute(const vitr_call *call)
{
	return pick(call, true, true);
}

static vitr_reading reject_by_attribute(const vitr_call *call)
{
	return pick(call, true, false);
}

static vitr_reading map(const vitr_call *call)
{
	enum { ATTRIBUTE = 4, FALLBACK };
	vitr_reading list = vitr_value_list();
	for (size_t i = 0; i < count_of(call); i++) {
		vitr_reading item = vitr_call_item(call, i, ATTRIBUTE);
		if (call->inner)
			item = apply_inner(call, item, 0);
		if (!item.value && vitr_call_has(call, FALLBACK)) {
			vitr_reading_release(&item);
			item = vitr_call_copy(call, FALLBACK);
		}
		vitr_reading_add(&list, NULL, item);
	}
	/* Mapping drops nothing, so only the items that are left can be stale. */
	bool doubtful = call->subject.stale && json_object_size(call->subject.stale_parts) == 0;
	return doubtful ? finish(call, list, true) : list;
}

enum { BY_ITEM = VITR_FILTER_ON_ITEMS | VITR_FILTER_SEES_STALE };

const vitr_expr_filter vitr_select_filters[] = {
	{ "sort", sort, "reverse case_sensitive attribute", 0, BY_ITEM },
	{ "min", least, "case_sensitive attribute", 0, VITR_FILTER_ON_ITEMS | VITR_FILTER_GATHERS },
	{ "max", greatest, "case_sensitive attribute", 0,
	  VITR_FILTER_ON_ITEMS | VITR_FILTER_GATHERS },
	{ "unique", unique, "case_sensitive attribute", 0, BY_ITEM },
	{ "select", select_items, "test value", 0, BY_ITEM },
	{ "reject", reject_items, "test value", 0, BY_ITEM },
	{ "selectattr", select_by_attribute, "attribute test value", 1, BY_ITEM },
	{ "rejectattr", reject_by_attribute, "attribute test value", 1, BY_ITEM },
	{ "map", map, "filter first second third attribute default", 0, BY_ITEM },
	{ 0 },
};
