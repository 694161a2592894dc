/* What every Check program shares. */
#ifndef TESTS_SUPPORT_SUITE_H
#define TESTS_SUPPORT_SUITE_H

#include <check.h>
#include <stdbool.h>
#include <string.h>

/* Each program defines this. */
Suite *test_suite(void);

/* A suite with one case, whose time limit suits a busy machine. */
Suite *suite_with_case(const char *name, TCase **tests);

/* Call from test_suite(): skips the whole program, saying so, if the public files are absent. */
void require_shared_data(void);

/* False under `make check-emulated-all`, where it prints what the case would need. */
bool runs_natively(const TTest *test, const char *need);

/* These return a buffer that lasts until the eighth call after. */
const char *shared_path(const char *format, ...) __attribute__((format(printf, 1, 2)));
const char *source_path(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* In a folder that is removed when the program ends. */
const char *scratch_path(const char *format, ...) __attribute__((format(printf, 1, 2)));

#define assert_contains(text, part) \
	ck_assert_msg(strstr(text, part), "\"%s\" does not contain \"%s\"", text, part)

#endif
