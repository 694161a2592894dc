/* JSON and CSV as people and spreadsheets save them. */
#include <stdio.h>
#include <uniconv.h>

#include "data/fields.h"
#include "data/payload.h"
#include "support/random.h"
#include "support/suite.h"

#define CLEAN "[{'name':'Kiln, west','temp':1204.5},{'name':'Öl','temp':-3}]"

static const char *parsed(const void *data, size_t size, vitr_source_desc desc)
{
	static vitr_error result;
	json_t *value = vitr_payload_parse(data, size, &desc, VITR_DATA_AUTO, &result);
	char *text = value ? vitr_fields_text(value, NULL) : NULL;
	if (text)
		snprintf(result.message, sizeof(result.message), "%s", text);
	for (char *quote = result.message; text && (quote = strchr(quote, '"'));)
		*quote = '\'';
	free(text);
	json_decref(value);
	return result.message;
}

static const char *csv(const char *text)
{
	return parsed(text, strlen(text), (vitr_source_desc){ .format = VITR_DATA_CSV });
}

static const char *const spellings[] = {
	"name,temp\n\"Kiln, west\",1204.5\nÖl,-3\n",
	"\xef\xbb\xbfname,temp\r\n\"Kiln, west\",1204.5\r\nÖl,-3",
	"name,temp\r\"Kiln, west\",\"1,204.50\"\rÖl,\u22123\r",
	"name;temp\nKiln, west;1204,5\nÖl;-3\n",
	"name;temp;;\nKiln, west;1.204,5;;\n;;;\nÖl;-3;;\n;;;\n",
	"name\ttemp\nKiln, west\t1\u202f204,5\nÖl\t-3\n",
	"sep=|\nname|temp\nKiln, west|1204.5\nÖl|-3\n",
	"\n\n name , temp \n\n\"Kiln, west\" , 1204.5\n  \nÖl\u00a0,-3\n\n",
	"Kilns, by the hour\n\nname;temp\nKiln, west;1204,5\nÖl;-3\n",
	"Kilns,\nweek 12,\n,\nname,temp\n\"Kiln, west\",1204.5\nÖl,-3\n",
	",name,temp\n,\"Kiln, west\",1.2045E+03\n,name,temp\n,Öl,-3\n",
};

START_TEST(every_spelling_gives_the_clean_table)
{
	for (size_t i = 0; i < VITR_COUNT(spellings); i++)
		ck_assert_msg(strcmp(csv(spellings[i]), CLEAN) == 0, "%zu: %s", i,
			      csv(spellings[i]));
}
END_TEST

START_TEST(a_zero_byte_is_named)
{
	static const char log[] = "a,b\n1,2\n\0\0003,4\n";
	assert_contains(parsed(log, sizeof(log) - 1, (vitr_source_desc){ .format = VITR_DATA_CSV }),
			"line 3: holds a zero byte");
}
END_TEST

START_TEST(other_encodings_are_read_when_marked_or_named)
{
	static const char *const encodings[] = { "UTF-16LE", "UTF-16BE", "windows-1252" };
	for (size_t i = 0; i < VITR_COUNT(encodings); i++) {
		const char *text = spellings[i < 2];
		size_t size = 0;
		char *data = u8_conv_to_encoding(encodings[i], iconveh_error, (const uint8_t *)text,
						 strlen(text), NULL, NULL, &size);
		vitr_source_desc desc = { .format = VITR_DATA_CSV };
		if (i == 2) {
			assert_contains(parsed(data, size, desc), "line 3: not UTF-8 text");
			desc.encoding = encodings[i];
		}
		ck_assert_str_eq(parsed(data, size, desc), CLEAN);
		free(data);
	}
}
END_TEST

START_TEST(tables_keep_what_they_say)
{
	static const char *const cases[][2] = {
		{ "a,b\n", "[]" },
		{ "a,b,a,\n1\n,2,3\n", "[{'a':1,'b':null,'a_2':null},{'a':null,'b':2,'a_2':3}]" },
		{ "name\nAl\nBo, Jr\nCy\n", "[{'name':'Al'},{'name':'Bo, Jr'},{'name':'Cy'}]" },
		{ "a,b\n\"x\r\n\"\"y\"\"\",5\" pipe\n", "[{'a':'x\\n\\'y\\'','b':'5\\' pipe'}]" },
		{ "a;b;c;d\n007;192.168.100.200;12E3;1234567890123456789\n",
		  "[{'a':'007','b':'192.168.100.200','c':'12E3','d':'1234567890123456789'}]" },
		{ "a,b,c,d,e\n(1.5),2.5-,#DIV/0!,#ff0000,(1)\n",
		  "[{'a':-1.5,'b':-2.5,'c':null,'d':'#ff0000','e':'(1)'}]" },
		{ "a;b\n1.234;2,5\n", "[{'a':1234,'b':2.5}]" },
		{ "a,b\n1.234,x\n", "[{'a':1.234,'b':'x'}]" },
		{ "Made,today\n\na,b,c\n1,2,3\n", "[{'a':1,'b':2,'c':3}]" },
	};
	for (size_t i = 0; i < VITR_COUNT(cases); i++)
		ck_assert_str_eq(csv(cases[i][0]), cases[i][1]);
}
END_TEST

