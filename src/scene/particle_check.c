/* Refuses emitters that would give no picture. */
#include <vitrine/support.h>

#include "scene/particle_emitter.h"

#define LARGEST 1e12
#define LONGEST_LIFE_SECONDS 3600

static bool check(const char *name, const double *values, size_t count, double least, double most,
		  vitr_error *error)
{
	for (size_t i = 0; i < count; i++)
		if (!(values[i] >= least && values[i] <= most))
			return vitr_fail(error, VITR_ERROR_INPUT, "%s: %g is not from %g to %g",
					 name, values[i], least, most);
	return true;
}

static bool check_count(const char *name, size_t count, size_t least, size_t most,
			vitr_error *error)
{
	return check(name, &(double){ (double)count }, 1, (double)least, (double)most, error);
}

bool vitr_course_check(const vitr_course *course, vitr_error *error)
{
	bool ok = check_count("path.count", course->count, 0, VITR_MAX_COURSE_POINTS, error);
	for (size_t i = 0; ok && i < course->count; i++)
		ok = check("path", course->points[i], 3, -LARGEST, LARGEST, error);
	return ok;
}

bool vitr_emitter_check_colors(const float *colors, size_t count, vitr_error *error)
{
	bool ok = check_count("color_count", count, 0, VITR_MAX_LIFE_STOPS, error);
	for (size_t i = 0; ok && i < 4 * count; i++)
		ok = check("colors", &(double){ colors[i] }, 1, 0, 1, error);
	return ok;
}

bool vitr_emitter_check(const vitr_emitter_desc *desc, const vitr_gpu *gpu, vitr_error *error)
{
	if ((unsigned)desc->sprite > VITR_SPRITE_PUFF)
		return vitr_fail(error, VITR_ERROR_INPUT, "sprite: is out of range");
	if (desc->texture && desc->texture->gpu != gpu)
		return vitr_fail(error, VITR_ERROR_INPUT, "texture: is another renderer's");
#define NUMBER(field, least, most) check(#field, &desc->field, 1, least, most, error)
#define VECTOR(field) check(#field, desc->field, 3, -LARGEST, LARGEST, error)
	return (!desc->mesh || !desc->texture ||
		vitr_fail(error, VITR_ERROR_INPUT, "mesh: takes no texture")) &&
	       NUMBER(life_seconds, 0.001, LONGEST_LIFE_SECONDS) && NUMBER(variety, 0, 1) &&
	       VECTOR(origin) && vitr_course_check(&desc->path, error) &&
	       NUMBER(radius, 0, LARGEST) && VECTOR(velocity) && NUMBER(spread_degrees, 0, 180) &&
	       VECTOR(gravity) && NUMBER(drag, 0, 1000) && NUMBER(sway, 0, LARGEST) &&
	       check_count("size_count", desc->size_count, 1, VITR_MAX_LIFE_STOPS, error) &&
	       check("sizes", desc->sizes, desc->size_count, 0, LARGEST, error) &&
	       vitr_emitter_check_colors((const float *)desc->colors, desc->color_count, error) &&
	       NUMBER(fade_in, 0, 1) && NUMBER(fade_out, 0, 1) && NUMBER(spin_degrees, 0, 36000) &&
	       NUMBER(lift, 0, LARGEST) && NUMBER(glow, 0, 1) && NUMBER(streak_seconds, 0, 60);
}
