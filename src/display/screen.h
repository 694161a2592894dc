/*
 * One connector that we drive. It is told what should be so, and keeps trying to make it so: no
 * call waits for the display. It outlasts an unplugged cable, and with it the console's state.
 */
#ifndef VITR_DISPLAY_SCREEN_H
#define VITR_DISPLAY_SCREEN_H

#include "display/backlight.h"
#include "display/buffers.h"
#include "display/cursor.h"
#include "display/pacer.h"
#include "display/surface.h"

/* A finished picture, which nothing draws over while a screen has it. All zero is none. */
typedef struct vitr_scanout {
	uint32_t framebuffer;
	vitr_size size;
	vitr_surface *surface;
	struct gbm_bo *buffer; /* of that surface */
	vitr_dumb *copy;       /* in place of those two */
	vitr_damage damage;    /* since the frame before; no areas mean everywhere */
	int64_t due_ns;	       /* when it is meant to be seen; 0 if it has been shown before */
	bool outdated;	       /* it is for another mode */
} vitr_scanout;

typedef struct vitr_screen {
	struct vitr_screen *next; /* on the card */
	vitr_card *card;
	char name[32];
	vitr_route route;
	int quarter_turns; /* that make a picture upright on the panel, clockwise */
	int width_mm;	   /* as the display claims; 0 if unknown */
	bool connected, powered;
	bool cannot_scale;   /* for the owner */
	double refused_rate; /* pixels a second of a mode that would not start; 0 if none */

	/* One frame is seen and one waits for the refresh, while a third is drawn. */
	vitr_scanout shown, queued, ready;
	vitr_dumb *copies[3];
	vitr_delivery delivery;
	bool wants_frame; /* those that it has will not do; the owner clears this */
	uint64_t frames_shown, frames_missed;

	vitr_pacer pacer;
	vitr_timer timer; /* for the pending flip's deadline, or else the next try */
	uintptr_t flip;	  /* the pending one's number */
	bool touched;	  /* the console has to be restored */
	bool off, needs_modeset, needs_restart, cursor_is_stale;
	unsigned failures; /* in a row */
	bool troubled;	   /* the host has been warned */
	struct vitr_rescue *rescue;

	/* For a run of hotplug signals that no change explains. */
	int blind_restarts;
	int64_t quiet_ns; /* the run is over if none comes before this */
	vitr_timer last_restart;

	double brightness, shade; /* `shade` is the part of it that is left to whoever draws */
	bool has_brightness;
	vitr_backlight backlight;
	vitr_cursor cursor;
} vitr_screen;

/* The screen is untouched until it has a mode and a frame. Returns NULL on failure. */
vitr_screen *vitr_screen_open(vitr_card *card, const vitr_probe *probe, size_t connector,
			      const char *name, vitr_error *error);

/* Restores the console. Accepts NULL. */
void vitr_screen_close(vitr_screen *screen);

/* Shows what was there before us, until the next modeset. False if that has gone. */
bool vitr_screen_restore(vitr_screen *screen);

/* It has a display that is ours, on or off. Accepts NULL. */
static inline bool vitr_screen_is_ours(const vitr_screen *screen)
{
	return screen && screen->connected && screen->card->master;
}

bool vitr_screen_set_mode(vitr_screen *screen, const drmModeModeInfo *mode, vitr_error *error);
void vitr_screen_set_connected(vitr_screen *screen, bool connected);
void vitr_screen_set_power(vitr_screen *screen, bool on);
void vitr_screen_set_rgb_range(vitr_screen *screen, vitr_rgb_range range);
void vitr_screen_set_brightness(vitr_screen *screen, double brightness);
bool vitr_screen_set_cursor(vitr_screen *screen, const uint32_t *argb);
void vitr_screen_move_cursor(vitr_screen *screen, int x, int y);

/* For a hotplug signal that no change explains: the cable may have been out for a moment. */
void vitr_screen_suspect_replug(vitr_screen *screen);

/* Whether the plane can enlarge a buffer of this size to the mode. */
bool vitr_screen_can_scale(const vitr_screen *screen, vitr_size size);

/* Both need `ready` to be free. The first swaps the surface, which is in use. */
bool vitr_screen_present(vitr_screen *screen, vitr_surface *surface, const vitr_damage *damage,
			 int64_t due_ns, vitr_error *error);
bool vitr_screen_present_copy(vitr_screen *screen, const uint8_t *rgba, vitr_size size,
			      const vitr_damage *damage, int64_t due_ns, vitr_error *error);

/* Lets go of every frame, as their context is about to be closed. The screen goes dark. */
void vitr_screen_drop_frames(vitr_screen *screen);

void vitr_scanout_release(vitr_scanout *frame);

#endif
