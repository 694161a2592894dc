/* What a model's URIs stand for: bytes in the URI itself, or a file in the model's folder. */
#ifndef VITR_ASSET_URI_H
#define VITR_ASSET_URI_H

#include <limits.h>

#include "base/file.h"

bool vitr_uri_is_data(const char *uri);

/* The caller frees `bytes->data`. Errors hold the cause alone. */
bool vitr_uri_decode_data(const char *uri, vitr_bytes *bytes, vitr_error *error);

/* The real path of the folder that holds a model, with a slash at its end. */
bool vitr_uri_find_folder(const char *model_path, char folder[PATH_MAX], vitr_error *error);

/* The real path of a file in that folder or below. Anything else is refused. */
bool vitr_uri_resolve(const char *uri, const char *folder, char path[PATH_MAX], vitr_error *error);

/* Where that file is looked for: it need not exist, and links are not followed. */
bool vitr_uri_locate(const char *uri, const char *folder, char path[PATH_MAX]);

#endif
