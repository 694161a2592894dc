/* What the hub's files share. */
#ifndef VITR_DATA_HUB_PARTS_H
#define VITR_DATA_HUB_PARTS_H

#include "data/broker.h"
#include "data/history_keeper.h"
#include "data/hub.h"
#include "data/source.h"

enum { VITR_MAX_SOURCES = 256 };

struct vitr_hub {
	vitr_hub_desc desc;
	vitr_crew *crew;
	vitr_source **sources;
	size_t count;
	json_t *stand_ins; /* name: [value, revision] */
	uint64_t revision;
	vitr_broker *brokers;
	vitr_errand *errands; /* oldest first */

	vitr_watch bell, clock_steps;
	vitr_timer update_timer;
	double taken_s;	      /* when news last was; steady */
	double work_s;	      /* the CPU time of taking it, and of the frame that used it */
	double frame_began_s; /* in CPU time */
	bool rung;	      /* news may be waiting */
	bool unused;	      /* no frame has seen what was taken */
	bool changed, clock_stepped;

	vitr_history history;
	char *screen_path;
	vitr_store *store;
	bool loading;
	vitr_timer save_timer;
	vitr_timer hold_timer; /* so that a power cut leaves no gap where a value only held */
	unsigned saves;
};

vitr_source *vitr_hub_find(const vitr_hub *hub, const char *name);
void vitr_hub_announce(vitr_hub *hub); /* calls `changed` soon */

/* hub_sources.c */
void vitr_hub_drop_sources(vitr_hub *hub);

/* errand.c */
void vitr_hub_finish_errands(vitr_hub *hub);
void vitr_hub_cancel_errands(vitr_hub *hub);

/* hub_store.c. The first opens the store and plans a save. */
void vitr_hub_touch_store(void *user);
void vitr_hub_hear_store(vitr_hub *hub);
void vitr_hub_close_store(vitr_hub *hub);

/* Names a source's last values, which suit any source that asks the same thing. */
void vitr_hub_store_key(const vitr_source_desc *desc, char key[static 17]);

#endif
