/* Notices when files are saved, however an editor or a deployment goes about it. */
#ifndef SCREEN_EDITS_H
#define SCREEN_EDITS_H

#include <jansson.h>
#include <time.h>
#include <vitrine/loop.h>

typedef struct vitr_edits vitr_edits;

/* `saved` is called once a run of writes has ended. Returns NULL on failure. */
vitr_edits *vitr_edits_create(vitr_loop *loop, vitr_callback *saved, void *user, vitr_error *error);
void vitr_edits_destroy(vitr_edits *edits); /* accepts NULL */

/* Watches a file, or a folder and what is directly in it. It need not exist yet. */
bool vitr_edits_add(vitr_edits *edits, const char *path, vitr_error *error);

/* Counts as saved each path that has changed since then, by the wall clock. */
void vitr_edits_look_back(vitr_edits *edits, struct timespec since);

/* The paths saved since the last take, as the keys of a new object. NULL if none, or not yet. */
json_t *vitr_edits_take(vitr_edits *edits);

/* Forgets every path, but not that it was saved. */
void vitr_edits_clear(vitr_edits *edits);

#endif
