#include "shown.h"

#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

pid_t shown_pid;
int shown_port;

void enter_own_folder(void)
{
	char folder[PATH_MAX];
	snprintf(folder, sizeof(folder), "%s", scratch_path("XXXXXX"));
	enter_new_folder(folder);
	setenv("STATE_DIRECTORY", folder, true);
	unsetenv("VITRINE_TOKEN");
}

void put_file(const char *path, const char *format, ...)
{
	FILE *file = fopen("new", "we");
	ck_assert_ptr_nonnull(file);
	va_list arguments;
	va_start(arguments, format);
	vfprintf(file, format, arguments);
	va_end(arguments);
	ck_assert(fclose(file) == 0 && rename("new", path) == 0);
}

void launch(const char *const *arguments)
{
	char program[PATH_MAX];
	snprintf(program, sizeof(program), "%s/vitrine", getenv("VITRINE_BUILD") ?: ".");
	const char *all[24] = { program,    "show", "--device", "/dev/dri/by-path/none",
				"--listen", "0",    "--mode",	"320x180" };
	for (size_t i = 8; *arguments; i++)
		all[i] = *arguments++;
	unlink("log");
	shown_pid = start_program(".", all);
}

const char *shown_log(void)
{
	static char text[16384];
	FILE *file = fopen("log", "re");
	text[file ? fread(text, 1, sizeof(text) - 1, file) : 0] = '\0';
	if (file)
		fclose(file);
	return text;
}

void await_port(void)
{
	static const char words[] = "listening on http://127.0.0.1:";
	const char *line;
	await((line = strstr(shown_log(), words)) && strchr(line, '\n'));
	shown_port = (int)strtol(line + strlen(words), NULL, 10);
}

int await_exit(void)
{
	int status;
	ck_assert_int_eq(waitpid(shown_pid, &status, 0), shown_pid);
	return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void stop_showing(void)
{
	kill(shown_pid, SIGTERM);
	int status = await_exit();
	ck_assert_msg(status == 0, "status %d: %.2000s", status, shown_log());
}
