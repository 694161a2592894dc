#include "scene/lighting_studio.h"

#include "scene/lighting_sphere.h"

/* A flat panel that faces the model. Angles are in degrees, as the model sees them. */
typedef struct panel {
	float azimuth; /* from the camera, to the right */
	float elevation;
	float width, height;
	float edge;	/* how far the border fades */
	float radiance; /* at the centre */
	float falloff;	/* the part of it that is lost at the middle of each side */
} panel;

/* Each covers those before it. */
static const panel panels[] = {
	/* The lit backdrop, and a bounce wall behind the camera for metals that face it. */
	{ 180, 0, 110, 70, 50, 0.7F, 0.3F },
	{ -5, 0, 56, 64, 36, 0.42F, 0.15F },
	/* Light spilt on the floor: it is what upright metal shows to a camera above it. */
	{ -32, -28, 56, 26, 30, 0.85F, 0.3F },
	/* Dark flags, which draw the outline of glossy things. */
	{ -98, -5, 26, 100, 16, 0.06F, 0 },
	{ 102, -5, 26, 100, 16, 0.06F, 0 },
	/* Key, fill and top light. A key that is high and aside gives white things their shape. */
	{ -56, 44, 34, 36, 5, 7.9F, 0.25F },
	{ 62, -6, 13, 72, 5, 1.9F, 0.25F },
	{ -160, 70, 50, 34, 24, 2.7F, 0.35F },
	/* Strips: one below the key, and two for the rim. */
	{ -68, -18, 9, 44, 5, 2.4F, 0.25F },
	{ -136, 4, 8, 72, 5, 3.4F, 0.25F },
	{ 134, 6, 7, 72, 5, 5.0F, 0.25F },
};

/* A panel on the plane one unit along `forward`. */
typedef struct placed_panel {
	float forward[3], right[3], up[3];
	float half_width, half_height, half_edge;
} placed_panel;

static float radians(float degrees)
{
	return degrees * (VITR_PI_F / 180);
}

static float dot(const float a[3], const float b[3])
{
	return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static float blend(float from, float to, float amount)
{
	return from + (to - from) * amount;
}

static float smooth_step(float start, float end, float value)
{
	float t = (value - start) / (end - start);
	t = VITR_MIN(VITR_MAX(t, 0), 1);
	return t * t * (3 - 2 * t);
}

static placed_panel place(const panel *source)
{
	vitr_angle turn = { sinf(radians(source->azimuth)), cosf(radians(source->azimuth)) };
	vitr_angle rise = { sinf(radians(source->elevation)), cosf(radians(source->elevation)) };
	return (placed_panel){
		.forward = { turn.sine * rise.cosine, rise.sine, turn.cosine * rise.cosine },
		.right = { turn.cosine, 0, -turn.sine },
		.up = { -turn.sine * rise.sine, rise.cosine, -turn.cosine * rise.sine },
		.half_width = tanf(radians(source->width / 2)),
		.half_height = tanf(radians(source->height / 2)),
		.half_edge = tanf(radians(source->edge / 2)),
	};
}

static float cover(float behind, const panel *source, const placed_panel *placed,
		   const float direction[3])
{
	float depth = dot(direction, placed->forward);
	if (depth < 0.1F)
		return behind;
	float x = fabsf(dot(direction, placed->right)) / depth;
	float y = fabsf(dot(direction, placed->up)) / depth;
	float inside = smooth_step(placed->half_edge, -placed->half_edge, x - placed->half_width) *
		       smooth_step(placed->half_edge, -placed->half_edge, y - placed->half_height);
	x /= placed->half_width;
	y /= placed->half_height;
	float fading = source->falloff / (1 - source->falloff);
	return blend(behind, source->radiance / (1 + fading * (x * x + y * y)), inside);
}

/* Walls that darken down to the horizon, and a pale floor that is brightest under the model. */
static float room(float height)
{
	float wall = blend(0.12F, 0.26F, smooth_step(-0.1F, 0.8F, height));
	float ground = blend(0.22F, 0.26F, smooth_step(-0.2F, -0.8F, height));
	return blend(wall, ground, smooth_step(-0.08F, -0.2F, height));
}

bool vitr_studio_paint(int height, vitr_hdr_image *panorama, vitr_error *error)
{
	size_t rows = (size_t)height;
	size_t columns = 2 * rows;
	float *rgb = vitr_alloc(rows * columns, 3 * sizeof(float), error);
	*panorama = (vitr_hdr_image){ rgb, { 2 * height, height } };
	if (!rgb)
		return false;
	placed_panel placed[VITR_COUNT(panels)];
	for (size_t i = 0; i < VITR_COUNT(panels); i++)
		placed[i] = place(&panels[i]);

	for (size_t y = 0; y < rows; y++) {
		vitr_angle polar = vitr_panorama_polar(y, rows);
		for (size_t x = 0; x < columns; x++, rgb += 3) {
			float direction[3];
			vitr_panorama_direction(vitr_panorama_azimuth(x, columns), polar,
						direction);
			float radiance = room(direction[1]);
			for (size_t i = 0; i < VITR_COUNT(panels); i++)
				radiance = cover(radiance, &panels[i], &placed[i], direction);
			rgb[0] = rgb[1] = rgb[2] = radiance;
		}
	}
	return true;
}
