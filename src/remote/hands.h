/* Touches and keys from browsers, one at a time. docs/browser.md has the format. */
#ifndef REMOTE_HANDS_H
#define REMOTE_HANDS_H

#include <jansson.h>
#include <vitrine/vitrine.h>

enum { VITR_MAX_BATCH = 64 };

/* Places are from 0 to 1, and times are by the sender's clock. */
typedef struct vitr_event_batch {
	json_t *json; /* holds the keys' names; release it after a failure too */
	double sender, width_mm;
	vitr_event events[VITR_MAX_BATCH];
	size_t count;
} vitr_event_batch;

bool vitr_event_batch_parse(vitr_event_batch *batch, vitr_bytes text, vitr_error *error);

/* On the loop's thread. Start with zeros, and set the first four. It must not move. */
typedef struct vitr_hands {
	vitr_loop *loop;
	vitr_output *output;
	vitr_event_fn *handle;
	void *user;

	vitr_virtual_input *input; /* NULL while nobody has it */
	double sender, width_mm;
	int64_t lead_ns; /* of our clock over the sender's */
	int fingers;	 /* that are down */
	vitr_timer silence;
} vitr_hands;

/* Another sender has a finger down. */
bool vitr_hands_are_taken(const vitr_hands *hands, const vitr_event_batch *batch);
bool vitr_hands_play(vitr_hands *hands, const vitr_event_batch *batch, vitr_error *error);
void vitr_hands_let_go(vitr_hands *hands);

#endif
