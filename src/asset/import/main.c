/* A program of its own; see asset/import.h. */
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <ctype.h>
#include <vitrine/loading.h>

#include "asset/import.h"
#include "asset/import/convert.h"
#include "asset/record.h"
#include "base/confine.h"

static void *allocate_for_json(size_t size)
{
	return allocate(size, 1);
}

static double stated(const struct aiScene *scene, const char *key, double fallback)
{
	const struct aiMetadata *all = scene->mMetaData;
	for (unsigned i = 0; all && i < all->mNumProperties; i++) {
		const struct aiMetadataEntry *entry = &all->mValues[i];
		if (strcmp(all->mKeys[i].data, key) != 0)
			continue;
		if (entry->mType == AI_INT32)
			return *(const int32_t *)entry->mData;
		if (entry->mType == AI_FLOAT)
			return *(const float *)entry->mData;
		if (entry->mType == AI_DOUBLE)
			return *(const double *)entry->mData;
	}
	return fallback;
}

/* Some versions of assimp turn and scale an FBX's root, and some do not; so it is set here. */
static vitr_up_axis settle_fbx(const struct aiScene *scene)
{
	double centimetres = stated(scene, "UnitScaleFactor", 1), axis = stated(scene, "UpAxis", 1);
	float metres = centimetres > 0 ? (float)(centimetres / 100) : 1;
	scene->mRootNode->mTransformation =
		(struct aiMatrix4x4){ .a1 = metres, .b2 = metres, .c3 = metres, .d4 = 1 };
	if (stated(scene, "UpAxisSign", 1) < 0)
		return axis == 0 ? VITR_UP_MINUS_X : axis == 2 ? VITR_UP_MINUS_Z : VITR_UP_MINUS_Y;
	return axis == 0 ? VITR_UP_X : axis == 2 ? VITR_UP_Z : VITR_UP_Y;
}

static vitr_up_axis settle_axes(const converter *c)
{
	if (strcmp(c->format, "fbx") == 0)
		return settle_fbx(c->scene);
	bool for_printing = strcmp(c->format, "stl") == 0 || strcmp(c->format, "3mf") == 0;
	return for_printing ? VITR_UP_Z : VITR_UP_Y;
}

static void import(converter *c)
{
	struct aiFileIO reads = confined_reads(c);
	c->scene = aiImportFileEx(c->name, aiProcess_Triangulate, &reads);
	free(c->file.data);
	if (c->missed.code && !c->found_any)
		tell_warning("%s; its materials are left out", c->missed.message);
	if (c->scene && c->scene->mRootNode)
		return;
	const char *cause = aiGetErrorString();
	if (strstr(cause, "bad_alloc") || strstr(cause, "bad_array_new_length"))
		fail_for_memory();
	char format[8] = "";
	for (size_t i = 0; i + 1 < sizeof(format) && c->format[i]; i++)
		format[i] = (char)toupper((uint8_t)c->format[i]);
	fail("cannot be read as %s: %.*s", format, (int)strcspn(cause, "\r\n"), cause);
}

static void convert_and_send(converter *c)
{
	char *data;
	size_t size;
	c->buffer = open_memstream(&data, &size);
	if (!c->buffer)
		fail_for_memory();
	uint8_t up = (uint8_t)settle_axes(c);
	add_primitives(c);
	add_nodes(c);
	move_root_back(c);
	add_clips(c);
	aiReleaseImport(c->scene);
	if (fclose(c->buffer) != 0)
		fail_for_memory();
	add_object(c, "buffers", json_pack("{sI}", "byteLength", (json_int_t)size));
	char *text = json_dumps(c->root, JSON_COMPACT | JSON_REAL_PRECISION(9));
	vitr_record_send(VITR_RECORD_DATA, &up, 1);
	vitr_record_send(VITR_RECORD_DATA, text, strlen(text));
	vitr_record_send(VITR_RECORD_DATA, data, size);
}

int main(int count, char **arguments)
{
	if (count != 5) {
		fputs(VITR_IMPORT_MODULE " is run by libvitrine, and has no use alone\n", stderr);
		return 2;
	}
	vitr_confine(strtod(arguments[1], NULL), (int)strtol(arguments[2], NULL, 10));
	json_set_alloc_funcs(allocate_for_json, free);
	converter c = {
		.format = arguments[3],
		.root = json_pack("{s{ss}}", "asset", "version", "2.0"),
		.true_names = json_object(),
		.corner_colors = json_object(),
		.corner_uvs = json_object(),
		.tilings = json_object(),
		.packed_images = json_object(),
		.primitives = json_array(),
		.nodes_by_name = json_object(),
		.meshes_by_parts = json_object(),
		.images_by_path = json_object(),
		.morphed_by_name = json_object(),
	};
	read_model(&c, arguments[4]);
	import(&c);
	convert_and_send(&c);
	/* Ending frees everything at once. */
	_exit(0);
}
