/* What the files of the model widget share. */
#ifndef SCREEN_WIDGETS_MODEL_H
#define SCREEN_WIDGETS_MODEL_H

#include <vitrine/loading.h>

#include "screen/widgets/class.h"
#include "screen/widgets/orbit.h"

/* Goes smoothly to where the data has put it. */
typedef struct vitr_eased {
	double from, to, start;
} vitr_eased;

typedef struct vitr_bound_morph {
	vitr_live weight;
	size_t target; /* SIZE_MAX if the node has none of that name */
	vitr_eased eased;
} vitr_bound_morph;

enum { VITR_TRANSLATE, VITR_ROTATE, VITR_SCALE, VITR_MOVES };

/* One entry of `nodes`. */
typedef struct vitr_bound_node {
	const vitr_spec *spec;
	vitr_node *node; /* NULL until the model has loaded, or if it has none of that name */
	vitr_live tint, visible, moves[VITR_MOVES], spin, label;
	vitr_bound_morph *morphs;
	size_t morph_count;
	int spin_axis;
	struct vitr_bound_emitter *emitters;
	size_t emitter_count;

	bool stale, missing, shown, colored;
	vitr_color color;
	vitr_eased eased[VITR_MOVES][3];
	double rpm, degrees, spun_at; /* `degrees` is its spin at the time `spun_at` */
	double settles_at;
	bool posed; /* the scene has its last pose */

	/* Its label as last drawn; empty if there was none. */
	vitr_rect box;
	float anchor_x, anchor_y, lean;
	float widest; /* so far, in this view */
	bool second;  /* on the right, or below */
} vitr_bound_node;

/* Where the labels go. It changes only with the view's size, or when a label outgrows it. */
typedef struct vitr_label_plan {
	vitr_rect view;
	bool in_rows; /* over and under the model, and not beside it */
	float yield;  /* the share of its size that the model gives up for them */
} vitr_label_plan;

typedef struct vitr_model_widget {
	vitr_widget widget;
	vitr_live file, camera, variant, animation, speed, position;
	vitr_bound_node *nodes, **labels; /* the second is room to sort them in */
	size_t node_count;
	double ease;

	vitr_scene *scene;
	vitr_load *load;
	vitr_model *model;
	char *path; /* of what is to be loaded, until it has been */
	float progress;
	bool failed, bad_clip, bad_variant, greyed, animating;
	bool follows; /* the model is there, and the keys have been applied to it */
	size_t clip;

	vitr_bounds bounds; /* as it was loaded, so that labels hold still while parts move */
	vitr_orbit orbit;
	vitr_turntable home;
	bool on_turntable;
	vitr_label_plan plan;
} vitr_model_widget;

extern const vitr_table vitr_node_table;

/* The check of the widget's table: whether the file has the names that are used. */
void vitr_model_widget_check(const vitr_spec *spec, vitr_spec_faults *faults);
/* With the keys `scene` and `up`. */
vitr_load_desc vitr_model_widget_desc(const vitr_spec *spec, const char *path);

bool vitr_nodes_create(vitr_model_widget *m, vitr_error *error);
void vitr_nodes_destroy(vitr_model_widget *m);
/* Looks them up in the model, which has just come or gone. */
void vitr_nodes_find(vitr_model_widget *m);
/* Takes in what their keys now say. `at_once` skips the easing. */
void vitr_nodes_follow(vitr_model_widget *m, bool at_once);
/* Poses them for now. True while any still moves. */
bool vitr_nodes_pose(vitr_model_widget *m);

void vitr_color_to_linear(vitr_color color, float linear[4]);

/* Before the camera is aimed. */
void vitr_labels_plan(vitr_model_widget *m, vitr_rect view);
void vitr_labels_draw(vitr_model_widget *m, vitr_rect view);

/* Finds where the view starts from, and forgets any orbiting. */
void vitr_model_view_set_home(vitr_model_widget *m);
/* The part of `view` that the model may cover, from the camera as it is or from home. */
vitr_rect vitr_model_view_extent(vitr_model_widget *m, vitr_rect view);
vitr_rect vitr_model_view_home_extent(vitr_model_widget *m, vitr_rect view);
/* Aims the camera for now, and returns when it next moves. */
double vitr_model_view_aim(vitr_model_widget *m);

#endif
