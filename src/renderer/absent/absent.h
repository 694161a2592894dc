/* How a call says that configure left out the part that it needs. */
#ifndef VITR_RENDERER_ABSENT_H
#define VITR_RENDERER_ABSENT_H

#include <vitrine/support.h>

/* These files answer calls without looking at what they ask. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

/* Returns false. */
static inline bool vitr_absent(vitr_error *error, const char *job, const char *part)
{
	return vitr_fail(error, VITR_ERROR_SYSTEM,
			 "this libvitrine cannot %s: it was configured --without-%s", job, part);
}

#endif
