/* Filters that make one value of a list, or turn an object into a list. */
#include <math.h>
#include <vitrine/support.h>

#include "data/expr/filter.h"
#include "data/shortage.h"

static size_t count_of(const vitr_call *call)
{
	return json_array_size(call->subject.value);
}

static vitr_reading length(const vitr_call *call)
{
	const json_t *value = call->subject.value;
	if (json_is_string(value))
		return vitr_value_number((double)vitr_text_length(json_string_value(value)));
	if (!json_is_array(value) && !json_is_object(value))
		return VITR_NO_VALUE;
	return vitr_value_number((double)(json_array_size(value) + json_object_size(value)));
}

static vitr_reading to_list(const vitr_call *call)
{
	return vitr_reading_copy(call->subject);
}

static vitr_reading first(const vitr_call *call)
{
	return vitr_reading_item(call->subject, 0);
}

static vitr_reading last(const vitr_call *call)
{
	return vitr_reading_item(call->subject, count_of(call) - 1);
}

/* NaN if the item is missing, so that a total never leaves out a dead sensor. */
static double number_at(const vitr_call *call, size_t index, bool *stale)
{
	vitr_reading item = vitr_call_item(call, index, 0);
	double number;
	bool ok = vitr_reading_number(item, &number);
	*stale |= item.stale;
	vitr_reading_release(&item);
	return ok ? number : NAN;
}

static vitr_reading total(const vitr_call *call, double start, double divisor)
{
	bool stale = call->subject.stale;
	for (size_t i = 0; i < count_of(call); i++)
		start += number_at(call, i, &stale);
	return vitr_value_aged(vitr_value_number(start / divisor), stale);
}

static vitr_reading sum(const vitr_call *call)
{
	return total(call, vitr_call_number(call, 1, 0), 1);
}

static vitr_reading average(const vitr_call *call)
{
	return total(call, 0, (double)count_of(call));
}

static int compare_numbers(const void *a, const void *b)
{
	double x = *(const double *)a, y = *(const double *)b;
	return (x > y) - (x < y);
}

static vitr_reading median(const vitr_call *call)
{
	size_t count = count_of(call);
	double *numbers = vitr_heed(vitr_alloc(count, sizeof(*numbers), NULL)), middle = NAN;
	bool ok = numbers && count > 0, stale = false;
	for (size_t i = 0; ok && i < count; i++) {
		numbers[i] = number_at(call, i, &stale);
		ok = !isnan(numbers[i]);
	}
	if (ok) {
		qsort(numbers, count, sizeof(*numbers), compare_numbers);
		middle = (numbers[(count - 1) / 2] + numbers[count / 2]) / 2;
	}
	free(numbers);
	return vitr_value_number(middle);
}

static vitr_reading join(const vitr_call *call)
{
	vitr_writer writer = { 0 };
	for (size_t i = 0; i < count_of(call) && !writer.failed; i++) {
		if (i > 0 && vitr_call_has(call, 0))
			vitr_write_reading(&writer, call->arguments[0]);
		vitr_reading item = vitr_call_item(call, i, 1);
		json_t *plain = json_array_get(call->subject.value, i);
		if (!json_is_string(plain) || json_string_length(plain) > 0)
			vitr_write_reading(&writer, item);
		vitr_reading_release(&item);
	}
	return vitr_writer_finish(&writer);
}

static vitr_reading join_with_subject(const vitr_call *call)
{
	return vitr_call_other(call, vitr_expr_filter_find(false, "join"), call->arguments[0],
			       &call->subject, 1);
}

static vitr_reading reverse(const vitr_call *call)
{
	vitr_reading steps[] = { VITR_NO_VALUE, VITR_NO_VALUE, vitr_value_number(-1) };
	vitr_call slice = { .filter = vitr_expr_filter_find(false, "#slice"),
			    .evaluation = call->evaluation,
			    .subject = call->subject,
			    .arguments = steps,
			    .count = 3,
			    .given = 1 << 2 };
	vitr_reading result = vitr_expr_filter_apply(&slice);
	vitr_reading_release(&steps[2]);
	return result;
}

