/* Notices when files are saved, however an editor or a deployment goes about it. */
#ifndef SCREEN_EDITS_H
#define SCREEN_EDITS_H

#include <vitrine/loop.h>

typedef struct vitr_edits vitr_edits;

/* `saved` is called once a run of writes has ended. Returns NULL on failure. */
vitr_edits *vitr_edits_create(vitr_loop *loop, vitr_callback *saved, void *user, vitr_error *error);
void vitr_edits_destroy(vitr_edits *edits); /* accepts NULL */

/* Watches a file, or a folder and what is directly in it. It need not exist yet. */
bool vitr_edits_add(vitr_edits *edits, const char *path, vitr_error *error);

/* Whether a path, as it was added, has changed since the call before. For use within `saved`. */
bool vitr_edits_touched(const vitr_edits *edits, const char *path);

/* Forgets every path. */
void vitr_edits_clear(vitr_edits *edits);

#endif
