#include "display/screen.h"

#include <poll.h>
#include <vitrine/support.h>

#include "display/commit.h"
#include "display/flip.h"
#include "display/mode.h"

#define LAST_FLIP_NS (500 * VITR_NS_PER_MS)
#define QUIET_NS (10 * VITR_NS_PER_S)

enum { PROMPT_RESTARTS = 2 };

/* The property says which side of the panel is up: its top, bottom, left or right. */
static int panel_turns(const vitr_route *route)
{
	static const int turns[] = { 0, 2, 3, 1 };
	uint64_t side = route->connector.values[VITR_PROPERTY_PANEL_ORIENTATION];
	return side < VITR_COUNT(turns) ? turns[side] : 0;
}

static void restart_blindly(void *user)
{
	vitr_screen *screen = user;
	screen->blind_restarts++;
	screen->quiet_ns = vitr_now_ns() + QUIET_NS;
	screen->needs_restart = true;
	vitr_flip_refresh(screen);
}

vitr_screen *vitr_screen_open(vitr_card *card, const vitr_probe *probe, size_t connector,
			      const char *name, vitr_error *error)
{
	vitr_screen *screen = vitr_alloc(1, sizeof(*screen), error);
	if (!screen)
		return NULL;
	if (!vitr_route_find(&screen->route, card, probe, probe->connectors[connector], error)) {
		vitr_route_free(&screen->route);
		free(screen);
		return NULL;
	}
	snprintf(screen->name, sizeof(screen->name), "%s", name);
	screen->quarter_turns = panel_turns(&screen->route);
	screen->connected = screen->powered = true;
	screen->brightness = screen->shade = 1;
	screen->card = card;
	screen->next = card->screens;
	card->screens = screen;
	screen->last_restart = (vitr_timer){ .fire = restart_blindly, .user = screen };
	vitr_flip_init(screen);
	return screen;
}

/* A commit that waits would wait long behind a flip that never ends. */
static bool finish_last_flip(vitr_screen *screen)
{
	int64_t deadline_ns = vitr_now_ns() + LAST_FLIP_NS;
	for (int64_t left_ns = LAST_FLIP_NS; screen->pacer.pending && left_ns > 0;
	     left_ns = deadline_ns - vitr_now_ns())
		if (poll(&(struct pollfd){ screen->card->fd, POLLIN, 0 }, 1,
			 (int)(left_ns / VITR_NS_PER_MS) + 1) > 0)
			vitr_card_read_events(screen->card);
	return !screen->pacer.pending && !screen->rescue;
}

bool vitr_screen_restore(vitr_screen *screen)
{
	if (!screen->touched || !screen->card->master)
		return true;
	/* So that the end of this flip does not start the next. */
	screen->card->master = false;
	bool idle = finish_last_flip(screen);
	screen->card->master = !screen->card->gone;
	screen->touched = screen->off = false;
	screen->needs_modeset = true;
	if (!idle)
		return false;
	vitr_cursor_apply(&(vitr_cursor){ .image = screen->cursor.image }, &screen->route);
	return vitr_commit_restore(&screen->route) == 0;
}

void vitr_scanout_release(vitr_scanout *frame)
{
	if (frame->buffer)
		gbm_surface_release_buffer(frame->surface->gbm, frame->buffer);
	vitr_surface_release(frame->surface);
	vitr_dumb_release(frame->copy);
	*frame = (vitr_scanout){ 0 };
}

void vitr_screen_drop_frames(vitr_screen *screen)
{
	vitr_flip_cancel(screen);
	vitr_scanout_release(&screen->ready);
	vitr_scanout_release(&screen->queued);
	vitr_scanout_release(&screen->shown);
	screen->delivery = VITR_DELIVERY_MODIFIERS;
	screen->wants_frame = screen->needs_modeset = true;
}

void vitr_screen_close(vitr_screen *screen)
{
	if (!screen)
		return;
	/* The kernel brings the console back by itself only once nobody has the card open. */
	vitr_screen_restore(screen);
	vitr_timer_stop(screen->card->host->loop, &screen->last_restart);
	vitr_backlight_restore(&screen->backlight);
	vitr_screen_drop_frames(screen);
	for (size_t i = 0; i < VITR_COUNT(screen->copies); i++)
		vitr_dumb_release(screen->copies[i]);
	vitr_dumb_release(screen->cursor.image);
	vitr_route_free(&screen->route);

	vitr_screen **link = &screen->card->screens;
	while (*link != screen)
		link = &(*link)->next;
	*link = screen->next;
	free(screen);
}

bool vitr_screen_set_mode(vitr_screen *screen, const drmModeModeInfo *mode, vitr_error *error)
{
	if (vitr_modes_agree(mode, &screen->route.mode))
		return true;
	if (!vitr_route_set_mode(&screen->route, mode, error))
		return false;
	vitr_scanout_release(&screen->ready);
	screen->shown.outdated = screen->queued.outdated = true;
	screen->pacer.period_ns = vitr_pacer_start(vitr_mode_describe(mode).refresh_hz).period_ns;
	screen->delivery = VITR_DELIVERY_MODIFIERS;
	screen->wants_frame = screen->needs_modeset = true;
	return true;
}

void vitr_screen_set_connected(vitr_screen *screen, bool connected)
{
	if (screen->connected == connected)
		return;
	screen->connected = connected;
	if (!connected)
		screen->refused_rate = 0;
	/* Even with the same EDID, a television needs its link set up anew. */
	screen->needs_restart = screen->touched;
	/* What a failing link refused may not have been the buffers' fault, and copies are slow. */
	screen->delivery = VITR_DELIVERY_MODIFIERS;
	vitr_timer_stop(screen->card->host->loop, &screen->last_restart);
	vitr_flip_refresh(screen);
}

