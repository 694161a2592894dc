/* What may follow `is`, and the comparisons. */
#include <math.h>
#include <string.h>

#include "data/expr/filter.h"

static vitr_reading is_equal(const vitr_call *call)
{
	return vitr_value_truth(vitr_value_equal(call->subject.value, call->arguments[0].value));
}

static vitr_reading is_unequal(const vitr_call *call)
{
	vitr_truth equal = vitr_value_equal(call->subject.value, call->arguments[0].value);
	return equal == VITR_UNDECIDED ? VITR_NO_VALUE : vitr_value_bool(equal == VITR_FALSE);
}

#define ORDERING(name, holds) \
	static vitr_reading name(const vitr_call *call) \
	{ \
		int order; \
		return vitr_value_order(call->subject.value, call->arguments[0].value, &order) \
			       ? vitr_value_bool(holds) \
			       : VITR_NO_VALUE; \
	}

ORDERING(is_less, order < 0)
ORDERING(is_at_most, order <= 0)
ORDERING(is_greater, order > 0)
ORDERING(is_at_least, order >= 0)

static vitr_truth holds(json_t *whole, vitr_reading part)
{
	if (json_is_array(whole)) {
		vitr_truth any = VITR_FALSE;
		for (size_t i = 0; i < json_array_size(whole) && any != VITR_TRUE; i++) {
			vitr_truth one = vitr_value_equal(json_array_get(whole, i), part.value);
			any = one == VITR_FALSE ? any : one;
		}
		return any;
	}
	json_t *printed = vitr_value_as_text(part);
	const char *text = json_string_value(printed);
	vitr_truth found = VITR_UNDECIDED;
	if (text && json_is_object(whole))
		found = json_object_get(whole, text) ? VITR_TRUE : VITR_FALSE;
	else if (text && json_is_string(whole))
		found = strstr(json_string_value(whole), text) ? VITR_TRUE : VITR_FALSE;
	json_decref(printed);
	return found;
}

static vitr_reading is_in(const vitr_call *call)
{
	return vitr_value_truth(holds(call->arguments[0].value, call->subject));
}

static vitr_reading is_not_in(const vitr_call *call)
{
	vitr_truth found = holds(call->arguments[0].value, call->subject);
	return found == VITR_UNDECIDED ? VITR_NO_VALUE : vitr_value_bool(found == VITR_FALSE);
}

static vitr_reading contains(const vitr_call *call)
{
	return vitr_value_truth(holds(call->subject.value, call->arguments[0]));
}

static vitr_reading is_divisible(const vitr_call *call)
{
	double rest = fmod(vitr_call_subject(call), vitr_call_number(call, 0, 2));
	return isnan(rest) ? VITR_NO_VALUE : vitr_value_bool(rest == 0);
}

#define TEST(name, holds) \
	static vitr_reading name(const vitr_call *call) \
	{ \
		const json_t *value = call->subject.value; \
		(void)value; \
		return vitr_value_bool(holds); \
	}

TEST(is_defined, !vitr_is_missing(value))
TEST(is_missing, vitr_is_missing(value))
TEST(is_stale, call->subject.stale)
TEST(is_odd, fabs(fmod(vitr_call_subject(call), 2)) == 1)
TEST(is_number, !isnan(vitr_call_subject(call)))
TEST(is_integer, !json_is_boolean(value) && fmod(vitr_call_subject(call), 1) == 0)
TEST(is_string, json_is_string(value))
TEST(is_boolean, json_is_boolean(value))
TEST(is_true, json_is_true(value))
TEST(is_false, json_is_false(value))
TEST(is_mapping, json_is_object(value))
TEST(is_list, json_is_array(value))
TEST(is_iterable, json_is_array(value) || json_is_object(value) || json_is_string(value))

const vitr_expr_filter vitr_tests[] = {
	{ "==", is_equal, "other", 1, 0 },
	{ "eq", is_equal, "other", 1, 0 },
	{ "equalto", is_equal, "other", 1, 0 },
	{ "!=", is_unequal, "other", 1, 0 },
	{ "ne", is_unequal, "other", 1, 0 },
	{ "<", is_less, "other", 1, 0 },
	{ "lt", is_less, "other", 1, 0 },
	{ "lessthan", is_less, "other", 1, 0 },
	{ "<=", is_at_most, "other", 1, 0 },
	{ "le", is_at_most, "other", 1, 0 },
	{ ">", is_greater, "other", 1, 0 },
	{ "gt", is_greater, "other", 1, 0 },
	{ "greaterthan", is_greater, "other", 1, 0 },
	{ ">=", is_at_least, "other", 1, 0 },
	{ "ge", is_at_least, "other", 1, 0 },
	{ "in", is_in, "seq", 1, 0 },
	{ "#not in", is_not_in, "seq", 1, 0 },
	{ "contains", contains, "value", 1, 0 },
	{ "defined", is_defined, "", 0, VITR_FILTER_SEES_MISSING },
	{ "undefined", is_missing, "", 0, VITR_FILTER_SEES_MISSING },
	{ "none", is_missing, "", 0, VITR_FILTER_SEES_MISSING },
	{ "missing", is_missing, "", 0, VITR_FILTER_SEES_MISSING },
	{ "stale", is_stale, "", 0, VITR_FILTER_SEES_MISSING | VITR_FILTER_SEES_STALE },
	{ "divisibleby", is_divisible, "num", 1, 0 },
	{ "even", is_divisible, "", 0, 0 },
	{ "odd", is_odd, "", 0, VITR_FILTER_ON_NUMBER },
	{ "number", is_number, "", 0, VITR_FILTER_SEES_MISSING },
	{ "integer", is_integer, "", 0, VITR_FILTER_SEES_MISSING },
	{ "string", is_string, "", 0, VITR_FILTER_SEES_MISSING },
	{ "boolean", is_boolean, "", 0, VITR_FILTER_SEES_MISSING },
	{ "mapping", is_mapping, "", 0, VITR_FILTER_SEES_MISSING },
	{ "list", is_list, "", 0, VITR_FILTER_SEES_MISSING },
	{ "iterable", is_iterable, "", 0, VITR_FILTER_SEES_MISSING },
	{ "sequence", is_iterable, "", 0, VITR_FILTER_SEES_MISSING },
	{ "true", is_true, "", 0, 0 },
	{ "false", is_false, "", 0, 0 },
	{ 0 },
};
