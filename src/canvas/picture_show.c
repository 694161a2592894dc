/*
 * Which prints a picture keeps. Each size that is asked for gets a print, at first an empty one.
 * It is decoded at once if no other could stand in for it, and otherwise only if it is still asked
 * for two sweeps later: so a zoom costs a few decodes, and ends sharp. A sweep discards the prints
 * that nothing has used since the one before.
 */
#include <math.h>
#include <vitrine/support.h>

#include "canvas/picture_print.h"

enum { SWEEP_MS = 200, STEADY_AGE = 2 };

/* Stretched further, a print looks soft; shrunk further, the GPU's filter skips texels. */
static const double most_stretch = 1.42, most_shrink = 2;

enum { MAX_PRINT_BYTES = 256 << 20 };

static vitr_print *end_of(vitr_picture *picture)
{
	return picture->prints + VITR_MAX_PRINTS;
}

static vitr_size print_size(const vitr_picture *picture, int width, int height)
{
	const vitr_picture_file *file = &picture->file;
	int limit = picture->gpu->max_target_size;
	width = VITR_MIN(VITR_MAX(width, 1), limit);
	height = VITR_MIN(VITR_MAX(height, 1), limit);
	if (!file->scalable) {
		width = VITR_MIN(width, file->info.width);
		height = VITR_MIN(height, file->info.height);
	}
	double most_bytes = (double)VITR_MIN(file->memory_limit / 2, MAX_PRINT_BYTES);
	double scale = fmin(sqrt(most_bytes / (4.0 * width * height)), 1);
	return (vitr_size){ VITR_MAX((int)(width * scale), 1), VITR_MAX((int)(height * scale), 1) };
}

static double misfit_of_side(double have, double want)
{
	return want > have ? log(want / have) / log(most_stretch)
			   : log(have / want) / log(most_shrink);
}

/* Zero if it is exact. Up to 1, it will do for a while. */
static double misfit(const vitr_print *print, vitr_size size)
{
	return fmax(misfit_of_side(print->size.width, size.width),
		    misfit_of_side(print->size.height, size.height));
}

static vitr_print *nearest_with_pixels(vitr_picture *picture, vitr_size size)
{
	vitr_print *best = NULL;
	for (vitr_print *print = picture->prints; print < end_of(picture); print++)
		if (vitr_print_has_pixels(print) &&
		    (!best || misfit(print, size) < misfit(best, size)))
			best = print;
	return best;
}

static bool is_discarded(const vitr_print *print)
{
	return print->busy && atomic_load(&print->work.job.cancelled);
}

static size_t count_prints(vitr_picture *picture)
{
	size_t count = 0;
	for (vitr_print *print = picture->prints; print < end_of(picture); print++)
		count += print->picture != NULL;
	return count;
}

/* Returns whether it discarded any. A print under way is spared: a zoom has left it behind. */
static bool sweep(vitr_picture *picture)
{
	if (!picture->shown_since_sweep)
		return false;
	picture->shown_since_sweep = false;
	bool discarded = false;
	for (vitr_print *print = picture->prints; print < end_of(picture); print++) {
		bool under_way = print->busy && !vitr_print_has_pixels(print);
		if (print->picture && !print->asked && !print->used && !under_way) {
			vitr_print_discard(print);
			discarded = true;
		}
		print->asked = false;
		print->used = under_way;
		print->age += print->picture && print->age < STEADY_AGE;
	}
	return discarded;
}

static void schedule_sweep(vitr_picture *picture)
{
	vitr_timer_start(picture->gpu->host.loop, &picture->sweeper,
			 vitr_now_ns() + SWEEP_MS * VITR_NS_PER_MS);
}

/* The touch has every canvas say again what it shows, before the next sweep. */
static void on_sweep_due(void *user)
{
	vitr_picture *picture = user;
	if (count_prints(picture) < 2)
		return;
	picture->sweeps_left = sweep(picture) ? STEADY_AGE + 1 : picture->sweeps_left - 1;
	vitr_gpu_touch(picture->gpu);
	if (picture->sweeps_left > 0)
		schedule_sweep(picture);
}

