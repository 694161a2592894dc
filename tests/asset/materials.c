#include "sample_model.h"

#define ONE_TEXTURE "'textures':[{'source':0}],'images':[{'uri':'a.png'}]"

/* One point with four UV sets, where set n is (n, n). */
static const vitr_material_desc *load_material(const char *members)
{
	write_png("a.png", 1);
	int first = ADD_FLOATS("VEC3", 0, 0, 1);
	ADD_FLOATS("VEC4", 1, 0, 0, -1);
	for (int n = 0; n < 4; n++)
		ADD_FLOATS("VEC2", (float)n, (float)n);
	ck_assert_int_eq(first, 0);
	load(write_model(
		ONE_PRIMITIVE("'attributes':{'POSITION':0,'NORMAL':0,'TANGENT':1,"
			      "'TEXCOORD_0':2,'TEXCOORD_1':3,'TEXCOORD_2':4,'TEXCOORD_3':5},"
			      "'mode':0,'material':0") ",'materials':[{%s}]," ONE_TEXTURE,
		members));
	return &asset.materials[asset.primitives[0].material].desc;
}

static bool same_floats(const float *found, const float *expected, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (found[i] != expected[i])
			return false;
	return true;
}

#define ASSERT_MEMBERS(array, ...) \
	ck_assert_msg(same_floats((const float *)(array), (const float[]){ __VA_ARGS__ }, \
				  sizeof(array) / sizeof(float)), \
		      #array " is not " #__VA_ARGS__)

START_TEST(the_default_material_is_rough_white_metal)
{
	add_triangle();
	load(write_model(ONE_PRIMITIVE("'attributes':{'POSITION':0}")));
	const vitr_material_desc *desc = &asset.materials[asset.primitives[0].material].desc;
	ASSERT_MEMBERS(desc->base_color, 1, 1, 1, 1);
	ASSERT_MEMBERS(desc->emissive, 0, 0, 0);
	ck_assert(desc->metallic == 1 && desc->roughness == 1 && desc->point_size == 1);
	ck_assert(desc->alpha == VITR_ALPHA_OPAQUE && desc->cull == VITR_CULL_BACK && !desc->unlit);
	for (int slot = 0; slot < VITR_MAP_COUNT; slot++) {
		ck_assert_uint_eq(asset.materials[0].textures[slot], VITR_NONE);
		ASSERT_MEMBERS(desc->maps[slot].transform, 1, 0, 0, 0, 1, 0);
	}
}
END_TEST

START_TEST(every_factor_and_map_is_read)
{
	const vitr_material_desc *desc = load_material(
		"'pbrMetallicRoughness':{'baseColorFactor':[0.25,"
		"0.5,1.5,0.75],'metallicFactor':0.125,"
		"'roughnessFactor':0.375,'baseColorTexture':{'index':0},"
		"'metallicRoughnessTexture':{'index':0}},'normalTexture':{'index':0,'scale':-2},"
		"'occlusionTexture':{'index':0,'strength':0.5},'emissiveTexture':{'index':0},"
		"'emissiveFactor':[1,0.5,0],'alphaMode':'MASK',"
		"'alphaCutoff':0.25,'doubleSided':true,"
		"'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':4}}");
	ASSERT_MEMBERS(desc->base_color, 0.25F, 0.5F, 1, 0.75F);
	ASSERT_MEMBERS(desc->emissive, 4, 2, 0);
	ck_assert(desc->metallic == 0.125F && desc->roughness == 0.375F);
	ck_assert(desc->normal_scale == -2 && desc->occlusion_strength == 0.5F);
	ck_assert(desc->alpha == VITR_ALPHA_MASK && desc->alpha_cutoff == 0.25F);
	ck_assert_int_eq(desc->cull, VITR_CULL_NONE);
	for (int slot = 0; slot <= VITR_MAP_EMISSIVE; slot++)
		ck_assert_uint_eq(asset.materials[0].textures[slot], 0);
	ck_assert_str_eq(asset.textures[0].place, "images[0] (a.png)");
	ASSERT_FLOATS(asset.primitives[0].mesh.tangents, 4, 1, 0, 0, -1);
}
END_TEST

START_TEST(every_extension_is_read)
{
	const vitr_material_desc *desc = load_material(
		"'extensions':{'KHR_materials_ior':{'ior':1.25},"
		"'KHR_materials_specular':{'specularFactor':0.5,'specularColorFactor':[2,1,0],"
		"'specularTexture':{'index':0},'specularColorTexture':{'index':0}},"
		"'KHR_materials_clearcoat':{'clearcoatFactor':0.75,'clearcoatRoughnessFactor':0.25,"
		"'clearcoatTexture':{'index':0},'clearcoatRoughnessTexture':{'index':0},"
		"'clearcoatNormalTexture':{'index':0,'scale':3}},"
		"'KHR_materials_sheen':{'sheenColorFactor':[0,0.5,1],'sheenRoughnessFactor':0.125,"
		"'sheenColorTexture':{'index':0},'sheenRoughnessTexture':{'index':0}},"
		"'KHR_materials_transmission':{'transmissionFactor':0.375,"
		"'transmissionTexture':{'index':0}},"
		"'KHR_materials_volume':{'thicknessFactor':4,'attenuationDistance':8,"
		"'attenuationColor':[1,0.5,0.25],'thicknessTexture':{'index':0,'texCoord':3,"
		"'extensions':{'KHR_texture_transform':{'offset':[5,6]}}}}}");
	ck_assert(desc->ior == 1.25F && desc->specular == 0.5F && desc->transmission == 0.375F);
	ck_assert(desc->clearcoat == 0.75F && desc->clearcoat_roughness == 0.25F);
	ck_assert(desc->clearcoat_normal_scale == 3 && desc->sheen_roughness == 0.125F);
	ck_assert(desc->thickness == 4 && desc->attenuation_distance == 8);
	ASSERT_MEMBERS(desc->specular_color, 2, 1, 0);
	ASSERT_MEMBERS(desc->sheen_color, 0, 0.5F, 1);
	ASSERT_MEMBERS(desc->attenuation_color, 1, 0.5F, 0.25F);
	for (int slot = VITR_MAP_SPECULAR; slot < VITR_MAP_COUNT; slot++)
		ck_assert_uint_eq(asset.materials[0].textures[slot], 0);
	ck_assert_int_eq(desc->maps[VITR_MAP_THICKNESS].uv_set, 1);
	ASSERT_MEMBERS(desc->maps[VITR_MAP_THICKNESS].transform, 1, 0, 5, 0, 1, 6);
	ASSERT_FLOATS(asset.primitives[0].mesh.uvs2, 2, 3, 3);
	ASSERT_FLOATS(asset.primitives[0].mesh.tangents, 4, 1, 0, 0, -1);
}
END_TEST

START_TEST(an_extension_at_zero_loads_none_of_its_maps)
{
	const vitr_material_desc *desc = load_material(
		"'extensions':{'KHR_materials_clearcoat':{'clearcoatTexture':{'index':0}},"
		"'KHR_materials_sheen':{'sheenColorTexture':{'index':0}},'KHR_materials_ior':{},"
		"'KHR_materials_volume':{'thicknessFactor':1,'thicknessTexture':{'index':0}}}");
	ck_assert(desc->ior == 1.5F && desc->specular == 1 && desc->thickness == 0);
	ck_assert_uint_eq(asset.texture_count, 0);
}
END_TEST

START_TEST(specular_glossiness_wins_over_its_fallback)
{
	const vitr_material_desc *desc = load_material(
		"'pbrMetallicRoughness':{'baseColorFactor':[1,0,0,1],"
		"'metallicRoughnessTexture':{'index':0}},"
		"'extensions':{'KHR_materials_pbrSpecularGlossiness':{'glossinessFactor':0.75,"
		"'diffuseFactor':[0,0.5,1,0.25],'specularFactor':[0.5,0.25,0],"
		"'diffuseTexture':{'index':0},'specularGlossinessTexture':{'index':0}}}");
	ck_assert(desc->specular_glossiness && desc->roughness == 0.25F);
	ASSERT_MEMBERS(desc->base_color, 0, 0.5F, 1, 0.25F);
	ASSERT_MEMBERS(desc->specular_color, 0.5F, 0.25F, 0);
	const size_t *textures = asset.materials[0].textures;
	ck_assert(textures[VITR_MAP_BASE_COLOR] == 0 && textures[VITR_MAP_SPECULAR_COLOR] == 0);
	ck_assert_uint_eq(textures[VITR_MAP_METALLIC_ROUGHNESS], VITR_NONE);
}
END_TEST

START_TEST(an_unlit_material_pays_for_no_lighting)
{
	const vitr_material_desc *desc =
		load_material("'extensions':{'KHR_materials_unlit':{}},"
			      "'normalTexture':{'index':0},'alphaMode':'BLEND'");
	ck_assert(desc->unlit && desc->alpha == VITR_ALPHA_BLEND);
	ck_assert_uint_eq(asset.texture_count, 0);
	ck_assert(!asset.primitives[0].mesh.uvs.data && !asset.primitives[0].mesh.tangents.data);
}
END_TEST

START_TEST(any_four_uv_sets_are_kept_and_a_fifth_is_reported)
{
	const vitr_material_desc *desc = load_material(
		"'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'texCoord':3}},"
		"'normalTexture':{'index':0,'texCoord':1},'occlusionTexture':{'index':0},"
		"'emissiveFactor':[1,1,1],'emissiveTexture':{'index':0,'texCoord':2},"
		"'extensions':{'KHR_materials_specular':{'specularTexture':{'index':0,'texCoord':4},"
		"'specularColorTexture':{'index':0,'texCoord':1}}}");
	ASSERT_FLOATS(asset.primitives[0].mesh.uvs, 2, 3, 3);
	ASSERT_FLOATS(asset.primitives[0].mesh.uvs2, 2, 1, 1);
	ck_assert_int_eq(desc->maps[VITR_MAP_BASE_COLOR].uv_set, 0);
	ck_assert_int_eq(desc->maps[VITR_MAP_NORMAL].uv_set, 1);
	ASSERT_FLOATS(asset.primitives[0].mesh.uvs3, 2, 0, 0);
	ASSERT_FLOATS(asset.primitives[0].mesh.uvs4, 2, 2, 2);
	ck_assert_int_eq(desc->maps[VITR_MAP_EMISSIVE].uv_set, 3);
	ck_assert_int_eq(desc->maps[VITR_MAP_SPECULAR_COLOR].uv_set, 1);
	ck_assert_uint_eq(asset.materials[0].textures[VITR_MAP_SPECULAR], VITR_NONE);
	ck_assert_str_eq(warnings, "model.gltf: materials[0].extensions.KHR_materials_specular."
				   "specularTexture: left out, as a material may read only four UV "
				   "sets");
}
END_TEST

START_TEST(a_map_whose_uv_set_is_absent_loads_with_a_warning)
{
	load_material("'occlusionTexture':{'index':0,'texCoord':4}");
	ck_assert_ptr_null(asset.primitives[0].mesh.uvs.data);
	ck_assert_str_eq(warnings, "model.gltf: meshes[0].primitives[0]: has no TEXCOORD_4, which "
				   "its material reads");
}
END_TEST

/* A quarter turn about (0, 1) lands the unit square in the image's lower left. */
START_TEST(a_texture_transform_scales_then_rotates_then_offsets)
{
	const vitr_material_desc *desc = load_material(
		"'occlusionTexture':{'index':0,'extensions':{'KHR_texture_transform':{'texCoord':2,"
		"'offset':[0,1],'rotation':1.57079632679,'scale':[0.5,0.25]}}}");
	const vitr_array rows = { desc->maps[VITR_MAP_OCCLUSION].transform, VITR_TYPE_FLOAT, 2,
				  12 };
	ASSERT_FLOATS(rows, 3, 0, 0.25F, 0, -0.5F, 0, 1);
	ASSERT_FLOATS(asset.primitives[0].mesh.uvs, 2, 2, 2);
}
END_TEST

static const struct {
	const char *members;
	vitr_sampler sampler;
} samplers[] = {
	{ "'minFilter':9987,'magFilter':9729,'wrapS':10497,'wrapT':0", { 0 } },
	{ "'wrapS':33071,'wrapT':33648", { VITR_WRAP_CLAMP, VITR_WRAP_MIRROR, .mipmaps = 0 } },
	{ "'magFilter':9728", { .magnify = VITR_FILTER_NEAREST } },
	{ "'minFilter':9728", { .minify = VITR_FILTER_NEAREST, .mipmaps = VITR_MIPMAPS_NONE } },
	{ "'minFilter':9729", { .mipmaps = VITR_MIPMAPS_NONE } },
	{ "'minFilter':9984", { .minify = VITR_FILTER_NEAREST, .mipmaps = VITR_MIPMAPS_NEAREST } },
	{ "'minFilter':9985", { .mipmaps = VITR_MIPMAPS_NEAREST } },
	{ "'minFilter':9986", { .minify = VITR_FILTER_NEAREST } },
};

START_TEST(every_sampler_mode_is_read)
{
	vitr_bytes png;
	ck_assert(vitr_file_read(write_png("a.png", 1), 1024, &png, NULL));
	add_triangle();
	add_view(png.data, png.size, 0);
	load(write_model("'nodes':[{'mesh':0}],"
			 "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0}]}],"
			 "'materials':[{'normalTexture':{'index':0}}],"
			 "'samplers':[{%s}],"
			 "'textures':[{'source':0,'sampler':0}],"
			 "'images':[{'bufferView':1}]",
			 samplers[_i].members));
	ck_assert_mem_eq(&asset.textures[0].sampler, &samplers[_i].sampler, sizeof(vitr_sampler));
	ck_assert_uint_eq(asset.textures[0].encoded_size, png.size);
	ck_assert_mem_eq(asset.textures[0].encoded, png.data, png.size);
	free(png.data);
}
END_TEST

START_TEST(equal_materials_and_textures_are_one)
{
	write_png("a.png", 1);
	write_png("copy.png", 1);
	write_png("other.png", 2);
	add_triangle();
	char *primitives = repeat(7, "{'attributes':{'POSITION':0},'material':#}");
	char *materials = repeat(6, "{'name':'m#','normalTexture':{'index':#}}");
	load(write_model(
		"'nodes':[{'mesh':0}],'meshes':[{'primitives':[%s]}],"
		"'materials':[%s,{'emissiveFactor':[-0.0,0,0],'alphaCutoff':1}],"
		"'samplers':[{'wrapS':10497},{'wrapS':33071}],"
		"'textures':[{'source':0},{'source':1},{'source':2,'sampler':0},"
		"{'source':0,'sampler':1},{'source':3},{}],'images':[{'uri':'a.png'},"
		"{'uri':'./a.png'},{'uri':'copy.png'},{'uri':'other.png'},{'uri':'unused'}]",
		primitives, materials));
	const size_t expected[] = { 0, 0, 0, 1, 2, 3, 3 };
	for (size_t i = 0; i < VITR_COUNT(expected); i++)
		ck_assert_uint_eq(asset.primitives[i].material, expected[i]);
	ck_assert_uint_eq(asset.material_count, 4);
	ck_assert_uint_eq(asset.texture_count, 3);
	free(primitives);
	free(materials);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = model_suite("model materials", &tests);
	tcase_add_loop_test(tests, every_sampler_mode_is_read, 0, VITR_COUNT(samplers));
	tcase_add_test(tests, the_default_material_is_rough_white_metal);
	tcase_add_test(tests, every_factor_and_map_is_read);
	tcase_add_test(tests, every_extension_is_read);
	tcase_add_test(tests, an_extension_at_zero_loads_none_of_its_maps);
	tcase_add_test(tests, specular_glossiness_wins_over_its_fallback);
	tcase_add_test(tests, an_unlit_material_pays_for_no_lighting);
	tcase_add_test(tests, any_four_uv_sets_are_kept_and_a_fifth_is_reported);
	tcase_add_test(tests, a_map_whose_uv_set_is_absent_loads_with_a_warning);
	tcase_add_test(tests, a_texture_transform_scales_then_rotates_then_offsets);
	tcase_add_test(tests, equal_materials_and_textures_are_one);
	return suite;
}
