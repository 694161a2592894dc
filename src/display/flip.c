#include "display/flip.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>
#include <vitrine/support.h>

#include "display/commit.h"
#include "display/mode.h"

#define FLIP_TIMEOUT_NS VITR_NS_PER_S
#define MODESET_TIMEOUT_NS (3 * VITR_NS_PER_S)
#define FIRST_RETRY_NS (4 * VITR_NS_PER_MS)
#define LAST_RETRY_NS (4096 * VITR_NS_PER_MS)

/* After how many failures in a row. */
enum { FALL_BACK_EVERY = 3, WARN_AT = 8, RESCUE_AT = 10 };

/* A commit that waits, on a worker, with a descriptor of its own: the screen may close first. */
typedef struct vitr_rescue {
	vitr_job job;
	vitr_route route;
	vitr_screen *screen;
} vitr_rescue;

static void start_timer(vitr_screen *screen, int64_t due_ns)
{
	vitr_timer_start(screen->card->host->loop, &screen->timer, due_ns);
}

static void report_progress(const vitr_screen *screen)
{
	screen->card->host->progress(screen->card->host->user);
}

static void warn_once(vitr_screen *screen, const char *cause, const char *detail)
{
	if (screen->troubled)
		return;
	screen->troubled = true;
	char message[512];
	snprintf(message, sizeof(message), "%s: %s: %s%s; trying again", screen->card->path,
		 screen->name, cause, detail);
	screen->card->host->warn(screen->card->host->user, message);
}

static void run_rescue(void *user)
{
	vitr_commit_off(&((vitr_rescue *)user)->route, true);
}

static void end_rescue(void *user)
{
	vitr_rescue *rescue = user;
	vitr_screen *screen = rescue->screen;
	close(rescue->route.fd);
	free(rescue);
	if (!screen)
		return;
	screen->rescue = NULL;
	screen->needs_modeset = true;
	vitr_flip_advance(screen);
}

/* After a flip that never ended, the kernel calls every commit busy until one has outwaited it. */
static void start_rescue(vitr_screen *screen)
{
	vitr_rescue *rescue = vitr_alloc(1, sizeof(*rescue), NULL);
	if (!rescue)
		return;
	int fd = fcntl(screen->card->fd, F_DUPFD_CLOEXEC, 0);
	*rescue = (vitr_rescue){
		.job = { .run = run_rescue, .done = end_rescue, .user = rescue },
		.route = { .fd = fd, .atomic = true, .crtc = screen->route.crtc },
		.screen = screen,
	};
	if (fd >= 0 && vitr_workers_submit(screen->card->host->workers, &rescue->job, NULL)) {
		screen->rescue = rescue;
		return;
	}
	if (fd >= 0)
		close(fd);
	free(rescue);
}

static void back_off(vitr_screen *screen)
{
	screen->failures++;
	start_timer(screen, vitr_now_ns() + vitr_back_off_ns(screen->failures, FIRST_RETRY_NS,
							     LAST_RETRY_NS));
}

void vitr_flip_fall_back(vitr_screen *screen)
{
	vitr_scanout_release(&screen->ready);
	/* If not even a copy is shown, the layout was not at fault. */
	screen->delivery = (screen->delivery + 1) % (VITR_DELIVERY_COPY + 1);
	screen->wants_frame = screen->needs_modeset = true;
	report_progress(screen);
}

/* A driver may list a mode that it has not the bandwidth for. The owner then picks a slower one. */
static void give_up_on_mode(vitr_screen *screen)
{
	vitr_mode_info mode = vitr_mode_describe(&screen->route.mode);
	screen->refused_rate = vitr_mode_pixel_rate(&mode);
	screen->card->host->lost(screen->card->host->user);
}

static void take_refusal(vitr_screen *screen, int refusal)
{
	if (vitr_card_note_refusal(screen->card, refusal))
		return;
	back_off(screen);
	if (screen->failures >= WARN_AT)
		warn_once(screen, "the driver refused a frame: ", strerror(refusal));
	if (refusal == EBUSY && screen->failures < RESCUE_AT)
		return;
	screen->needs_modeset = true;
	if (refusal == EBUSY && screen->route.atomic) {
		start_rescue(screen);
	} else if (screen->route.gamma_blob && screen->failures > 1) {
		vitr_route_set_gain(&screen->route, 1);
		screen->shade = screen->brightness;
		report_progress(screen);
	} else if (screen->failures % FALL_BACK_EVERY == 0) {
		if (screen->delivery == VITR_DELIVERY_COPY && refusal != ENOMEM)
			give_up_on_mode(screen);
		vitr_flip_fall_back(screen);
	}
}

static void retire_queued(vitr_screen *screen)
{
	if (!screen->queued.framebuffer)
		return;
	vitr_scanout_release(&screen->shown);
	screen->shown = screen->queued;
	screen->shown.due_ns = 0;
	screen->queued = (vitr_scanout){ 0 };
}

