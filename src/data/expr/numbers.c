/* Filters on numbers. */
#include <math.h>
#include <stdio.h>
#include <vitrine/support.h>

#include "data/expr/filter.h"
#include "data/notation.h"

static double round_to(double number, int precision)
{
	if (precision < 0)
		return nearbyint(number / pow(10, -precision)) * pow(10, -precision);
	if (precision == 0 || fabs(number) >= 1e16)
		return nearbyint(number);
	/* Scaling would round twice; printf rounds the exact value, as Python does. */
	char text[64];
	snprintf(text, sizeof(text), "%.*f", precision, number);
	return strtod(text, NULL);
}

static vitr_reading round_number(const vitr_call *call)
{
	double number = vitr_call_subject(call), precision = vitr_call_number(call, 0, 0);
	const char *method = vitr_call_text(call, 1, "common");
	if (isnan(number))
		return vitr_call_copy(call, 2);
	if (!(fabs(precision) <= 20))
		return VITR_NO_VALUE;
	double scale = pow(10, (int)precision), rounded = NAN;
	if (strcmp(method, "common") == 0)
		rounded = round_to(number, (int)precision);
	else if (strcmp(method, "ceil") == 0)
		rounded = ceil(number * scale) / scale;
	else if (strcmp(method, "floor") == 0)
		rounded = floor(number * scale) / scale;
	else if (strcmp(method, "half") == 0)
		rounded = nearbyint(number * 2) / 2;
	vitr_reading result = vitr_value_number(rounded);
	result.decimals = VITR_MAX((int)precision, 0);
	return result;
}

static vitr_reading to_float(const vitr_call *call)
{
	double number = vitr_call_subject(call);
	if (isnan(number))
		return vitr_call_copy(call, 0);
	vitr_reading result = vitr_value_number(number);
	result.decimals = call->subject.decimals;
	return result;
}

static vitr_reading to_int(const vitr_call *call)
{
	double number = vitr_call_subject(call), base = vitr_call_number(call, 1, 10);
	const char *text = json_string_value(call->subject.value);
	if (text && base != 10 && base >= 2 && base <= 36) {
		char *end;
		long long whole = strtoll(text, &end, (int)base);
		number = end == text || *end ? NAN : (double)whole;
	}
	return isnan(number) ? vitr_call_copy(call, 0) : vitr_value_number(trunc(number));
}

static vitr_reading absolute(const vitr_call *call)
{
	vitr_reading result = vitr_value_number(fabs(vitr_call_subject(call)));
	result.decimals = call->subject.decimals;
	return result;
}

#define FORMULA(name, formula) \
	static vitr_reading name(const vitr_call *call) \
	{ \
		double x = vitr_call_subject(call); \
		return vitr_value_number(formula); \
	}

FORMULA(square_root, sqrt(x))
FORMULA(sine, sin(x))
FORMULA(cosine, cos(x))
FORMULA(tangent, tan(x))
FORMULA(logarithm, log(x) / log(vitr_call_number(call, 0, M_E)))
FORMULA(multiply, vitr_call_number(call, 0, NAN) * x)
FORMULA(add, vitr_call_number(call, 0, NAN) + x)

static vitr_reading clamp(const vitr_call *call)
{
	double low = vitr_call_number(call, 0, NAN), high = vitr_call_number(call, 1, NAN);
	return low <= high ? vitr_value_number(fmin(fmax(vitr_call_subject(call), low), high))
			   : VITR_NO_VALUE;
}

static vitr_reading remap(const vitr_call *call)
{
	double ends[4];
	for (size_t i = 0; i < VITR_COUNT(ends); i++)
		ends[i] = vitr_call_number(call, i, NAN);
	double part = (vitr_call_subject(call) - ends[0]) / (ends[1] - ends[0]);
	return vitr_value_number(ends[2] + part * (ends[3] - ends[2]));
}

static vitr_reading bitwise_and(const vitr_call *call)
{
	double a = vitr_call_subject(call), b = vitr_call_number(call, 0, NAN);
	return fabs(a) < 0x1p53 && fabs(b) < 0x1p53
		       ? vitr_value_number((double)((int64_t)a & (int64_t)b))
		       : VITR_NO_VALUE;
}

static vitr_reading holds_number(const vitr_call *call)
{
	return vitr_value_bool(!isnan(vitr_call_subject(call)));
}

static vitr_reading in_locale(const vitr_call *call)
{
	double asked = call->subject.decimals ? call->subject.decimals : -1;
	double decimals = vitr_call_number(call, 0, asked);
	if (!(fabs(decimals) <= 15))
		return VITR_NO_VALUE;
	char text[VITR_NUMBER_SIZE];
	vitr_format_number(text, vitr_call_subject(call), (int)decimals,
			   call->evaluation->world.locale);
	return vitr_value_text(text, strlen(text));
}

static vitr_reading file_size(const vitr_call *call)
{
	bool binary = vitr_call_flag(call, 0);
	double bytes = vitr_call_subject(call), base = binary ? 1024 : 1000;
	char text[VITR_NUMBER_SIZE];
	int power = 1;
	while (power < 8 && bytes >= pow(base, power + 1))
		power++;
	if (bytes < base)
		snprintf(text, sizeof(text), "%.16g Byte%s", trunc(bytes), bytes == 1 ? "" : "s");
	else
		snprintf(text, sizeof(text), "%.1f %c%sB", base * bytes / pow(base, power + 1),
			 (binary ? " KMGTPEZY" : " kMGTPEZY")[power], binary ? "i" : "");
	return vitr_value_text(text, strlen(text));
}

static vitr_reading range(const vitr_call *call)
{
	bool has_start = vitr_call_has(call, 0);
	double start = has_start ? vitr_call_subject(call) : 0, step = vitr_call_number(call, 1, 1);
	double count = ceil((vitr_call_number(call, 0, vitr_call_subject(call)) - start) / step);
	if (step == 0 || !(count <= VITR_EXPR_MAX_ITEMS))
		return VITR_NO_VALUE;
	vitr_reading list = vitr_value_list();
	for (int i = 0; i < count; i++)
		vitr_reading_add(&list, NULL, vitr_value_number(start + i * step));
	return list;
}

const vitr_expr_filter vitr_number_filters[] = {
	{ "round", round_number, "precision method default", 0, 0 },
	{ "float", to_float, "default", 0, 0 },
	{ "int", to_int, "default base", 0, 0 },
	{ "abs", absolute, "", 0, 0 },
	{ "sqrt", square_root, "", 0, 0 },
	{ "sin", sine, "", 0, 0 },
	{ "cos", cosine, "", 0, 0 },
	{ "tan", tangent, "", 0, 0 },
	{ "log", logarithm, "base", 0, 0 },
	{ "multiply", multiply, "amount", 1, 0 },
	{ "add", add, "amount", 1, 0 },
	{ "clamp", clamp, "min max", 2, VITR_FILTER_ON_NUMBER },
	{ "remap", remap, "in_min in_max out_min out_max", 4, 0 },
	{ "bitwise_and", bitwise_and, "mask", 1, 0 },
	{ "is_number", holds_number, "", 0, VITR_FILTER_SEES_MISSING },
	{ "number", in_locale, "decimals", 0, VITR_FILTER_ON_NUMBER },
	{ "filesizeformat", file_size, "binary", 0, VITR_FILTER_ON_NUMBER },
	{ "range", range, "stop step", 0, VITR_FILTER_ON_NUMBER },
	{ 0 },
};
