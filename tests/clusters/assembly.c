#include <math.h>
#include <vitrine/support.h>

#include "clusters/machined.h"

enum { COLUMNS = 16, ROWS = 6, BOLTS = 12, VESSELS = 3 };
enum { SOLIDS = 3 + VESSELS + 2 * COLUMNS * ROWS };
enum { PARTS = 1 + VESSELS + (2 + 2 * BOLTS) * COLUMNS * ROWS };
enum { FLOOR, PAINT, STEEL, BRASS, BLACK, MATERIALS };

typedef struct skid {
	double fineness; /* 1 gives 2.44 million triangles */
	vitr_material *materials[MATERIALS];
	solid solids[SOLIDS];
	vitr_mesh_desc meshes[SOLIDS];
	vitr_part_desc parts[PARTS];
	double transforms[PARTS][16];
	size_t solid_count, part_count;
} skid;

#define OUTLINE(stations) stations, VITR_COUNT(stations)

static const vitr_mesh_desc *shape(skid *s, turning t)
{
	s->solids[s->solid_count] = solid_turn(t);
	s->meshes[s->solid_count] = solid_desc(&s->solids[s->solid_count]);
	return &s->meshes[s->solid_count++];
}

/* Faces that bend both ways grow by the square of their segments. */
static int segments(const skid *s, double at_one, bool curved)
{
	return (int)fmax(6, round(at_one * (curved ? sqrt(s->fineness) : s->fineness)));
}

static void place(skid *s, const vitr_mesh_desc *mesh, int material, double x, double y, double z)
{
	double *m = s->transforms[s->part_count];
	m[0] = m[5] = m[10] = m[15] = 1;
	m[12] = x, m[13] = y, m[14] = z;
	s->parts[s->part_count++] = (vitr_part_desc){ NULL, mesh, s->materials[material], m };
}

static void add_vessels(skid *s)
{
	for (int i = 0; i < VESSELS; i++) {
		double top = 2.0 + 0.3 * i;
		const station outline[] = {
			{ 0, 0, 0 },	       { 1.6, 0, 0 },	      { 1.6, 0.15, 0 },
			{ 1.2, 0.15, 70 },     { 1.4, 0.9, 0 },	      { 1.4, top, 80 },
			{ 0.3, top + 0.9, 0 }, { 0.3, top + 1.2, 0 }, { 0, top + 1.2, 0 },
		};
		place(s,
		      shape(s, (turning){ OUTLINE(outline), segments(s, 560, true), 6 + 3 * i, 0.03,
					  0.4 }),
		      PAINT, 5.0 * (i - 1), 0, -4.2);
	}
}

static void add_stand(skid *s, int index, const vitr_mesh_desc *bolt, const vitr_mesh_desc *nut)
{
	int row = index / COLUMNS;
	double x = index % COLUMNS - (COLUMNS - 1) / 2.0, z = row - 1.5;
	double top = 0.25 + 0.004 * (index * 37 % (COLUMNS * ROWS));
	const station flange[] = {
		{ 0, 0, 0 },	     { 0.45, 0, 0 },	{ 0.45, 0.06, 0 }, { 0.44, 0.07, 0 },
		{ 0.25, 0.07, -90 }, { 0.14, 0.18, 0 }, { 0.14, top, 0 },  { 0, top, 0 },
	};
	const station gear[] = {
		{ 0, 0, 0 },
		{ 0.22 + 0.001 * index, 0, 0 },
		{ 0.22 + 0.001 * index, 0.07, 0 },
		{ 0, 0.07, 0 },
	};
	place(s, shape(s, (turning){ OUTLINE(flange), .segments = segments(s, 72, true) }), STEEL,
	      x, 0, z);
	place(s,
	      shape(s, (turning){ OUTLINE(gear), segments(s, 640, false), 8 + index % 5, 0.07, 0 }),
	      BRASS, x, top, z);
	for (int i = 0; i < BOLTS; i++) {
		double across = 0.36 * cos(2 * M_PI * i / BOLTS);
		double along = 0.36 * sin(2 * M_PI * i / BOLTS);
		place(s, nut, BLACK, x + across, 0.07, z + along);
		place(s, bolt, STEEL, x + across, 0.1, z + along);
	}
}

static void add_all(skid *s)
{
	static const station floor[] = {
		{ 0, -0.2, 0 }, { 12, -0.2, 0 }, { 12, 0, 0 }, { 0, 0, 0 }
	};
	static const station stud[] = {
		{ 0, 0, 0 },	     { 0.02, 0, 0 },  { 0.02, 0.03, 0 },
		{ 0.015, 0.035, 0 }, { 0, 0.035, 0 },
	};
	static const station hexagon[] = {
		{ 0, 0, 0 }, { 0.04, 0, 0 }, { 0.04, 0.025, 0 }, { 0.033, 0.03, 0 }, { 0, 0.03, 0 },
	};
	place(s, shape(s, (turning){ OUTLINE(floor), .segments = 64 }), FLOOR, 0, 0, 0);
	add_vessels(s);
	const vitr_mesh_desc *bolt =
		shape(s, (turning){ OUTLINE(stud), .segments = segments(s, 48, false) });
	const vitr_mesh_desc *nut =
		shape(s, (turning){ OUTLINE(hexagon), segments(s, 48, false), 6, 0.04, 0 });
	for (int i = 0; i < COLUMNS * ROWS; i++)
		add_stand(s, i, bolt, nut);
}

static bool make_materials(skid *s, vitr_renderer *renderer, vitr_error *error)
{
	static const float looks[MATERIALS][5] = {
		/* colour, metallic, roughness */
		[FLOOR] = { 0.25F, 0.26F, 0.27F, 0, 0.8F },
		[PAINT] = { 0.03F, 0.2F, 0.5F, 0, 0.35F },
		[STEEL] = { 0.7F, 0.7F, 0.72F, 1, 0.4F },
		[BRASS] = { 0.9F, 0.65F, 0.25F, 1, 0.35F },
		[BLACK] = { 0.1F, 0.1F, 0.1F, 0, 0.5F },
	};
	for (int i = 0; i < MATERIALS; i++) {
		vitr_material_desc desc = vitr_material_defaults();
		memcpy(desc.base_color, looks[i], 3 * sizeof(float));
		desc.metallic = looks[i][3];
		desc.roughness = looks[i][4];
		s->materials[i] = vitr_material_create(renderer, &desc, error);
		if (!s->materials[i])
			return false;
	}
	return true;
}

vitr_model *add_assembly(vitr_renderer *renderer, vitr_scene *scene, double triangles,
			 vitr_error *error)
{
	skid *s = vitr_alloc(1, sizeof(*s), error);
	if (!s)
		return NULL;
	s->fineness = triangles / 2.44e6;
	vitr_model *model = NULL;
	if (make_materials(s, renderer, error)) {
		add_all(s);
		model = vitr_model_create(scene, s->parts, s->part_count, error);
	}
	for (size_t i = 0; i < s->solid_count; i++)
		solid_release(&s->solids[i]);
	for (int i = 0; i < MATERIALS; i++)
		vitr_material_destroy(s->materials[i]);
	free(s);
	return model;
}
