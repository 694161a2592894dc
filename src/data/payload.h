/* Bytes from a source, as a value. */
#ifndef VITR_DATA_PAYLOAD_H
#define VITR_DATA_PAYLOAD_H

#include "data/source_desc.h"

/* Memory follows the count of values, not the bytes that spell them. */
enum { VITR_MAX_VALUES = 500000 };

/* What the desc's format leaves open, `hint` decides. A fault starts with its line, if it has one.
 */
json_t *vitr_payload_parse(const void *data, size_t size, const vitr_source_desc *desc,
			   vitr_data_format hint, vitr_error *error);

/* From the end of a file's name, or from a content type. Accepts NULL. */
vitr_data_format vitr_payload_hint(const char *name);

#endif