/*
 * A cable may blink many times, but some televisions answer every modeset with a signal, and some
 * signal without end. So a run of signals gets two restarts at once, and a last when it is over.
 */
void vitr_screen_suspect_replug(vitr_screen *screen)
{
	if (!screen->touched)
		return;
	int64_t now_ns = vitr_now_ns();
	if (now_ns >= screen->quiet_ns && !screen->last_restart.running)
		screen->blind_restarts = 0;
	screen->quiet_ns = now_ns + QUIET_NS;
	if (screen->blind_restarts < PROMPT_RESTARTS)
		restart_blindly(screen);
	else if (screen->blind_restarts == PROMPT_RESTARTS)
		vitr_timer_start(screen->card->host->loop, &screen->last_restart, screen->quiet_ns);
}

void vitr_screen_set_power(vitr_screen *screen, bool on)
{
	if (screen->powered == on)
		return;
	screen->powered = on;
	vitr_flip_refresh(screen);
}

void vitr_screen_set_rgb_range(vitr_screen *screen, vitr_rgb_range range)
{
	if (screen->route.rgb_range == range)
		return;
	screen->route.rgb_range = range;
	vitr_flip_refresh(screen);
}

void vitr_screen_set_brightness(vitr_screen *screen, double brightness)
{
	if (!screen->backlight.most)
		screen->backlight = vitr_backlight_find("/sys/class/backlight", screen->name);
	bool had_table = screen->route.gamma_blob;
	double rest = vitr_backlight_set(&screen->backlight, brightness) ? 1 : brightness;
	screen->brightness = brightness;
	screen->has_brightness = true;
	screen->shade = vitr_route_set_gain(&screen->route, rest) ? 1 : rest;
	if (had_table || screen->route.gamma_blob)
		vitr_flip_refresh(screen);
}

static bool is_lit(const vitr_screen *screen)
{
	return vitr_screen_is_ours(screen) && screen->touched && !screen->off &&
	       !screen->cursor_is_stale;
}

bool vitr_screen_set_cursor(vitr_screen *screen, const uint32_t *argb)
{
	return vitr_cursor_load(&screen->cursor, &screen->route, argb) &&
	       (!is_lit(screen) || vitr_cursor_apply(&screen->cursor, &screen->route));
}

void vitr_screen_move_cursor(vitr_screen *screen, int x, int y)
{
	screen->cursor.x = x;
	screen->cursor.y = y;
	if (screen->cursor.visible && is_lit(screen))
		drmModeMoveCursor(screen->card->fd, screen->route.crtc.id, x, y);
}

bool vitr_screen_can_scale(const vitr_screen *screen, vitr_size size)
{
	vitr_dumb *trial = vitr_dumb_create(screen->card->fd, size);
	bool can = trial && vitr_dumb_add_framebuffer(trial) &&
		   vitr_commit_test(&screen->route, trial->framebuffer, size) == 0;
	vitr_dumb_release(trial);
	return can;
}

bool vitr_screen_present(vitr_screen *screen, vitr_surface *surface, const vitr_damage *damage,
			 int64_t due_ns, vitr_error *error)
{
	struct gbm_bo *buffer = vitr_surface_swap(surface, damage, error);
	if (!buffer)
		return false;
	surface->references++;
	screen->ready = (vitr_scanout){
		.framebuffer = vitr_buffer_framebuffer(buffer, screen->delivery),
		.size = surface->desc.size,
		.surface = surface,
		.buffer = buffer,
		.damage = *damage,
		.due_ns = due_ns,
	};
	if (!screen->ready.framebuffer) {
		vitr_error_set(error, VITR_ERROR_SYSTEM, "cannot make a framebuffer: %m");
		vitr_scanout_release(&screen->ready);
		return false;
	}
	vitr_flip_advance(screen);
	return true;
}

/* With `ready` free, frames hold two at most. */
static vitr_dumb *find_free_copy(vitr_screen *screen)
{
	vitr_size size = { screen->route.mode.hdisplay, screen->route.mode.vdisplay };
	vitr_dumb **copy = screen->copies;
	while (*copy && (*copy)->references > 1)
		copy++;
	if (!*copy || !vitr_sizes_agree((*copy)->size, size)) {
		vitr_dumb_release(*copy);
		*copy = vitr_dumb_create(screen->card->fd, size);
	}
	return *copy;
}

bool vitr_screen_present_copy(vitr_screen *screen, const uint8_t *rgba, vitr_size size,
			      const vitr_damage *damage, int64_t due_ns, vitr_error *error)
{
	vitr_dumb *copy = find_free_copy(screen);
	if (!copy || !vitr_dumb_add_framebuffer(copy))
		return vitr_fail(error, VITR_ERROR_SYSTEM,
				 "the driver cannot show %dx%d (%m); try a smaller mode",
				 screen->route.mode.hdisplay, screen->route.mode.vdisplay);
	vitr_dumb_fill(copy, rgba, size);
	copy->references++;
	screen->ready =
		(vitr_scanout){ copy->framebuffer, copy->size, .copy = copy, .due_ns = due_ns };
	if (vitr_sizes_agree(copy->size, size))
		screen->ready.damage = *damage;
	vitr_flip_advance(screen);
	return true;
}
