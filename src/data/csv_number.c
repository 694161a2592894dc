#include <ctype.h>
#include <math.h>
#include <vitrine/support.h>

#include "data/csv.h"

/* Longer runs of digits are serial numbers, which a double would round. */
enum { MAX_WHOLE_DIGITS = 15, MAX_LENGTH = 64 };

static size_t digits_at(const char *text)
{
	return strspn(text, "0123456789");
}

/* The length of a mark between thousands, if three digits follow it. */
static size_t group_mark_at(const char *text, char decimal)
{
	const char *marks[] = {
		decimal == ',' ? "." : ",", " ", "'", "\u00a0", "\u202f", "\u2019"
	};
	for (size_t i = 0; i < VITR_COUNT(marks); i++) {
		size_t length = strlen(marks[i]);
		if (strncmp(text, marks[i], length) == 0 && digits_at(text + length) == 3)
			return length;
	}
	return 0;
}

static bool read_plain(const char *text, char decimal, double *number)
{
	char plain[MAX_LENGTH + 1], *end = plain;
	if (strnlen(text, MAX_LENGTH) == MAX_LENGTH)
		return false;
	size_t sign = *text == '-' ? 1 : strncmp(text, "\u2212", 3) == 0 ? 3 : 0;
	bool plus = *text == '+';
	if (sign)
		*end++ = '-';
	text += sign + plus;

	size_t lead = digits_at(text), groups = 0;
	bool may_group = lead >= 1 && lead <= 3 && *text != '0';
	if (lead > 1 && *text == '0')
		return false;
	end = mempcpy(end, text, lead);
	text += lead;
	char group_mark = *text;
	for (size_t mark; may_group && (mark = group_mark_at(text, decimal)); groups++) {
		end = mempcpy(end, text + mark, 3);
		text += mark + 3;
	}
	size_t decimals = *text == decimal ? digits_at(text + 1) : 0;
	if (decimals) {
		*end++ = '.';
		end = mempcpy(end, text + 1, decimals);
		text += decimals + 1;
	}
	/* IP addresses and telephone numbers. */
	bool label =
		!decimals && ((group_mark == '.' && groups == 3) ||
			      (group_mark == ' ' && groups > 1) || (plus && lead + groups * 3 > 6));
	/* An exponent needs its sign or decimals: 12E3 is a part's number. */
	bool exponent = tolower((unsigned char)*text) == 'e' &&
			(decimals || text[1] == '+' || text[1] == '-');
	if (label || lead + decimals == 0 || lead + groups * 3 > MAX_WHOLE_DIGITS ||
	    (*text && !exponent))
		return false;
	memcpy(end, text, strlen(text) + 1);
	*number = strtod(plain, &end);
	return !*end && isfinite(*number);
}

/* Ledgers write a loss as (1.50) or 1.50-. A bare (1) is more often a footnote. */
bool vitr_csv_number(const char *text, char decimal, double *number)
{
	size_t length = strlen(text);
	bool bracketed = length > 3 && *text == '(' && text[length - 1] == ')';
	if (!bracketed && (length < 2 || text[length - 1] != '-'))
		return read_plain(text, decimal, number);
	char inner[MAX_LENGTH] = "";
	if (length >= MAX_LENGTH || digits_at(text + bracketed) == 0)
		return false;
	memcpy(inner, text + bracketed, length - 1 - bracketed);
	if (!read_plain(inner, decimal, number))
		return false;
	*number = -*number;
	return true;
}
