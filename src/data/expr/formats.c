/* Python's two ways to format: '%.1f' | format(x), and '{:.1f}'.format(x). */
#include <math.h>
#include <stdio.h>
#include <vitrine/support.h>

#include "data/expr/filter.h"

enum { MAX_WIDTH = 1000, MAX_PRECISION = 60, DIGITS_SIZE = 400 };

typedef struct field {
	char fill, align; /* '=' pads between the sign and the digits */
	char sign, type;
	bool groups;
	int width, precision; /* negative if absent */
} field;

static bool take(const char **text, const char *any_of, char *taken)
{
	if (!**text || !strchr(any_of, **text))
		return false;
	*taken = *(*text)++;
	return true;
}

static int take_count(const char **text, int absent)
{
	int count = absent;
	for (char digit; take(text, "0123456789", &digit);)
		count = VITR_MIN(VITR_MAX(count, 0) * 10 + digit - '0', MAX_WIDTH);
	return count;
}

static int take_precision(const char **text)
{
	char point;
	return take(text, ".", &point) ? take_count(text, 0) : -1;
}

static bool print_digits(char text[DIGITS_SIZE], const field *f, double size)
{
	int precision = f->precision < 0 ? 6 : VITR_MIN(f->precision, MAX_PRECISION);
	unsigned long long whole = size < 0x1p63 ? (unsigned long long)size : 0;
	switch (f->type) {
	case 'd':
	case 'i':
		return snprintf(text, DIGITS_SIZE, "%.0f", trunc(size)) > 0;
	case 'f':
		return snprintf(text, DIGITS_SIZE, "%.*f", precision, size) > 0;
	case '%':
		return snprintf(text, DIGITS_SIZE, "%.*f%%", precision, size * 100) > 0;
	case 'e':
		return snprintf(text, DIGITS_SIZE, "%.*e", precision, size) > 0;
	case 'g':
		return snprintf(text, DIGITS_SIZE, "%.*g", precision, size) > 0;
	case 'x':
		return size < 0x1p63 && snprintf(text, DIGITS_SIZE, "%llx", whole) > 0;
	case 'X':
		return size < 0x1p63 && snprintf(text, DIGITS_SIZE, "%llX", whole) > 0;
	default:
		return false;
	}
}

static void write_grouped(vitr_writer *writer, const char *text, bool groups)
{
	for (size_t left = groups ? strspn(text, "0123456789") : 0; left > 1; left--) {
		vitr_write_bytes(writer, text++, 1);
		vitr_write_text(writer, left % 3 == 1 ? "," : "");
	}
	vitr_write_text(writer, text);
}

static void write_padded(vitr_writer *writer, const field *f, const char *sign, const char *body)
{
	int room = f->width - (int)(strlen(sign) + vitr_text_length(body));
	int before = f->align == '<' ? 0 : f->align == '^' ? room / 2 : room;
	vitr_write_text(writer, f->align == '=' ? sign : "");
	for (int i = 0; i < before; i++)
		vitr_write_bytes(writer, &f->fill, 1);
	vitr_write_text(writer, f->align == '=' ? "" : sign);
	vitr_write_text(writer, body);
	for (int i = before; i < room; i++)
		vitr_write_bytes(writer, &f->fill, 1);
}

static void write_field(vitr_writer *writer, const field *f, vitr_reading value)
{
	vitr_writer body = { 0 };
	char sign[2] = "", digits[DIGITS_SIZE];
	double number;
	if (!f->type || f->type == 's') {
		json_t *printed = vitr_value_as_text(value);
		const char *text = printed ? json_string_value(printed) : "";
		bool is_number = !f->type && json_is_number(value.value);
		if (is_number && !take(&text, "-", sign))
			sign[0] = f->sign;
		if (f->precision >= 0)
			vitr_write_bytes(
				&body, text,
				(size_t)(vitr_text_skip(text, (size_t)f->precision) - text));
		else
			write_grouped(&body, text, f->groups && is_number);
		body.failed |= !printed;
		json_decref(printed);
	} else if (vitr_reading_number(value, &number) && print_digits(digits, f, fabs(number))) {
		sign[0] = (strchr("dixX", f->type) ? number <= -1 : number < 0) ? '-' : f->sign;
		write_grouped(&body, digits, f->groups);
	} else {
		body.failed = true;
	}
	write_padded(writer, f, sign, vitr_writer_text(&body));
	writer->failed |= body.failed;
	vitr_writer_release(&body);
}

