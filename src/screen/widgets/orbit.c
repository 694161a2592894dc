#include "screen/widgets/orbit.h"

#include <math.h>
#include <string.h>
#include <vitrine/support.h>

#define SECONDS_PER_TURN 24.0
#define REST_SECONDS 8.0 /* from the last touch until the slow turn resumes */
#define EASE_SECONDS 1.5
#define DEGREES_A_SIDE 180.0
#define MAX_ELEVATION 89.0
#define MIN_ZOOM 0.3
#define MAX_ZOOM 8.0
#define ZOOM_STEP 0.14 /* of its logarithm, for a key or a click of the wheel */
#define KEY_DEGREES 5.0
#define MAX_SPEED 900.0
#define STILL_SPEED 1.0
/* Each is the time in which the motion falls to 1/e. */
#define COAST_SECONDS 0.45
#define HOMING_SECONDS 0.12

static const double RADIANS = M_PI / 180;

static double clamp(double value, double low, double high)
{
	return fmax(low, fmin(high, value));
}

void vitr_orbit_init(vitr_orbit *o, const vitr_camera *home, bool turns)
{
	const double *eye = home->eye, *target = home->target;
	double elevation =
		atan2(eye[1] - target[1], hypot(eye[0] - target[0], eye[2] - target[2])) / RADIANS;
	*o = (vitr_orbit){ .home = *home,
			   .turns = turns,
			   .min_tilt = fmin(0, -MAX_ELEVATION - elevation),
			   .max_tilt = fmax(0, MAX_ELEVATION - elevation),
			   .resume_seconds = -EASE_SECONDS };
}

static void move(vitr_orbit *o, double turn, double tilt, double log_zoom)
{
	o->turn = fmod(o->turn + turn, 360);
	o->tilt = clamp(o->tilt + tilt, o->min_tilt, o->max_tilt);
	o->log_zoom = clamp(o->log_zoom + log_zoom, log(MIN_ZOOM), log(MAX_ZOOM));
}

static bool press_key(vitr_orbit *o, const char *key)
{
	static const struct {
		const char *name;
		int turn, tilt, zoom;
	} keys[] = {
		{ "Left", -1, 0, 0 },  { "Right", 1, 0, 0 },  { "Up", 0, -1, 0 },
		{ "Down", 0, 1, 0 },   { "plus", 0, 0, 1 },   { "equal", 0, 0, 1 },
		{ "KP_Add", 0, 0, 1 }, { "minus", 0, 0, -1 }, { "KP_Subtract", 0, 0, -1 },
	};
	for (size_t i = 0; i < VITR_COUNT(keys); i++) {
		if (strcmp(key, keys[i].name) == 0) {
			move(o, keys[i].turn * KEY_DEGREES, keys[i].tilt * KEY_DEGREES,
			     keys[i].zoom * ZOOM_STEP);
			return true;
		}
	}
	return false;
}

static bool apply(vitr_orbit *o, const vitr_event *event, double degrees_a_pixel)
{
	switch (event->type) {
	case VITR_EVENT_DOWN:
		o->contacts++;
		o->turn_speed = o->tilt_speed = 0;
		o->homing = false;
		return true;
	case VITR_EVENT_UP:
	case VITR_EVENT_CANCEL:
		o->contacts--;
		return true;
	case VITR_EVENT_DRAG:
		move(o, event->dx * degrees_a_pixel, event->dy * degrees_a_pixel, 0);
		o->turn_speed = clamp(event->velocity_x * degrees_a_pixel, -MAX_SPEED, MAX_SPEED);
		o->tilt_speed = clamp(event->velocity_y * degrees_a_pixel, -MAX_SPEED, MAX_SPEED);
		return true;
	case VITR_EVENT_PINCH:
		if (event->phase == VITR_PHASE_BEGIN)
			o->pinch_start = o->log_zoom;
		move(o, 0, 0, o->pinch_start + log(event->scale) - o->log_zoom);
		return true;
	case VITR_EVENT_WHEEL:
		move(o, 0, 0, -event->dy * ZOOM_STEP);
		return true;
	case VITR_EVENT_DOUBLE_TAP:
		o->turn = remainder(o->turn, 360); /* home by the shorter way */
		o->homing = true;
		return true;
	case VITR_EVENT_KEY_DOWN:
		return press_key(o, event->key);
	default:
		return false;
	}
}

