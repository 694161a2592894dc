/* vitrine inspect */
#include "report.h"
#include "stage.h"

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
	return json_pack("{sI sI sI sI sI sI sI sI sI sI sf sf so ss}",
		"vertices", (json_int_t)geometry->vertices,
		"triangles", (json_int_t)geometry->triangles,
		"draws", (json_int_t)info->draws,
		"nodes", (json_int_t)info->nodes,
		"materials", (json_int_t)info->materials,
		"textures", (json_int_t)info->textures,
		"cameras", (json_int_t)info->cameras,
		"vertex_bytes", (json_int_t)geometry->vertex_bytes,
		"index_bytes", (json_int_t)geometry->index_bytes,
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
	if (vitr_picture_recognize(o->file))
		return vitr_cli_inspect_image(o);
	stage s;
	bool ok = vitr_cli_stage_open(&s, o);
	if (ok) {
		vitr_model_info info = vitr_model_get_info(s.model);
		vitr_quality quality = vitr_renderer_get_info(s.renderer).quality;
		if (o->json)
			ok = vitr_cli_print_json(info_as_json(&info, quality));
		else
			print_info(&info, quality);
	}
	vitr_cli_stage_close(&s);
	return ok;
}

const subcommand vitr_cli_inspect = {
	.name = "inspect",
	.arguments = "FILE ",
	.summary = "Say what FILE costs to draw",
	.groups = TAKES_FILE | TAKES_JSON | TAKES_QUALITY,
	.run = inspect,
};
