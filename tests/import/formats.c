/* STL, OBJ, PLY and 3MF, written by the tests. */
#include <math.h>
#include <minizip/zip.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "asset/sample_model.h"

#define TRIANGLE_OBJ "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n"
#define TRIANGLE_FACE "f 1/1 2/2 3/3\n"
#define FACET_STL(normal) \
	"facet normal " normal \
	"\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 2 0\nendloop\nendfacet\n"
#define PLY_HEAD(format, vertices) \
	"ply\nformat " format " 1.0\nelement vertex " vertices "\n" \
	"property float x\nproperty float y\nproperty float z\n"
#define MESH_3MF(colors) \
	"<mesh><vertices><vertex x='0' y='0' z='0'/><vertex x='1' y='0' z='0'/>" \
	"<vertex x='0' y='0' z='1'/></vertices><triangles><triangle v1='0' v2='1' v3='2' " colors \
	"/></triangles></mesh>"
#define PLY_FACES "element face 1\nproperty list uchar int vertex_indices\nend_header\n"

static const vitr_material_desc *material_of(size_t primitive)
{
	return &asset.materials[asset.primitives[primitive].material].desc;
}

static void put_facet(FILE *file, const float *a, const float *b, const float *c)
{
	fwrite((float[3]){ 0 }, 4, 3, file);
	fwrite(a, 4, 3, file);
	fwrite(b, 4, 3, file);
	fwrite(c, 4, 3, file);
	fwrite("\0", 1, 2, file);
}

/* A binary STL around Z, of radius 1. Its header begins as a text one would, as SolidWorks' do. */
static const char *write_prism(uint32_t sides, bool with_lid)
{
	const char *path = scratch_path("prism");
	FILE *file = fopen(path, "wb");
	fprintf(file, "%-80s", "solid prism");
	fwrite(&(uint32_t){ (3 + with_lid) * sides }, 4, 1, file);
	for (uint32_t i = 0; i < sides; i++) {
		float corners[4][3];
		for (uint32_t k = 0; k < 4; k++) {
			double angle = 2 * M_PI * ((i + k % 2) % sides) / sides;
			memcpy(corners[k],
			       (float[]){ (float)cos(angle), (float)sin(angle), k < 2 ? 0 : 5 },
			       12);
		}
		put_facet(file, corners[0], corners[1], corners[3]);
		put_facet(file, corners[0], corners[3], corners[2]);
		put_facet(file, corners[1], corners[0], (float[]){ 0, 0, 0 });
		if (with_lid)
			put_facet(file, corners[2], corners[3], (float[]){ 0, 0, 5 });
	}
	fclose(file);
	return path;
}

START_TEST(an_stl_is_round_at_the_sides_sharp_at_the_rim_and_upright)
{
	load(write_prism(12, true));
	const vitr_mesh_desc *mesh = &asset.primitives[0].mesh;
	ck_assert_uint_eq(mesh->positions.count, 2 * 12 + 2 * 13);
	for (size_t i = 0; i < mesh->positions.count; i++) {
		bool on_side = fabsf(number_at(&mesh->normals, i, 2)) < 0.5F;
		for (size_t axis = 0; axis < 2; axis++)
			ck_assert_float_eq_tol(number_at(&mesh->normals, i, axis),
					       on_side ? number_at(&mesh->positions, i, axis) : 0,
					       1e-5F);
	}
	assert_moves(asset.node_count - 1, (double[]){ 0, 0, 5 }, 0, 5, 0);
	ck_assert_int_eq(material_of(0)->cull, VITR_CULL_BACK);
}
END_TEST

START_TEST(a_nut_keeps_its_flats_and_an_open_shell_shows_its_inside)
{
	load(write_prism(6, false));
	ck_assert_uint_eq(asset.primitives[0].mesh.positions.count, 4 * 6 + 7);
	ck_assert_int_eq(material_of(0)->cull, VITR_CULL_NONE);
}
END_TEST