static field read_percent_field(const char **format)
{
	field f = { .fill = ' ', .align = '>' };
	bool zeros = false;
	for (char flag; take(format, "-+ 0", &flag);) {
		if (flag == '-')
			f.align = '<';
		else if (flag == '0')
			zeros = true;
		else if (f.sign != '+')
			f.sign = flag;
	}
	f.width = take_count(format, -1);
	f.precision = take_precision(format);
	if (!take(format, "difegxXs", &f.type))
		f.type = '?';
	if (zeros && f.align == '>' && f.type != 's') {
		f.fill = '0';
		f.align = '=';
	}
	return f;
}

vitr_reading vitr_percent_format(const char *format, const vitr_reading *values, size_t count)
{
	vitr_writer writer = { 0 };
	size_t used = 0;
	while (*format && !writer.failed) {
		if (*format != '%' || format[1] == '%') {
			vitr_write_bytes(&writer, format, 1);
			format += *format == '%' ? 2 : 1;
			continue;
		}
		format++;
		field f = read_percent_field(&format);
		write_field(&writer, &f, used < count ? values[used] : VITR_NO_VALUE);
		used++;
	}
	writer.failed |= used != count;
	return vitr_writer_finish(&writer);
}

static vitr_reading percent_format(const vitr_call *call)
{
	return vitr_percent_format(json_string_value(call->subject.value), call->arguments,
				   call->count);
}

static field read_brace_field(const char **format, bool is_number)
{
	field f = { .fill = ' ', .width = -1, .precision = -1 };
	char mark;
	if (take(format, ":", &mark)) {
		if (**format && **format != '}' && (*format)[1] && strchr("<>^=", (*format)[1]))
			f.fill = *(*format)++;
		take(format, "<>^=", &f.align);
		take(format, "+ ", &f.sign);
		if (take(format, "0", &f.fill) && !f.align)
			f.align = '=';
		f.width = take_count(format, -1);
		f.groups = take(format, ",", &mark);
		f.precision = take_precision(format);
		take(format, "dfegxXs%", &f.type);
	}
	if (!f.type && is_number && f.precision >= 0)
		f.type = 'g';
	if (!f.align)
		f.align = is_number || (f.type && f.type != 's') ? '>' : '<';
	if (!take(format, "}", &mark))
		f.type = '?';
	return f;
}

static vitr_reading brace_format(const vitr_call *call)
{
	const char *format = json_string_value(call->subject.value);
	vitr_writer writer = { 0 };
	for (int next = 0; *format && !writer.failed;) {
		bool doubled = strchr("{}", *format) && format[1] == *format;
		if (*format != '{' || doubled) {
			vitr_write_bytes(&writer, format, 1);
			format += doubled ? 2 : 1;
			continue;
		}
		format++;
		int place = take_count(&format, -1);
		size_t index = (size_t)(place < 0 ? next++ : place);
		vitr_reading value = index < call->count ? call->arguments[index] : VITR_NO_VALUE;
		field f = read_brace_field(&format, json_is_number(value.value));
		write_field(&writer, &f, value);
	}
	return vitr_writer_finish(&writer);
}

const vitr_expr_filter vitr_format_filters[] = {
	{ "format", percent_format, "", 0, VITR_FILTER_ON_TEXT | VITR_FILTER_VARIADIC },
	{ ".format", brace_format, "", 0, VITR_FILTER_ON_TEXT | VITR_FILTER_VARIADIC },
	{ 0 },
};
