/* Copies a 3MF's resources and build under ids of one series, and notes names, colours and UVs. */
#include <ctype.h>
#include <strings.h>

#include "asset/import/3mf.h"

enum { MODEL = 1, SECTION, RESOURCE }; /* depths */
enum { FIRST_OTHER_ID = 1 << 30, KEY_BYTES = 600 };

/* The colour of a triangle that has none, in a mesh whose others do. */
static const uint32_t unpainted = 0x99abc2ff;

static bool is_named(const char *name, const char *local_name)
{
	const char *colon = strchr(name, ':');
	return strcmp(colon ? colon + 1 : name, local_name) == 0;
}

const char *attribute_named(const char **attributes, const char *name)
{
	for (; *attributes; attributes += 2)
		if (is_named(attributes[0], name))
			return attributes[1];
	return NULL;
}

/* The root's resources keep their ids. */
static long joined_id(joiner *j, const char *part, const char *id)
{
	long number = id ? strtol(id, NULL, 10) : 0;
	part += *part == '/';
	if (!id || strcasecmp(part, j->root) == 0)
		return number;
	char key[KEY_BYTES];
	snprintf(key, sizeof(key), "%ld %s", number, part);
	for (char *letter = key; *letter; letter++)
		*letter = (char)tolower((uint8_t)*letter);
	if (!json_object_get(j->ids, key))
		set_index(j->ids, key, FIRST_OTHER_ID + json_object_size(j->ids));
	return (long)get_index(j->ids, key);
}

static const char *key_of(long id, char key[KEY_BYTES])
{
	snprintf(key, KEY_BYTES, "%ld", id);
	return key;
}

static json_t *palette_of(const joiner *j, long id)
{
	char key[KEY_BYTES];
	return id ? json_object_get(j->palettes, key_of(id, key)) : NULL;
}

static uint32_t color_at(const json_t *palette, const char *index, uint32_t fallback)
{
	const json_t *color = index ? json_array_get(palette, strtoul(index, NULL, 10)) : NULL;
	return color ? (uint32_t)json_integer_value(color) : fallback;
}

static void add_color(joiner *j, const char **attributes)
{
	const char *text =
		attribute_named(attributes, "displaycolor") ?: attribute_named(attributes, "color");
	uint32_t color = unpainted;
	if (text && *text == '#')
		color = (uint32_t)strtoul(text + 1, NULL, 16);
	if (text && strlen(text) == strlen("#RRGGBB"))
		color = color << 8 | UINT8_MAX;
	json_array_append_new(j->palette, json_integer(color));
}

static void drop_corners(joiner *j)
{
	free(j->corner_colors);
	free(j->corner_uvs);
	j->corner_colors = NULL;
	j->corner_uvs = NULL;
	j->triangles = j->color_capacity = j->uv_count = j->uv_capacity = 0;
}

static void begin_object(joiner *j, const char **attributes)
{
	j->object = joined_id(j, j->part, attribute_named(attributes, "id"));
	j->object_palette = joined_id(j, j->part, attribute_named(attributes, "pid"));
	j->object_color = color_at(palette_of(j, j->object_palette),
				   attribute_named(attributes, "pindex") ?: "0", unpainted);
	drop_corners(j);

	/* assimp calls it this. */
	char alias[32];
	snprintf(alias, sizeof(alias), "Object_%ld", j->object);
	const char *name = attribute_named(attributes, "name");
	if (name && *name)
		json_object_set_new(j->converter->true_names, alias, text_of(name));
	else if (j->object >= FIRST_OTHER_ID)
		json_object_set_new(j->converter->true_names, alias, json_null());
}

static void add_triangle(joiner *j, const char **attributes, const json_t *palette)
{
	size_t first = 3 * j->triangles++, known = j->corner_colors ? first : 0;
	if (!palette && !j->corner_colors)
		return;
	if (!vitr_reserve(&j->corner_colors, &j->color_capacity, first + 3, sizeof(uint32_t), NULL))
		fail_for_memory();
	uint32_t *colors = j->corner_colors;
	while (known < first)
		colors[known++] = unpainted;
	colors[first] = color_at(palette, attribute_named(attributes, "p1"), j->object_color);
	colors[first + 1] = color_at(palette, attribute_named(attributes, "p2"), colors[first]);
	colors[first + 2] = color_at(palette, attribute_named(attributes, "p3"), colors[first]);
}

/* For the triangle that was added last. */
static void add_uvs(joiner *j, const char **attributes, const json_t *group)
{
	static const char *const names[] = { "p1", "p2", "p3" };
	if (!group && !j->corner_uvs)
		return;
	if (!vitr_reserve(&j->corner_uvs, &j->uv_capacity, 3 * j->triangles, sizeof(float[2]),
			  NULL))
		fail_for_memory();
	for (; j->uv_count < 3 * j->triangles; j->uv_count++) {
		const json_t *own = j->uv_count / 3 + 1 == j->triangles ? group : NULL;
		size_t index = strtoul(attribute_named(attributes, names[j->uv_count % 3])
					       ?: attribute_named(attributes, "p1") ?: "0", NULL, 10);
		for (size_t i = 0; i < 2; i++)
			j->corner_uvs[j->uv_count][i] =
				(float)json_real_value(json_array_get(own, 2 * index + i));
	}
}