START_TEST(an_obj_brings_its_names_materials_and_textures)
{
	mkdir(scratch_path("textures"), 0700);
	write_png("textures/wood grain.png", 1);
	write_json("parts.mtl",
		   "\xef\xbb\xbfnewmtl Glass\r\nKd 1 0.5 0\r\nd 0.25\r\nKs 1 1 1\r\nNs 30\r\n"
		   "newmtl Wood\r\nKd 0 0 0\r\nmap_Kd C:\\Users\\Ann\\Wood Grain.PNG\r\n");
	load(write_json("a.OBJ", "\xef\xbb\xbfmtllib parts.mtl\n" TRIANGLE_OBJ
				 "o Pane\nusemtl Glass\n" TRIANGLE_FACE
				 "o T\xfcr\nusemtl Wood\n" TRIANGLE_FACE));
	ck_assert_str_eq(warnings, "");
	ck_assert_str_eq(asset.nodes[1].name, "Pane");
	ck_assert_str_eq(asset.nodes[2].name, "Tür");
	const vitr_material_desc *glass = material_of(0);
	ck_assert_float_eq_tol(glass->base_color[1], 0.214F, 1e-3F);
	ck_assert_float_eq(glass->base_color[3], 0.25F);
	ck_assert_int_eq(glass->alpha, VITR_ALPHA_BLEND);
	ck_assert_float_eq_tol(glass->roughness, 0.5F, 1e-3F);
	ck_assert_float_eq(material_of(1)->base_color[0], 1);
	ck_assert_uint_eq(asset.texture_count, 1);
	ASSERT_FLOATS(asset.primitives[1].mesh.uvs, 2, 0, 1, 1, 1, 0, 0);
	assert_moves(1, (double[]){ 0, 1, 0 }, 0, 1, 0);
}
END_TEST

START_TEST(blenders_mtl_tiles_its_maps_and_bumps_by_normals)
{
	write_png("brick.png", 1);
	write_json("w.mtl", "newmtl Brick wall\nmap_Kd -o 0.5 0.25 0 -s 4 2 1 brick.png\n"
			    "map_Bump -bm 1.000000 brick.png\n");
	load(write_json("w.obj", "# Blender 4.1\nmtllib w.mtl\n" TRIANGLE_OBJ
				 "usemtl Brick wall\n" TRIANGLE_FACE));
	ck_assert(asset.materials[asset.primitives[0].material].textures[VITR_MAP_NORMAL] !=
		  VITR_NONE);
	/* The file's v of 0 is 1 here, and must land at its 0.25, which is 0.75. */
	const float expected[2][3] = { { 4, 0, 0.5F }, { 0, 2, -1.25F } };
	for (int i = 0; i < 6; i++)
		ck_assert_float_eq(
			material_of(0)->maps[VITR_MAP_BASE_COLOR].transform[i / 3][i % 3],
			expected[i / 3][i % 3]);
}
END_TEST

START_TEST(only_regular_files_in_the_folder_are_read)
{
	static const char *const cases[][2] = {
		{ "../outside.mtl", "leaves the folder" },
		{ "link.mtl", "leaves the folder by a symbolic link" },
		{ "pipe.mtl", "is not a regular file" },
		{ "absent.mtl", "No such file or directory" },
	};
	mkdir(scratch_path("inner"), 0700);
	write_json("outside.mtl", "newmtl Red\nKd 1 0 0\n");
	mkfifo(scratch_path("inner/pipe.mtl"), 0600);
	remove(scratch_path("inner/link.mtl"));
	ck_assert_int_eq(symlink("../outside.mtl", scratch_path("inner/link.mtl")), 0);
	load(write_json("inner/a.obj", "mtllib %s\n" TRIANGLE_OBJ "usemtl Red\n" TRIANGLE_FACE,
			cases[_i][0]));
	assert_contains(warnings, cases[_i][0]);
	assert_contains(warnings, cases[_i][1]);
	ck_assert_float_gt(material_of(0)->base_color[1], 0);
}
END_TEST

START_TEST(a_missing_texture_is_a_warning)
{
	write_json("b.mtl", "newmtl Wood\nKd 0 1 0\nmap_Kd oak.png\n");
	load(write_json("b.obj", "mtllib b.mtl\n" TRIANGLE_OBJ "usemtl Wood\n" TRIANGLE_FACE));
	ck_assert_str_eq(warnings,
			 "b.obj: \"oak.png\": No such file or directory; the texture is left out");
	ck_assert_float_eq(material_of(0)->base_color[0], 0);
}
END_TEST

