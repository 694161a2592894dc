#include "motion/cast.h"

#include <stdio.h>

int add_tile(void)
{
	const float h = 8.0F / SIDE;
	return ADD_FLOATS("VEC3", -h, -h, 0, h, -h, 0, h, h, 0, -h, -h, 0, h, h, 0, -h, h, 0);
}

vitr_model *enter(const char *path)
{
	vitr_model *model = vitr_model_load(scene, path, &last_error);
	assert_ok(model);
	return model;
}

vitr_node *node_named(vitr_model *model, const char *name)
{
	vitr_node *node = vitr_model_find_node(model, name);
	ck_assert_ptr_nonnull(node);
	return node;
}

void play(vitr_model *model, vitr_playback playback, double now)
{
	assert_ok(vitr_model_play(model, &playback, now, &last_error));
}

void assert_only_tile(int right, int up, pixel color)
{
	int x = SIDE / 2 + right, y = SIDE / 2 - up;
	assert_only_box(take_picture(), x - 4, y - 4, x + 4, y + 4, color);
}

enum { RINGS = 351, SIDES = 8, VERTICES = RINGS * SIDES, MOST_JOINTS = 700 };

#define CURL 1.6 /* radians, over the whole length */

static float points[VERTICES][3], normals[VERTICES][3], swell[VERTICES][3], tilt[VERTICES][3];
static uint16_t joints[VERTICES][4], corners[(RINGS - 1) * SIDES * 6];
static uint8_t weights[VERTICES][4];

static void shape_vertex(tube shape, int vertex)
{
	int ring = vertex / SIDES;
	double up = ring / (RINGS - 1.0), round = 2 * M_PI * (vertex % SIDES + 0.25) / SIDES;
	normals[vertex][0] = (float)cos(round);
	normals[vertex][2] = (float)-sin(round);
	points[vertex][0] = (float)shape.radius * normals[vertex][0];
	points[vertex][1] = (float)(shape.length * up);
	points[vertex][2] = (float)shape.radius * normals[vertex][2];
	bool swells = fabs(up - 0.5) < 0.25 && normals[vertex][0] > 0;
	swell[vertex][0] = swells ? (float)(shape.radius * (1 + cos(4 * M_PI * (up - 0.5)))) : 0;
	tilt[vertex][1] = swells ? (float)sin(4 * M_PI * (up - 0.5)) : 0;

	double along = fmin(up * shape.joints, shape.joints - 1.0);
	joints[vertex][2] = (uint16_t)fmax(along, 0);
	joints[vertex][0] = (uint16_t)fmax(ceil(along), 0);
	weights[vertex][0] = (uint8_t)(255 * (along - floor(along)));
	weights[vertex][2] = (uint8_t)(255 - weights[vertex][0]);
}

static void shape_tube(tube shape)
{
	uint16_t *corner = corners;
	for (int vertex = 0; vertex < VERTICES; vertex++) {
		shape_vertex(shape, vertex);
		int next = vertex - vertex % SIDES + (vertex + 1) % SIDES;
		const int quad[] = { vertex, next,	   next + SIDES,
				     vertex, next + SIDES, vertex + SIDES };
		for (int k = 0; k < 6 && vertex + SIDES < VERTICES; k++)
			*corner++ = (uint16_t)quad[k];
	}
}

static void add_sparse_swell(void)
{
	static uint16_t indices[VERTICES];
	static float values[VERTICES][3];
	size_t count = 0;
	for (int vertex = 0; vertex < VERTICES; vertex++) {
		indices[count] = (uint16_t)vertex;
		values[count][0] = swell[vertex][0];
		count += swell[vertex][0] != 0;
	}
	int index_view = add_view(indices, count * sizeof(*indices), 0);
	int value_view = add_view(values, count * sizeof(*values), 0);
	add_accessor("'componentType':5126,'type':'VEC3','count':%d,'sparse':{'count':%zu,"
		     "'indices':{'bufferView':%d,'componentType':5123},'values':{'bufferView':%d}}",
		     VERTICES, count, index_view, value_view);
}

static void add_tube_accessors(tube shape, double bone)
{
	static float inverse_binds[MOST_JOINTS][16];
	for (int joint = 0; joint < MOST_JOINTS; joint++) {
		float *m = inverse_binds[joint];
		m[0] = m[5] = m[10] = m[15] = 1;
		m[13] = (float)(-bone * joint);
	}
	double half = CURL / VITR_MAX(shape.joints, 1) / 2;
	add_packed(FLOAT, "VEC3", points, sizeof(points), "");
	add_packed(FLOAT, "VEC3", normals, sizeof(normals), "");
	add_packed(UNSIGNED_SHORT, "VEC4", joints, sizeof(joints), "");
	add_packed(UNSIGNED_BYTE, "VEC4", weights, sizeof(weights), "'normalized':true");
	add_packed(UNSIGNED_SHORT, "SCALAR", corners, sizeof(corners), "");
	add_packed(FLOAT, "MAT4", inverse_binds, sizeof(inverse_binds), "");
	ADD_FLOATS("SCALAR", 0, 1);
	ADD_FLOATS("VEC4", 0, 0, 0, 1, 0, 0, (float)sin(half), (float)cos(half));
	add_sparse_swell();
	add_packed(FLOAT, "VEC3", tilt, sizeof(tilt), "");
}

