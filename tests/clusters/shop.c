#include "clusters/shop.h"

static struct {
	solid shape;
	vitr_mesh_desc desc;
} solids[64];
static size_t solid_count;

const vitr_mesh_desc *keep_solid(solid s)
{
	ck_assert_uint_lt(solid_count, VITR_COUNT(solids));
	solids[solid_count].shape = s;
	solids[solid_count].desc = solid_desc(&s);
	return &solids[solid_count++].desc;
}

const vitr_mesh_desc *drum(int segments)
{
	static const station outline[] = {
		{ 0, -1, 0 }, { 1, -1, 0 }, { 1, 0.6, 0 }, { 0.9, 0.6, 90 }, { 0, 1.1, 0 },
	};
	return keep_solid(
		solid_turn((turning){ outline, VITR_COUNT(outline), segments, 7, 0.05, 1 }));
}

vitr_model *add_large_model(const vitr_part_desc *parts, size_t count)
{
	vitr_part_desc *all = calloc(count + BALLAST_COPIES, sizeof(*all));
	char names[BALLAST_COPIES][4];
	const vitr_mesh_desc *ballast = keep_solid(solid_ball(BALLAST_SEGMENTS));
	vitr_matrix small = placed(0, 0, 0, 0.5);
	memcpy(all, parts, count * sizeof(*parts));
	for (size_t i = 0; i < BALLAST_COPIES; i++) {
		snprintf(names[i], sizeof(names[i]), "b%zu", i);
		all[count + i] = (vitr_part_desc){ names[i], ballast, .transform = small.m };
	}
	vitr_model *model = add_model(all, count + BALLAST_COPIES);
	for (size_t i = 0; i < BALLAST_COPIES; i++)
		vitr_node_set_visible(vitr_model_find_node(model, names[i]), false);
	free(all);
	return model;
}

static int add_vectors(const vitr_array *array)
{
	float *packed = calloc(array->count, 3 * sizeof(float));
	for (size_t i = 0; i < array->count; i++)
		memcpy(&packed[3 * i], (const uint8_t *)array->data + i * array->stride,
		       3 * sizeof(float));
	int accessor = add_packed(FLOAT, "VEC3", packed, array->count * 3 * sizeof(float), "");
	free(packed);
	return accessor;
}

static void add_mesh(const vitr_mesh_desc *mesh)
{
	add_vectors(&mesh->positions);
	add_vectors(&mesh->normals);
	add_packed(UNSIGNED_INT, "SCALAR", mesh->indices.data, 4 * mesh->indices.count, "");
}

/* The ballast is scaled to nothing. */
const char *write_large_model(const vitr_mesh_desc *mesh, const float *target)
{
	start_model();
	add_mesh(mesh);
	add_mesh(keep_solid(solid_ball(BALLAST_SEGMENTS)));
	if (target)
		add_packed(FLOAT, "VEC3", target, mesh->positions.count * 3 * sizeof(float), "");
	char *ballast = repeat(BALLAST_COPIES, "{'mesh':1,'scale':[0,0,0]}");
	char *roots = repeat(BALLAST_COPIES + 1, "#");
	const char *path = write_model(
		"'scenes':[{'nodes':[%s]}],'nodes':[{'name':'Part','mesh':0},%s],'meshes':["
		"{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1},'indices':2%s}]},"
		"{'primitives':[{'attributes':{'POSITION':3,'NORMAL':4},'indices':5}]}]",
		roots, ballast, target ? ",'targets':[{'POSITION':6}]" : "");
	free(ballast);
	free(roots);
	return path;
}

void open_studio(int side)
{
	open_renderer((vitr_renderer_desc){ .output = { .width = side, .height = side },
					    .quality = VITR_QUALITY_MEDIUM });
	set_look(vitr_look_defaults());
}

void set_error_pixels(double pixels)
{
	assert_ok(vitr_scene_set_detail(scene, &(vitr_detail){ pixels, pixels }, &last_error));
}

void look_from(double x, double y, double z)
{
	set_camera((vitr_camera){ .eye = { x, y, z } });
}
