/*
 * The module that turns what assimp reads into glTF; see asset/import.h. It lives for one file, so
 * a failure ends it and only large blocks are freed.
 */
#ifndef VITR_ASSET_IMPORT_CONVERT_H
#define VITR_ASSET_IMPORT_CONVERT_H

#include <assimp/cfileio.h>
#include <assimp/scene.h>
#include <jansson.h>
#include <limits.h>
#include <stdio.h>
#include <vitrine/support.h>

#include "asset/beside.h"

#define NO_INDEX SIZE_MAX

enum { UNSIGNED_SHORT = 5123, UNSIGNED_INT = 5125, FLOAT = 5126 };

typedef struct converter {
	const char *format;  /* its extension */
	char name[PATH_MAX]; /* the model's, as assimp knows it */
	vitr_beside beside;
	vitr_bytes file;
	vitr_error missed; /* the first other file that assimp asked for in vain */
	bool found_any, from_blender;
	const struct aiScene *scene;

	json_t *true_names;    /* by those that assimp gives */
	json_t *corner_colors; /* a 3MF's, by mesh: strings that hold a uint32_t for each corner */
	json_t *corner_uvs;    /* the same, with two floats */
	json_t *packed_images; /* a 3MF's files as strings, by the names that assimp gives */
	json_t *tilings;       /* an MTL's, by material: the offset, then the scale */
	double origin[3];      /* taken off each position before assimp read it */

	json_t *root;
	FILE *buffer;
	json_t *primitives; /* a list for each of assimp's meshes */
	json_t *nodes_by_name, *meshes_by_parts, *images_by_path; /* to indices */
	json_t *morphed_by_name; /* from a node to the list of those that hold its morphing meshes
				  */
} converter;

/* document.c */
_Noreturn void fail(const char *format, ...) VITR_PRINTF(1);
_Noreturn void fail_for_memory(void);
void tell_warning(const char *format, ...) VITR_PRINTF(1);
void *allocate(size_t count, size_t size); /* zeroed */
/* Takes text that is not UTF-8 as Latin-1. */
json_t *text_of(const char *text);
/* NaN and infinity become 0. */
json_t *numbers_of(const float *numbers, size_t count);
/* Appends to one of the document's lists, and returns the index. */
size_t add_object(converter *c, const char *list, json_t *object);
json_t *object_at(const converter *c, const char *list, size_t index);
void set_index(json_t *object, const char *key, size_t index);
size_t get_index(const json_t *object, const char *key); /* or NO_INDEX */
size_t add_view(converter *c, const void *data, size_t size);
size_t add_accessor(converter *c, const void *data, int type, size_t components, size_t count);
float linear_of(float srgb);

/* reads.c */
void read_model(converter *c, const char *path);
struct aiFileIO confined_reads(converter *c);
/* A file that the model names, from its folder or below. `error` holds the cause alone. */
bool read_beside(const converter *c, const char *name, vitr_bytes *bytes, vitr_error *error);

/* lines.c */
bool take_line(vitr_bytes *rest, vitr_bytes *line); /* with no space around it */
bool take_word(vitr_bytes *rest, vitr_bytes *word); /* leaves no space before the rest */
bool is_word(vitr_bytes word, const char *text);    /* in any letter case */
bool looks_like_number(vitr_bytes word);
/* Its leading digits, up to UINT32_MAX. */
uint32_t whole_number(vitr_bytes word);
/* Replaces `text` by what `write` makes of each line that is not empty. */
typedef void line_writer(void *user, vitr_bytes line, size_t number, FILE *out);
void rewrite_lines(vitr_bytes *text, line_writer *write, void *user);

/* mend.c, and a file for each format */
void mend_model(converter *c);
void mend_library(converter *c, vitr_bytes *text, const char *name);
void mend_mtl(converter *c, vitr_bytes *text);
void mend_obj(converter *c);
void mend_ply(converter *c);
void mend_3mf(converter *c);
void mend_text_stl(converter *c);
/* assimp ends a name at its first space. This writes a word that stands for the whole of it. */
void write_alias(converter *c, vitr_bytes name, FILE *out);

/* origin.c */
void choose_origin(converter *c, int axis, double first); /* by the first vertex */
bool lies_far(const double origin[3]);
double number_in(vitr_bytes word);
void write_moved(vitr_bytes word, double origin, FILE *out);
void move_root_back(converter *c);

/* paint_3mf.c: the mesh, or a copy that has its colours or UVs. */
const struct aiMesh *painted(const converter *c, const struct aiMesh *mesh);

/* normals.c: gives each corner of the triangles its smoothing group, and each group its normal. */
void smooth_normals(const struct aiMesh *mesh, const uint32_t *corners, size_t count,
		    uint32_t *groups, struct aiVector3D **normals);
/* Whether the triangles enclose a volume and face outward, so that no back is ever seen. */
bool is_closed(const struct aiMesh *mesh, const uint32_t *corners, size_t count);

/* Which of assimp's vertices each of a primitive's is. */
typedef struct selection {
	uint32_t *sources;
	size_t count;
} selection;

size_t add_material(converter *c, const struct aiMesh *mesh, bool two_sided);
void add_primitives(converter *c);
void add_influences(converter *c, const struct aiMesh *mesh, selection vertices,
		    json_t *attributes);
/* `holder` is the node that shows the mesh. All nodes have their names by now. */
size_t add_skin(converter *c, const struct aiMesh *mesh, size_t holder);
void add_nodes(converter *c);
void add_clips(converter *c);

#endif
