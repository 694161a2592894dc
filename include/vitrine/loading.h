/* Loading models: the choices that a file leaves open, and loading while frames go on. */
#ifndef VITRINE_LOADING_H
#define VITRINE_LOADING_H

#include <vitrine/model.h>

typedef struct vitr_load vitr_load;

/* The file's axis that points up. The model is turned so that it becomes +Y. */
typedef enum vitr_up_axis {
	VITR_UP_AUTO, /* Z for STL and 3MF, what an FBX file states, and Y for the rest */
	VITR_UP_X,
	VITR_UP_Y,
	VITR_UP_Z,
	VITR_UP_MINUS_X,
	VITR_UP_MINUS_Y,
	VITR_UP_MINUS_Z,
} vitr_up_axis;

typedef enum vitr_outline_kind {
	VITR_OUTLINE_SCENE,
	VITR_OUTLINE_CAMERA,
	VITR_OUTLINE_CLIP,
	VITR_OUTLINE_VARIANT,
	VITR_OUTLINE_NODE,  /* each named one of the chosen scene, before its children */
	VITR_OUTLINE_MORPH, /* a target of the node just before */
} vitr_outline_kind;

/* `name` is NULL if the file gives none. `depth` counts a node's named ancestors. */
typedef void vitr_outline_fn(void *user, vitr_outline_kind kind, const char *name, size_t depth);

/* A field left at zero takes its default. Strings are read during the call only. */
typedef struct vitr_load_desc {
	const char *path;  /* glTF, GLB, STL, OBJ, PLY, FBX or 3MF; required */
	const char *scene; /* by name, or its index in digits; default: the file's choice */
	vitr_up_axis up;
	size_t texture_budget_bytes; /* the largest are shrunk to fit; default: by the quality */

	/* These are called on the renderer's thread, with `user`. */
	void (*progress)(void *user, double fraction); /* rises from 0 to 1 */
	vitr_outline_fn *outline;		       /* hears of all that the file names */
	void *user;
} vitr_load_desc;

/* Reads "auto", "x", "y" or "z", in either case; an axis may have a sign. */
VITR_API bool vitr_up_axis_parse(const char *text, vitr_up_axis *up, vitr_error *error);

/* As vitr_model_load(), which waits until the model is in the scene. */
VITR_API vitr_model *vitr_model_load_with(vitr_scene *scene, const vitr_load_desc *desc,
					  vitr_error *error);

/* Only calls the desc's `outline`. Of a glTF it reads just the JSON. Any thread. */
VITR_API bool vitr_model_outline(const vitr_load_desc *desc, vitr_error *error);

/*
 * As vitr_model_outline(), and calls `file`, with the desc's `user`, with the path of each buffer
 * and image that a glTF keeps in a file of its own, whether or not that exists.
 */
VITR_API bool vitr_model_list_files(const vitr_load_desc *desc, vitr_report_fn *file,
				    vitr_error *error);

/* As vitr_model_check(), with the desc's choices, `outline` and `user`. Any thread. */
VITR_API bool vitr_model_check_with(const vitr_load_desc *desc, vitr_report_fn *fault,
				    vitr_report_fn *warn);

/* Gets either the model, which is now in its scene, or the error. The vitr_load is gone. */
typedef void vitr_loaded_fn(void *user, vitr_model *model, const vitr_error *error);

/*
 * Loads in the background; the scene is unchanged until the end. vitr_renderer_dispatch() calls
 * `loaded` once, with the desc's `user`, unless the load is cancelled. A fault in the file goes
 * there too. Returns NULL, and calls nothing, if the load cannot start.
 */
VITR_API vitr_load *vitr_load_start(vitr_scene *scene, const vitr_load_desc *desc,
				    vitr_loaded_fn *loaded, vitr_error *error);

/*
 * Ends a load whose `loaded` has not been called, without waiting; no callback follows.
 * `progress` and `outline` may call this. Destroying its scene does the same. Accepts NULL.
 */
VITR_API void vitr_load_cancel(vitr_load *load);

#endif
