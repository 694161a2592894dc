#include "canvas/transform.h"

vitr_transform vitr_transform_multiply(const vitr_transform *a, const vitr_transform *b)
{
	vitr_transform product;
	for (size_t row = 0; row < 9; row += 3)
		for (size_t column = 0; column < 3; column++)
			product.m[row + column] = a->m[row] * b->m[column] +
						  a->m[row + 1] * b->m[3 + column] +
						  a->m[row + 2] * b->m[6 + column];
	return product;
}

bool vitr_transform_invert(vitr_transform *inverse, const vitr_transform *t)
{
	double adjugate[9], determinant = 0;
	for (size_t row = 0; row < 3; row++) {
		const float *a = &t->m[3 * ((row + 1) % 3)], *b = &t->m[3 * ((row + 2) % 3)];
		for (size_t column = 0; column < 3; column++) {
			size_t i = (column + 1) % 3, j = (column + 2) % 3;
			adjugate[3 * column + row] = (double)a[i] * b[j] - (double)a[j] * b[i];
		}
		determinant += t->m[3 * row] * adjugate[row];
	}
	if (!(fabs(determinant) > 1e-24))
		return false;
	for (size_t i = 0; i < 9; i++)
		inverse->m[i] = (float)(adjugate[i] / determinant);
	return true;
}

void vitr_transform_scales(const vitr_transform *t, vitr_path_box box, float scales[2])
{
	float middle[3] = { (box.left + box.right) / 2, (box.top + box.bottom) / 2, 1 };
	vitr_transform_point(middle, t, middle);
	/* What is at or behind the eye has no scale; keep it finite. */
	float w = VITR_MAX(middle[2], 0.125F * fabsf(t->m[8]) + 1e-6F);
	for (size_t axis = 0; axis < 2; axis++) {
		float x = t->m[axis] - middle[0] / w * t->m[6 + axis];
		float y = t->m[3 + axis] - middle[1] / w * t->m[6 + axis];
		scales[axis] = sqrtf(x * x + y * y) / w;
	}
}

float vitr_transform_scale(const vitr_transform *t, vitr_path_box box)
{
	float scales[2];
	vitr_transform_scales(t, box, scales);
	return VITR_MAX(scales[0], scales[1]);
}

static int within_reach(float pixels)
{
	/* Some way past the top left, so that a margin does not bring what is far off into view. */
	return (pixels > -16 ? (int)(VITR_MIN(pixels, VITR_REACH) + 16) : 0) - 16;
}

static vitr_area round_out(vitr_path_box box)
{
	int left = within_reach(box.left), top = within_reach(box.top);
	return (vitr_area){ left, top, within_reach(box.right + 0.999F) - left,
			    within_reach(box.bottom + 0.999F) - top };
}

/* Returns how many corners are behind the eye. `*placed` is of use only if none is. */
static int place_box(vitr_path_box *placed, const vitr_transform *t, vitr_path_box box)
{
	vitr_path_box all = { INFINITY, INFINITY, -INFINITY, -INFINITY };
	int behind = 0;
	for (int corner = 0; corner < 4; corner++) {
		float p[3] = { corner & 1 ? box.right : box.left, corner & 2 ? box.bottom : box.top,
			       1 };
		vitr_transform_point(p, t, p);
		behind += !(p[2] > 0);
		float x = p[0] / p[2], y = p[1] / p[2];
		all = (vitr_path_box){ VITR_MIN(all.left, x), VITR_MIN(all.top, y),
				       VITR_MAX(all.right, x), VITR_MAX(all.bottom, y) };
	}
	*placed = all;
	return behind;
}

vitr_area vitr_transform_bounds(const vitr_transform *t, vitr_path_box box)
{
	if (vitr_transform_is_upright(t))
		return round_out(vitr_upright_box(t, box));
	int behind = place_box(&box, t, box);
	if (behind > 0)
		return behind == 4 ? (vitr_area){ 0 } : VITR_EVERYWHERE;
	return round_out(box);
}

vitr_path_box vitr_transform_seen(const vitr_transform *t, vitr_area area)
{
	vitr_transform inverse;
	vitr_path_box seen;
	int beyond_horizon = vitr_transform_invert(&inverse, t)
				     ? place_box(&seen, &inverse, vitr_area_box(area))
				     : 4;
	if (beyond_horizon > 0)
		return vitr_box_grow((vitr_path_box){ 0 }, beyond_horizon == 4 ? 0 : VITR_REACH);
	return vitr_box_grow(seen, 1);
}

vitr_path_transform vitr_transform_split(const vitr_transform *t, vitr_path_box box,
					 vitr_transform *rest)
{
	const float *m = t->m;
	*rest = VITR_UNMOVED;
	if (vitr_transform_is_affine(t))
		return (vitr_path_transform){ m[0], m[3], m[1], m[4], m[2], m[5] };
	float scales[2];
	vitr_transform_scales(t, box, scales);
	/* About the box's middle, and no larger than the tessellator reaches. */
	float x = (box.left + box.right) / 2, y = (box.top + box.bottom) / 2;
	float sx = fminf(fmaxf(scales[0], 1e-6F), VITR_REACH / (box.right - box.left + 1));
	float sy = fminf(fmaxf(scales[1], 1e-6F), VITR_REACH / (box.bottom - box.top + 1));
	*rest = vitr_transform_multiply(
		t, &(vitr_transform){ { 1 / sx, 0, x, 0, 1 / sy, y, 0, 0, 1 } });
	return (vitr_path_transform){ sx, 0, 0, sy, -x * sx, -y * sy };
}

bool vitr_box_snap(vitr_path_box *box)
{
	float edges[] = { box->left, box->top, box->right, box->bottom };
	for (int i = 0; i < 4; i++) {
		float whole = rintf(edges[i]);
		if (!(fabsf(edges[i] - whole) < 1.0F / 512 && fabsf(whole) <= VITR_REACH))
			return false;
		edges[i] = whole;
	}
	*box = (vitr_path_box){ edges[0], edges[1], edges[2], edges[3] };
	return true;
}
