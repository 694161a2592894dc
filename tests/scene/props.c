#include "scene/props.h"

#include <stdio.h>

vitr_mesh_desc square(void)
{
	static const float positions[][3] = { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } };
	static const float normals[][3] = { { 0, 0, 1 }, { 0, 0, 1 }, { 0, 0, 1 }, { 0, 0, 1 } };
	static const float uvs[][2] = { { 0, 1 }, { 1, 1 }, { 1, 0 }, { 0, 0 } };
	static const uint8_t indices[] = { 0, 1, 2, 0, 2, 3 };
	return (vitr_mesh_desc){ .positions = FLOATS(positions),
				 .normals = FLOATS(normals),
				 .uvs = FLOATS(uvs),
				 .indices = ARRAY_OF(indices, VITR_TYPE_UINT8) };
}

vitr_mesh_desc jointed_square(void)
{
	static const uint8_t joints[][4] = { { 0 }, { 1, 200 }, { 1, 200 }, { 0 } };
	static const float weights[][4] = { { 1 }, { 3, 3 }, { 3, 3 }, { 1 } };
	vitr_mesh_desc desc = square();
	desc.joints = ARRAY_OF(joints, VITR_TYPE_UINT8);
	desc.weights = FLOATS(weights);
	return desc;
}

vitr_mesh_desc cube(void)
{
	static float positions[8][3];
	static const uint8_t indices[] = { 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
					   2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5 };
	for (int i = 0; i < 24; i++)
		positions[i / 3][i % 3] = i / 3 >> i % 3 & 1 ? 1 : -1;
	return (vitr_mesh_desc){ .positions = FLOATS(positions),
				 .indices = ARRAY_OF(indices, VITR_TYPE_UINT8) };
}

vitr_mesh_desc ball(void)
{
	enum { AROUND = 32, DOWN = 16, ROW = AROUND + 1 };
	static float positions[ROW * (DOWN + 1)][3], uvs[ROW * (DOWN + 1)][2];
	static uint32_t indices[6 * AROUND * DOWN];
	uint32_t *next = indices;
	for (uint32_t i = 0; i < VITR_COUNT(positions); i++) {
		uint32_t column = i % ROW, row = i / ROW;
		double azimuth = 2 * M_PI * (column % AROUND) / AROUND, polar = M_PI * row / DOWN;
		double radius = row == DOWN ? 0 : sin(polar);
		positions[i][0] = (float)(-radius * sin(azimuth));
		positions[i][1] = (float)cos(polar);
		positions[i][2] = (float)(-radius * cos(azimuth));
		uvs[i][0] = (float)column / AROUND;
		uvs[i][1] = (float)row / DOWN;
		const uint32_t corners[] = { i, i + ROW, i + ROW + 1, i, i + ROW + 1, i + 1 };
		for (int k = 0; column < AROUND && row < DOWN && k < 6; k++)
			*next++ = corners[k];
	}
	return (vitr_mesh_desc){ .positions = FLOATS(positions),
				 .normals = FLOATS(positions),
				 .uvs = FLOATS(uvs),
				 .indices = ARRAY_OF(indices, VITR_TYPE_UINT32) };
}

vitr_mesh *mesh_of(vitr_mesh_desc desc)
{
	return keep_mesh(vitr_mesh_create(renderer, &desc, &last_error));
}

vitr_mesh *dynamic_mesh_of(vitr_dynamic_mesh_desc desc)
{
	return keep_mesh(vitr_mesh_create_dynamic(renderer, &desc, &last_error));
}

vitr_material *material_of(vitr_material_desc desc)
{
	return keep_material(vitr_material_create(renderer, &desc, &last_error));
}

vitr_texture *texture_of(const pixel *texels, int width, int height)
{
	vitr_texture_desc desc = {
		.pixels = (const uint8_t *)texels,
		.width = width,
		.height = height,
		.sampler = { .magnify = VITR_FILTER_NEAREST,
			     .minify = VITR_FILTER_NEAREST,
			     .mipmaps = VITR_MIPMAPS_NONE },
	};
	return keep_texture(vitr_texture_create(renderer, &desc, &last_error));
}

