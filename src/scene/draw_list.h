/*
 * From nodes to a few draws. Parts are gathered and sorted when nodes come or go; each frame then
 * culls them and merges neighbours, in memory that is already there.
 */
#ifndef VITR_SCENE_DRAW_LIST_H
#define VITR_SCENE_DRAW_LIST_H

#include "scene/cluster_cut.h"

typedef struct vitr_item {
	const vitr_node *node;
	const vitr_node_part *part;
	vitr_shader *shader;
	uint32_t order;	 /* in the tree */
	uint32_t bundle; /* in the cut, plus one; zero if it has no levels */
	bool instanced, in_view;

	/* Copies of what the part and the node say. Nodes are too large to visit in each frame. */
	bool dynamic, levelled, shown, mirrored;
	bool placed_apart; /* from the rest of its model, if any */
	uint32_t first, count;
	const vitr_span *span;
	const vitr_batch *batch;
	vitr_material *material;
	const vitr_matrix *matrix;
	uint64_t coat; /* a hash of its colouring and its skin */
	vitr_bounds bounds;
	uint64_t updated; /* the node's, when they were made */
	uint64_t stamp;	  /* the list's count of such copies then */

	vitr_depth_range depths;
} vitr_item;

typedef struct vitr_draw {
	const vitr_item *item; /* the first; the rest differ in nothing that a draw can see */
	uint32_t first, count;
	uint32_t first_instance, instance_count; /* placed relative to the item's origin */
	const vitr_batch *batch; /* of a cut's draw, whose indices are the cut's; else NULL */
	bool fronts_only;	 /* whatever the material says */
	double farthest;	 /* of its depths, roughly */
} vitr_draw;

/* What an instance's rows were made from. */
typedef struct vitr_instance_stamps {
	uint64_t own, origin;
} vitr_instance_stamps;

typedef struct vitr_draw_list {
	bool stale;
	vitr_item *items; /* the opaque by state, then the blended from back to front */
	size_t item_count, opaque_count, item_capacity;
	vitr_draw *draws;
	size_t draw_count, opaque_draw_count, draw_capacity;
	vitr_stream instances;
	vitr_instance_stamps *stamps;
	uint64_t last_stamp;
	size_t levelled_count; /* items that draw a piece with levels */
	vitr_cut cut;
	unsigned rehearsed; /* the vitr_venue bits where each of its shaders has been drawn */
} vitr_draw_list;

/* Copies what its node says, but for the bounds. */
void vitr_item_follow(vitr_item *item);

/* Whether it takes two draws: its back faces, and then the front faces that they show through. */
bool vitr_item_draws_twice(const vitr_item *item);

/* Whether they have the same material and colouring, and are wound and posed alike. */
bool vitr_items_look_alike(const vitr_item *a, const vitr_item *b);

/* A draw of up to three of its vertices, from what is on the GPU whatever the view. */
vitr_draw vitr_item_sample(const vitr_item *item);

vitr_vertex_source vitr_draw_source(const vitr_draw_list *list, const vitr_draw *draw);

/* Lists the parts from `top` down, with all that are shown in view. The nodes are up to date. */
bool vitr_draw_list_gather(vitr_draw_list *list, const vitr_node *top, bool instancing,
			   vitr_error *error);

/* Links the shaders, with the look's features, and makes or remakes what they draw from. */
bool vitr_draw_list_equip(vitr_draw_list *list, vitr_gpu *gpu, vitr_features look,
			  vitr_error *error);

/* Follows the nodes that moved. Returns whether a dynamic mesh outgrew its bounds. */
bool vitr_draw_list_refresh(vitr_draw_list *list);

/* Returns the depths of what is in view. */
vitr_depth_range vitr_draw_list_cull(vitr_draw_list *list, const vitr_view *view);

/* A view calls vitr_draw_list_cut() in its place. */
void vitr_draw_list_merge(vitr_draw_list *list);

/* Instances, dynamic meshes and textures, where they changed. */
bool vitr_draw_list_upload(vitr_draw_list *list, vitr_gpu *gpu, vitr_error *error);

/* The latest of its meshes' and materials'. */
uint64_t vitr_draw_list_revision(const vitr_draw_list *list);

void vitr_draw_list_release(vitr_draw_list *list, vitr_gpu *gpu);

#endif
