/* Models that the tests write, and play in the picture fixture. */
#ifndef TESTS_MOTION_CAST_H
#define TESTS_MOTION_CAST_H

#include "asset/sample_model.h"
#include "scene/props.h"

#define UNLIT(r, g, b) \
	"{'pbrMetallicRoughness':{'baseColorFactor':[" #r "," #g "," #b ",1]}," \
	"'extensions':{'KHR_materials_unlit':{}}}"

/* Corners of a square that is eight pixels wide in the straight view. Returns the accessor. */
int add_tile(void);

vitr_model *enter(const char *path);
vitr_node *node_named(vitr_model *model, const char *name);
void play(vitr_model *model, vitr_playback playback, double now);

/* The tile, with its middle this many pixels right of and above the picture's, and nothing else. */
void assert_only_tile(int right, int up, pixel color);

/*
 * A tube that stands on the origin, with a chain of joints up its middle. In its clip, of one
 * second, the joints curl it towards -X and a sparse morph target swells its waist on one side.
 */
typedef struct tube {
	int joints; /* zero for no skin */
	bool morphs, flat, mirrored;
	double length, radius;
	double away; /* along Z, where its root stands */
} tube;

const char *write_tube(tube shape);

/* The same at a time in the clip, worked out here, as a plain mesh. Valid until the next call. */
vitr_mesh_desc posed_tube(tube shape, double seconds);

#endif
