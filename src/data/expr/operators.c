/* Arithmetic as Python does it, joining, slices, and the filters that choose between values. */
#include <math.h>
#include <vitrine/support.h>

#include "data/expr/filter.h"

static double right(const vitr_call *call)
{
	return vitr_call_number(call, 0, NAN);
}

static void add_items(vitr_reading *list, vitr_reading from)
{
	for (size_t i = 0; i < json_array_size(from.value); i++) {
		vitr_reading item = vitr_reading_item(from, i);
		if (!item.value)
			item.value = json_incref(json_array_get(from.value, i));
		vitr_reading_add(list, NULL, item);
	}
}

static vitr_reading concatenate(const vitr_call *call)
{
	vitr_writer writer = { 0 };
	vitr_write_reading(&writer, call->subject);
	vitr_write_reading(&writer, call->arguments[0]);
	return vitr_writer_finish(&writer);
}

static vitr_reading add(const vitr_call *call)
{
	json_t *a = call->subject.value, *b = call->arguments[0].value;
	double sum = vitr_call_subject(call) + right(call);
	if (!isnan(sum))
		return vitr_value_is_time(a) || vitr_value_is_time(b) ? vitr_value_time(sum)
								      : vitr_value_number(sum);
	if (json_is_string(a) && json_is_string(b))
		return concatenate(call);
	if (!json_is_array(a) || !json_is_array(b) ||
	    json_array_size(a) + json_array_size(b) > VITR_EXPR_MAX_ITEMS)
		return VITR_NO_VALUE;
	vitr_reading list = vitr_value_list();
	add_items(&list, call->subject);
	add_items(&list, call->arguments[0]);
	return list;
}

static vitr_reading subtract(const vitr_call *call)
{
	json_t *a = call->subject.value, *b = call->arguments[0].value;
	double x = vitr_call_subject(call), y = right(call);
	if (vitr_value_is_time(a) && !vitr_value_is_time(b) && !isnan(y))
		return vitr_value_time(x - y);
	if (vitr_value_is_time(a) && !vitr_time_of(b, x, &y))
		return VITR_NO_VALUE;
	if (vitr_value_is_time(b) && !vitr_time_of(a, y, &x))
		return VITR_NO_VALUE;
	return vitr_value_number(x - y);
}

static vitr_reading repeat(vitr_reading part, double times)
{
	bool is_list = json_is_array(part.value);
	if ((!is_list && !json_is_string(part.value)) || times != floor(times))
		return VITR_NO_VALUE;
	/* Copies of a list share its items, so only its printed size shows what it stands for. */
	json_t *text = vitr_value_as_text(part);
	double size = text ? (double)json_string_length(text) : INFINITY;
	json_decref(text);
	if (fmax(size, 1) * times > VITR_EXPR_MAX_TEXT ||
	    (double)json_array_size(part.value) * times > VITR_EXPR_MAX_ITEMS)
		return VITR_NO_VALUE;
	vitr_writer writer = { 0 };
	vitr_reading list = is_list ? vitr_value_list() : VITR_NO_VALUE;
	for (int i = 0; i < times; i++) {
		if (is_list)
			add_items(&list, part);
		else
			vitr_write_reading(&writer, part);
	}
	return is_list ? list : vitr_writer_finish(&writer);
}

static vitr_reading multiply(const vitr_call *call)
{
	double a = vitr_call_subject(call), b = right(call);
	if (isnan(a))
		return repeat(call->subject, b);
	return isnan(b) ? repeat(call->arguments[0], a) : vitr_value_number(a * b);
}

static vitr_reading divide(const vitr_call *call)
{
	return vitr_value_number(vitr_call_subject(call) / right(call));
}