/* As long as the shortest of the lists. */
static vitr_reading zip(const vitr_call *call)
{
	size_t count = count_of(call);
	for (size_t k = 0; k < call->count; k++) {
		if (!json_is_array(call->arguments[k].value))
			return VITR_NO_VALUE;
		count = VITR_MIN(count, json_array_size(call->arguments[k].value));
	}
	if (count > VITR_EXPR_MAX_ITEMS / (call->count + 1))
		return VITR_NO_VALUE;
	vitr_reading rows = vitr_value_list();
	for (size_t i = 0; i < count; i++) {
		vitr_reading row = vitr_value_list();
		vitr_reading_add(&row, NULL, vitr_reading_item(call->subject, i));
		for (size_t k = 0; k < call->count; k++)
			vitr_reading_add(&row, NULL, vitr_reading_item(call->arguments[k], i));
		vitr_reading_add(&rows, NULL, row);
	}
	return rows;
}

static vitr_reading entries(const vitr_call *call, bool with_keys)
{
	if (!json_is_object(call->subject.value))
		return VITR_NO_VALUE;
	vitr_reading list = vitr_value_list();
	for (void *entry = json_object_iter(call->subject.value); entry;
	     entry = json_object_iter_next(call->subject.value, entry)) {
		const char *key = json_object_iter_key(entry);
		vitr_reading item = vitr_reading_field(call->subject, key);
		if (with_keys) {
			vitr_reading pair = vitr_value_list();
			vitr_reading_add(&pair, NULL, vitr_value_text(key, strlen(key)));
			vitr_reading_add(&pair, NULL, item);
			item = pair;
		}
		vitr_reading_add(&list, NULL, item);
	}
	return vitr_value_aged(list, call->subject.stale && !call->subject.stale_parts);
}

static vitr_reading items(const vitr_call *call)
{
	return entries(call, true);
}

static vitr_reading values(const vitr_call *call)
{
	return entries(call, false);
}

static vitr_reading sorted_items(const vitr_call *call)
{
	vitr_reading pairs = items(call);
	vitr_reading arguments[] = {
		vitr_value_bool(vitr_call_flag(call, 2)), vitr_value_bool(vitr_call_flag(call, 0)),
		vitr_value_number(strcmp(vitr_call_text(call, 1, "key"), "value") == 0)
	};
	vitr_reading result = vitr_call_other(call, vitr_expr_filter_find(false, "sort"), pairs,
					      arguments, VITR_COUNT(arguments));
	vitr_reading_release(&arguments[2]);
	vitr_reading_release(&pairs);
	return result;
}

enum {
	BY_ITEM = VITR_FILTER_ON_ITEMS | VITR_FILTER_SEES_STALE,
	OVER_ALL = VITR_FILTER_ON_ITEMS | VITR_FILTER_GATHERS,
};

const vitr_expr_filter vitr_list_filters[] = {
	{ "length", length, "", 0, 0 },
	{ "count", length, "", 0, 0 },
	{ "list", to_list, "", 0, BY_ITEM },
	{ "keys", to_list, "", 0, BY_ITEM },
	{ "first", first, "", 0, BY_ITEM },
	{ "last", last, "", 0, BY_ITEM },
	{ "sum", sum, "attribute start", 0, VITR_FILTER_ON_ITEMS },
	{ "average", average, "attribute", 0, OVER_ALL },
	{ "median", median, "attribute", 0, OVER_ALL },
	{ "join", join, "d attribute", 0, VITR_FILTER_ON_ITEMS },
	{ ".join", join_with_subject, "items", 1, 0 },
	{ "reverse", reverse, "", 0, VITR_FILTER_SEES_STALE },
	{ "zip", zip, "", 0, VITR_FILTER_ON_ITEMS | VITR_FILTER_VARIADIC },
	{ "items", items, "", 0, VITR_FILTER_SEES_STALE },
	{ "values", values, "", 0, VITR_FILTER_SEES_STALE },
	{ "dictsort", sorted_items, "case_sensitive by reverse", 0, VITR_FILTER_SEES_STALE },
	{ 0 },
};
