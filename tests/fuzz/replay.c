/* In place of libFuzzer: gives a target its seeds, and each input that once broke it. */
#include <glob.h>
#include <stdio.h>

#include "fuzz.h"
#include "support/suite.h"

static size_t replay(const char *kind, bool must_pass)
{
	glob_t found;
	glob(source_path("tests/fuzz/%s/%s/*", kind, fuzz_name), 0, NULL, &found);
	size_t count = found.gl_pathc;
	for (size_t i = 0; i < count; i++) {
		const char *path = found.gl_pathv[i];
		vitr_bytes input;
		ck_assert(vitr_file_read(path, 1 << 20, &input, NULL));
		fprintf(stderr, "%s\n", path);
		bool accepted = fuzz_copy(input.data, input.size);
		ck_assert_msg(accepted || !must_pass, "%s was refused", path);
		free(input.data);
	}
	globfree(&found);
	return count;
}

START_TEST(seeds_are_accepted_and_findings_do_no_harm)
{
	ck_assert_uint_gt(replay("seeds", true), 0);
	replay("findings", false);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case(fuzz_name, &tests);
	tcase_add_test(tests, seeds_are_accepted_and_findings_do_no_harm);
	return suite;
}
