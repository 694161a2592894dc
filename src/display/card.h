/*
 * A DRM device that we drive. The VT is left alone: the console cannot reach the screen while we
 * are DRM master, and that ends with the process, however it dies.
 */
#ifndef VITR_DISPLAY_CARD_H
#define VITR_DISPLAY_CARD_H

#include "base/worker.h"

/* What the cards' owner does for them and their screens. */
typedef struct vitr_card_host {
	vitr_loop *loop;
	vitr_workers *workers;
	vitr_callback *progress; /* a screen may want a frame */
	vitr_callback *lost; /* a card has gone or is no longer ours, or a mode will not start */
	vitr_report_fn *warn;
	void *user;
} vitr_card_host;

typedef struct vitr_card {
	struct vitr_card *next;
	const vitr_card_host *host;
	char path[256];
	int fd;
	vitr_watch events;
	bool atomic, master, gone;
	struct vitr_screen *screens;
	uint64_t flips; /* numbers them, so that a late event is not taken for a newer flip's */

	/* For the owner. */
	bool unfit_for_context;
	bool signalled;		      /* hotplug, since the last survey */
	uint32_t signalled_connector; /* 0 if it may be any */
	bool surveyed;
	uint64_t connected_mask; /* at the last survey */
} vitr_card;

/* Becomes the card's master. Takes over `fd`, but only on success. */
vitr_card *vitr_card_open(const vitr_card_host *host, const char *path, int fd, vitr_error *error);

/* Close its screens first. */
void vitr_card_close(vitr_card *card);

/* Becomes master again if need be, and then brings back its screens' pictures. */
bool vitr_card_take(vitr_card *card, vitr_error *error);

/* Shows the console, and lets another program have the card. */
void vitr_card_let_go(vitr_card *card);

/* Sets `gone` if the device has been removed, which an idle card has no other way to learn. */
void vitr_card_check_presence(vitr_card *card);

/* Passes the flips that have ended to their screens. Never blocks. */
void vitr_card_read_events(vitr_card *card);

/* For an errno from the card: true if it means that the card is lost, which the host then hears. */
bool vitr_card_note_refusal(vitr_card *card, int refusal);

#endif