START_TEST(a_ply_brings_its_colours_as_light)
{
	load(write_json(
		"a.ply",
		PLY_HEAD("ascii", "3") "property uchar red\nproperty uchar green\n"
				       "property uchar blue\n" PLY_FACES
				       "0 0 0 255 128 0\n1 0 0 0 0 0\n0 1 0 0 0 0\n3 0 1 2\n"));
	const vitr_array *colors = &asset.primitives[0].mesh.colors;
	ck_assert_int_eq(colors->type, VITR_TYPE_UINT16);
	ck_assert_double_eq_tol(((const uint16_t *)colors->data)[1] / 65535.0, 0.2159, 1e-3);
	ck_assert_float_eq(material_of(0)->base_color[0], 1);
}
END_TEST

/* assimp skips what looks like more of the header's line end. */
START_TEST(a_binary_ply_may_start_with_any_byte)
{
	static const char head[] = PLY_HEAD("binary_little_endian", "2") "end_header\n";
	uint8_t file[sizeof(head) - 1 + 24], *data = mempcpy(file, head, sizeof(head) - 1);
	memcpy(data, (float[]){ 1, 2, 3, 4, 5, 6 }, 24);
	*data = (uint8_t) "\n\r \0"[_i];
	load(write_file("b.ply", file, sizeof(file)));
	ck_assert_int_eq(asset.primitives[0].mesh.primitive, VITR_POINTS);
	ck_assert_float_eq(number_at(&asset.primitives[0].mesh.positions, 1, 2), 6);
}
END_TEST

static void add_part(zipFile archive, const char *name, const char *text)
{
	ck_assert_int_eq(
		zipOpenNewFileInZip(archive, name, NULL, NULL, 0, NULL, 0, NULL, Z_DEFLATED, 1),
		ZIP_OK);
	zipWriteInFileInZip(archive, text, (unsigned)strlen(text));
	zipCloseFileInZip(archive);
}

static void assert_corner_color(size_t primitive, size_t vertex, double red, double green,
				double blue)
{
	const vitr_array *colors = &asset.primitives[primitive].mesh.colors;
	ck_assert(colors->data && colors->type == VITR_TYPE_UINT16 && vertex < colors->count);
	const uint16_t *got = (const uint16_t *)colors->data + 4 * vertex;
	for (int i = 0; i < 3; i++)
		ck_assert_double_eq_tol(got[i] / 65535.0 * material_of(primitive)->base_color[i],
					((double[]){ red, green, blue })[i], 1e-3);
}

static zipFile open_3mf(void)
{
	zipFile archive = zipOpen(scratch_path("a.3mf"), APPEND_STATUS_CREATE);
	add_part(archive, "_rels/.rels",
		 "<Relationships><Relationship Id='r' Target='/3D/3dmodel.model' Type='http://"
		 "schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel'/></Relationships>");
	return archive;
}

START_TEST(a_3mf_brings_its_names_and_colours_and_stands_on_z)
{
	zipFile archive = open_3mf();
	add_part(archive, "3D/3dmodel.model",
		 "<model><resources><basematerials id='1'><base name='Orange' "
		 "displaycolor='#FF8000'/></basematerials>"
		 "<object id='2' name='Nut &amp; bolt' type='model' pid='1' pindex='0'>" MESH_3MF(
			 "") "</object>"
			     "</resources><build><item objectid='2'/></build></model>");
	zipClose(archive, NULL);
	load(scratch_path("a.3mf"));
	ck_assert_str_eq(asset.nodes[asset.node_count - 1].name, "Nut & bolt");
	assert_corner_color(0, 0, 1, 0.2159, 0);
	assert_moves(asset.node_count - 1, (double[]){ 0, 0, 1 }, 0, 1, 0);
}
END_TEST