START_TEST(doubtful_tables_are_refused_with_the_cause)
{
	static const char *const cases[][2] = {
		{ "a;b\nx;1,234\n",
		  "line 2: 1,234 could be 1234 or 1.234; say which with decimal:" },
		{ "a,b\nx,1,5\ny,2,5\n", "line 2: has 3 cells, but the header on line 1 has 2" },
		{ "a,b\n\nx,\"open\ny,2\n", "line 3: a quote is never closed" },
		{ "1,2\n3,4\n", "line 1: holds only numbers" },
		{ "t\n1,5\n2,5\n", "make the first line sep=;" },
		{ "PK\3\4", "is a workbook" },
		{ " \r\n", "is empty" },
	};
	for (size_t i = 0; i < VITR_COUNT(cases); i++)
		assert_contains(csv(cases[i][0]), cases[i][1]);
	ck_assert_str_eq(parsed(cases[0][0], strlen(cases[0][0]),
				(vitr_source_desc){ .format = VITR_DATA_CSV, .decimal = "," }),
			 "[{'a':'x','b':1.234}]");
}
END_TEST

START_TEST(json_takes_non_numbers_as_missing_and_quotes_nothing)
{
	const char *text = "{\"a\":NaN,\"b\":-Infinity,\"c\":\"\\\"nan\",\"d\":[inf]}";
	ck_assert_str_eq(parsed(text, strlen(text), (vitr_source_desc){ 0 }),
			 "{'a':null,'b':null,'c':'\\'nan','d':[null]}");
	ck_assert_str_eq(parsed("{\n\"a\":hush}", 11, (vitr_source_desc){ 0 }),
			 "line 2, column 8: not valid JSON: invalid token");
}
END_TEST

START_TEST(too_many_values_are_refused)
{
	size_t size = 2 * VITR_MAX_VALUES + 2;
	char *text = malloc(size);
	ck_assert_ptr_nonnull(text);
	for (size_t i = 0; i < size; i++)
		text[i] = i % 2 ? ',' : '1';
	ck_assert_str_eq(parsed(text, size, (vitr_source_desc){ .format = VITR_DATA_JSON }),
			 "holds more than 500000 values");
	ck_assert_str_eq(parsed(text, size, (vitr_source_desc){ .format = VITR_DATA_CSV }),
			 "holds more than 500000 cells");
	/* Nesting takes memory with no comma, and commas in a text take none. */
	text[0] = text[size - 1] = '"';
	json_t *value =
		vitr_payload_parse(text, size, &(vitr_source_desc){ 0 }, VITR_DATA_JSON, NULL);
	ck_assert_uint_eq(json_string_length(value), size - 2);
	json_decref(value);
	for (size_t i = 0; i < size; i++)
		text[i] = "[[[[[[[[1]]]]]]]],"[i % 18];
	ck_assert_str_eq(parsed(text, size, (vitr_source_desc){ .format = VITR_DATA_JSON }),
			 "holds more than 500000 values");
	free(text);
}
END_TEST

START_TEST(damaged_tables_give_rows_or_a_cause)
{
	uint64_t seed = 1;
	for (int round = 0; round < 3000; round++) {
		char text[128];
		size_t size =
			(size_t)snprintf(text, sizeof(text), "%s",
					 spellings[random_bits(&seed) % VITR_COUNT(spellings)]);
		for (int i = 0; i < 3; i++)
			text[random_bits(&seed) % size] =
				",;\t\"\r\n .1-e"[random_bits(&seed) % 11];
		const char *result = csv(text);
		ck_assert_msg(*result == '[' || strncmp(result, "line ", 5) == 0, "%s gave %s",
			      text, result);
	}
}
END_TEST

START_TEST(long_code_keeps_its_digits)
{
	ck_assert_str_eq(parsed("12345678901234567891\n", 21, (vitr_source_desc){ 0 }),
			 "12345678901234567891");
}
END_TEST

START_TEST(slips_of_hand_written_files_are_named)
{
	static const char *const cases[][2] = {
		{ "{\"a\":1,}", "a comma is left over" },     { "[1,]", "a comma is left over" },
		{ "// note\n{}", "it has no comments" },      { "{'a':1}", "only double quotes" },
		{ "```json\n{}\n```", "left from Markdown" },
	};
	for (size_t i = 0; i < VITR_COUNT(cases); i++)
		assert_contains(parsed(cases[i][0], strlen(cases[i][0]),
				       (vitr_source_desc){ .format = VITR_DATA_JSON }),
				cases[i][1]);
	ck_assert_str_eq(csv("```csv\na,b\nx,1\n```\n"), "[{'a':'x','b':1}]");
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("payloads", &tests);
	tcase_add_test(tests, every_spelling_gives_the_clean_table);
	tcase_add_test(tests, a_zero_byte_is_named);
	tcase_add_test(tests, other_encodings_are_read_when_marked_or_named);
	tcase_add_test(tests, tables_keep_what_they_say);
	tcase_add_test(tests, doubtful_tables_are_refused_with_the_cause);
	tcase_add_test(tests, json_takes_non_numbers_as_missing_and_quotes_nothing);
	tcase_add_test(tests, too_many_values_are_refused);
	tcase_add_test(tests, damaged_tables_give_rows_or_a_cause);
	tcase_add_test(tests, long_code_keeps_its_digits);
	tcase_add_test(tests, slips_of_hand_written_files_are_named);
	return suite;
}
