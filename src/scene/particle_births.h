/* When each of an emitter's particles was born. They are numbered, and kept in a ring by number. */
#ifndef VITR_SCENE_PARTICLE_BIRTHS_H
#define VITR_SCENE_PARTICLE_BIRTHS_H

#include <vitrine/error.h>

/* Times are on the emitter's own clock. */
typedef struct vitr_births {
	double life;
	double rate, since, count_since; /* the count of births, as a line through time */
	double now;
	int64_t oldest, next; /* the live ones */
	bool restarted;	      /* so numbers may have been given out again */
	double *times;
	size_t capacity;
} vitr_births;

static inline size_t vitr_births_slot(const vitr_births *births, int64_t number)
{
	int64_t slot = number % (int64_t)births->capacity;
	return (size_t)(slot < 0 ? slot + (int64_t)births->capacity : slot);
}

static inline size_t vitr_births_alive(const vitr_births *births)
{
	return (size_t)(births->next - births->oldest);
}

/* A larger ring, with the live ones kept. */
bool vitr_births_grow(vitr_births *births, size_t capacity, vitr_error *error);

/* As if the present rate had always held. */
void vitr_births_restart(vitr_births *births, double now);

/* An earlier time restarts. The ring has room for rate * life, and one more. */
void vitr_births_advance(vitr_births *births, double now);

void vitr_births_set_rate(vitr_births *births, double rate);

/* INFINITY if there is none to come. */
double vitr_births_next_time(const vitr_births *births);

#endif
