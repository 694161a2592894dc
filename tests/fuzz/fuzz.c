#include "fuzz.h"

#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

static char folder[PATH_MAX / 2];

void fuzz_broken(const char *file, int line, const char *condition)
{
	fprintf(stderr, "%s:%d: broken promise: %s\n", file, line, condition);
	abort();
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
	(void)status, (void)kind, (void)walk;
	return remove(path);
}

static void remove_folder(void)
{
	nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

const char *fuzz_write(const char *name, const void *data, size_t size)
{
	static char path[PATH_MAX];
	if (!*folder) {
		snprintf(folder, sizeof(folder), "%s/vitrine-fuzz-XXXXXX",
			 access("/dev/shm", W_OK) == 0 ? "/dev/shm" : "/tmp");
		REQUIRE(mkdtemp(folder) && atexit(remove_folder) == 0);
	}
	snprintf(path, sizeof(path), "%s/%s", folder, name);
	int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
	REQUIRE(fd >= 0 && write(fd, data, size) == (ssize_t)size && close(fd) == 0);
	return path;
}

char *fuzz_text(vitr_bytes input)
{
	char *text = strndup((const char *)input.data, input.size);
	REQUIRE(text);
	return text;
}

bool fuzz_copy(const uint8_t *data, size_t size)
{
	vitr_bytes input = { vitr_copy(data, size, 1, NULL), size };
	REQUIRE(input.data);
	bool accepted = fuzz_one(input);
	free(input.data);
	return accepted;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	fuzz_copy(data, size);
	return 0;
}
