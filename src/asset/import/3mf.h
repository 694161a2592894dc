/*
 * assimp reads only a 3MF's first model part, where slicers put each mesh in a part of its own. It
 * also drops the objects' names and most colours, and misplaces UVs. So it is given one joined part
 * with no colours, and those and the UVs are put on its meshes afterwards.
 */
#ifndef VITR_ASSET_IMPORT_3MF_H
#define VITR_ASSET_IMPORT_3MF_H

#include "asset/import/convert.h"

/* The parts of one package, on their way into one. */
typedef struct joiner {
	converter *converter;
	FILE *out;
	const char *root, *part;      /* paths in the archive; the second is being read */
	json_t *ids;		      /* of the other parts' resources, by path and their own id */
	json_t *palettes;	      /* lists of 0xRRGGBBAA, by id */
	json_t *palette;	      /* the one that is being read, or NULL */
	json_t *uv_groups, *uv_group; /* the same for lists of u, v, u, v... */
	int depth, skipped_depth;

	/* Of the object that is being read. */
	long object, object_palette;
	uint32_t object_color, *corner_colors;
	float (*corner_uvs)[2];
	size_t triangles, color_capacity, uv_count, uv_capacity;
} joiner;

/* The value of an attribute, whatever its prefix, or NULL. */
const char *attribute_named(const char **attributes, const char *name);

/* mend_3mf_xml.c: expat's handlers for a model part, whose `user` is a joiner. */
void join_start(void *user, const char *element, const char **attributes);
void join_end(void *user, const char *element);

#endif
