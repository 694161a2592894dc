/* The uniforms and textures that a program gives its own shaders by name. */
#ifndef VITR_SCENE_SETTINGS_H
#define VITR_SCENE_SETTINGS_H

#include "gpu/program.h"

/* Either a texture or values. */
typedef struct vitr_setting {
	const char *name;
	vitr_texture *texture;
	const float *values;
	size_t count;
} vitr_setting;

typedef struct vitr_settings {
	struct vitr_stored_setting {
		vitr_setting setting;
		float *storage; /* the values, then the name */
	} * entries;
	size_t count, capacity;
} vitr_settings;

/* Copies it. Allocates nothing if it replaces one of the same size. */
bool vitr_settings_put(vitr_settings *settings, const vitr_setting *setting, vitr_error *error);
void vitr_settings_release(vitr_settings *settings);

/* Whether the program has a uniform that takes it. */
bool vitr_setting_check(const vitr_setting *setting, const vitr_program *program,
			vitr_error *error);
bool vitr_settings_check(const vitr_settings *settings, const vitr_program *program,
			 vitr_error *error);

/* The program is in use, and the settings are checked against it. */
void vitr_settings_apply(const vitr_settings *settings, vitr_gpu *gpu, const vitr_program *program);

#endif