/* As Bambu Studio and OrcaSlicer save it, with the colour groups that CAD programs write. */
START_TEST(a_3mf_may_keep_each_mesh_in_a_part_of_its_own)
{
	zipFile archive = open_3mf();
	add_part(archive, "3D/3dmodel.model",
		 "<model><metadata name='a'>b</metadata><resources><object id='1'><components>"
		 "<component p:path='/3D/Objects/a.model' objectid='1'/>"
		 "<component p:path='/3D/Objects/B.model' objectid='1' "
		 "transform='1 0 0 0 1 0 0 0 1 5 0 0'/></components></object></resources>"
		 "<build><item objectid='1'/></build></model>");
	add_part(archive, "3D/Objects/a.model",
		 "<model><resources><m:colorgroup id='7'><m:color color='#FF0000FF'/><m:color "
		 "color='#0000FF'/></m:colorgroup><object id='1' pid='7' pindex='1'>" MESH_3MF(
			 "p1='0' p3='1'") "</object></resources><build/></model>");
	add_part(archive, "3D/Objects/b.model",
		 "<model><resources><object id='1' name='Plain'>" MESH_3MF(
			 "") "</object></resources><build/></model>");
	zipClose(archive, NULL);
	load(scratch_path("a.3mf"));
	ck_assert_uint_eq(asset.primitive_count, 2);
	assert_corner_color(0, 1, 1, 0, 0);
	assert_corner_color(0, 2, 0, 0, 1);
	ck_assert_ptr_null(asset.primitives[1].mesh.colors.data);
	ck_assert_str_eq(asset.nodes[asset.node_count - 1].name, "Plain");
	assert_moves(asset.node_count - 1, (double[]){ 0, 0, 1 }, 5, 1, 0);
}
END_TEST

START_TEST(a_3mf_brings_its_texture)
{
	vitr_bytes png;
	write_png("skin.png", 1);
	ck_assert(vitr_file_read(scratch_path("skin.png"), SIZE_MAX / 2, &png, NULL));
	zipFile archive = open_3mf();
	add_part(
		archive, "3D/3dmodel.model",
		"<model><resources><m:texture2d id='1' path='/3D/skin.png' contenttype='image/png'/>"
		"<m:texture2dgroup id='2' texid='1'><m:tex2coord u='0' v='0'/>"
		"<m:tex2coord u='0.5' v='0.25'/></m:texture2dgroup>"
		"<object id='3'>" MESH_3MF(
			"pid='2' p1='1' p2='0' p3='1'") "</object></resources>"
							"<build><item objectid='3'/></build></model>");
	zipOpenNewFileInZip(archive, "3D/skin.png", NULL, NULL, 0, NULL, 0, NULL, 0, 0);
	zipWriteInFileInZip(archive, png.data, (unsigned)png.size);
	zipClose(archive, NULL);
	load(scratch_path("a.3mf"));
	ck_assert_uint_eq(asset.texture_count, 1);
	ck_assert_uint_eq(asset.textures[0].encoded_size, png.size);
	ck_assert_mem_eq(asset.textures[0].encoded, png.data, png.size);
	ASSERT_FLOATS(asset.primitives[0].mesh.uvs, 2, 0.5, 0.75, 0, 1, 0.5, 0.75);
	free(png.data);
}
END_TEST

START_TEST(a_fault_in_a_3mf_names_its_part_and_line)
{
	zipFile archive = open_3mf();
	add_part(archive, "3D/3dmodel.model", "<model>\n<resources></model>");
	zipClose(archive, NULL);
	ck_assert(!try_load(scratch_path("a.3mf")));
	assert_contains(faults, "a.3mf: 3D/3dmodel.model: line 2: mismatched tag");
}
END_TEST

START_TEST(an_stl_may_give_its_colour_in_its_header)
{
	uint8_t file[84 + 2 * 50] = "COLOR=\xff\0\0\xff";
	file[80] = 2;
	for (size_t i = 0; i < 2; i++)
		memcpy(file + 84 + 50 * i + 12, (float[]){ 0, 0, 0, 1, 0, 0, 0, 1, (float)i }, 36);
	file[84 + 49] = 0x80;
	file[84 + 99] = 31 << 2;
	load(write_file("m.stl", file, sizeof(file)));
	assert_corner_color(0, 0, 1, 0, 0);
	assert_corner_color(0, 3, 0, 0, 1);
}
END_TEST

