#include "asset/json_survey.h"

#include <jansson.h>

/* Jansson spends up to 250 bytes on a value, however short its text. */
enum { MAX_VALUES = 8000000 };
#define TOO_MANY_VALUES "the JSON has more than the limit of 8000000 values"

static const uint64_t NODES_KEY = 0x226e6f646573; /* a quote, then nodes */

static void pass_quoted(vitr_json_survey *s, uint8_t c)
{
	s->quoted = c != '"' || s->escaped;
	s->escaped = c == '\\' && !s->escaped;
	if (s->quoted)
		s->last_string = s->last_string << 8 | c;
}

/* Returns the limit that is passed, or NULL. Each value follows a comma or an opening bracket. */
static const char *pass(vitr_json_survey *s, uint8_t c, size_t offset)
{
	switch (c) {
	case '"':
		s->quoted = true;
		s->last_string = c;
		return NULL;
	case '\n':
		s->newlines++;
		s->line_offset = offset + 1;
		return NULL;
	case ']':
	case '}':
		s->depth -= s->depth > 0;
		return NULL;
	case '[':
	case '{':
		if (++s->depth > JSON_PARSER_MAX_DEPTH)
			return VITR_JSON_TOO_DEEP;
		if (s->depth == 2)
			s->in_nodes = c == '[' && s->last_string == NODES_KEY;
		break;
	case ',':
		break;
	default:
		return NULL;
	}
	s->nodes += s->depth == 2 && s->in_nodes;
	return ++s->values > MAX_VALUES ? TOO_MANY_VALUES : NULL;
}

bool vitr_json_survey_add(vitr_json_survey *survey, vitr_bytes block, vitr_faults *faults)
{
	vitr_json_survey s = *survey; /* a copy stays in registers */
	const char *cause = NULL;
	for (size_t i = 0; i < block.size && !cause; i++, s.offset++) {
		if (s.quoted)
			pass_quoted(&s, block.data[i]);
		else
			cause = pass(&s, block.data[i], s.offset);
	}
	*survey = s;
	if (cause)
		vitr_faults_add_at_line(faults, (int)s.newlines + 1,
					(int)(s.offset - s.line_offset), cause);
	return !cause;
}
