/* Shapes, materials and views that the scene's tests share. */
#ifndef TESTS_SCENE_PROPS_H
#define TESTS_SCENE_PROPS_H

#include <vitrine/support.h>
#include <vitrine/vertex.h>

#include "base/matrix.h"
#include "support/picture.h"

#define RED ((pixel){ 255, 0, 0, 255 })
#define GREEN ((pixel){ 0, 255, 0, 255 })
#define BLUE ((pixel){ 0, 0, 255, 255 })
#define WHITE ((pixel){ 255, 255, 255, 255 })
#define NOTHING ((pixel){ 0 })

#define ARRAY_OF(elements, its_type) ((vitr_array){ elements, its_type, VITR_COUNT(elements), 0 })
#define FLOATS(elements) ARRAY_OF(elements, VITR_TYPE_FLOAT)

#define POINT(X, T) X(T, position, float, 3, false)
VITR_DEFINE_FORMAT(point, POINT, 12);

/* Each spans -1 to 1. The square faces +Z, with its image upright; the cube has only positions. */
vitr_mesh_desc square(void);
vitr_mesh_desc cube(void);
/* The square. Its left side follows joint 0, and its right joints 1 and 200 alike. */
vitr_mesh_desc jointed_square(void);
/* Large enough that a model on GLES 3 instances it. */
vitr_mesh_desc ball(void);

/* These last until the renderer closes. */
vitr_mesh *mesh_of(vitr_mesh_desc desc);
vitr_mesh *dynamic_mesh_of(vitr_dynamic_mesh_desc desc);
vitr_material *material_of(vitr_material_desc desc);
/* Unfiltered. */
vitr_texture *texture_of(const pixel *texels, int width, int height);
vitr_material *paint(float red, float green, float blue);

vitr_material_desc unlit(float red, float green, float blue);
vitr_material_desc shaded_by(const char *vertex, const char *fragment);

vitr_matrix placed(double x, double y, double z, double scale);
vitr_matrix stretched(double x, double y, double z);
vitr_matrix turned(int axis, double degrees);
vitr_matrix product(vitr_matrix second, vitr_matrix first);

vitr_node *add_node(vitr_mesh *mesh, vitr_material *material, vitr_matrix transform);
vitr_model *add_model(const vitr_part_desc *parts, size_t count);

void set_camera(vitr_camera camera);
void set_look(vitr_look look);
/* Orthographic, from +Z: the picture spans -1 to 1. */
void look_straight(void);
/* In that view, the x of a column's centre, or minus the y of a row's. */
double place_of(int column);

vitr_frame_stats draw_frame(void);
size_t gpu_bytes(void);

/*
 * Adds something of each kind: a file, instances, maps, glass, a skin, own shaders, and a sky.
 * Returns a dynamic mesh of three points, each of three floats.
 */
vitr_mesh *add_one_of_everything(void);

/* Columns `left` to `right` - 1 of rows `top` to `bottom` - 1 have `color`; all else is empty. */
void assert_only_box(picture image, int left, int top, int right, int bottom, pixel color);

/*
 * Node i, named "i", is a square in cell i of a grid of 32 by 32 that fills the straight view. Its
 * material is i % 4, which is unlit. Returns the file's path.
 */
enum { GRID = 32 };
const char *write_grid_model(int nodes, int meshes);
vitr_matrix grid_cell(int index);
pixel grid_color(int index);

#endif
