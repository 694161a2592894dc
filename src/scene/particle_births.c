#include "scene/particle_births.h"

#include <math.h>
#include <vitrine/support.h>

#define LARGEST_COUNT 0x1p52

bool vitr_births_grow(vitr_births *births, size_t capacity, vitr_error *error)
{
	vitr_births grown = *births;
	grown.capacity = capacity;
	grown.times = vitr_alloc(capacity, sizeof(double), error);
	if (!grown.times)
		return false;
	for (int64_t n = births->oldest; n < births->next; n++)
		grown.times[vitr_births_slot(&grown, n)] =
			births->times[vitr_births_slot(births, n)];
	free(births->times);
	*births = grown;
	births->restarted = true;
	return true;
}

static double count_at(const vitr_births *births, double time)
{
	double count = births->count_since + births->rate * (time - births->since);
	return fmax(-LARGEST_COUNT, fmin(count, LARGEST_COUNT));
}

static int64_t first_after(const vitr_births *births, double time)
{
	return (int64_t)floor(count_at(births, time)) + 1;
}

static double time_of(const vitr_births *births, int64_t number)
{
	return births->since + ((double)number - births->count_since) / births->rate;
}

double vitr_births_next_time(const vitr_births *births)
{
	return births->rate > 0 ? time_of(births, births->next) : INFINITY;
}

static void bear(vitr_births *births, double now)
{
	births->now = now;
	int64_t end = first_after(births, now), room = (int64_t)births->capacity;
	/* After a long sleep, those that came and went in it cost nothing. */
	int64_t first = VITR_MAX(first_after(births, now - births->life), end - room);
	if (first > births->next)
		births->oldest = births->next = first;
	for (; births->next < end; births->next++)
		births->times[vitr_births_slot(births, births->next)] =
			time_of(births, births->next);
	births->oldest = VITR_MAX(births->oldest, births->next - room);
	while (births->oldest < births->next &&
	       births->times[vitr_births_slot(births, births->oldest)] + births->life <= now)
		births->oldest++;
}

void vitr_births_restart(vitr_births *births, double now)
{
	births->oldest = births->next = first_after(births, now - births->life);
	births->restarted = true;
	bear(births, now);
}

void vitr_births_advance(vitr_births *births, double now)
{
	if (now < births->now)
		vitr_births_restart(births, now);
	else
		bear(births, now);
}

void vitr_births_set_rate(vitr_births *births, double rate)
{
	births->count_since = count_at(births, births->now);
	births->since = births->now;
	births->rate = rate;
}
