#include "base/new_file.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>
#include <vitrine/loop.h>

void vitr_new_file_begin(vitr_new_file *draft, const char *path)
{
	*draft = (vitr_new_file){ .failure = ENAMETOOLONG };
	if (snprintf(draft->temporary, PATH_MAX, "%s.%" PRIx64, path, (uint64_t)vitr_now_ns()) >=
	    PATH_MAX)
		return;
	draft->file = fopen(draft->temporary, "w+xe");
	draft->failure = draft->file ? 0 : errno;
}

void vitr_new_file_put(vitr_new_file *draft, const void *data, size_t size)
{
	if (!draft->failure && size > 0 && fwrite(data, size, 1, draft->file) != 1)
		draft->failure = errno;
	draft->size += size;
}

bool vitr_new_file_commit(vitr_new_file *draft, vitr_error *error)
{
	if (draft->file) {
		char path[PATH_MAX];
		snprintf(path, sizeof(path), "%s", draft->temporary);
		*strrchr(path, '.') = '\0';
		if (fclose(draft->file) != 0 ||
		    (!draft->failure && rename(draft->temporary, path) != 0))
			draft->failure = draft->failure ?: errno;
		if (draft->failure)
			unlink(draft->temporary);
		draft->file = NULL;
	}
	errno = draft->failure;
	return !draft->failure || vitr_fail(error, VITR_ERROR_SYSTEM, "cannot write: %m");
}

void vitr_new_file_discard(vitr_new_file *draft)
{
	draft->failure = ECANCELED;
	vitr_new_file_commit(draft, NULL);
}
