#include "data/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "data/clocks.h"
#include "data/fields.h"

/* In a session of its own, to be killed as one, and with the signals that we block restored. */
static int spawn(pid_t *pid, char **arguments, const char *folder, int output)
{
	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;
	sigset_t none, all;
	sigemptyset(&none);
	sigfillset(&all);
	posix_spawn_file_actions_init(&actions);
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigmask(&attributes, &none);
	posix_spawnattr_setsigdefault(&attributes, &all);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK |
						      POSIX_SPAWN_SETSIGDEF);
	int failure = posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDWR, 0)
		?: posix_spawn_file_actions_adddup2(&actions, output >= 0 ? output : STDIN_FILENO, STDOUT_FILENO)
		?: posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1)
		?: (folder ? posix_spawn_file_actions_addchdir_np(&actions, folder) : 0)
		?: posix_spawnp(pid, arguments[0], &actions, &attributes, arguments, environ);
	posix_spawnattr_destroy(&attributes);
	posix_spawn_file_actions_destroy(&actions);
	return failure;
}

static bool start(vitr_process *process, char **arguments, const char *folder, bool want_output,
		  vitr_error *error)
{
	int ends[2] = { -1, -1 };
	if (want_output && pipe2(ends, O_CLOEXEC) != 0)
		return vitr_fail(error, VITR_ERROR_SYSTEM, "cannot start: %m");
	process->output = ends[0];
	int failure = spawn(&process->pid, arguments, folder, ends[1]);
	if (want_output)
		close(ends[1]);
	if (want_output && failure)
		close(ends[0]);
	errno = failure;
	return !failure || vitr_fail(error, VITR_ERROR_SYSTEM, "cannot start: %m%s",
				     failure == ENOENT && strchr(arguments[0], ' ')
					     ? "; no shell splits a command, so write it as a list"
					     : "");
}

bool vitr_process_start(vitr_process *process, json_t *argv, const char *folder, bool want_output,
			vitr_error *error)
{
	size_t count = json_array_size(argv);
	char **arguments = vitr_alloc(count + 1, sizeof(*arguments), error);
	bool ok = arguments && count > 0;
	for (size_t i = 0; ok && i < count; i++) {
		arguments[i] = vitr_fields_text(json_array_get(argv, i), error);
		ok = arguments[i];
	}
	ok = ok && start(process, arguments, folder, want_output, error);
	for (size_t i = 0; arguments && i < count; i++)
		free(arguments[i]);
	free(arguments);
	return ok;
}

static void close_output(const vitr_process *process)
{
	if (process->output >= 0)
		close(process->output);
}

void vitr_process_kill(vitr_process *process)
{
	kill(-process->pid, SIGKILL);
	waitpid(process->pid, NULL, 0);
	close_output(process);
}

bool vitr_process_finish(vitr_process *process, const vitr_task *task, double due_s,
			 vitr_error *error)
{
	int status;
	pid_t ended;
	for (int pause_ms = 1; (ended = waitpid(process->pid, &status, WNOHANG)) == 0;
	     pause_ms = VITR_MIN(pause_ms * 2, 100)) {
		if (vitr_steady_s() > due_s || !vitr_task_sleep(task, pause_ms * 1e-3)) {
			vitr_process_kill(process);
			return vitr_fail(error, VITR_ERROR_SYSTEM, "took too long, and was ended");
		}
	}
	close_output(process);
	if (ended < 0)
		return vitr_fail(error, VITR_ERROR_SYSTEM, "cannot learn how it ended");
	if (WIFSIGNALED(status))
		return vitr_fail(error, VITR_ERROR_SYSTEM, "was ended by signal %d",
				 WTERMSIG(status));
	return WEXITSTATUS(status) == 0 ||
	       vitr_fail(error, VITR_ERROR_SYSTEM, "failed with status %d", WEXITSTATUS(status));
}

void vitr_process_name(json_t *argv, vitr_error *error)
{
	const char *program = json_string_value(json_array_get(argv, 0));
	vitr_error_prefix(error, "%.*s", (int)strcspn(program, " "), program);
}