/* A float would move these by up to 25 cm. */
START_TEST(a_survey_keeps_its_millimetres)
{
	static const char head[] =
		"ply\nformat binary_little_endian 1.0\nelement vertex 2\nproperty double x\n"
		"property double y\nproperty double z\nend_header\n";
	uint8_t file[sizeof(head) - 1 + 48];
	memcpy(mempcpy(file, head, sizeof(head) - 1),
	       (double[]){ 512345.1, -5412345.2, 7, 512345.101, -5412345.202, 7 }, 48);
#define FIRST "512345.1 -5412345.2 7\n"
#define SECOND "512345.101 -5412345.202 7\n"
	if (_i == 0)
		load(write_json("s.obj", "v " FIRST "v " SECOND "l 1 2\n"));
	else if (_i == 1)
		load(write_json("s.ply", PLY_HEAD("ascii", "2") "end_header\n" FIRST SECOND));
	else
		load(write_file("s.ply", file, sizeof(file)));
	const vitr_array *positions = &asset.primitives[0].mesh.positions;
	ck_assert_double_eq_tol(number_at(positions, 1, 0), 0.101, 1e-6);
	ck_assert_double_eq_tol(number_at(positions, 1, 1), -0.202, 1e-6);
	assert_moves(asset.node_count - 1, (double[]){ 0, 0, 7 }, 512345, -5412345, 7);
}
END_TEST

START_TEST(indents_comments_and_capitals_change_nothing)
{
	static const char *const files[][2] = {
		{ "c.obj", "o Lid \r\n  v 0 0 0\n\tv 1 0 0 # right\nv 0 2 0\n  f 1 2 3" },
		{ "c.stl", "SOLID Lid\nFACET NORMAL 0 0 1\nOUTER LOOP\nVERTEX 0 0 0\nVERTEX 1 0 0\n"
			   "VERTEX 0 2E0 0\nENDLOOP\nENDFACET\nENDSOLID Lid" },
		{ "c.obj", "o Lid\nv .0 0 0\nv .1e1 \\\n0 0\nv 0 2. 0\nf 1 2 3\n" },
		{ "c.stl", "solid Lid\n" FACET_STL("-1.#IND00e+000 1.#QNAN nan") "endsolid" },
	};
	load(write_json(files[_i][0], "%s", files[_i][1]));
	ASSERT_FLOATS(asset.primitives[0].mesh.positions, 3, 0, 0, 0, 1, 0, 0, 0, 2, 0);
	ck_assert_str_eq(asset.nodes[asset.node_count - 1].name, "Lid");
}
END_TEST

START_TEST(a_ply_may_lack_a_list_that_its_header_left_behind)
{
	load(write_json("p.ply", PLY_HEAD("ascii", "2") "property list uchar int vertex_indices\n"
							"end_header\n1 2 3\n4 5 6\n"));
	ASSERT_FLOATS(asset.primitives[0].mesh.positions, 3, 1, 2, 3, 4, 5, 6);
}
END_TEST

START_TEST(names_keep_their_spaces)
{
	static const char *const files[][2] = {
		{ "n.obj",
		  TRIANGLE_OBJ "o Part 1\n" TRIANGLE_FACE "o Part \xc3\x9f\n" TRIANGLE_FACE },
		{ "n.stl", "solid Part 1\n" FACET_STL("0 0 1") "endsolid Part 1\n"
							       "solid Part \xdf\n" FACET_STL(
								       "0 0 1") "endsolid\n" },
	};
	load(write_json(files[_i][0], "%s", files[_i][1]));
	ck_assert_str_eq(asset.nodes[asset.node_count - 2].name, "Part 1");
	ck_assert_str_eq(asset.nodes[asset.node_count - 1].name, "Part \xc3\x9f");
}
END_TEST

START_TEST(a_binary_stl_may_be_too_long_but_not_too_short)
{
	ck_assert_int_eq(truncate(write_prism(6, true), 84 + 24 * 50 + 2), 0);
	load(scratch_path("prism"));
	ck_assert_uint_eq(corner_count(&asset.primitives[0].mesh), 72);
	ck_assert_int_eq(truncate(scratch_path("prism"), 84 + 10 * 50 + 7), 0);
	assert_refused(scratch_path("prism"),
		       "prism: the file is cut short: it has 10 of its 24 triangles");
}
END_TEST

