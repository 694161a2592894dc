#include "base/module.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vitrine/loop.h>
#include <vitrine/support.h>

enum { CANCEL_CHECK_MS = 20 };

/* From the folder of the file that holds this code. */
static const char *const folders[] = {
	"vitrine",	  /* the installed library */
	"../lib/vitrine", /* an installed program that is linked statically */
	"../modules",	  /* the library, in the build tree */
	"../../modules",  /* a test, in the build tree */
};

static bool find_self(char path[PATH_MAX], struct stat *status)
{
	Dl_info info;
	bool shared = dladdr(folders, &info) && strstr(info.dli_fname, ".so");
	return realpath(shared ? info.dli_fname : "/proc/self/exe", path) &&
	       stat(path, status) == 0;
}

bool vitr_module_find(const char *name, char path[PATH_MAX], vitr_error *error)
{
	char self[PATH_MAX];
	struct stat ours, found;
	if (!find_self(self, &ours))
		return vitr_fail(error, VITR_ERROR_SYSTEM, "cannot tell where libvitrine is: %m");
	*strrchr(self, '/') = '\0';
	for (size_t i = 0; i < VITR_COUNT(folders); i++) {
		/* A parent folder may be open to all, so only our own owner's file will do. */
		if (snprintf(path, PATH_MAX, "%s/%s/%s", self, folders[i], name) < PATH_MAX &&
		    stat(path, &found) == 0 && found.st_uid == ours.st_uid)
			return true;
	}
	return vitr_fail(error, VITR_ERROR_SYSTEM,
			 "the module %s/%s/%s is missing: it was not built, or not installed", self,
			 folders[0], name);
}

/* In a group of its own, so that Ctrl-C reaches only the application. */
static int spawn_apart(pid_t *pid, const char *path, const posix_spawn_file_actions_t *actions,
		       const char *const *arguments)
{
	posix_spawnattr_t attributes;
	int failure = posix_spawnattr_init(&attributes);
	if (failure)
		return failure;
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
	failure = posix_spawn(pid, path, actions, &attributes, (char *const *)(uintptr_t)arguments,
			      environ);
	posix_spawnattr_destroy(&attributes);
	return failure;
}

static int spawn(pid_t *pid, const char *path, const vitr_module_desc *desc, int output)
{
	posix_spawn_file_actions_t actions;
	int failure = posix_spawn_file_actions_init(&actions);
	if (failure)
		return failure;
	failure = posix_spawn_file_actions_adddup2(&actions, desc->input, STDIN_FILENO)
		?: posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO)
		?: posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0)
		?: spawn_apart(pid, path, &actions, desc->arguments);
	posix_spawn_file_actions_destroy(&actions);
	return failure;
}

bool vitr_module_start(vitr_module *module, const vitr_module_desc *desc, vitr_error *error)
{
	char path[PATH_MAX];
	int ends[2];
	if (!vitr_module_find(desc->name, path, error))
		return false;
	if (pipe2(ends, O_CLOEXEC) != 0)
		return vitr_fail(error, VITR_ERROR_SYSTEM, "cannot start %s: %m", path);
	*module = (vitr_module){
		.output = ends[0],
		.deadline_ns = vitr_now_ns() + desc->timeout_s * VITR_NS_PER_S,
		.cancelled = desc->cancelled,
	};
	int failure = spawn(&module->pid, path, desc, ends[1]);
	close(ends[1]);
	if (!failure)
		return true;
	close(ends[0]);
	return vitr_fail(error, VITR_ERROR_SYSTEM, "cannot start %s: %s", path, strerror(failure));
}

vitr_module_status vitr_module_read(vitr_module *module, void *data, size_t size)
{
	for (size_t done = 0; done < size;) {
		if (vitr_now_ns() > module->deadline_ns ||
		    (module->cancelled && atomic_load(module->cancelled)))
			return VITR_MODULE_STOPPED;
		if (poll(&(struct pollfd){ module->output, POLLIN, 0 }, 1, CANCEL_CHECK_MS) <= 0)
			continue;
		ssize_t got = read(module->output, (uint8_t *)data + done, size - done);
		if (got > 0)
			done += (size_t)got;
		else if (got == 0 || errno != EINTR)
			return VITR_MODULE_ENDED;
	}
	return VITR_MODULE_OK;
}

void vitr_module_end(vitr_module *module)
{
	/* The application may have reaped it, and then the number could be another process's. */
	if (waitpid(module->pid, NULL, WNOHANG) == 0) {
		kill(module->pid, SIGKILL);
		while (waitpid(module->pid, NULL, 0) < 0 && errno == EINTR)
			continue;
	}
	close(module->output);
}
