#include "scene/view.h"

#include <string.h>
#include <vitrine/support.h>

#define NEAR_MARGIN 0.9

static void set_side(vitr_view *view, int side, const double axis[3], double sign, double half)
{
	double *plane = view->sides[side];
	for (int i = 0; i < 3; i++)
		plane[i] = sign * axis[i] + (view->orthographic ? 0 : half * view->ahead[i]);
	plane[3] = view->orthographic ? half : 0;
}

static void set_sides(vitr_view *view)
{
	set_side(view, 0, view->right, 1, view->half_width);
	set_side(view, 1, view->right, -1, view->half_width);
	set_side(view, 2, view->up, 1, view->half_height);
	set_side(view, 3, view->up, -1, view->half_height);
}

void vitr_view_aim(vitr_view *view, vitr_viewer *viewer, const vitr_node *root, vitr_size size)
{
	double aspect = (double)size.width / size.height;
	vitr_camera camera = vitr_viewer_camera(viewer, root, aspect);
	view->size = size;
	view->orthographic = camera.orthographic_height > 0;
	view->half_height = view->orthographic ? camera.orthographic_height / 2
					       : tan(camera.fov_degrees * (M_PI / 360));
	view->half_width = view->half_height * aspect;
	view->to_light = vitr_viewer_to_light(viewer);

	for (int i = 0; i < 3; i++) {
		view->eye[i] = camera.eye[i];
		view->ahead[i] = camera.target[i] - camera.eye[i];
	}
	view->focus = vitr_normalize(view->ahead);
	vitr_cross(view->right, view->ahead, camera.up);
	vitr_normalize(view->right);
	vitr_cross(view->up, view->right, view->ahead);
	set_sides(view);
}

static double reach_along(const double extent[3], const double direction[3])
{
	return extent[0] * fabs(direction[0]) + extent[1] * fabs(direction[1]) +
	       extent[2] * fabs(direction[2]);
}

bool vitr_view_sees(const vitr_view *view, const vitr_bounds *box, vitr_depth_range *depths)
{
	double centre[3], extent[3];
	for (int i = 0; i < 3; i++) {
		extent[i] = (box->max[i] - box->min[i]) / 2;
		centre[i] = box->min[i] + extent[i] - view->eye[i];
	}
	double depth = vitr_dot(centre, view->ahead), reach = reach_along(extent, view->ahead);
	*depths = (vitr_depth_range){ depth - reach, depth + reach,
				      VITR_MAX(NEAR_MARGIN * (depth - reach), reach / 10) };
	for (int side = 0; side < 4; side++) {
		const double *plane = view->sides[side];
		if (!(vitr_dot(centre, plane) + plane[3] + reach_along(extent, plane) >= 0))
			return false;
	}
	return depths->farthest >= 0;
}

static vitr_matrix projection_for(const vitr_view *view, vitr_depth_range depths)
{
	if (!(depths.nearest <= depths.farthest) || !(depths.farthest > 0))
		depths = (vitr_depth_range){ view->focus, view->focus, view->focus };
	vitr_matrix matrix = { { [0] = 1 / view->half_width, [5] = 1 / view->half_height } };
	if (view->orthographic) {
		double far = 2 * depths.farthest;
		matrix.m[10] = -2 / far;
		matrix.m[14] = -1;
		matrix.m[15] = 1;
		return matrix;
	}
	/*
	 * Inside a box, anything may be close, and the depth buffer must still part what is far.
	 * The far plane is all but infinite, which costs under a bit.
	 */
	double inside = fmin(fmin(depths.farthest / 4000, view->focus / 20), depths.detail);
	double near = fmax(fmax(NEAR_MARGIN * depths.nearest, inside), depths.farthest * 1e-7);
	double far = 1000 * depths.farthest;
	matrix.m[10] = (far + near) / (near - far);
	matrix.m[11] = -1;
	matrix.m[14] = 2 * far * near / (near - far);
	return matrix;
}

void vitr_view_project(vitr_view *view, vitr_depth_range depths, int quarter_turns)
{
	static const double cosines[] = { 1, 0, -1, 0 };
	double c = cosines[quarter_turns], s = cosines[(quarter_turns + 3) % 4];
	vitr_matrix turn = { { c, -s, 0, 0, s, c, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 } };
	vitr_matrix upright = projection_for(view, depths);
	view->projection = vitr_matrix_multiply(&turn, &upright);

	/* An orthographic view would see one point of the sky, so it gets a lens for that. */
	double height = view->orthographic ? 0.4 : view->half_height;
	double width = height * view->half_width / view->half_height;
	vitr_matrix clip_to_world = VITR_IDENTITY;
	view->rotation = VITR_IDENTITY;
	for (size_t i = 0; i < 3; i++) {
		const double column[] = { view->right[i], view->up[i], -view->ahead[i] };
		memcpy(&view->rotation.m[4 * i], column, sizeof(column));
		double right = view->right[i] * width, up = view->up[i] * height;
		clip_to_world.m[i] = c * right + s * up;
		clip_to_world.m[4 + i] = c * up - s * right;
		clip_to_world.m[8 + i] = view->ahead[i];
	}
	view->eye_to_clip = vitr_matrix_multiply(&view->projection, &view->rotation);
	view->clip_to_light = vitr_matrix_multiply(&view->to_light, &clip_to_world);
}

vitr_view vitr_view_parallel(const vitr_matrix *turn, const double eye[3], const double sizes[3])
{
	vitr_view view = { .size = { 1, 1 },
			   .orthographic = true,
			   .half_width = sizes[0],
			   .half_height = sizes[1],
			   .focus = sizes[2],
			   .to_light = VITR_IDENTITY };
	for (size_t i = 0; i < 3; i++) {
		const double *column = &turn->m[4 * i];
		view.right[i] = column[0];
		view.up[i] = column[1];
		view.ahead[i] = -column[2];
		view.eye[i] = vitr_dot(column, eye);
	}
	set_sides(&view);
	vitr_view_project(&view, (vitr_depth_range){ 0, sizes[2], INFINITY }, 0);
	return view;
}

vitr_matrix vitr_view_from_light(const vitr_view *view)
{
	vitr_matrix matrix = vitr_matrix_translation(view->eye);
	for (size_t row = 0; row < 3; row++)
		for (size_t column = 0; column < 3; column++)
			matrix.m[4 * column + row] = view->to_light.m[4 * row + column];
	return matrix;
}
