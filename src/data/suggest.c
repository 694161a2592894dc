#include "data/suggest.h"

#include <ctype.h>
#include <vitrine/support.h>

enum { MAX_LENGTH = 64, SYNONYM_DISTANCE = 1 };

/* In pairs of letters compared: some thousands of names, and a few milliseconds. */
enum { MOST_WORK = 1 << 20, WORK_A_CANDIDATE = 32 };

static int fold(char c)
{
	return c == '-' || c == ' ' ? '_' : tolower((unsigned char)c);
}

/* Insertions, deletions, changes and swaps of neighbours. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
	size_t rows[3][MAX_LENGTH + 1] = { { 0 } };
	int x[MAX_LENGTH] = { 0 }, y[MAX_LENGTH] = { 0 };
	for (size_t i = 0; i < a_length; i++)
		x[i] = fold(a[i]);
	for (size_t j = 0; j < b_length; j++)
		y[j] = fold(b[j]);
	for (size_t i = 0; i <= a_length; i++) {
		size_t *row = rows[i % 3];
		const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
		for (size_t j = 0; j <= b_length; j++) {
			if (i == 0 || j == 0) {
				row[j] = i + j;
				continue;
			}
			size_t change = above[j - 1] + (x[i - 1] != y[j - 1]);
			row[j] = VITR_MIN(change, VITR_MIN(above[j], row[j - 1]) + 1);
			if (i > 1 && j > 1 && x[i - 1] == y[j - 2] && x[i - 2] == y[j - 1])
				row[j] = VITR_MIN(row[j], two_above[j - 2] + 1);
		}
	}
	return rows[a_length % 3][b_length];
}

/* What other dashboards call it. */
static bool is_synonym(const char *word, const char *candidate)
{
	static const char *const pairs[][2] = {
		{ "broker", "url" },
		{ "host", "url" },
		{ "server", "url" },
		{ "resource", "url" },
		{ "url", "http" },
		{ "interval", "every" },
		{ "scan_interval", "every" },
		{ "update_interval", "every" },
		{ "refresh", "every" },
		{ "expire_after", "stale_after" },
		{ "sources", "data" },
		{ "sensors", "data" },
		{ "views", "pages" },
		{ "cards", "widgets" },
		{ "entity", "value" },
		{ "name", "title" },
		{ "label", "text" },
		{ "graph", "chart" },
		{ "picture", "image" },
		{ "toggle", "switch" },
		{ "tap_action", "on_tap" },
		{ "on_click", "on_tap" },
		{ "on_press", "on_tap" },
		{ "value", "text" },
		{ "content", "text" },
		{ "src", "file" },
		{ "path", "file" },
		{ "bold", "weight" },
		{ "width", "span" },
		{ "height", "row_span" },
		{ "columns", "span" },
		{ "rows", "row_span" },
	};
	for (size_t i = 0; i < VITR_COUNT(pairs); i++)
		if (strcmp(word, pairs[i][0]) == 0 && strcmp(candidate, pairs[i][1]) == 0)
			return true;
	return false;
}

void vitr_suggest(vitr_suggestion *suggestion, const char *candidate)
{
	if (suggestion->work > MOST_WORK)
		return;
	const char *word = suggestion->word;
	size_t typed = strnlen(word, MAX_LENGTH), length = strnlen(candidate, MAX_LENGTH);
	suggestion->work += WORK_A_CANDIDATE + typed * length;
	size_t shorter = VITR_MIN(typed, length), longer = VITR_MAX(typed, length);
	size_t distance = edit_distance(word, typed, candidate, length);
	bool close = distance <= (longer + 1) / 3 && distance < shorter;
	if (is_synonym(word, candidate)) {
		distance = SYNONYM_DISTANCE;
		close = true;
	}
	bool part = shorter >= 3 && (strcasestr(word, candidate) || strcasestr(candidate, word));
	if ((close || part) && (!suggestion->best || distance < suggestion->distance)) {
		suggestion->best = candidate;
		suggestion->distance = distance;
	}
}
