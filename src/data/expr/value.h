/* The values inside an expression. Only data is ever made missing: the text '' is text. */
#ifndef DATA_EXPR_VALUE_H
#define DATA_EXPR_VALUE_H

#include "data/expr/writer.h"

enum { VITR_EXPR_MAX_ITEMS = 1 << 17 };

#define VITR_NO_VALUE ((vitr_reading){ 0 })

vitr_reading vitr_value_number(double number); /* missing unless finite */
vitr_reading vitr_value_bool(bool truth);
vitr_reading vitr_value_truth(vitr_truth truth);
vitr_reading vitr_value_text(const char *text, size_t size);
vitr_reading vitr_value_list(void);

/* A time is an object with one special key. It leaves an expression as text. */
vitr_reading vitr_value_time(double seconds);
bool vitr_value_is_time(const json_t *value);
double vitr_value_seconds(const json_t *time);
void vitr_write_time(vitr_writer *writer, double seconds, char separator);

/* A new reference to the reading as it prints, or NULL. */
json_t *vitr_value_as_text(vitr_reading reading);

/* The items of a list, the keys of an object or the characters of a text, as a list. */
vitr_reading vitr_value_items(vitr_reading reading);

/* whole[key] */
vitr_reading vitr_value_index(vitr_reading whole, json_t *key);

/* With `stale`, makes all of it stale. */
vitr_reading vitr_value_aged(vitr_reading reading, bool stale);

/* Text that holds a number counts as one. The second is false if the two have no order. */
vitr_truth vitr_value_equal(json_t *a, json_t *b);
bool vitr_value_order(json_t *a, json_t *b, int *order);

/* Characters of valid UTF-8. */
const char *vitr_text_skip(const char *text, size_t characters);
size_t vitr_text_length(const char *text);

#endif
