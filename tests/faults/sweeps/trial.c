#include "faults/sweeps/trial.h"

#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "data/hub.h"
#include "faults/sweeps/sweep.h"

#define BLANK "pages: [{}]"
#define STRIDE_NS (250 * VITR_NS_PER_MS)
#define LEAD_NS (4 * VITR_NS_PER_S)
#define QUIET_NS (601 * VITR_NS_PER_S) /* after which a run of failures is forgotten */

typedef struct frame {
	uint8_t rgba[4 * WIDTH * HEIGHT];
} frame;

static const story *told;
static frame before, after, shown;
static char first_message[512];
static bool is_armed, saw_a_third_picture;
static int64_t stirred_ns;

static void hear(void *user, const char *message)
{
	(void)user;
	if (!*first_message && (!is_armed || sites_have_struck())) {
		snprintf(first_message, sizeof(first_message), "%s", *message ? message : "\"\"");
		stirred_ns = vitr_now_ns();
	}
}

static size_t count_differences(const frame *a, const frame *b, int tolerance)
{
	size_t count = 0;
	for (size_t i = 0; i < sizeof(a->rgba); i++)
		count += abs(a->rgba[i] - b->rgba[i]) > tolerance;
	return count;
}

/* Of what moves, about as much must be drawn. */
static bool shows(const frame *wanted)
{
	if (!(told->traits & MOVING) || wanted == &before)
		return memcmp(&shown, wanted, sizeof(shown)) == 0;
	double share = (double)count_differences(&shown, &before, 24) /
		       (double)count_differences(&after, &before, 24);
	return share > 0.7 && share < 1.3;
}

static void look(void)
{
	sites_spare(true);
	if (!vitr_output_read_pixels(output, shown.rgba, NULL))
		abort();
	sites_spare(false);
	/* A refused edit puts a notice over the old picture. */
	saw_a_third_picture |=
		!shows(&before) && !shows(&after) && !vitr_kiosk_get_status(kiosk).fault;
}

static bool is_at_rest(void)
{
	struct pollfd loop = { vitr_renderer_get_fd(gpu), POLLIN, 0 };
	sites_spare(true);
	bool rests = poll(&loop, 1, 1) == 0 && sim_threads_rest() && poll(&loop, 1, 0) == 0;
	sites_spare(false);
	return rests;
}

/* Time leaps only while nothing is being done. */
static void step(int64_t latest_ns)
{
	if (player_step())
		look();
	if (is_at_rest())
		sim_move_to(VITR_MIN(vitr_now_ns() + STRIDE_NS, latest_ns));
}

static void pass(int64_t span_ns)
{
	for (int64_t end_ns = vitr_now_ns() + span_ns; vitr_now_ns() < end_ns;)
		step(end_ns);
}

static void change(bool forwards)
{
	sites_spare(true);
	if (told->change)
		told->change(forwards);
	else
		save_text("screen.yaml", "%s", forwards ? told->yaml : BLANK);
	sites_spare(false);
}

static bool has_all_data(void)
{
	vitr_source_status source;
	for (size_t i = 0; vitr_hub_status(vitr_kiosk_get_hub(kiosk), i, &source); i++)
		if (source.state != VITR_SOURCE_FRESH || source.fault)
			return false;
	return !vitr_kiosk_get_status(kiosk).fault;
}

static bool is_changed(void)
{
	return shows(&after) && has_all_data();
}

static bool is_restored(void)
{
	return shows(&before) && has_all_data();
}

static bool has_moved_on(void)
{
	return !shows(&before) && has_all_data();
}

static bool has_spoken(void)
{
	return *first_message || vitr_now_ns() >= stirred_ns + LEAD_NS;
}

/*
 * The clock runs only a little ahead of the real one, or slow threads and servers would time out.
 * `nag` gives a lost order again.
 */
static bool await(bool (*condition)(void), bool nag, bool forwards)
{
	const char *setting = getenv("VITRINE_PATIENCE_S");
	double began_s = real_seconds(), nagged_s = 0;
	double patience_s = setting && is_armed ? strtod(setting, NULL) : 30;
	stirred_ns = vitr_now_ns();
	while (!condition()) {
		double waited_s = real_seconds() - began_s;
		if (waited_s > patience_s)
			return false;
		/* A browser hears of its own lost order, and the log does not. */
		bool is_lost = *first_message || (told->traits & LISTENS && sites_have_struck());
		if (nag && (is_lost || !is_armed) && waited_s > nagged_s + 0.05) {
			change(forwards);
			nagged_s = waited_s;
		}
		step(stirred_ns + LEAD_NS + (int64_t)(waited_s * 1e9));
	}
	return true;
}

