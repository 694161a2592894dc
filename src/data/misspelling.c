#include "data/misspelling.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "data/suggest.h"

enum { MOST_FIELDS = 128, LONGEST_NAME = 64 };

/* Without a closing number, or a letter that stands apart: "pump" of "pump_12" and of "pump_b". */
static size_t stem_length(const char *name)
{
	size_t length = strlen(name);
	if (length > 2 && strchr("_- ", name[length - 2]))
		length--;
	while (length > 0 && !isalpha((unsigned char)name[length - 1]))
		length--;
	return length;
}

/* Under an MQTT wildcard, "pump2" is no slip for "pump1": it has only not spoken yet. */
static bool are_siblings(const char *a, const char *b)
{
	size_t stem = stem_length(a);
	bool addresses = isdigit((unsigned char)*a) && isdigit((unsigned char)*b);
	return addresses || (a[stem] && stem == stem_length(b) && b[stem] &&
			     strncmp(a, b, stem) == 0 && strcasecmp(a, b) != 0);
}

bool vitr_find_meant_field(json_t *object, const char *field, char meant[VITR_FIELD_PATH_SIZE])
{
	if (json_object_size(object) > MOST_FIELDS || strlen(field) > LONGEST_NAME)
		return false;
	vitr_suggestion suggestion = { .word = field };
	const char *name, *outer = NULL;
	json_t *value;
	json_object_foreach(object, name, value)
	{
		if (strlen(name) > LONGEST_NAME || are_siblings(field, name))
			continue;
		vitr_suggest(&suggestion, name);
		if (!outer && json_object_get(value, field))
			outer = name;
	}
	if (outer)
		snprintf(meant, VITR_FIELD_PATH_SIZE, "%s.%s", outer, field);
	else if (suggestion.best)
		snprintf(meant, VITR_FIELD_PATH_SIZE, "%s", suggestion.best);
	return outer || suggestion.best;
}