void vitr_picture_keep_sweeping(vitr_picture *picture)
{
	picture->sweeps_left = STEADY_AGE + 1;
	if (picture->sweeper.running || count_prints(picture) < 2)
		return;
	picture->sweeper = (vitr_timer){ .fire = on_sweep_due, .user = picture };
	schedule_sweep(picture);
}

/* With no place free, the newest empty print gives way, so that the older ones can age. */
static vitr_print *find_place(vitr_picture *picture)
{
	vitr_print *newest = NULL;
	for (vitr_print *print = picture->prints; print < end_of(picture); print++) {
		if (!print->picture)
			return print;
		if (!print->busy && !vitr_print_has_pixels(print) &&
		    (!newest || print->order > newest->order))
			newest = print;
	}
	return newest;
}

/* NULL if every place holds pixels. */
static vitr_print *print_of_size(vitr_picture *picture, vitr_size size)
{
	for (vitr_print *print = picture->prints; print < end_of(picture); print++)
		if (print->picture && !is_discarded(print) && print->size.width == size.width &&
		    print->size.height == size.height)
			return print;
	vitr_print *print = find_place(picture);
	if (!print)
		return NULL;
	/* The sheets of one that gives way were lost with a context, if it had any. */
	bool was_free = !print->picture;
	vitr_player_release(&print->work.player);
	*print = (vitr_print){ .picture = picture, .size = size, .order = ++picture->prints_made };
	if (was_free)
		vitr_picture_keep_sweeping(picture);
	return print;
}

static bool is_making_a_print(vitr_picture *picture)
{
	for (vitr_print *print = picture->prints; print < end_of(picture); print++)
		if (print->busy && !vitr_print_has_pixels(print))
			return true;
	return false;
}

static vitr_picture_view view_of(vitr_print *print)
{
	vitr_print_frame *frame = &print->frames[print->shown];
	return (vitr_picture_view){
		.sheet = &frame->sheet,
		.width = print->size.width,
		.height = print->size.height,
		.right = (float)print->size.width / (float)frame->sheet.size.width,
		.bottom = (float)print->size.height / (float)frame->sheet.size.height,
		.revision = frame->revision,
	};
}

vitr_picture_view vitr_picture_show(vitr_picture *picture, int width, int height, double seconds)
{
	if (picture->failed_generation != picture->gpu->generation)
		picture->failure.code = VITR_OK;
	picture->shown_since_sweep = true;
	vitr_moment moment = vitr_timeline_at(&picture->file.timeline, seconds);
	vitr_size size = print_size(picture, width, height);
	vitr_print *exact = print_of_size(picture, size);
	vitr_print *best = nearest_with_pixels(picture, size);
	if (exact) {
		picture->last_asked = exact;
		exact->asked = true;
		exact->wanted_frame = moment.frame;
		bool due = !best || misfit(best, size) > 1 || exact->age >= STEADY_AGE;
		if (exact != best && due && !is_making_a_print(picture))
			vitr_print_advance(exact);
	}
	vitr_picture_view view = { 0 };
	if (best) {
		best->used = true;
		best->wanted_frame = moment.frame;
		vitr_print_advance(best);
		view = view_of(best);
	}
	view.next_seconds = picture->failure.code ? INFINITY : moment.next_seconds;
	return view;
}

void vitr_picture_prepare(vitr_picture *picture, int width, int height, double seconds)
{
	vitr_picture_show(picture, width, height, seconds);
}

bool vitr_picture_wait(vitr_picture *picture, vitr_error *error)
{
	for (vitr_print *print = picture->prints; print < end_of(picture); print++) {
		bool wanted =
			(print->asked || print == picture->last_asked) && !is_discarded(print);
		while (wanted && print->picture && !vitr_print_is_current(print) &&
		       !picture->failure.code) {
			vitr_print_advance(print);
			if (!vitr_print_is_current(print))
				vitr_workers_wait(picture->gpu->host.workers);
		}
	}
	/* A program that waits for every frame may never run the loop. */
	sweep(picture);
	return vitr_picture_get_state(picture, error) != VITR_PICTURE_FAILED;
}
