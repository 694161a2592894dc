/* Small glTF files, written by the test. In their JSON, ' stands for ". */
#ifndef TESTS_ASSET_SAMPLE_MODEL_H
#define TESTS_ASSET_SAMPLE_MODEL_H

#include <vitrine/support.h>

#include "asset/asset.h"
#include "base/file.h"
#include "support/suite.h"

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

/* One node that shows one primitive, whose members these are. */
#define ONE_PRIMITIVE(members) "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{" members "}]}]"
#define TRIANGLE_MESH "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]"

/* A suite whose tests each start with an empty model, and release `asset` at their end. */
Suite *model_suite(const char *name, TCase **tests);

/* Empties the model, for other suites. */
void start_model(void);

/* Each appends to the model, and returns the new object's index. */
int add_view(const void *data, size_t size, size_t stride);
int add_accessor(const char *format, ...) VITR_PRINTF(1);
int add_packed(int component_type, const char *shape, const void *data, size_t size,
	       const char *more_members);
/* (0, 0, 0), (1, 0, 0), (0, 1, 0) */
int add_triangle(void);

#define ADD(type, code, shape, members, ...) \
	add_packed(code, shape, (const type[]){ __VA_ARGS__ }, \
		   sizeof((const type[]){ __VA_ARGS__ }), members)
#define ADD_FLOATS(shape, ...) ADD(float, FLOAT, shape, "", __VA_ARGS__)

/* These take a name in the scratch folder, and return its path. */
const char *write_file(const char *name, const void *data, size_t size);
const char *write_json(const char *name, const char *format, ...) VITR_PRINTF(2);
/* Noise of 4 by 4 pixels. */
const char *write_png(const char *name, uint64_t seed);

/* Writes model.gltf and model.bin from what was added, and these further members. */
const char *write_model(const char *format, ...) VITR_PRINTF(1);
/* The same as the bytes of a GLB file, which the caller frees. */
vitr_bytes make_glb(const char *members);

/* `count` texts, joined by commas; # is the index and + the next. The caller frees it. */
char *repeat(size_t count, const char *pattern);

/* What the last load or check gave. Messages are one a line, less the scratch folder. */
extern vitr_asset asset;
extern char warnings[16384], faults[16384];

/* Each fails the test unless a load and a check agree. */
bool try_load(const char *path);
void load(const char *path);
void assert_refused(const char *path, const char *all_faults);

float number_at(const vitr_array *array, size_t element, size_t component);
uint32_t index_at(const vitr_mesh_desc *mesh, size_t corner);
size_t corner_count(const vitr_mesh_desc *mesh);
vitr_matrix world_of(size_t node);

void assert_floats(const vitr_array *array, size_t width, const float *expected, size_t count);
#define ASSERT_FLOATS(array, width, ...) \
	assert_floats(&(array), width, (const float[]){ __VA_ARGS__ }, \
		      VITR_COUNT(((const float[]){ __VA_ARGS__ })))
void assert_point(const double point[3], double x, double y, double z);
/* Where one of the asset's nodes puts a point, in the model's space. */
void assert_moves(size_t node, const double from[3], double x, double y, double z);

#endif
