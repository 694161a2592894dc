/* /dev, /sys and /run lie in the test's scratch folder, so no real device can be reached. */
#include <dirent.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "faults/fake/kernel.h"

#define CARD_PREFIX "/dev/dri/card"

static char root[256];

typedef struct path {
	char text[PATH_MAX];
} path;

static bool starts_with(const char *text, const char *start)
{
	return strncmp(text, start, strlen(start)) == 0;
}

static path locate(const char *name)
{
	bool is_ours = starts_with(name, "/dev/") || starts_with(name, "/sys/") ||
		       starts_with(name, "/run/");
	path place;
	snprintf(place.text, sizeof(place.text), "%s%s", is_ours ? root : "", name);
	return place;
}

void fake_write_file(const char *name, const char *text)
{
	path place = locate(name);
	for (char *slash = place.text + strlen(root); (slash = strchr(slash, '/'));
	     *slash++ = '/') {
		*slash = '\0';
		mkdir(place.text, 0700);
	}
	FILE *file = fopen(place.text, "we");
	ck_assert_ptr_nonnull(file);
	fputs(text, file);
	fclose(file);
}

int fake_read_number(const char *name)
{
	char text[32] = "";
	FILE *file = fopen(locate(name).text, "re");
	ck_assert(file && fgets(text, sizeof(text), file));
	fclose(file);
	return (int)strtol(text, NULL, 10);
}

void files_reset(void)
{
	snprintf(root, sizeof(root), "%s", scratch_path("machine-XXXXXX"));
	ck_assert_ptr_nonnull(mkdtemp(root));
	setenv("MESA_SHADER_CACHE_DIR", scratch_path(SHADER_CACHE), 1);
	fake_write_file("/sys/class/drm/version", "drm 1.1.0\n");
}

void files_set_node(int number, bool exists)
{
	char name[32];
	snprintf(name, sizeof(name), CARD_PREFIX "%d", number);
	fake_write_file(name, "");
	if (!exists)
		unlink(locate(name).text);
}

static int open_card(const char *name, int flags)
{
	unsigned long number = strtoul(name + strlen(CARD_PREFIX), NULL, 10);
	device *card = number < MAX_CARDS ? devices[number] : NULL;
	errno = card ? EACCES : ENOENT;
	if (!card || card->card->no_permission || call_fails("open"))
		return -1;
	return client_open(card, flags);
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved */
int open(const char *name, int flags, ...)
{
	if (starts_with(name, CARD_PREFIX))
		return open_card(name, flags);
	if (strcmp(name, "/sys/class/tty/tty0/active") == 0)
		return console_open();
	return openat(AT_FDCWD, locate(name).text, flags, 0600);
}

int close(int fd)
{
	clock_forget_timer(fd);
	notices_forget(fd);
	int result = (int)syscall(SYS_close, fd);
	clients_reap();
	return result;
}

int access(const char *name, int mode)
{
	return faccessat(AT_FDCWD, locate(name).text, mode, 0);
}

int stat(const char *name, struct stat *status)
{
	int result = fstatat(AT_FDCWD, locate(name).text, status, 0);
	if (result == 0 && starts_with(name, "/dev/") && S_ISREG(status->st_mode))
		status->st_mode = S_IFCHR | 0660;
	return result;
}

DIR *opendir(const char *name)
{
	int fd = open(name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	return fd < 0 ? NULL : fdopendir(fd);
}

/* Only as the library uses it: for the cards. */
int glob(const char *pattern, int flags, int (*on_error)(const char *, int), glob_t *found)
{
	(void)flags, (void)on_error;
	ck_assert(starts_with(pattern, CARD_PREFIX));
	*found = (glob_t){ .gl_pathv = calloc(MAX_CARDS + 1, sizeof(char *)) };
	for (int i = MAX_CARDS - 1; i >= 0; i--)
		if (devices[i] &&
		    asprintf(&found->gl_pathv[found->gl_pathc], CARD_PREFIX "%d", i) > 0)
			found->gl_pathc++;
	return found->gl_pathc ? 0 : GLOB_NOMATCH;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
