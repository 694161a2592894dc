#include "cards.h"

#include <png.h>
#include <stdio.h>

static void write_card_image(size_t index, int side)
{
	vitr_image image = { calloc((size_t)side * (size_t)side, 4), { side, side } };
	for (int i = 0; i < side * side; i++)
		memcpy(image.pixels + 4 * (size_t)i,
		       &(pixel){ i % side < side / 2 ? 255 : 0, i % side < side / 2 ? 0 : 255,
				 (uint8_t)index, 255 },
		       4);
	vitr_bytes png = encode_png(&image, PNG_COLOR_TYPE_RGB, 8, false);
	char name[32];
	snprintf(name, sizeof(name), "card%zu.png", index);
	write_file(name, png.data, png.size);
	free(png.data);
	free(image.pixels);
}

const char *write_cards(const int *sides, size_t count)
{
	start_model();
	for (size_t i = 0; i < count; i++) {
		float left = -1 + 2 * (float)i / (float)count, right = left + 2 / (float)count;
		ADD_FLOATS("VEC3", left, -1, 0, right, -1, 0, left, 1, 0, right, 1, 0);
		write_card_image(i, sides[i]);
	}
	char primitive[96];
	sprintf(primitive, "{'mode':5,'material':#,'attributes':{'POSITION':#,'TEXCOORD_0':%d}}",
		ADD_FLOATS("VEC2", 0, 1, 1, 1, 0, 0, 1, 0));
	char *lists[] = {
		repeat(count, primitive),
		repeat(count, "{'extensions':{'KHR_materials_unlit':{}},"
			      "'pbrMetallicRoughness':{'baseColorTexture':{'index':#}}}"),
		repeat(count, "{'source':#}"),
		repeat(count, "{'uri':'card#.png'}"),
	};
	const char *path = write_model("'extensionsUsed':['ACME_glitter'],'nodes':[{'name':'Cards',"
				       "'mesh':0}],'meshes':[{'primitives':[%s]}],'materials':[%s],"
				       "'textures':[%s],'images':[%s]",
				       lists[0], lists[1], lists[2], lists[3]);
	for (size_t i = 0; i < VITR_COUNT(lists); i++)
		free(lists[i]);
	return path;
}

void face_the_cards(void)
{
	vitr_camera camera = { .eye = { 0, 0, 5 }, .orthographic_height = 2 };
	assert_ok(vitr_scene_set_camera(scene, &camera, &last_error));
}
