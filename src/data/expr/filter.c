#include "data/expr/filter.h"

#include <math.h>
#include <vitrine/support.h>

/* What handling one item costs, against one byte of text. */
enum { ITEM_COST = 8 };

const vitr_expr_filter *vitr_expr_filter_table(bool tests, size_t index)
{
	static const vitr_expr_filter *const tables[] = {
		vitr_operators,	   vitr_number_filters, vitr_text_filters, vitr_format_filters,
		vitr_list_filters, vitr_select_filters, vitr_time_filters,
	};
	if (tests)
		return index == 0 ? vitr_tests : NULL;
	return index < VITR_COUNT(tables) ? tables[index] : NULL;
}

const vitr_expr_filter *vitr_expr_filter_find(bool tests, const char *name)
{
	const vitr_expr_filter *filter;
	for (size_t i = 0; (filter = vitr_expr_filter_table(tests, i)); i++)
		for (; filter->name; filter++)
			if (*filter->name == *name && strcmp(filter->name, name) == 0)
				return filter;
	return NULL;
}

int vitr_expr_filter_parameter(const vitr_expr_filter *filter, const char *name, size_t length)
{
	int place = 0;
	for (const char *next = filter->parameters; *next; place++) {
		size_t size = strcspn(next, " ");
		if (name && size == length && strncmp(next, name, length) == 0)
			return place;
		next += size + (next[size] == ' ');
	}
	return name ? -1 : place;
}

static void charge(vitr_evaluation *evaluation, const json_t *value)
{
	if (json_is_string(value))
		evaluation->budget -= (int64_t)json_string_length(value);
	else if (json_is_array(value))
		evaluation->budget -= (int64_t)json_array_size(value) * ITEM_COST;
	else if (json_is_object(value))
		evaluation->budget -= (int64_t)json_object_size(value) * ITEM_COST;
	evaluation->budget -= ITEM_COST;
}

static vitr_reading apply_to_converted(const vitr_call *call)
{
	unsigned flags = call->filter->flags;
	if ((flags & VITR_FILTER_ON_NUMBER) && isnan(vitr_call_subject(call)))
		return VITR_NO_VALUE;
	if (!(flags & (VITR_FILTER_ON_TEXT | VITR_FILTER_ON_ITEMS)))
		return call->filter->apply(call);
	vitr_call converted = *call;
	converted.subject = flags & VITR_FILTER_ON_ITEMS
				    ? vitr_value_items(call->subject)
				    : (vitr_reading){ .value = vitr_value_as_text(call->subject) };
	vitr_reading result =
		converted.subject.value ? call->filter->apply(&converted) : VITR_NO_VALUE;
	vitr_reading_release(&converted.subject);
	return result;
}

vitr_reading vitr_expr_filter_apply(const vitr_call *call)
{
	unsigned flags = call->filter->flags;
	bool missing = !call->subject.value && !(flags & VITR_FILTER_NO_SUBJECT);
	bool stale = call->subject.stale && !(flags & VITR_FILTER_SEES_STALE);
	bool incomplete = call->subject.incomplete;
	charge(call->evaluation, call->subject.value);
	for (size_t i = 0; i < call->count; i++) {
		missing |= vitr_call_has(call, i) && !call->arguments[i].value;
		stale |= call->arguments[i].stale;
		incomplete |= call->arguments[i].incomplete;
		charge(call->evaluation, call->arguments[i].value);
	}
	if (call->evaluation->budget < 0 || (missing && !(flags & VITR_FILTER_SEES_MISSING)))
		return (vitr_reading){ .stale = stale || call->subject.stale };

	vitr_reading result = apply_to_converted(call);
	charge(call->evaluation, result.value);
	if (flags & VITR_FILTER_CHOOSES)
		return result;
	result.incomplete |= incomplete;
	return vitr_value_aged(result, stale);
}

vitr_reading vitr_call_other(const vitr_call *call, const vitr_expr_filter *filter,
			     vitr_reading subject, const vitr_reading *arguments, size_t count)
{
	return vitr_expr_filter_apply(&(vitr_call){ .filter = filter,
						    .evaluation = call->evaluation,
						    .subject = subject,
						    .arguments = arguments,
						    .count = count,
						    .given = (1U << count) - 1 });
}

bool vitr_call_has(const vitr_call *call, size_t index)
{
	return call->given >> index & 1;
}

static double number_of(vitr_reading reading)
{
	double number;
	if (vitr_reading_number(reading, &number))
		return number;
	return vitr_value_is_time(reading.value) ? vitr_value_seconds(reading.value) : NAN;
}

double vitr_call_number(const vitr_call *call, size_t index, double fallback)
{
	return vitr_call_has(call, index) ? number_of(call->arguments[index]) : fallback;
}

double vitr_call_subject(const vitr_call *call)
{
	return number_of(call->subject);
}

bool vitr_call_flag(const vitr_call *call, size_t index)
{
	return vitr_call_has(call, index) &&
	       vitr_reading_truth(call->arguments[index]) == VITR_TRUE;
}

const char *vitr_call_text(const vitr_call *call, size_t index, const char *fallback)
{
	return vitr_call_has(call, index) && json_is_string(call->arguments[index].value)
		       ? json_string_value(call->arguments[index].value)
		       : fallback;
}

vitr_reading vitr_call_copy(const vitr_call *call, size_t index)
{
	return vitr_call_has(call, index) ? vitr_reading_copy(call->arguments[index])
					  : VITR_NO_VALUE;
}

void vitr_note_field(const vitr_evaluation *evaluation, json_t *whole, const json_t *key)
{
	if (evaluation->on_absent && json_is_object(whole) && json_is_string(key) &&
	    !json_object_get(whole, json_string_value(key)) && !vitr_value_is_time(whole))
		evaluation->on_absent(evaluation->user, whole, json_string_value(key));
}

/* Takes `whole`. */
static vitr_reading step_into(const vitr_call *call, vitr_reading whole, json_t *key)
{
	vitr_note_field(call->evaluation, whole.value, key);
	vitr_reading part = vitr_value_index(whole, key);
	vitr_reading_release(&whole);
	return part;
}

vitr_reading vitr_call_item(const vitr_call *call, size_t index, size_t attribute)
{
	vitr_reading item = vitr_reading_item(call->subject, index);
	if (!vitr_call_has(call, attribute))
		return item;
	/* A column may be called "No. of parts". */
	const char *path = vitr_call_text(call, attribute, "");
	if (!strchr(path, '.') || json_object_get(item.value, path))
		return step_into(call, item, call->arguments[attribute].value);
	while (*path && item.value) {
		size_t length = strcspn(path, ".");
		json_t *key = json_stringn(path, length);
		item = step_into(call, item, key);
		json_decref(key);
		path += length + (path[length] == '.');
	}
	return item;
}
