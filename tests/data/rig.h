/* A hub on a loop of its own, with mocks of the resolver and the wall clock. */
#ifndef TESTS_DATA_RIG_H
#define TESTS_DATA_RIG_H

#include <stdatomic.h>

#include "data/clocks.h"
#include "data/hub.h"
#include "support/suite.h"

extern vitr_loop *loop;
extern vitr_hub *hub;
extern unsigned changes;
extern char reports[16384]; /* a line each */

/* Added to the wall clock, for OpenSSL too. */
extern atomic_int clock_error_s;
/* No name is ever looked up: each stalls while this is set, and then fails. */
extern atomic_bool resolver_stalls;
extern atomic_int stalled_lookups;

/* A suite whose tests each get the loop and the hub. */
Suite *suite_with_hub(const char *name, TCase **tests);
void reopen_hub(vitr_hub_desc desc); /* the loop and the callbacks are filled in */
void close_hub(void);

void configure(const vitr_source_desc *sources, size_t count);
#define use_source(...) configure(&(vitr_source_desc){ __VA_ARGS__ }, 1)

/* With ' for ". It lasts until the test ends. */
json_t *json(const char *text);

/* "name" or "name.field.field" as compact JSON with ' for ", then " stale" if so; or "missing". */
const char *shown(const char *path);
vitr_source_status status_of(size_t index);

void run_for(double seconds);
#define await(condition) \
	for (double due_ = vitr_steady_s() + 40; !(condition); run_for(0.005)) \
		if (vitr_steady_s() > due_) \
	ck_abort_msg("never: %s; reports: %.2000s", #condition, reports)
#define await_report(part) await(strstr(reports, part))
void await_shown(const char *path, const char *expected);

/* Pass as an errand's callback, with NULL. `finish` waits, and gives the fault, or "". */
vitr_errand_fn note_errand;
const char *finish(const vitr_errand *errand);
extern unsigned errands_done;
extern char errand_body[256];

void write_file(const char *path, const char *text);
const char *read_file(const char *path); /* lasts until the next call; "" if there is none */
unsigned occurrences(const char *text, const char *part);

#endif
