#include "input/arrow.h"

#include <math.h>
#include <vitrine/support.h>

/* In pixels at the smallest size, from the tip. */
static const vitr_spot outline[] = {
	{ 0, 0 },      { 11.4, 11.4 }, { 6.3, 11.7 }, { 9.1, 18.1 },
	{ 6.6, 19.2 }, { 3.8, 12.7 },  { 0, 16.1 },
};
#define RIM 1.4
#define SHADOW_BLUR 2.4
#define SHADOW_OPACITY 0.3
#define BODY_GREY 0.07
static const vitr_spot shadow_offset = { 0.5, 1.3 };

/* The arrow grows with the screen, as far as it fits its square. */
#define PLAIN_SIZE_UP_TO 900.0
#define MAX_SCALE 2.2
enum { TIP = 8 };

/* To the outline; negative inside it. */
static double signed_distance(vitr_spot p)
{
	double nearest = INFINITY;
	bool inside = false;
	vitr_spot a = outline[VITR_COUNT(outline) - 1];
	for (size_t i = 0; i < VITR_COUNT(outline); a = outline[i++]) {
		vitr_spot edge = { outline[i].x - a.x, outline[i].y - a.y };
		vitr_spot to = { p.x - a.x, p.y - a.y };
		double along =
			(to.x * edge.x + to.y * edge.y) / (edge.x * edge.x + edge.y * edge.y);
		along = fmax(0, fmin(1, along));
		nearest = fmin(nearest, hypot(to.x - along * edge.x, to.y - along * edge.y));
		if ((a.y > p.y) != (outline[i].y > p.y) && to.x < to.y * edge.x / edge.y)
			inside = !inside;
	}
	return inside ? -nearest : nearest;
}

/* 1 inside an edge and 0 outside, with a ramp of that width between. */
static double coverage(double distance, double width)
{
	return fmax(0, fmin(1, 0.5 - distance / width));
}

/* A dark arrow with a white rim shows on any picture. */
static uint32_t shade(vitr_spot p, double scale)
{
	double distance = signed_distance(p);
	double body = coverage(distance, 1 / scale), whole = coverage(distance - RIM, 1 / scale);
	vitr_spot cast = { p.x - shadow_offset.x, p.y - shadow_offset.y };
	double shadow = coverage(signed_distance(cast) - RIM, 2 * SHADOW_BLUR);
	shadow *= shadow * (3 - 2 * shadow) * SHADOW_OPACITY;
	uint32_t alpha = (uint32_t)lround(255 * (whole + (1 - whole) * shadow));
	uint32_t grey = (uint32_t)lround(255 * (whole - body * (1 - BODY_GREY)));
	return alpha << 24 | grey * 0x010101;
}

static vitr_spot turn_pixel(int x, int y, int quarter_turns)
{
	const double last = VITR_ARROW_SIDE - 1;
	vitr_spot unit = vitr_spot_turn((vitr_spot){ x / last, y / last }, quarter_turns);
	return (vitr_spot){ round(unit.x * last), round(unit.y * last) };
}

void vitr_arrow_draw(vitr_arrow *arrow, const vitr_mapping *mapping)
{
	int short_side = VITR_MIN(mapping->mode.width, mapping->mode.height);
	double scale = fmax(1, fmin(MAX_SCALE, short_side / PLAIN_SIZE_UP_TO));
	for (int y = 0; y < VITR_ARROW_SIDE; y++) {
		for (int x = 0; x < VITR_ARROW_SIDE; x++) {
			vitr_spot to = turn_pixel(x, y, mapping->quarter_turns);
			/* The upright edge falls between two pixels, and stays sharp. */
			vitr_spot p = { (x - TIP - 0.5) / scale, (y - TIP - 0.5) / scale };
			arrow->pixels[(int)to.y * VITR_ARROW_SIDE + (int)to.x] = shade(p, scale);
		}
	}
	vitr_spot tip = turn_pixel(TIP, TIP, mapping->quarter_turns);
	arrow->tip_x = (int)tip.x;
	arrow->tip_y = (int)tip.y;
}