vitr_material_desc unlit(float red, float green, float blue)
{
	vitr_material_desc desc = vitr_material_defaults();
	desc.unlit = true;
	memcpy(desc.base_color, (float[]){ red, green, blue }, 3 * sizeof(float));
	return desc;
}

vitr_material *paint(float red, float green, float blue)
{
	return material_of(unlit(red, green, blue));
}

vitr_material_desc shaded_by(const char *vertex, const char *fragment)
{
	vitr_material_desc desc = vitr_material_defaults();
	desc.name = "mine";
	desc.vertex_shader = vertex;
	desc.fragment_shader = fragment;
	return desc;
}

vitr_matrix placed(double x, double y, double z, double scale)
{
	return (vitr_matrix){ { scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, scale, 0, x, y, z, 1 } };
}

vitr_matrix stretched(double x, double y, double z)
{
	return (vitr_matrix){ { [0] = x, [5] = y, [10] = z, [15] = 1 } };
}

vitr_matrix turned(int axis, double degrees)
{
	double rotation[4] = { [3] = cos(degrees * M_PI / 360) };
	rotation[axis] = sin(degrees * M_PI / 360);
	return vitr_matrix_compose((double[3]){ 0 }, rotation, (double[]){ 1, 1, 1 });
}

vitr_matrix product(vitr_matrix second, vitr_matrix first)
{
	return vitr_matrix_multiply(&second, &first);
}

vitr_node *add_node(vitr_mesh *mesh, vitr_material *material, vitr_matrix transform)
{
	vitr_node_desc desc = { .mesh = mesh, .material = material, .transform = transform.m };
	vitr_node *node = vitr_node_create(scene, &desc, &last_error);
	assert_ok(node);
	return node;
}

vitr_model *add_model(const vitr_part_desc *parts, size_t count)
{
	vitr_model *model = vitr_model_create(scene, parts, count, &last_error);
	assert_ok(model);
	return model;
}

void set_camera(vitr_camera camera)
{
	assert_ok(vitr_scene_set_camera(scene, &camera, &last_error));
}

void set_look(vitr_look look)
{
	assert_ok(vitr_scene_set_look(scene, &look, &last_error));
}

void look_straight(void)
{
	set_camera((vitr_camera){ .eye = { 0, 0, 10 }, .orthographic_height = 2 });
}

double place_of(int column)
{
	return (2 * column + 1.0) / SIDE - 1;
}

vitr_frame_stats draw_frame(void)
{
	assert_ok(vitr_renderer_draw(renderer, scene, &last_error));
	return vitr_renderer_get_stats(renderer);
}

size_t gpu_bytes(void)
{
	return vitr_renderer_get_info(renderer).gpu_bytes;
}

vitr_mesh *add_one_of_everything(void)
{
	vitr_look look = vitr_look_defaults();
	look.background = VITR_BACKGROUND_ENVIRONMENT;
	set_look(look);
	assert_ok(vitr_model_load(scene, write_grid_model(100, 8), &last_error));

	vitr_material_desc mapped = vitr_material_defaults(), glass = unlit(0, 1, 1);
	for (int slot = 0; slot < VITR_MAP_COUNT; slot++)
		mapped.maps[slot].texture = texture_of(&(pixel){ 128, 140, 250, 255 }, 1, 1);
	glass.alpha = VITR_ALPHA_BLEND;
	glass.base_color[3] = 0.5F;
	glass.cull = VITR_CULL_NONE;
	vitr_material *own = material_of(
		shaded_by(NULL, "uniform vec4 u_tint; void main() { gl_FragColor = u_tint; }"));
	assert_ok(
		vitr_material_set_uniform(own, "u_tint", (float[]){ 1, 0, 1, 1 }, 4, &last_error));

	vitr_material *materials[] = { material_of(mapped), material_of(glass), own, NULL };
	vitr_mesh *meshes[] = { mesh_of(ball()), mesh_of(cube()), mesh_of(jointed_square()) };
	for (int i = 0; i < 24; i++)
		add_node(meshes[i % 3], materials[i % 4],
			 placed(sin(i), cos(2 * i), cos(i), i % 5 ? 0.2 : -0.2));
	vitr_mesh *points = dynamic_mesh_of((vitr_dynamic_mesh_desc){
		&point_format, 3, (point[3]){ { { 0.5F } } }, .primitive = VITR_POINTS });
	add_node(points, NULL, VITR_IDENTITY);
	return points;
}