static void note_texture(joiner *j, const char *element, const char **attributes)
{
	char key[KEY_BYTES];
	if (is_named(element, "texture2d")) {
		snprintf(key, sizeof(key), "*%s", attribute_named(attributes, "path") ?: "");
		json_object_set_new_nocheck(j->converter->packed_images, key, json_string(""));
	} else if (is_named(element, "texture2dgroup")) {
		j->uv_group = json_array();
		json_object_set_new(
			j->uv_groups,
			key_of(joined_id(j, j->part, attribute_named(attributes, "id")), key),
			j->uv_group);
	} else if (is_named(element, "tex2coord")) {
		const float uv[] = { strtof(attribute_named(attributes, "u") ?: "", NULL),
				     strtof(attribute_named(attributes, "v") ?: "", NULL) };
		json_t *pair = numbers_of(uv, 2);
		json_array_extend(j->uv_group, pair);
		json_decref(pair);
	}
}

static void end_object(joiner *j)
{
	char key[KEY_BYTES];
	if (j->corner_colors)
		json_object_set_new(j->converter->corner_colors, key_of(j->object, key),
				    json_stringn_nocheck((const char *)j->corner_colors,
							 3 * j->triangles * sizeof(uint32_t)));
	if (j->corner_uvs)
		json_object_set_new(j->converter->corner_uvs, key_of(j->object, key),
				    json_stringn_nocheck((const char *)j->corner_uvs,
							 j->uv_count * sizeof(float[2])));
	drop_corners(j);
}

static void write_text(const char *text, FILE *out)
{
	for (; *text; text++)
		if (*text == '<' || *text == '&' || *text == '"')
			fprintf(out, "&#%d;", *text);
		else
			putc(*text, out);
}

static bool is_among(const char *name, const char *const *names)
{
	while (*names && strcmp(name, *names) != 0)
		names++;
	return *names != NULL;
}

static void write_element(joiner *j, const char *element, const char **attributes, bool colored)
{
	static const char *const ids[] = { "id", "pid", "texid", "objectid", NULL };
	static const char *const colors[] = { "pid", "pindex", "p1", "p2", "p3", NULL };
	fprintf(j->out, "<%s", element);
	for (const char **pair = attributes; *pair; pair += 2) {
		if (colored && is_among(pair[0], colors))
			continue;
		fprintf(j->out, " %s=\"", pair[0]);
		const char *path = strcmp(pair[0], "objectid") == 0
					   ? attribute_named(attributes, "path")
					   : NULL;
		if (is_among(pair[0], ids))
			fprintf(j->out, "%ld", joined_id(j, path ?: j->part, pair[1]));
		else
			write_text(pair[1], j->out);
		putc('"', j->out);
	}
	putc('>', j->out);
}

static bool is_root(const joiner *j)
{
	return strcasecmp(j->part, j->root) == 0;
}

static bool is_skipped(joiner *j, const char *element, const char **attributes)
{
	if (j->depth == SECTION)
		return !is_named(element, "resources") &&
		       !(is_root(j) && is_named(element, "build"));
	if (j->depth != RESOURCE ||
	    (!is_named(element, "basematerials") && !is_named(element, "colorgroup")))
		return false;
	char key[KEY_BYTES];
	j->palette = json_array();
	json_object_set_new(j->palettes,
			    key_of(joined_id(j, j->part, attribute_named(attributes, "id")), key),
			    j->palette);
	return true;
}

void join_start(void *user, const char *element, const char **attributes)
{
	joiner *j = user;
	j->depth++;
	if (j->palette)
		add_color(j, attributes);
	if (!j->skipped_depth && is_skipped(j, element, attributes))
		j->skipped_depth = j->depth;
	if (j->skipped_depth || j->depth == MODEL || is_named(element, "resources"))
		return;

	const json_t *palette = NULL;
	if (is_named(element, "object")) {
		begin_object(j, attributes);
		palette = palette_of(j, j->object_palette);
	} else if (is_named(element, "triangle")) {
		const char *own = attribute_named(attributes, "pid");
		long id = own ? joined_id(j, j->part, own) : j->object_palette;
		char key[KEY_BYTES];
		palette = palette_of(j, id);
		add_triangle(j, attributes, palette);
		add_uvs(j, attributes, id ? json_object_get(j->uv_groups, key_of(id, key)) : NULL);
	} else if (j->depth <= RESOURCE + 1) {
		note_texture(j, element, attributes);
	}
	write_element(j, element, attributes, palette != NULL);
}

void join_end(void *user, const char *element)
{
	joiner *j = user;
	if (j->skipped_depth == j->depth) {
		j->skipped_depth = 0;
		j->palette = NULL;
	} else if (!j->skipped_depth && (j->depth > SECTION || is_root(j))) {
		fprintf(j->out, "</%s>", element);
		if (is_named(element, "object"))
			end_object(j);
	}
	j->depth--;
}
