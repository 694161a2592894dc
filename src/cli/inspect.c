/* vitrine inspect */
#include <stdio.h>
#include <vitrine/support.h>

#include "exhibit.h"
#include "report.h"
#include "slide.h"
#include "stage.h"

enum { DEEPEST_INDENT = 32 };

/* Morph targets go with their node. */
static const struct {
	const char *key, *title;
} lists[] = {
	[VITR_OUTLINE_SCENE] = { "scene_names", "Scenes" },
	[VITR_OUTLINE_CAMERA] = { "camera_names", "Cameras" },
	[VITR_OUTLINE_CLIP] = { "clip_names", "Clips" },
	[VITR_OUTLINE_VARIANT] = { "variant_names", "Variants" },
	[VITR_OUTLINE_NODE] = { "node_names", "Named nodes" },
};

typedef struct outline {
	json_t *names;	/* a list under each key */
	json_t *depths; /* of the nodes */
	json_t *morphs; /* for each node, a list */
	bool lacks_memory;
} outline;

static outline new_outline(void)
{
	outline all = { json_object(), json_array(), json_array(), false };
	for (size_t kind = 0; kind < VITR_COUNT(lists); kind++)
		all.lacks_memory |=
			json_object_set_new(all.names, lists[kind].key, json_array()) != 0;
	return all;
}

static void note_name(void *user, vitr_outline_kind kind, const char *name, size_t depth)
{
	outline *all = user;
	json_t *list = kind == VITR_OUTLINE_MORPH
			       ? json_array_get(all->morphs, json_array_size(all->morphs) - 1)
			       : json_object_get(all->names, lists[kind].key);
	int failed = json_array_append_new(list, name ? json_string(name) : json_null());
	if (kind == VITR_OUTLINE_NODE)
		failed |= json_array_append_new(all->depths, json_integer((json_int_t)depth)) |
			  json_array_append_new(all->morphs, json_array());
	all->lacks_memory |= failed != 0;
}

/* Takes `report`, and gives it back with the names. */
static json_t *with_names(json_t *report, const outline *all)
{
	const json_t *nodes = json_object_get(all->names, lists[VITR_OUTLINE_NODE].key);
	json_t *by_node = json_object();
	int failed = json_object_update(report, all->names) |
		     json_object_set_new(report, "morph_names", by_node);
	for (size_t i = 0; !failed && i < json_array_size(nodes); i++)
		if (json_array_size(json_array_get(all->morphs, i)) > 0)
			failed = json_object_set(by_node,
						 json_string_value(json_array_get(nodes, i)),
						 json_array_get(all->morphs, i));
	if (!failed)
		return report;
	json_decref(report);
	return NULL;
}

/* A name is the file's, and must not be able to drive the terminal. */
static void print_name(const json_t *name)
{
	const unsigned char *text = (const unsigned char *)(json_string_value(name) ?: "(unnamed)");
	for (; *text; text++) {
		bool is_c1 = text[0] == 0xc2 && text[1] < 0xa0;
		text += is_c1;
		putchar(is_c1 || *text < ' ' || *text == 0x7f ? '?' : *text);
	}
}

static void print_node(const outline *all, size_t index, const json_t *name)
{
	json_int_t depth = json_integer_value(json_array_get(all->depths, index));
	printf("  %*s", 2 * (int)VITR_MIN(depth, DEEPEST_INDENT), "");
	print_name(name);
	const json_t *morphs = json_array_get(all->morphs, index);
	for (size_t i = 0; i < json_array_size(morphs); i++) {
		fputs(i ? ", " : "  morphs: ", stdout);
		if (json_is_string(json_array_get(morphs, i)))
			print_name(json_array_get(morphs, i));
		else
			printf("%zu", i);
	}
}

static void print_outline(const outline *all)
{
	for (size_t kind = 0; kind < VITR_COUNT(lists); kind++) {
		const json_t *names = json_object_get(all->names, lists[kind].key);
		/* One scene leaves nothing to choose. */
		if (json_array_size(names) <= (kind == VITR_OUTLINE_SCENE))
			continue;
		printf("\n%s\n", lists[kind].title);
		for (size_t i = 0; i < json_array_size(names); i++) {
			if (kind == VITR_OUTLINE_NODE) {
				print_node(all, i, json_array_get(names, i));
			} else {
				printf("  %zu  ", i);
				print_name(json_array_get(names, i));
			}
			putchar('\n');
		}
	}
}

static bool is_empty(const vitr_bounds *bounds)
{
	return bounds->min[0] > bounds->max[0];
}

