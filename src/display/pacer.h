/* When frames are seen, from the times of page flips. Reads no clock. */
#ifndef VITR_DISPLAY_PACER_H
#define VITR_DISPLAY_PACER_H

#include <vitrine/api.h>

/* Times are on CLOCK_MONOTONIC. */
typedef struct vitr_pacer {
	int64_t period_ns;
	int64_t shown_ns;    /* when the latest frame was seen */
	int64_t queued_ns;   /* when the pending flip was asked for */
	int64_t promised_ns; /* no later prediction may be earlier than this */
	uint32_t sequence;   /* the vblank count at the latest flip */
	bool started, pending;
	bool has_vblank; /* else flips end at once, and we keep the rate ourselves */
} vitr_pacer;

vitr_pacer vitr_pacer_start(double refresh_hz);

/* The next flip must not be asked for before this. */
int64_t vitr_pacer_earliest_flip_ns(const vitr_pacer *pacer);

void vitr_pacer_queued(vitr_pacer *pacer, int64_t now_ns);
void vitr_pacer_shown(vitr_pacer *pacer, int64_t flip_ns, uint32_t sequence, int64_t now_ns);

/* When a frame that is begun now will be seen. Never decreases. */
int64_t vitr_pacer_predict_ns(const vitr_pacer *pacer, int64_t now_ns);

/* When to begin the first frame that will be seen at `seen_ns` or later. */
int64_t vitr_pacer_begin_ns(const vitr_pacer *pacer, int64_t seen_ns);

#endif
