#include "screen/widgets/slips.h"

#include "data/misspelling.h"

enum { MOST_SEARCHES = 8, FIELDS_PER_SEARCH = 4, SAMPLED_ROWS = 40 };

static void warn_of_field(vitr_widget *widget, const vitr_spec *spec, json_t *object,
			  const char *field)
{
	char meant[VITR_FIELD_PATH_SIZE];
	if (vitr_find_meant_field(object, field, meant))
		vitr_widget_warn(widget, spec, "the data has no field \"%s\"; did you mean \"%s\"?",
				 field, meant);
}

typedef struct search {
	vitr_widget *widget;
	const vitr_spec *spec;
	size_t absent;
} search;

static void on_absent(void *user, json_t *object, const char *field)
{
	search *s = user;
	if (s->absent++ < FIELDS_PER_SEARCH)
		warn_of_field(s->widget, s->spec, object, field);
}

void vitr_warn_of_slips(vitr_widget *widget, vitr_live *live)
{
	/* A filter on a misspelt field gives a list that is empty or stale. */
	const json_t *value = live->reading.value;
	bool suspect = live->changed &&
		       (live->reading.stale || (json_is_array(value) && !json_array_size(value)));
	if (live->searches >= MOST_SEARCHES || !(suspect || vitr_live_is_missing(live)))
		return;
	search s = { widget, live->spec, 0 };
	vitr_binding_visit_absent(live->binding, widget->placing.scope, on_absent, &s);
	/* Waiting for a source's first value uses none up. */
	if (suspect || s.absent > 0)
		live->searches++;
}

void vitr_warn_of_column(vitr_widget *widget, const vitr_spec *spec, json_t *rows,
			 const char *field)
{
	json_t *first = NULL;
	void *entry = json_object_iter(rows);
	for (size_t i = 0; field && i < SAMPLED_ROWS; i++) {
		json_t *row = entry ? json_object_iter_value(entry) : json_array_get(rows, i);
		if (json_object_get(row, field))
			return;
		first = first ? first : row;
		entry = json_object_iter_next(rows, entry);
	}
	if (first)
		warn_of_field(widget, spec, first, field);
}

void vitr_warn_of_object(vitr_widget *widget, const vitr_live *live)
{
	const char *field = json_object_iter_key(json_object_iter(live->reading.value));
	if (field && strlen(field) < VITR_FIELD_PATH_SIZE)
		vitr_widget_warn(widget, live->spec,
				 "this gives an object; name one of its fields, such as \"%s\"",
				 field);
}
