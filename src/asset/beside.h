/* The files that an OBJ, FBX or the like names: in its folder or below, and loosely spelt. */
#ifndef VITR_ASSET_BESIDE_H
#define VITR_ASSET_BESIDE_H

#include <limits.h>

#include "base/digest.h"

typedef struct vitr_beside {
	char folder[PATH_MAX];	 /* with a slash at its end */
	char stem[NAME_MAX + 1]; /* the model's name, with no extension */
} vitr_beside;

/* What a name stood for. It is sent without the zero that ends the name. */
typedef struct vitr_beside_note {
	vitr_digest digest;
	char name[PATH_MAX];
} vitr_beside_note;

const char *vitr_last_part(const char *path); /* after either kind of slash */

bool vitr_beside_init(vitr_beside *beside, const char *model_path, vitr_error *error);

/* Sets `digest` to that of the bytes, or of the failure. `error` is needed, and holds the cause. */
bool vitr_beside_read(const vitr_beside *beside, const char *name, vitr_bytes *bytes,
		      vitr_digest *digest, vitr_error *error);

#endif
