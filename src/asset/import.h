/* Model files other than glTF. A module turns each into glTF, which is then read as any other. */
#ifndef VITR_ASSET_IMPORT_H
#define VITR_ASSET_IMPORT_H

#include "asset/gltf.h"

/*
 * Its own arguments are the format's extension and the model's path; the model is its standard
 * input. It answers with records (record.h): a vitr_up_axis as one byte, JSON, and the buffer.
 */
#define VITR_IMPORT_MODULE "vitrine-import"

typedef struct vitr_model_format vitr_model_format;

/* By its content, or else by its name. NULL for glTF, and for what is unknown or unreadable. */
const vitr_model_format *vitr_import_format_of(const char *path);

/* Sets the reader's binary chunk. `text` lasts as long as the asset. */
bool vitr_import_convert(vitr_gltf *gltf, const vitr_model_format *format, vitr_bytes *text,
			 vitr_up_axis *up);

#endif