void vitr_flip_ended(vitr_screen *screen, int64_t time_ns, uint32_t sequence)
{
	vitr_pacer *pacer = &screen->pacer;
	int64_t now_ns = vitr_now_ns(), due_ns = pacer->started ? screen->queued.due_ns : 0;
	/* Some drivers give no time, or, with the flip that sets the mode, an old one. */
	bool plausible =
		time_ns > pacer->queued_ns - pacer->period_ns && time_ns < now_ns + VITR_NS_PER_S;
	vitr_pacer_shown(pacer, plausible ? time_ns : now_ns, sequence, now_ns);
	if (due_ns && pacer->shown_ns > due_ns)
		screen->frames_missed +=
			(uint64_t)((pacer->shown_ns - due_ns + pacer->period_ns / 2) /
				   pacer->period_ns);
	/* The frame behind a late one is late too, but the viewer has lost no more for that. */
	if (screen->ready.due_ns)
		screen->ready.due_ns =
			VITR_MAX(screen->ready.due_ns, pacer->shown_ns + pacer->period_ns);
	screen->frames_shown += screen->queued.framebuffer != 0;
	screen->failures = 0;
	screen->troubled = false;
	retire_queued(screen);
	if (screen->cursor_is_stale && screen->card->master)
		vitr_cursor_apply(&screen->cursor, &screen->route);
	screen->cursor_is_stale = false;

	vitr_timer_stop(screen->card->host->loop, &screen->timer);
	vitr_flip_advance(screen);
	report_progress(screen);
}

/* The frame may or may not have been shown, so it is shown again. */
static void give_up_on_flip(vitr_screen *screen)
{
	screen->pacer.pending = false;
	screen->frames_missed++;
	retire_queued(screen);
	screen->needs_modeset = true;
	screen->needs_restart |= screen->failures > 0;
	if (screen->failures > 0)
		warn_once(screen, "frames are not being shown", "; is the display on?");
	back_off(screen);
	report_progress(screen);
}

static void on_timer(void *user)
{
	vitr_screen *screen = user;
	if (!screen->pacer.pending) {
		vitr_flip_advance(screen);
		report_progress(screen);
		return;
	}
	/* It may be we who are late. */
	uintptr_t flip = screen->flip;
	vitr_card_read_events(screen->card);
	if (screen->pacer.pending && screen->flip == flip)
		give_up_on_flip(screen);
}

void vitr_flip_init(vitr_screen *screen)
{
	screen->timer = (vitr_timer){ .fire = on_timer, .user = screen };
	screen->pacer = vitr_pacer_start(0);
}

static bool turn_off(vitr_screen *screen)
{
	int refusal = vitr_commit_off(&screen->route, false);
	if (refusal) {
		take_refusal(screen, refusal);
		return false;
	}
	screen->touched = screen->off = screen->needs_modeset = true;
	screen->pacer.started = false;
	return true;
}

/* A flip can change nothing but the buffer, and on legacy KMS not even its layout. */
static bool is_like_shown(const vitr_screen *screen, const vitr_scanout *frame)
{
	return frame->surface == screen->shown.surface &&
	       vitr_sizes_agree(frame->size, screen->shown.size);
}

static void commit(vitr_screen *screen, const vitr_scanout *frame)
{
	const vitr_route *route = &screen->route;
	bool modeset = screen->needs_modeset || !is_like_shown(screen, frame);
	screen->flip = (uintptr_t)++screen->card->flips;
	int refusal =
		modeset ? vitr_commit_modeset(route, frame->framebuffer, frame->size, screen->flip)
			: vitr_commit_flip(route, frame->framebuffer, &frame->damage, screen->flip);
	if (refusal) {
		take_refusal(screen, refusal);
		return;
	}
	if (frame == &screen->ready) {
		screen->queued = screen->ready;
		screen->ready = (vitr_scanout){ 0 };
	}
	screen->touched = true;
	screen->off = screen->needs_modeset = screen->needs_restart = false;
	screen->cursor_is_stale |= modeset;
	screen->pacer.started &= !screen->shown.outdated;
	int64_t now_ns = vitr_now_ns();
	vitr_pacer_queued(&screen->pacer, now_ns);
	/* Two refreshes of an e-paper or SPI panel may take longer than the rest. */
	start_timer(screen, now_ns + (modeset ? MODESET_TIMEOUT_NS : FLIP_TIMEOUT_NS) +
				    2 * screen->pacer.period_ns);
	/* No event comes. With the same count as before, the pacer would think there is no vblank.
	 */
	if (modeset && !route->atomic)
		vitr_flip_ended(screen, now_ns, screen->pacer.sequence - 1);
}

void vitr_flip_advance(vitr_screen *screen)
{
	if (screen->timer.running || screen->rescue || !screen->card->master)
		return;
	bool wanted = screen->connected && screen->powered;
	if (!screen->off && (!wanted || screen->needs_restart) && !turn_off(screen))
		return;
	if (!wanted) {
		screen->failures = 0;
		return;
	}
	const vitr_scanout *frame = &screen->ready;
	if (!frame->framebuffer && screen->needs_modeset && !screen->shown.outdated)
		frame = &screen->shown;
	if (!frame->framebuffer)
		return;
	int64_t earliest_ns = vitr_pacer_earliest_flip_ns(&screen->pacer);
	if (earliest_ns > vitr_now_ns())
		start_timer(screen, earliest_ns);
	else
		commit(screen, frame);
}

void vitr_flip_refresh(vitr_screen *screen)
{
	screen->needs_modeset = true;
	screen->ready.due_ns = 0;
	/* Things have changed, so a long wait after failures is cut short. */
	if (!screen->pacer.pending) {
		screen->failures = 0;
		vitr_timer_stop(screen->card->host->loop, &screen->timer);
	}
	vitr_flip_advance(screen);
}

void vitr_flip_cancel(vitr_screen *screen)
{
	vitr_timer_stop(screen->card->host->loop, &screen->timer);
	screen->pacer.pending = false;
	if (screen->rescue)
		screen->rescue->screen = NULL;
	screen->rescue = NULL;
}