static void need(bool ok, const char *what)
{
	if (ok)
		return;
	sites_condemn(what, first_message);
	_exit(EXIT_FAILURE);
}

static bool start(void)
{
	return player_open(&(player_desc){ WIDTH, HEIGHT, told->traits & GLES2,
					   told->traits & LISTENS, hear });
}

/* Waits for pictures and models. It goes to the first page, so it would undo an order. */
static void settle(void)
{
	need(await(has_all_data, told->traits & ORDER, false) &&
		     vitr_kiosk_settle(kiosk, vitr_output_get_time(output), NULL),
	     "it does not settle with no fault");
	vitr_kiosk_show_message(kiosk, NULL, 0); /* for a new frame */
}

/* Waits for all that eases into place. */
static void take_picture(frame *picture)
{
	pass(LEAD_NS);
	*picture = shown;
}

static void rehearse(void)
{
	save_text("screen.yaml", "%s", told->change ? told->yaml : BLANK);
	if (told->change && !(told->traits & ORDER))
		change(false);
	need(start(), "it does not start with no fault");
	settle();
	take_picture(&before);
	change(true);
	need(await(has_moved_on, told->traits & ORDER, true), "nothing changes with no fault");
	if (!(told->traits & ORDER))
		settle();
	take_picture(&after);
	need(!shows(&before), "the change does not last with no fault");
	need(!*first_message, "it complains with no fault");
}

static void rewind_story(void)
{
	if (told->traits & START) {
		player_close();
		shown = before;
	} else {
		change(false);
		need(await(is_restored, told->traits & ORDER, false), "it stays broken");
	}
	if (told->change) {
		pass(4 * STRIDE_NS);
		sim_move_to(vitr_now_ns() + QUIET_NS);
		pass(4 * STRIDE_NS);
	}
	*first_message = '\0';
	saw_a_third_picture = false;
}

static bool names_the_cause(const char *spoilt_file)
{
	/* A buffer is named by its place in the model. */
	if (spoilt_file && strcmp(spoilt_file, "plant.bin") == 0)
		return strstr(first_message, "plant.gltf: buffers[0]") ||
		       strstr(first_message, spoilt_file);
	if (spoilt_file)
		return strstr(first_message, basename(spoilt_file));
	return names_a_shortage(first_message);
}

static bool is_changed_or_struck(void)
{
	return is_changed() || sites_have_struck();
}

/* Gives a spoilt file time to do harm, and puts it back. Returns its name, if there was one. */
static const char *outlast_spoilt_file(bool runs)
{
	if (runs)
		await(is_changed_or_struck, false, true);
	sites_disarm();
	if (!sites_have_struck())
		return NULL;
	if (runs)
		await(has_spoken, false, true);
	const char *name;
	while (!(name = mend_spoilt_file()))
		poll(NULL, 0, 1);
	if (runs)
		pass(2 * STRIDE_NS);
	return name;
}

/* False once there is no place left for a fault. */
static bool try_once(const trial *t)
{
	rewind_story();
	is_armed = true;
	sites_arm(t->kind, t->depth);
	bool runs = !(told->traits & START) || start();
	if (!(told->traits & START))
		change(true);
	const char *spoilt_file = t->kind >= FILE_CUT ? outlast_spoilt_file(runs) : NULL;
	bool recovered = runs && await(is_changed, told->traits & ORDER, true);
	sites_disarm();
	is_armed = false;

	if (*first_message && !names_the_cause(spoilt_file))
		sites_condemn("the message misleads", first_message);
	else if (!recovered && (runs || !*first_message))
		sites_condemn("it does not recover", *first_message ? first_message : "no message");
	else if (saw_a_third_picture && told->traits & AT_ONCE && !spoilt_file)
		sites_condemn("a wrong picture was shown", first_message);
	return sites_have_struck();
}

void run_trials(const void *user)
{
	const trial *t = user;
	told = t->story;
	rehearse();
	while (try_once(t))
		continue;
	player_close();
}