/* Has the sign of the divisor. */
static double floored_remainder(double a, double b)
{
	double rest = fmod(a, b);
	return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

static vitr_reading floor_divide(const vitr_call *call)
{
	double a = vitr_call_subject(call), b = right(call);
	return vitr_value_number(round((a - floored_remainder(a, b)) / b));
}

static vitr_reading modulo(const vitr_call *call)
{
	double a = vitr_call_subject(call);
	const char *format = json_string_value(call->subject.value);
	if (!format || !isnan(a))
		return vitr_value_number(floored_remainder(a, right(call)));
	if (!json_is_array(call->arguments[0].value))
		return vitr_percent_format(format, call->arguments, 1);

	vitr_reading values[VITR_EXPR_MAX_ARGUMENTS];
	size_t count = VITR_MIN(json_array_size(call->arguments[0].value), VITR_COUNT(values));
	for (size_t i = 0; i < count; i++)
		values[i] = vitr_reading_item(call->arguments[0], i);
	vitr_reading text = vitr_percent_format(format, values, count);
	for (size_t i = 0; i < count; i++)
		vitr_reading_release(&values[i]);
	return text;
}

static vitr_reading power(const vitr_call *call)
{
	double a = vitr_call_subject(call), b = right(call);
	return isnan(b) ? VITR_NO_VALUE : vitr_value_number(pow(a, b));
}

static vitr_reading negate(const vitr_call *call)
{
	vitr_reading result = vitr_value_number(-vitr_call_subject(call));
	result.decimals = call->subject.decimals;
	return result;
}

static vitr_reading affirm(const vitr_call *call)
{
	return vitr_value_number(vitr_call_subject(call));
}

static vitr_reading invert(const vitr_call *call)
{
	vitr_truth truth = vitr_reading_truth(call->subject);
	return truth == VITR_UNDECIDED ? VITR_NO_VALUE : vitr_value_bool(truth == VITR_FALSE);
}

static int slice_bound(double bound, double count, double step)
{
	double least = step < 0 ? -1 : 0;
	return (int)fmin(fmax(bound < 0 ? bound + count : bound, least), count + least);
}

static vitr_reading slice(const vitr_call *call)
{
	double step = vitr_call_number(call, 2, 1), far = copysign(1e9, step);
	double start = vitr_call_number(call, 0, -far), stop = vitr_call_number(call, 1, far);
	if (step == 0 || step != floor(step) || start != floor(start) || stop != floor(stop) ||
	    json_is_object(call->subject.value))
		return VITR_NO_VALUE;
	vitr_reading items = vitr_value_items(call->subject);
	if (!items.value)
		return items;
	bool is_text = json_is_string(call->subject.value);
	vitr_reading list = is_text ? VITR_NO_VALUE : vitr_value_list();
	vitr_writer writer = { 0 };
	double count = (double)json_array_size(items.value);
	int end = slice_bound(stop, count, step), stride = (int)fmax(fmin(step, 1e9), -1e9);
	for (int i = slice_bound(start, count, step); step > 0 ? i < end : i > end; i += stride) {
		if (is_text)
			vitr_write_text(&writer,
					json_string_value(json_array_get(items.value, (size_t)i)));
		else
			vitr_reading_add(&list, NULL, vitr_reading_item(items, (size_t)i));
	}
	vitr_reading_release(&items);
	return vitr_value_aged(is_text ? vitr_writer_finish(&writer) : list,
			       call->subject.stale && !call->subject.stale_parts);
}

static vitr_reading fall_back(const vitr_call *call)
{
	vitr_reading subject = call->subject;
	bool caught = vitr_is_missing(subject.value) || (subject.stale && !subject.stale_parts) ||
		      (subject.incomplete && json_is_string(subject.value)) ||
		      (vitr_call_flag(call, 1) && vitr_reading_truth(subject) == VITR_FALSE);
	if (!caught)
		return vitr_reading_copy(subject);
	return vitr_call_has(call, 0) ? vitr_call_copy(call, 0) : vitr_value_text("", 0);
}

static vitr_reading choose(const vitr_call *call)
{
	vitr_truth truth = vitr_reading_truth(call->subject);
	size_t place = truth == VITR_TRUE ? 0 : truth == VITR_FALSE ? 1 : 2;
	return vitr_value_aged(vitr_call_has(call, place) ? vitr_call_copy(call, place)
							  : vitr_value_truth(truth),
			       call->subject.stale);
}

static vitr_reading to_bool(const vitr_call *call)
{
	return vitr_value_truth(vitr_reading_truth(call->subject));
}

static vitr_reading has_value(const vitr_call *call)
{
	return vitr_value_bool(!vitr_is_missing(call->subject.value));
}

static vitr_reading get(const vitr_call *call)
{
	vitr_reading field = vitr_value_index(call->subject, call->arguments[0].value);
	if (field.value)
		return field;
	vitr_reading_release(&field);
	return vitr_value_aged(vitr_call_copy(call, 1), call->subject.stale);
}

enum { CATCHES = VITR_FILTER_SEES_MISSING | VITR_FILTER_CHOOSES };

const vitr_expr_filter vitr_operators[] = {
	{ "#+", add, "other", 1, 0 },
	{ "#-", subtract, "other", 1, 0 },
	{ "#*", multiply, "other", 1, 0 },
	{ "#/", divide, "other", 1, 0 },
	{ "#//", floor_divide, "other", 1, 0 },
	{ "#%", modulo, "other", 1, 0 },
	{ "#**", power, "other", 1, VITR_FILTER_ON_NUMBER },
	{ "#~", concatenate, "other", 1, 0 },
	{ "#negate", negate, "", 0, 0 },
	{ "#affirm", affirm, "", 0, 0 },
	{ "#not", invert, "", 0, 0 },
	{ "#slice", slice, "start stop step", 0, VITR_FILTER_SEES_STALE },
	{ "default", fall_back, "default_value boolean", 0, CATCHES },
	{ "d", fall_back, "default_value boolean", 0, CATCHES },
	{ "iif", choose, "if_true if_false if_none", 0, CATCHES },
	{ "bool", to_bool, "default", 0, 0 },
	{ "has_value", has_value, "", 0, VITR_FILTER_SEES_MISSING },
	{ "get", get, "key default", 1, VITR_FILTER_SEES_STALE },
	{ 0 },
};
