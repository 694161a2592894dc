#include "display/pacer.h"

#include <vitrine/support.h>

vitr_pacer vitr_pacer_start(double refresh_hz)
{
	/* Panels on SPI and USB have no pixel clock, so their modes give a rate near zero. */
	return (vitr_pacer){ .period_ns = (int64_t)(1e9 / (refresh_hz >= 1 ? refresh_hz : 60)) };
}

/* The first refresh after both `time_ns` and the latest frame. */
static int64_t refresh_after(const vitr_pacer *pacer, int64_t time_ns)
{
	int64_t periods = VITR_MAX(time_ns - pacer->shown_ns, 0) / pacer->period_ns;
	return pacer->shown_ns + (periods + 1) * pacer->period_ns;
}

int64_t vitr_pacer_predict_ns(const vitr_pacer *pacer, int64_t now_ns)
{
	if (!pacer->started)
		return now_ns;
	int64_t free_ns = now_ns;
	if (pacer->pending && pacer->has_vblank)
		free_ns = VITR_MAX(free_ns, refresh_after(pacer, pacer->queued_ns));
	return VITR_MAX(refresh_after(pacer, free_ns), pacer->promised_ns);
}

int64_t vitr_pacer_earliest_flip_ns(const vitr_pacer *pacer)
{
	return pacer->started && !pacer->has_vblank ? pacer->shown_ns + pacer->period_ns : 0;
}

void vitr_pacer_queued(vitr_pacer *pacer, int64_t now_ns)
{
	pacer->pending = true;
	pacer->queued_ns = now_ns;
}

void vitr_pacer_shown(vitr_pacer *pacer, int64_t flip_ns, uint32_t sequence, int64_t now_ns)
{
	bool has_vblank = sequence != pacer->sequence;
	if (pacer->started) {
		pacer->promised_ns = vitr_pacer_predict_ns(pacer, now_ns);
		/* Keep to a fixed grid, or each late wake-up would slow the rate. */
		if (!has_vblank)
			flip_ns = refresh_after(pacer, flip_ns) - pacer->period_ns;
	}
	pacer->shown_ns = flip_ns;
	pacer->sequence = sequence;
	pacer->has_vblank = has_vblank;
	pacer->started = true;
	pacer->pending = false;
}

int64_t vitr_pacer_begin_ns(const vitr_pacer *pacer, int64_t seen_ns)
{
	return pacer->started ? refresh_after(pacer, seen_ns - 1) - pacer->period_ns : seen_ns;
}
