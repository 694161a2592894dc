#include "screen/widgets/subject.h"

#include <stdio.h>
#include <vitrine/stream.h>

#include "data/notation.h"
#include "data/shortage.h"

static json_t *variable(const vitr_widget *widget, const char *name)
{
	return widget->host->variables ? json_object_get(*widget->host->variables, name) : NULL;
}

/* A name or an index picks one thing among several. A set point that is charted does not. */
static bool chooses(const vitr_live *value, const char *name, const json_t *setting)
{
	double number;
	char index[128];
	snprintf(index, sizeof(index), "[%s]", name);
	return strstr(vitr_binding_source(value->binding), index) ||
	       (json_is_string(setting) &&
		!vitr_parse_number(json_string_value(setting), &number) &&
		vitr_binding_name(value->binding, 1));
}

bool vitr_subject_varies(const vitr_widget *widget, const vitr_live *value)
{
	const char *name;
	for (size_t i = 0; (name = vitr_binding_name(value->binding, i)); i++)
		if (variable(widget, name))
			return true;
	return false;
}

char *vitr_subject_of(const vitr_widget *widget, const vitr_live *value)
{
	vitr_bytes text;
	FILE *out = vitr_heed(vitr_stream_open(&text));
	if (!out)
		return NULL;
	const char *expression = vitr_spec_text(value->spec, NULL), *name;
	fprintf(out, "%s\n%s", expression ? expression : "", widget->item);
	/* Two lists may have items of the same name. */
	for (const vitr_spec *spec = widget->spec; spec; spec = vitr_spec_parent(spec))
		if (vitr_spec_text(spec, "repeat"))
			fprintf(out, "\n%s", vitr_spec_text(spec, "repeat"));
	for (size_t i = 0; (name = vitr_binding_name(value->binding, i)); i++) {
		json_t *setting = variable(widget, name);
		if (setting && chooses(value, name, setting)) {
			fputc('\n', out);
			json_dumpf(setting, out, JSON_ENCODE_ANY | JSON_COMPACT);
		}
	}
	fclose(out);
	return vitr_heed(text.data);
}