void assert_only_box(picture image, int left, int top, int right, int bottom, pixel color)
{
	for (int y = 0; y < image.height; y++) {
		for (int x = 0; x < image.width; x++) {
			bool inside = x >= left && x < right && y >= top && y < bottom;
			assert_pixel(image, x, y, inside ? color : NOTHING, 0);
		}
	}
}

vitr_matrix grid_cell(int index)
{
	int column = index % GRID, row = index / GRID;
	return placed((2 * column + 1.0) / GRID - 1, 1 - (2 * row + 1.0) / GRID, 0, 1.0 / GRID);
}

pixel grid_color(int index)
{
	return (pixel[]){ RED, GREEN, BLUE, WHITE }[index % 4];
}

/* Each mesh lies at its own height, so no two are the same. */
static void write_grid_buffer(int meshes)
{
	FILE *out = fopen(scratch_path("grid.bin"), "wb");
	ck_assert_ptr_nonnull(out);
	for (int i = 0; i < meshes; i++) {
		float z = (float)i / 1024;
		const float strip[] = { -1, -1, z, 1, -1, z, -1, 1, z, 1, 1, z };
		fwrite(strip, sizeof(strip), 1, out);
	}
	ck_assert_int_eq(fclose(out), 0);
}

/* Comes before element `index` of a top-level array. */
static void write_separator(FILE *out, const char *array, int index)
{
	if (index == 0)
		fprintf(out, "],\"%s\":[", array);
	else
		fputc(',', out);
}

const char *write_grid_model(int nodes, int meshes)
{
	write_grid_buffer(meshes);
	const char *path = scratch_path("grid.gltf");
	FILE *out = fopen(path, "w");
	ck_assert_ptr_nonnull(out);
	fprintf(out,
		"{\"asset\":{\"version\":\"2.0\"},\"extensionsUsed\":[\"KHR_materials_unlit\"],"
		"\"buffers\":[{\"uri\":\"grid.bin\",\"byteLength\":%d}],"
		"\"bufferViews\":[{\"buffer\":0,\"byteStride\":12,\"byteLength\":%d}",
		48 * meshes, 48 * meshes);
	for (int i = 0; i < meshes; i++) {
		write_separator(out, "accessors", i);
		fprintf(out,
			"{\"bufferView\":0,\"byteOffset\":%d,\"componentType\":5126,\"count\":4,"
			"\"type\":\"VEC3\",\"min\":[-1,-1,%.10f],\"max\":[1,1,%.10f]}",
			48 * i, i / 1024.0, i / 1024.0);
	}
	/* One for each mesh, as exporters write them: the equal ones must be found. */
	for (int i = 0; i < meshes; i++) {
		pixel color = grid_color(i);
		write_separator(out, "materials", i);
		fprintf(out,
			"{\"pbrMetallicRoughness\":{\"baseColorFactor\":[%d,%d,%d,1]},"
			"\"extensions\":{\"KHR_materials_unlit\":{}}}",
			color.r / 255, color.g / 255, color.b / 255);
	}
	for (int i = 0; i < meshes; i++) {
		write_separator(out, "meshes", i);
		fprintf(out,
			"{\"primitives\":[{\"attributes\":{\"POSITION\":%d},\"material\":%d,"
			"\"mode\":5}]}",
			i, i);
	}
	for (int i = 0; i < nodes; i++) {
		vitr_matrix cell = grid_cell(i);
		write_separator(out, "nodes", i);
		fprintf(out,
			"{\"name\":\"%d\",\"mesh\":%d,\"translation\":[%g,%g,0],"
			"\"scale\":[%g,%g,%g]}",
			i, i % meshes, cell.m[12], cell.m[13], cell.m[0], cell.m[0], cell.m[0]);
	}
	for (int i = 0; i < nodes; i++)
		fprintf(out, "%s%d", i ? "," : "],\"scene\":0,\"scenes\":[{\"nodes\":[", i);
	fputs("]}]}", out);
	ck_assert_int_eq(fclose(out), 0);
	return path;
}
