#include <vitrine/stream.h>

#include "support/allocations.h"
#include "support/suite.h"

START_TEST(what_is_printed_is_gathered_as_a_string)
{
	vitr_bytes bytes;
	int count = _i * 5000;
	FILE *out = vitr_stream_open(&bytes);
	for (int i = 0; i < count; i++)
		fprintf(out, "%5d", i);
	ck_assert_int_eq(fclose(out), 0);
	ck_assert_uint_eq(bytes.size, 5 * (size_t)count);
	ck_assert_str_eq((char *)bytes.data + (count ? bytes.size - 10 : 0),
			 count ? " 4998 4999" : "");
	free(bytes.data);
}
END_TEST

START_TEST(a_gap_is_not_hidden_by_later_writes)
{
	vitr_bytes bytes;
	FILE *out = vitr_stream_open(&bytes);
	allocations_left = 0;
	for (int i = 0; i < 100000; i++)
		fputc('x', out);
	ck_assert(ferror(out));
	ck_assert_int_eq(fclose(out), EOF);
	ck_assert_ptr_null(bytes.data);
	ck_assert_uint_eq(bytes.size, 0);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = suite_create("stream");
	TCase *tests = tcase_create("stream");
	tcase_add_loop_test(tests, what_is_printed_is_gathered_as_a_string, 0, 2);
	tcase_add_test(tests, a_gap_is_not_hidden_by_later_writes);
	suite_add_tcase(suite, tests);
	return suite;
}
