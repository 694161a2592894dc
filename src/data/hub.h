/*
 * The hub holds a screen's sources and their newest values, and carries out its actions. Calls
 * and callbacks belong to the loop's thread; all waiting and parsing is done on other threads.
 */
#ifndef VITR_DATA_HUB_H
#define VITR_DATA_HUB_H

#include <vitrine/loop.h>
#include <vitrine/support.h>

#include "data/history.h"
#include "data/reading.h"
#include "data/source_desc.h"

typedef struct vitr_hub vitr_hub;

typedef struct vitr_hub_desc {
	vitr_loop *loop;
	/* Contacts nothing, runs nothing and stores nothing. Files and `system` are still read. */
	bool offline;
	const char *screen_path; /* names the store of history and last values; NULL: keep none */
	double save_every_s;	 /* default: 120 */
	/* Values came or turned stale, or stored history arrived. Coalesced; only from the loop. */
	vitr_callback *changed;
	vitr_callback *knocked; /* news may be waiting: ask for a frame, which will take it */
	vitr_report_fn *report; /* "source: cause", once for each new fault, and on recovery */
	double (*wall_clock)(void *user); /* dates timestamp fields; default: the system's */
	void *user;
} vitr_hub_desc;

vitr_hub *vitr_hub_create(const vitr_hub_desc *desc, vitr_error *error);
/* Accepts NULL. Calls no callback, and waits for no network. Close the series first. */
void vitr_hub_destroy(vitr_hub *hub);

/*
 * Sets the sources, copying the descs. Those that are as before keep their connections and values.
 * On failure nothing has changed.
 */
bool vitr_hub_configure(vitr_hub *hub, const vitr_source_desc *sources, size_t count,
			vitr_error *error);

/*
 * Stands in for a source with a value that is always fresh, and takes a reference of its own. Call
 * it before vitr_hub_configure(), and the source is never started. It outlasts reconfiguring.
 */
bool vitr_hub_set(vitr_hub *hub, const char *name, json_t *value, vitr_error *error);

/* Release the reading, and never change its value. An unknown name is missing. */
vitr_reading vitr_hub_read(vitr_hub *hub, const char *name);

/* Grows whenever a value arrives, even an equal one, or its staleness changes. 0: unknown name. */
uint64_t vitr_hub_revision(const vitr_hub *hub, const char *name);

/*
 * Put these around a frame's use of the values. The first takes in what is waiting, with no call
 * of `changed`, so data moves at the display's rate. It passes frames by if need be, to keep taking
 * and using news to a quarter of the thread's time.
 */
void vitr_hub_begin_frame(vitr_hub *hub);
void vitr_hub_end_frame(vitr_hub *hub);

/* Runs the loop until each source has a value or a fault. False if time ran out first. */
bool vitr_hub_wait(vitr_hub *hub, double timeout_s);

/* Call it when `wall_clock` has jumped. The hub sees for itself when the system's does. */
void vitr_hub_notice_clock(vitr_hub *hub);

vitr_history *vitr_hub_get_history(vitr_hub *hub);

typedef enum vitr_source_state {
	VITR_SOURCE_WAITING, /* no value yet */
	VITR_SOURCE_FRESH,
	VITR_SOURCE_STALE, /* under a wildcard: every topic is */
} vitr_source_state;

/* The texts last until the loop next runs, and hold no secret. */
typedef struct vitr_source_status {
	const char *name;
	vitr_source_state state;
	double age_s;	   /* of the newest value; NAN if there is none, or it is unknown */
	const char *fault; /* NULL while all is well */
	uint64_t values, faults;
} vitr_source_status;

/* False past the last source. */
bool vitr_hub_status(const vitr_hub *hub, size_t index, vitr_source_status *status);

/*
 * Actions. Each copies what it is given. If it returns NULL it failed at once and `done` is not
 * called; else `done` is called once, from the loop, unless the errand is forgotten. Nothing is
 * retried or kept for a later connection.
 */
typedef struct vitr_errand vitr_errand;

/* `fault` is NULL on success. `body` is a request's answer; set its data to NULL to keep it. */
typedef void vitr_errand_fn(void *user, const vitr_error *fault, vitr_bytes *body);

typedef struct vitr_publish_desc {
	vitr_endpoint endpoint; /* with no URL: the broker of `source`, or the screen's only one */
	const char *source;
	const char *topic; /* wildcards are refused */
	json_t *payload;   /* text goes as it is, all else as JSON; NULL is empty */
	bool retain;
} vitr_publish_desc;

/* Also fetches a picture: give only the URL. Put values in the fields, never into the URL. */
typedef struct vitr_request_desc {
	vitr_endpoint endpoint;
	const char *method;	 /* default: GET, or POST with a body or form */
	json_t *headers, *query; /* objects of texts or numbers */
	json_t *body;		 /* text goes as it is, all else as JSON */
	json_t *form;		 /* an object, sent URL-encoded */
	double timeout_s;	 /* default: 10 */
	size_t max_bytes;	 /* of the answer; default: 8 MiB */
} vitr_request_desc;

typedef struct vitr_run_desc {
	json_t *argv;	    /* a list of texts or numbers, with the program first */
	const char *folder; /* where it runs */
	double timeout_s;   /* default: 30 */
} vitr_run_desc;

vitr_errand *vitr_hub_publish(vitr_hub *hub, const vitr_publish_desc *desc, vitr_errand_fn *done,
			      void *user, vitr_error *error);
vitr_errand *vitr_hub_request(vitr_hub *hub, const vitr_request_desc *desc, vitr_errand_fn *done,
			      void *user, vitr_error *error);
vitr_errand *vitr_hub_run(vitr_hub *hub, const vitr_run_desc *desc, vitr_errand_fn *done,
			  void *user, vitr_error *error);

/* The errand goes on, but `done` is not called. Accepts NULL; not valid once `done` has been. */
void vitr_errand_forget(vitr_errand *errand);

#endif
