/*
 * A value that could not be made for lack of memory reads as missing, and Jansson never says why it
 * failed. So each thread counts its shortages, for those who must tell the two apart.
 */
#ifndef VITR_DATA_SHORTAGE_H
#define VITR_DATA_SHORTAGE_H

#include <vitrine/loop.h>

/* For a failed allocation that no error will report. Jansson's are noted already. Returns false. */
bool vitr_note_shortage(void);
/* Returns `memory`, and notes a shortage if it is NULL. */
void *vitr_heed(void *memory);
/* Notes one if that is what the error is. Returns false. */
bool vitr_heed_error(const vitr_error *error);

unsigned vitr_count_shortages(void);
/* True, with the error set, if there has been one since that count. `error` may be NULL. */
bool vitr_ran_short(unsigned count, vitr_error *error);

/* `alarm` hears of each on this thread, in the midst of the failing call. It must not allocate. */
void vitr_shortage_set_alarm(vitr_callback *alarm, void *user);
void vitr_shortage_clear_alarm(const void *user); /* if it is still that user's */

#endif
