#include <ftw.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/suite.h"

enum { EXIT_SKIPPED = 77 };

static char scratch[] = "/tmp/vitrine-test-XXXXXX";

__attribute__((format(printf, 2, 0))) static const char *
path_under(const char *folder, const char *format, va_list arguments)
{
	static char paths[8][PATH_MAX];
	static unsigned next;
	char *path = paths[next++ % 8];
	int length = snprintf(path, PATH_MAX, "%s/", folder);
	vsnprintf(path + length, (size_t)(PATH_MAX - length), format, arguments);
	return path;
}

#define DEFINE_PATH(function, folder) \
	const char *function(const char *format, ...) \
	{ \
		va_list arguments; \
		va_start(arguments, format); \
		const char *path = path_under(folder, format, arguments); \
		va_end(arguments); \
		return path; \
	}

DEFINE_PATH(shared_path, getenv("VITRINE_SHARED") ?: "../shared")
DEFINE_PATH(source_path, getenv("VITRINE_SOURCE") ?: ".")
DEFINE_PATH(scratch_path, scratch)

void require_shared_data(void)
{
	if (access(shared_path("data"), R_OK) == 0)
		return;
	printf("skipped: the public test files are not in %s\n", shared_path("data"));
	exit(EXIT_SKIPPED);
}

bool runs_natively(const TTest *test, const char *need)
{
	if (!getenv("VITRINE_EMULATED"))
		return true;
	printf("left out under emulation: %s needs %s\n", test->name, need);
	return false;
}

Suite *suite_with_case(const char *name, TCase **tests)
{
	Suite *suite = suite_create(name);
	*tests = tcase_create(name);
	tcase_set_timeout(*tests, 120);
	suite_add_tcase(suite, *tests);
	return suite;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
	(void)status, (void)kind, (void)walk;
	return remove(path);
}

int main(void)
{
	SRunner *runner = srunner_create(test_suite());
	if (!mkdtemp(scratch)) {
		perror(scratch);
		return EXIT_FAILURE;
	}
	/* So that the program keeps nothing in the user's cache. */
	setenv("CACHE_DIRECTORY", scratch_path("cache"), 1);
	srunner_run_all(runner, CK_ENV);
	int failed = srunner_ntests_failed(runner);
	srunner_free(runner);
	nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
	return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