bool vitr_orbit_handle(vitr_orbit *o, const vitr_event *event, int side, double seconds)
{
	vitr_orbit_advance(o, seconds);
	if (!apply(o, event, DEGREES_A_SIDE / fmax(side, 1)))
		return false;
	o->resume_seconds = o->seconds + REST_SECONDS;
	return true;
}

/* How many seconds at full speed the slow turn has lost by then, to resting and to easing in. */
static double seconds_lost(const vitr_orbit *o, double seconds)
{
	double since = fmin(seconds - o->resume_seconds, EASE_SECONDS);
	return since < 0 ? since : since - since * since / (2 * EASE_SECONDS);
}

static void coast(vitr_orbit *o, double step)
{
	double left = exp(-step / COAST_SECONDS), travel = COAST_SECONDS * (1 - left);
	move(o, o->turn_speed * travel, o->tilt_speed * travel, 0);
	if (hypot(o->turn_speed, o->tilt_speed) * left < STILL_SPEED)
		left = 0;
	o->turn_speed *= left;
	o->tilt_speed *= left;
}

static void go_home(vitr_orbit *o, double step)
{
	double left = exp(-step / HOMING_SECONDS);
	o->homing = (fabs(o->turn) + fabs(o->tilt) + fabs(o->log_zoom) / RADIANS) * left > 0.05;
	left = o->homing ? left : 0;
	o->turn *= left;
	o->tilt *= left;
	o->log_zoom *= left;
}

/* Each motion is a closed form, so the view does not depend on the frame rate. */
void vitr_orbit_advance(vitr_orbit *o, double seconds)
{
	double step = seconds - o->seconds;
	if (step <= 0)
		return;
	coast(o, step);
	if (o->homing)
		go_home(o, step);
	if (o->turns && o->contacts == 0 && seconds > o->resume_seconds) {
		double turning = step - (seconds_lost(o, seconds) - seconds_lost(o, o->seconds));
		move(o, fmod(turning, SECONDS_PER_TURN) * (360 / SECONDS_PER_TURN), 0, 0);
	}
	o->seconds = seconds;
}

double vitr_orbit_next_change(const vitr_orbit *o)
{
	if (o->homing || o->turn_speed != 0 || o->tilt_speed != 0)
		return o->seconds;
	return o->turns && o->contacts == 0 ? fmax(o->seconds, o->resume_seconds) : INFINITY;
}

vitr_turntable vitr_orbit_turntable(const vitr_orbit *o)
{
	return (vitr_turntable){ o->turn, o->tilt, exp(o->log_zoom), o->home.fov_degrees };
}

static void cross(double out[3], const double a[3], const double b[3])
{
	for (int i = 0; i < 3; i++)
		out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

/* Counter-clockwise about `axis`, which may have any length. */
static void rotate(double v[3], const double axis[3], double degrees)
{
	double length = hypot(hypot(axis[0], axis[1]), axis[2]), once[3], twice[3];
	cross(once, axis, v);
	cross(twice, axis, once);
	for (int i = 0; i < 3; i++)
		v[i] += once[i] / length * sin(degrees * RADIANS) +
			twice[i] / length / length * (1 - cos(degrees * RADIANS));
}

vitr_camera vitr_orbit_camera(const vitr_orbit *o)
{
	vitr_camera camera = o->home;
	if (o->turn == 0 && o->tilt == 0 && o->log_zoom == 0)
		return camera;
	double zoom = exp(o->log_zoom), away[3], left[3];
	for (int i = 0; i < 3; i++)
		away[i] = camera.eye[i] - camera.target[i];
	cross(left, away, camera.up);
	double *const turned[] = { away, camera.up };
	for (int i = 0; i < 2; i++) {
		rotate(turned[i], left, o->tilt);
		rotate(turned[i], (const double[]){ 0, 1, 0 }, -o->turn);
	}
	for (int i = 0; i < 3; i++)
		camera.eye[i] =
			camera.target[i] + away[i] / (camera.orthographic_height > 0 ? 1 : zoom);
	camera.orthographic_height /= zoom;
	return camera;
}