static json_t *bounds_as_json(const vitr_bounds *bounds)
{
	if (is_empty(bounds))
		return json_null();
	const double *min = bounds->min, *max = bounds->max;
	return json_pack("{s:[fff], s:[fff]}", "min", min[0], min[1], min[2], "max", max[0], max[1],
			 max[2]);
}

static json_t *info_as_json(const vitr_model_info *info, vitr_quality quality)
{
	const vitr_mesh_info *geometry = &info->geometry;
	/* clang-format off */
	return json_pack("{sI sI sI sI sI sI sI sI sI sI sI sf sf so ss}",
		"vertices", (json_int_t)geometry->vertices,
		"triangles", (json_int_t)geometry->triangles,
		"draws", (json_int_t)info->draws,
		"nodes", (json_int_t)info->nodes,
		"materials", (json_int_t)info->materials,
		"textures", (json_int_t)info->textures,
		"cameras", (json_int_t)info->cameras,
		"vertex_bytes", (json_int_t)geometry->vertex_bytes,
		"index_bytes", (json_int_t)geometry->index_bytes,
		"level_bytes", (json_int_t)info->level_bytes,
		"texture_bytes", (json_int_t)info->texture_bytes,
		"max_position_error", geometry->max_position_error,
		"max_normal_error_degrees", geometry->max_normal_error_degrees,
		"bounds", bounds_as_json(&geometry->bounds),
		"quality", vitr_cli_quality_name(quality));
	/* clang-format on */
}

static void print_info(const vitr_model_info *info, vitr_quality quality)
{
	const vitr_mesh_info *geometry = &info->geometry;
	vitr_cli_print_row("Vertices", "%zu", geometry->vertices);
	vitr_cli_print_row("Triangles", "%zu", geometry->triangles);
	vitr_cli_print_row("Draws", "%zu", info->draws);
	vitr_cli_print_row("Nodes", "%zu", info->nodes);
	vitr_cli_print_row("Materials", "%zu", info->materials);
	vitr_cli_print_row("Textures", "%zu, at %s quality", info->textures,
			   vitr_cli_quality_name(quality));
	vitr_cli_print_row("Cameras", "%zu", info->cameras);
	vitr_cli_print_bytes("Vertex memory", (double)geometry->vertex_bytes);
	vitr_cli_print_bytes("Index memory", (double)geometry->index_bytes);
	if (info->level_bytes > 0)
		vitr_cli_print_bytes("Coarser levels", (double)info->level_bytes);
	vitr_cli_print_bytes("Texture memory", (double)info->texture_bytes);
	vitr_cli_print_row("Position error", "%.3g at most", geometry->max_position_error);
	vitr_cli_print_row("Normal error", "%.3g degrees at most",
			   geometry->max_normal_error_degrees);
	const double *min = geometry->bounds.min, *max = geometry->bounds.max;
	if (!is_empty(&geometry->bounds))
		vitr_cli_print_row("Bounds", "%g,%g,%g to %g,%g,%g", min[0], min[1], min[2], max[0],
				   max[1], max[2]);
}

static bool inspect(const options *o)
{
	if (vitr_cli_names_screen(o->file))
		return vitr_cli_inspect_screen(o);
	if (vitr_picture_recognize(o->file))
		return vitr_cli_inspect_image(o);
	/* What a model costs does not depend on a clip. */
	options at_rest = *o;
	at_rest.view.rest_pose = true;
	outline all = new_outline();
	stage s = { .outline = note_name, .user = &all };
	bool ok = vitr_cli_stage_open(&s, &at_rest) &&
		  (!all.lacks_memory || vitr_cli_report_no_memory());
	if (ok) {
		vitr_model_info info = vitr_model_get_info(s.model);
		vitr_quality quality = vitr_renderer_get_info(s.renderer).quality;
		if (info.draws == SIZE_MAX) {
			ok = vitr_cli_report_no_memory();
		} else if (o->json) {
			ok = vitr_cli_print_json(with_names(info_as_json(&info, quality), &all));
		} else {
			print_info(&info, quality);
			print_outline(&all);
		}
	}
	vitr_cli_stage_close(&s);
	json_decref(all.names);
	json_decref(all.depths);
	json_decref(all.morphs);
	return ok;
}

const subcommand vitr_cli_inspect = {
	.name = "inspect",
	.arguments = "FILE ",
	.summary = "Say what FILE costs to draw, and what it names",
	.groups = TAKES_FILE | TAKES_JSON | TAKES_IMPORT | TAKES_QUALITY,
	.run = inspect,
};
