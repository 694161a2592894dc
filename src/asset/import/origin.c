/*
 * assimp reads floats, whose step is half a metre at a survey's coordinates. So a model that lies
 * far out is moved to the origin before assimp sees it, and its root node moves it back.
 */
#include <math.h>

#include "asset/import/convert.h"

/* From here a float's step is 1/512. The root's matrix is written with nine digits. */
static const double least_far = 16384, most_far = 1e9;

void choose_origin(converter *c, int axis, double first)
{
	c->origin[axis] = fabs(first) >= least_far && fabs(first) < most_far ? round(first) : 0;
}

bool lies_far(const double origin[3])
{
	return origin[0] != 0 || origin[1] != 0 || origin[2] != 0;
}

double number_in(vitr_bytes word)
{
	char text[64];
	snprintf(text, sizeof(text), "%.*s", (int)VITR_MIN(word.size, sizeof(text)), word.data);
	return strtod(text, NULL);
}

void write_moved(vitr_bytes word, double origin, FILE *out)
{
	if (origin != 0) {
		fprintf(out, "%.9g", number_in(word) - origin);
		return;
	}
	/* assimp does not count ".5" as a number. */
	if (*word.data == '.')
		fputc('0', out);
	fwrite(word.data, 1, word.size, out);
}

void move_root_back(converter *c)
{
	json_t *matrix = json_object_get(object_at(c, "nodes", 0), "matrix");
	for (size_t axis = 0; axis < 3; axis++)
		if (c->origin[axis] != 0)
			json_array_set_new(matrix, 12 + axis, json_real(c->origin[axis]));
}
