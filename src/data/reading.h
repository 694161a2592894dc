/* A value, with how far it can be trusted. */
#ifndef DATA_READING_H
#define DATA_READING_H

#include <jansson.h>
#include <stdbool.h>

/* What stands in text for a value that is missing. */
#define VITR_MISSING_TEXT "\u2014"

/* Owns a reference to each json_t, which nobody may change meanwhile. Zeroed, it is missing. */
typedef struct vitr_reading {
	json_t *value; /* NULL when missing */
	bool stale;    /* some or all of it is old */
	/*
	 * NULL unless only parts are stale. Then an object with the key (or the index, as text) of
	 * each stale part, set to true, or to another such object.
	 */
	json_t *stale_parts;
	bool incomplete; /* text with VITR_MISSING_TEXT in place of a missing part */
	int decimals;	 /* how many round() was asked for */
} vitr_reading;

typedef enum vitr_truth { VITR_FALSE, VITR_TRUE, VITR_UNDECIDED } vitr_truth;

/* NULL, null, empty text, "unavailable", "unknown" and "NaN", in any letter case. */
bool vitr_is_missing(const json_t *value);

/* Both make what vitr_is_missing() missing. The first adds a reference, the second takes yours. */
vitr_reading vitr_reading_of(json_t *value, bool stale);
vitr_reading vitr_reading_take(json_t *value, bool stale);

vitr_reading vitr_reading_copy(vitr_reading reading);
void vitr_reading_release(vitr_reading *reading); /* leaves it missing */
bool vitr_reading_equal(vitr_reading a, vitr_reading b);

/* Parts, each with its own staleness. Release them. One that is not there is missing. */
vitr_reading vitr_reading_field(vitr_reading object, const char *key);
vitr_reading vitr_reading_item(vitr_reading list, size_t index);

/* Adds `part` to a list, or under `key` to an object, that only the caller holds. Takes `part`. */
void vitr_reading_add(vitr_reading *whole, const char *key, vitr_reading part);

/* A number, text that holds one, or true and false as 1 and 0. */
bool vitr_reading_number(vitr_reading reading, double *number);

/* Off, false, no and 0 are false in any letter case, and so are empty lists and objects. */
vitr_truth vitr_reading_truth(vitr_reading reading);

/* As {{ }} prints it; VITR_MISSING_TEXT if missing. Free it. NULL when memory runs out. */
char *vitr_reading_text(vitr_reading reading);

#endif