static const struct {
	const char *name, *text, *message;
} damaged[] = {
	{ "a.stl", "", "a.stl: the file is empty" },
	{ "a.stl", "solid a\nendsolid a\n", "a.stl: it holds no triangles, lines or points" },
	{ "a.stl", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull" },
	{ "a.obj", "\xff\xfev", "a.obj: the text is UTF-16; save the file as UTF-8" },
	{ "a.obj", TRIANGLE_OBJ "f 1 2 9\n",
	  "a.obj: line 7: a face names vertex 9, but there are only 3" },
	{ "a.obj", "\nv 0 0\n" TRIANGLE_OBJ TRIANGLE_FACE, "line 2: has 2 of its 3 numbers" },
	{ "a.obj", "v 0 O 0\n" TRIANGLE_OBJ TRIANGLE_FACE, "line 1: \"O\" is not a number" },
	{ "a.stl", "solid a\n" FACET_STL("0 0 1"), "cut short: it has no \"endsolid\"" },
	{ "a.ply", PLY_HEAD("ascii", "3") PLY_FACES "0 0 0\n1 0\n0 1 0\n3 0 1 2\n",
	  "a.ply: line 11: has too few numbers for a \"vertex\"" },
	{ "a.ply", PLY_HEAD("ascii", "3") PLY_FACES "0 0 0\n1 0 0\n0 1 0\n3 0 1",
	  "a.ply: line 13: has too few numbers for a \"face\"" },
	{ "a.ply",
	  PLY_HEAD("ascii", "1") "element face 1\nproperty list uchar int corners\nend_header\n"
				 "0 0 0\n3 0 0 0\n",
	  "a.ply: its faces have no list named \"vertex_indices\"" },
	{ "a.obj", "v 0 0 0\nv nan 0 0\nv 0 1 0\nf 1 2 3\n", "not finite" },
	{ "a.ply", PLY_HEAD("ascii", "3") PLY_FACES "0 0 0\n1 0 0\n0 1 0\n3 0 1 7\n",
	  "a.ply: face 0 names vertex 7, but there are only 3" },
	{ "a.ply", PLY_HEAD("ascii", "3") PLY_FACES "0 0 0\n1 0 0\n",
	  "a.ply: the file is cut short" },
	{ "a.ply", PLY_HEAD("ascii", "2000000000") PLY_FACES "0 0 0\n",
	  "a.ply: the file is cut short" },
	{ "a.ply", PLY_HEAD("ascii", "3"), "a.ply: the file is cut short" },
	{ "a.3mf", "PK\3\4 and no more", "a.3mf: cannot be read as 3MF: " },
};

START_TEST(damage_is_named)
{
	ck_assert(!try_load(write_json(damaged[_i].name, "%s", damaged[_i].text)));
	assert_contains(faults, damaged[_i].message);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = model_suite("formats", &tests);
	tcase_add_test(tests, an_stl_is_round_at_the_sides_sharp_at_the_rim_and_upright);
	tcase_add_test(tests, a_nut_keeps_its_flats_and_an_open_shell_shows_its_inside);
	tcase_add_test(tests, an_obj_brings_its_names_materials_and_textures);
	tcase_add_test(tests, blenders_mtl_tiles_its_maps_and_bumps_by_normals);
	tcase_add_loop_test(tests, only_regular_files_in_the_folder_are_read, 0, 4);
	tcase_add_test(tests, a_missing_texture_is_a_warning);
	tcase_add_test(tests, a_ply_brings_its_colours_as_light);
	tcase_add_loop_test(tests, a_binary_ply_may_start_with_any_byte, 0, 4);
	tcase_add_test(tests, a_3mf_brings_its_names_and_colours_and_stands_on_z);
	tcase_add_test(tests, a_3mf_may_keep_each_mesh_in_a_part_of_its_own);
	tcase_add_test(tests, a_3mf_brings_its_texture);
	tcase_add_test(tests, a_fault_in_a_3mf_names_its_part_and_line);
	tcase_add_test(tests, an_stl_may_give_its_colour_in_its_header);
	tcase_add_loop_test(tests, a_survey_keeps_its_millimetres, 0, 3);
	tcase_add_loop_test(tests, indents_comments_and_capitals_change_nothing, 0, 4);
	tcase_add_test(tests, a_ply_may_lack_a_list_that_its_header_left_behind);
	tcase_add_loop_test(tests, names_keep_their_spaces, 0, 2);
	tcase_add_test(tests, a_binary_stl_may_be_too_long_but_not_too_short);
	tcase_add_loop_test(tests, damage_is_named, 0, VITR_COUNT(damaged));
	return suite;
}
