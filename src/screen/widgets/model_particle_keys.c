/* What a screen file may say of an emitter, and the description that this gives. */
#include "screen/widgets/model_particles.h"

#define LARGEST 1e12

static const vitr_key keys[] = {
	{ "preset", VITR_KEY_WORD, VITR_KEY_REQUIRED, .help = "What the other keys start from.",
	  .words = VITR_WORDS("steam", "sparks", "flow") },
	{ "running", VITR_KEY_BOOL, VITR_KEY_LIVE, .help = "Whether any are born." },
	{ "rate", VITR_KEY_NUMBER, VITR_KEY_LIVE, .help = "Births a second.", .max = INFINITY },
	{ "speed", VITR_KEY_NUMBER, VITR_KEY_LIVE, "1",
	  .help = "Runs it all faster or slower; 0 holds it, and less reverses a path." },
	{ "color", VITR_KEY_COLOR, VITR_KEY_LIVE | VITR_KEY_LIST, .words = vitr_color_roles,
	  .help = "One colour, or up to four over a life." },
	{ "scale", VITR_KEY_NUMBER, 0, "1", "Enlarges the preset.", .min = 0.001, .max = 1000 },
	{ "life", VITR_KEY_DURATION, .help = "How long each lasts.", .min = 0.001, .max = 3600 },
	{ "size", VITR_KEY_NUMBER, VITR_KEY_LIST, .max = LARGEST,
	  .help = "One width, or up to four over a life, in the model's units." },
	{ "offset", VITR_KEY_NUMBER, VITR_KEY_LIST, .help = "Moves the source by [x, y, z]." },
	{ "radius", VITR_KEY_NUMBER, .help = "Of the source.", .max = LARGEST },
	{ "velocity", VITR_KEY_NUMBER, VITR_KEY_LIST, .help = "At birth, as [x, y, z] a second." },
	{ "spread", VITR_KEY_NUMBER, .help = "Degrees by which that may stray.", .max = 180 },
	{ "gravity", VITR_KEY_NUMBER, VITR_KEY_LIST, .help = "The acceleration, as [x, y, z]." },
	{ "path", VITR_KEY_ANY,
	  .help = "A list of [x, y, z] to go through, in the model's space." },
	{ "image", VITR_KEY_PATH, .help = "A PNG or JPEG picture for each to show." },
	{ "mesh", VITR_KEY_TEXT, .help = "A part of the model for each to be a copy of." },
	{ 0 },
};

static bool read_path(const vitr_spec *spec, vitr_course *course)
{
	vitr_reading list = vitr_binding_evaluate(vitr_spec_binding(spec, "path"),
						  &(vitr_scope){ .world = &(vitr_world){ 0 } });
	size_t count = json_array_size(list.value);
	bool ok = count >= 2 && count <= VITR_MAX_COURSE_POINTS;
	for (size_t i = 0; ok && i < 3 * count; i++) {
		json_t *point = json_array_get(list.value, i / 3);
		vitr_reading number = { .value = json_array_get(point, i % 3) };
		ok = json_array_size(point) == 3 &&
		     vitr_reading_number(number, &course->points[i / 3][i % 3]);
	}
	course->count = ok ? count : 0;
	vitr_reading_release(&list);
	return ok;
}

static void check(const vitr_spec *spec, vitr_spec_faults *faults)
{
	for (const char *const *key = VITR_WORDS("offset", "velocity", "gravity"); *key; key++)
		if (vitr_spec_has(spec, *key) && vitr_spec_count(spec, *key) != 3)
			vitr_spec_fault(faults, vitr_spec_child(spec, *key), "'%s' needs [x, y, z]",
					*key);
	for (const char *const *key = VITR_WORDS("color", "size"); *key; key++)
		if (vitr_spec_count(spec, *key) > VITR_MAX_LIFE_STOPS)
			vitr_spec_fault(faults, vitr_spec_child(spec, *key),
					"'%s' takes up to %d values over a life", *key,
					VITR_MAX_LIFE_STOPS);
	vitr_course course;
	if (vitr_spec_has(spec, "path") && !read_path(spec, &course))
		vitr_spec_fault(faults, vitr_spec_child(spec, "path"),
				"'path' needs a list of 2 to %d points, each [x, y, z]",
				VITR_MAX_COURSE_POINTS);
	if (vitr_spec_has(spec, "mesh") && vitr_spec_has(spec, "image"))
		vitr_spec_fault(faults, vitr_spec_child(spec, "image"),
				"give 'image' or 'mesh', not both");
}

const vitr_table vitr_particles_table = { "particles", "An emitter on one part of a model.", keys,
					  .shorthand = "preset", .check = check };

static size_t read_numbers(const vitr_spec *spec, const char *key, double *numbers)
{
	size_t count = vitr_spec_count(spec, key);
	for (size_t i = 0; i < count; i++)
		numbers[i] = vitr_spec_number(vitr_spec_item(spec, key, i), NULL);
	return count;
}

static void read_number(const vitr_spec *spec, const char *key, double *number)
{
	if (vitr_spec_has(spec, key))
		*number = vitr_spec_number(spec, key);
}

static void overrule(const vitr_spec *spec, vitr_emitter_desc *desc)
{
	double offset[3] = { 0 };
	read_numbers(spec, "offset", offset);
	for (int axis = 0; axis < 3; axis++) {
		desc->origin[axis] += offset[axis];
		for (size_t i = 0; i < desc->path.count; i++)
			desc->path.points[i][axis] += offset[axis];
	}
	read_number(spec, "life", &desc->life_seconds);
	read_number(spec, "radius", &desc->radius);
	read_number(spec, "spread", &desc->spread_degrees);
	read_numbers(spec, "velocity", desc->velocity);
	read_numbers(spec, "gravity", desc->gravity);
	size_t sizes = read_numbers(spec, "size", desc->sizes);
	desc->size_count = sizes > 0 ? sizes : desc->size_count;
}

bool vitr_particles_describe(vitr_model_widget *m, vitr_node *node, const vitr_spec *spec,
			     vitr_emitter_desc *desc, vitr_error *error)
{
	vitr_course path;
	const char *mesh = vitr_spec_text(spec, "mesh");
	vitr_preset_desc preset = { (vitr_preset)vitr_spec_word(spec, "preset"),
				    vitr_spec_number(spec, "scale"),
				    read_path(spec, &path) ? &path : NULL,
				    mesh ? vitr_model_find_node(m->model, mesh) : NULL };
	if (mesh && !preset.mesh)
		return vitr_fail(error, VITR_ERROR_INPUT, "the model has no node '%s'", mesh);
	if (!vitr_emitter_preset(node, &preset, desc, error))
		return false;
	overrule(spec, desc);
	if (!vitr_spec_has(spec, "image"))
		return true;
	/* A picture shows as it is. */
	desc->color_count = 0;
	desc->glow = desc->streak_seconds = 0;
	vitr_texture_desc image = { .path = vitr_spec_path(spec, "image"),
				    .sampler = { VITR_WRAP_CLAMP, VITR_WRAP_CLAMP } };
	desc->texture = vitr_texture_create(m->widget.host->renderer, &image, error);
	return desc->texture != NULL;
}