/* Nodes 0 to count - 1 are the joints; then come the tip, the mesh and the root. */
const char *write_tube(tube shape)
{
	int count = VITR_MAX(shape.joints, 1);
	double bone = shape.length / count;
	shape_tube(shape);
	add_tube_accessors(shape, bone);
	char link[96];
	snprintf(link, sizeof(link), "{'name':'j#','children':[+],'translation':[0,%.17g,0]}",
		 bone);
	char *chain = repeat((size_t)count, link), *numbers = repeat((size_t)count, "#");
	char *turns = repeat((size_t)count, "{'sampler':0,'target':{'node':#,'path':'rotation'}}");
	const char *path = write_model(
		"'nodes':[%s,{},{'name':'tube','mesh':0,'translation':[%s,%.17g,0]%s},"
		"{'children':[0,%d],'translation':[0,%.17g,%.17g],'scale':[%d,1,1]}],"
		"'skins':[{'joints':[%s],'inverseBindMatrices':5}],"
		"'materials':[{'pbrMetallicRoughness':{'metallicFactor':0}}],"
		"'meshes':[{'extras':{'targetNames':['swell']},'primitives':[{'material':0,"
		"'attributes':{'POSITION':0,%s'JOINTS_0':2,'WEIGHTS_0':3},'indices':4%s}]}],"
		"'animations':[{'samplers':[{'input':6,'output':7},{'input':6,'output':6}],"
		"'channels':[%s,{'sampler':1,'target':{'node':%d,'path':'weights'}}]}]",
		chain, shape.joints ? "50" : "0", bone, shape.joints ? ",'skin':0" : "", count + 1,
		-bone, shape.away, shape.mirrored ? -1 : 1, numbers,
		shape.flat ? "" : "'NORMAL':1,",
		shape.morphs ? ",'targets':[{'POSITION':8,'NORMAL':9}]" : "", turns, count + 1);
	free(chain);
	free(numbers);
	free(turns);
	return path;
}

/* Each joint turns a further `turn` about Z, so its place is a sum of sines and cosines. */
static void bend(tube shape, double turn, int vertex, double spot[3], double normal[3])
{
	double bone = shape.length / shape.joints, bent[2] = { 0 }, turned[2] = { 0 };
	for (int k = 0; k < 4; k += 2) {
		int joint = joints[vertex][k];
		double share = weights[vertex][k] / 255.0, y = spot[1] - bone * joint;
		double c = cos(turn * (joint + 1)), s = sin(turn * (joint + 1));
		double chord =
			turn == 0 ? bone * joint : bone * sin(joint * turn / 2) / sin(turn / 2);
		bent[0] += share * (c * spot[0] - s * y - chord * sin((joint + 1) * turn / 2));
		bent[1] += share * (s * spot[0] + c * y + chord * cos((joint + 1) * turn / 2));
		turned[0] += share * (c * normal[0] - s * normal[1]);
		turned[1] += share * (s * normal[0] + c * normal[1]);
	}
	memcpy(spot, bent, sizeof(bent));
	memcpy(normal, turned, sizeof(turned));
}

vitr_mesh_desc posed_tube(tube shape, double seconds)
{
	static double posed[VERTICES][3], facing[VERTICES][3];
	shape_tube(shape);
	double weight = shape.morphs ? seconds : 0;
	for (int vertex = 0; vertex < VERTICES; vertex++) {
		double *spot = posed[vertex], *normal = facing[vertex];
		for (int axis = 0; axis < 3; axis++) {
			spot[axis] = points[vertex][axis] + weight * swell[vertex][axis];
			normal[axis] = normals[vertex][axis] + weight * tilt[vertex][axis];
		}
		if (shape.joints)
			bend(shape, seconds * CURL / shape.joints, vertex, spot, normal);
		spot[0] *= shape.mirrored ? -1 : 1;
		normal[0] *= shape.mirrored ? -1 : 1;
		spot[2] += shape.away;
	}
	return (vitr_mesh_desc){
		.positions = ARRAY_OF(posed, VITR_TYPE_DOUBLE),
		.normals = shape.flat ? (vitr_array){ 0 } : ARRAY_OF(facing, VITR_TYPE_DOUBLE),
		.indices = ARRAY_OF(corners, VITR_TYPE_UINT16),
		.front_face = shape.mirrored ? VITR_WINDING_CW : VITR_WINDING_CCW,
	};
}
