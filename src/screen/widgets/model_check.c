/* Compares the names in a model widget with those in its file, with no GPU. */
#include <stdio.h>
#include <strings.h>

#include "data/suggest.h"
#include "screen/widgets/model.h"

enum { KINDS = VITR_OUTLINE_MORPH + 1, LISTED = 8 };

/* For each kind, an object from a name to the object of its morph targets. */
struct outline {
	json_t *names[KINDS];
	size_t counts[KINDS];
	json_t *morphs; /* of the latest node */
	vitr_spec_faults *faults;
};

vitr_load_desc vitr_model_widget_desc(const vitr_spec *spec, const char *path)
{
	vitr_load_desc desc = { .path = path, .scene = vitr_spec_text(spec, "scene") };
	vitr_up_axis_parse(vitr_spec_text(spec, "up"), &desc.up, NULL);
	return desc;
}

static void hear(void *user, vitr_outline_kind kind, const char *name, size_t depth)
{
	(void)depth;
	struct outline *outline = user;
	json_t *names = kind == VITR_OUTLINE_MORPH ? outline->morphs : outline->names[kind];
	bool is_new = name && names && !json_object_get(names, name);
	if (is_new)
		json_object_set_new_nocheck(names, name, json_object());
	if (kind == VITR_OUTLINE_NODE)
		outline->morphs = is_new ? json_object_get(names, name) : NULL;
	outline->counts[kind]++;
}

static void watch(void *user, const char *path)
{
	const struct outline *outline = user;
	vitr_spec_watch_part(outline->faults, path);
}

static void describe(char *text, size_t size, const char *what, const char *name, json_t *names)
{
	vitr_suggestion suggestion = { .word = name };
	const char *known;
	json_t *value;
	json_object_foreach(names, known, value) vitr_suggest(&suggestion, known);
	size_t length = (size_t)snprintf(text, size, "the model has no %s '%.80s'", what, name);
	if (suggestion.best) {
		snprintf(text + length, size - length, "; did you mean '%.80s'?", suggestion.best);
		return;
	}
	size_t listed = 0;
	json_object_foreach(names, known, value)
	{
		bool more = listed == LISTED;
		length += (size_t)snprintf(text + length, size - length, "%s%.32s",
					   listed++ ? ", " : "; it has ", more ? "more" : known);
		if (more)
			break;
	}
}

/* `count` things may also be named by their index. */
static bool is_known(const char *name, json_t *names, size_t count)
{
	bool is_index = *name && name[strspn(name, "0123456789")] == '\0';
	return json_object_get(names, name) || (is_index && strtoul(name, NULL, 10) < count);
}

static void check_key(const vitr_spec *entry, const char *what, json_t *names, size_t count,
		      vitr_spec_faults *faults)
{
	char text[512];
	if (is_known(vitr_spec_name(entry), names, count))
		return;
	describe(text, sizeof(text), what, vitr_spec_name(entry), names);
	vitr_spec_name_fault(faults, entry, "%s", text);
}

static const char *constant_text(const vitr_spec *spec, const char *key)
{
	return vitr_binding_is_constant(vitr_spec_binding(spec, key)) ? vitr_spec_text(spec, key)
								      : NULL;
}

static void check_value(const vitr_spec *spec, const char *key, const struct outline *outline,
			vitr_outline_kind kind, vitr_spec_faults *faults)
{
	char text[512];
	const char *name = constant_text(spec, key);
	if (!name || is_known(name, outline->names[kind], outline->counts[kind]) ||
	    (kind != VITR_OUTLINE_CAMERA && strcmp(name, "none") == 0) ||
	    (kind == VITR_OUTLINE_CLIP && strcmp(name, "all") == 0) ||
	    (kind == VITR_OUTLINE_CAMERA && is_known(name, outline->names[VITR_OUTLINE_NODE], 0)))
		return;
	describe(text, sizeof(text), key, name, outline->names[kind]);
	vitr_spec_fault(faults, vitr_spec_child(spec, key), "%s", text);
}

static void check_names(const vitr_spec *spec, const struct outline *outline,
			vitr_spec_faults *faults)
{
	check_value(spec, "camera", outline, VITR_OUTLINE_CAMERA, faults);
	check_value(spec, "animation", outline, VITR_OUTLINE_CLIP, faults);
	check_value(spec, "variant", outline, VITR_OUTLINE_VARIANT, faults);
	json_t *nodes = outline->names[VITR_OUTLINE_NODE];
	for (size_t i = 0; i < vitr_spec_count(spec, "nodes"); i++) {
		const vitr_spec *node = vitr_spec_item(spec, "nodes", i);
		check_key(node, "node", nodes, 0, faults);
		for (size_t k = 0; k < vitr_spec_count(node, "particles"); k++)
			check_value(vitr_spec_item(node, "particles", k), "mesh", outline,
				    VITR_OUTLINE_NODE, faults);
		json_t *morphs = json_object_get(nodes, vitr_spec_name(node));
		for (size_t k = 0; morphs && k < vitr_spec_count(node, "morphs"); k++)
			check_key(vitr_spec_item(node, "morphs", k), "morph target", morphs,
				  outline->counts[VITR_OUTLINE_MORPH], faults);
	}
}

/* Other formats must be converted whole to be listed, which is not worth it for no name. */
static bool is_worth_reading(const vitr_spec *spec, const char *path)
{
	const char *ending = strrchr(path, '.');
	return (ending && strncasecmp(ending, ".gl", 3) == 0) || vitr_spec_has(spec, "nodes") ||
	       constant_text(spec, "camera") || constant_text(spec, "animation") ||
	       constant_text(spec, "variant");
}

void vitr_model_widget_check(const vitr_spec *spec, vitr_spec_faults *faults)
{
	for (const char *const *key = VITR_WORDS("eye", "target"); *key; key++)
		if (vitr_spec_has(spec, *key) && vitr_spec_count(spec, *key) != 3)
			vitr_spec_fault(faults, vitr_spec_child(spec, *key), "'%s' needs [x, y, z]",
					*key);
	const char *path = vitr_spec_path(spec, "file");
	if (!constant_text(spec, "file") || !is_worth_reading(spec, path))
		return;
	struct outline outline = { .faults = faults };
	for (size_t kind = 0; kind < KINDS; kind++)
		outline.names[kind] = json_object();
	vitr_load_desc desc = vitr_model_widget_desc(spec, path);
	desc.outline = hear;
	desc.user = &outline;
	vitr_error error;
	if (vitr_model_list_files(&desc, watch, &error))
		check_names(spec, &outline, faults);
	else
		vitr_spec_fault(faults, vitr_spec_child(spec, "file"), "%s", error.message);
	for (size_t kind = 0; kind < KINDS; kind++)
		json_decref(outline.names[kind]);
}
