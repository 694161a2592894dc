/* Every story with every kind of fault, and the program's other commands. */
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "faults/sweeps/sweep.h"
#include "support/player.h"

int program_main(int argc, char **argv);

/* Memory is asked for in many places, and the rest in few, which are deep in helpers. */
static const int MEMORY_DEPTH = 3, OTHER_DEPTH = 6;

static const char *const commands[] = {
	"check hello.yaml",
	"check plant.gltf",
	"inspect plant.gltf --json",
	"inspect hello.yaml --json",
	"new out.yaml",
	"render hello.yaml --size 64x36 --set a=[1] -o out.png",
	"render slides/a.png --size 64x36 -o out.png",
	"render plant.gltf --size 64x36 --quality low -o out.png",
};

static rlim_t room = RLIM_INFINITY; /* in each file */

static void become(const char *command, bool with_fault)
{
	char words[256], *argv[16] = { words };
	int argc = 0;
	snprintf(words, sizeof(words), "vitrine %s", command);
	for (char *rest = words; rest;)
		argv[argc++] = strsep(&rest, " ");
	if (!freopen("stdout", "w", stdout) || !freopen("stderr", "w", stderr) ||
	    setrlimit(RLIMIT_FSIZE, &(struct rlimit){ room, room }) != 0)
		abort();
	sites_arm(with_fault ? NO_MEMORY : NO_FAULT, MEMORY_DEPTH - 1);
	int status = program_main(argc, argv);
	sites_disarm();
	exit(status);
}

static int run_command(const char *command, bool with_fault)
{
	int status = -1;
	unlink("out.png");
	unlink("out.yaml");
	unlink("vitrine.schema.json");
	pid_t child = fork();
	if (child == 0)
		become(command, with_fault);
	waitpid(child, &status, 0);
	return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static uint64_t hash_results(void)
{
	uint64_t hash = 0;
	static const char *const paths[] = { "stdout", "out.png", "out.yaml",
					     "vitrine.schema.json" };
	for (size_t i = 0; i < VITR_COUNT(paths); i++) {
		vitr_bytes file;
		vitr_file_read(paths[i], 1 << 20, &file, NULL);
		for (size_t k = 0; k < file.size; k++)
			hash = hash * 31 + file.data[k];
		free(file.data);
	}
	return hash;
}

static const char *first_line_said(void)
{
	static char said[256];
	int fd = open("stderr", O_RDONLY | O_CLOEXEC);
	ssize_t size = read(fd, said, sizeof(said) - 1);
	if (size < 0 || close(fd) != 0)
		abort();
	said[size] = '\0';
	said[strcspn(said, "\n")] = '\0';
	return said;
}

/* It gives what it always does, or says that memory ran out. */
static void run_command_trials(const void *command)
{
	if (run_command(command, false) != 0)
		abort();
	uint64_t right = hash_results();
	do {
		alarm(0);
		int status = run_command(command, true);
		const char *said = first_line_said();
		if (status != 0 && status != 1)
			sites_condemn("the program ended", said);
		else if ((*said || status == 1) && !names_a_shortage(said))
			sites_condemn("the message misleads", said);
		else if (!*said && hash_results() != right)
			sites_condemn("the result is wrong", "no message");
	} while (sites_have_struck());
}

START_TEST(memory_runs_out)
{
	save_text("hello.yaml", "data: { a: { stdin: true } }\n"
				"pages: [{ widgets: [{ type: text, text: '{{ a }}' }] }]\n");
	unsigned strikes = sweep_history(NO_MEMORY, MEMORY_DEPTH);
	strikes += sweep_stories(NO_MEMORY, MEMORY_DEPTH, 0);
	for (size_t i = 0; i < VITR_COUNT(commands); i++)
		strikes += sweep(commands[i], run_command_trials, commands[i]);
	ck_assert_uint_gt(strikes, 0);
}
END_TEST

static const char *const writers[] = { "new out.yaml",
				       "render hills.jpg --size 160x90 -o out.png" };

START_TEST(a_write_is_cut_short)
{
	setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
	int status;
	for (room = 256; (status = run_command(writers[_i], false)) != 0; room *= 2) {
		glob_t left;
		ck_assert_int_eq(status, 1);
		assert_contains(first_line_said(), "File too large");
		ck_assert_int_eq(glob("{*out.*,.*out.*,*.schema.*}", GLOB_BRACE, NULL, &left),
				 GLOB_NOMATCH);
	}
	ck_assert_uint_gt(room, 256);
}
END_TEST

START_TEST(the_gpu_is_full_or_a_file_changes)
{
	ck_assert_uint_gt(sweep_stories((fault_kind)_i, OTHER_DEPTH, 0), 0);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = sweep_suite("whole sweeps");
	TCase *tests = add_sweep_case(suite, "memory");
	tcase_add_test(tests, memory_runs_out);
	tests = add_sweep_case(suite, "others");
	tcase_add_loop_test(tests, a_write_is_cut_short, 0, VITR_COUNT(writers));
	tcase_add_loop_test(tests, the_gpu_is_full_or_a_file_changes, NO_GPU_MEMORY,
			    FILE_SWAPPED + 1);
	return suite;
}
