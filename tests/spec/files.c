/* Loading screen files, against a small grammar with one key of each kind. */
#include <math.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "data/color.h"
#include "data/source_desc.h"
#include "screen/spec/sources.h"
#include "support/random.h"
#include "support/suite.h"

static void check_dial(const vitr_spec *spec, vitr_spec_faults *faults)
{
	if (vitr_spec_has(spec, "odd"))
		vitr_spec_fault(faults, vitr_spec_child(spec, "odd"), "%s is odd",
				vitr_spec_text(spec, "odd"));
}

/* clang-format off */
static const vitr_table dial = { "dial", .check = check_dial, .keys = (const vitr_key[]){
	{ "value", VITR_KEY_NUMBER, .flags = VITR_KEY_LIVE | VITR_KEY_REQUIRED },
	{ "max", VITR_KEY_NUMBER, .fallback = "100", .min = 0, .max = 1000 },
	{ "odd", .kind = VITR_KEY_TEXT },
	{ 0 },
} };

static const vitr_table *variant(size_t index)
{
	return index == 0 ? &dial : NULL;
}

static const vitr_table widget = { "widget", .selector = "type", .variant = variant,
				   .keys = (const vitr_key[]){
	{ "title", VITR_KEY_TEXT, .flags = VITR_KEY_LIVE },
	{ "repeat", VITR_KEY_ANY, VITR_KEY_LIVE, .gives = "item" },
	{ "if", VITR_KEY_BOOL, .flags = VITR_KEY_LIVE },
	{ "on_tap", .kind = VITR_KEY_ACTION },
	{ 0 },
} };

static const vitr_table action = { "action", .shorthand = "page", .keys = (const vitr_key[]){
	{ "page", VITR_KEY_TEXT, .refers = "page" },
	{ 0 },
} };

static const vitr_table root = { "screen", .keys = (const vitr_key[]){
	{ "data", VITR_KEY_TABLE, VITR_KEY_MAP | VITR_KEY_DECLARES, .table = &vitr_source_table },
	{ "pages", VITR_KEY_TEXT, VITR_KEY_LIST, .defines = "page" },
	{ "widgets", VITR_KEY_WIDGET, .flags = VITR_KEY_LIST },
	{ "theme", VITR_KEY_WORD, .words = VITR_WORDS("dark", "light") },
	{ "text", .kind = VITR_KEY_TEXT }, { "count", .kind = VITR_KEY_INTEGER },
	{ "on", .kind = VITR_KEY_BOOL }, { "color", .kind = VITR_KEY_COLOR },
	{ "every", .kind = VITR_KEY_DURATION }, { "at", .kind = VITR_KEY_TIME_OF_DAY },
	{ "file", .kind = VITR_KEY_PATH }, { "any", .kind = VITR_KEY_ANY },
	{ 0 },
} };

#define SECRET "hunter2-swordfish"
#define DIAL "widgets:\n  - type: dial\n    value: "

static const char *const faults[][2] = {
	{ "them: dark", "1:1: unknown key \"them\"; did you mean \"theme\"?" },
	{ "theme: drak", "1:8: \"theme\" needs dark or light, not \"drak\"; did you mean \"dark\"?" },
	{ "color: ornage", "did you mean \"orange\"?" },
	{ "widgets: [{ type: dail }]", "1:19: unknown type \"dail\"; did you mean \"dial\"?" },
	{ "widgets: [{ type: dial }]", "1:11: this dial needs \"value\"" },
	{ "widgets: [{ type: dial, valeu: 1 }]", "did you mean \"value\"?" },
	{ DIAL "1\n    theme: dark", "4:5: \"theme\" is a key of the screen around this dial" },
	{ DIAL "1\n    max: 1e4", "4:10: \"max\" needs a value from 0 to 1000" },
	{ DIAL "1,5", "write decimals with a point" },
	{ "widgets: [{ type: dial, value: 1,5 }]", "1:34: this has no key: inside { }, a comma" },
	{ DIAL "{{ a.b }}", "3:12: YAML reads an unquoted {{" },
	{ DIAL "{{ a | round(1) }} bar", "3:12: YAML reads an unquoted {{" },
	{ "widgets: [{ type: dial, title: T {{ a }} }]", "1:34: YAML reads an unquoted {{" },
	{ DIAL "\"{{ \"a\" }}\"", "3:16: this quote ends the value too early" },
	{ DIAL "\"é\\\"{{ 1 | rond }}\"", "3:23: unknown filter \"rond\"" },
	{ DIAL ">\n      {{ 1 +\n         nothing }}", "5:10: unknown name \"nothing\"" },
	{ DIAL "'{{ boilr }}'\ndata: { boiler: { system: true } }", "3:16: unknown name \"boilr\"; did" },
	{ DIAL "'{{ a-1 }}'\ndata: { a-1: { system: true } }", "the - of \"a-1\" is a minus" },
	{ DIAL "'{{ pi.cpu + pi.memroy }}'\ndata: { pi: { system: true } }", "3:25: unknown field \"memroy\"; did you mean \"memory\"?" },
	{ DIAL "\"{{ pi['fan'] }}\"\ndata: { pi: { system: true } }", "a system source has: cpu" },
	{ DIAL "'{{ item }}'", "unknown name \"item\"" },
	{ DIAL "1\n    on_tap: hom\npages: home", "4:13: unknown page \"hom\"; did you mean \"home\"?" },
	{ "text: '{{ 1 }}'", "\"text\" cannot hold {{ }}" },
	{ "color: #ff8800", "1:8: YAML reads # as the start of a comment" },
	{ "any: { color: #f80 }\ntext: a", "1:15: YAML reads # as the start of a comment" },
	{ "text: Line #3", "1:12: YAML reads # as the start of a comment" },
	{ "any:\n\ta: 1", "2:1: YAML is indented with spaces, not tabs" },
	{ "text: \u201chello\u201d", "1:7: curly quotes" },
	{ "any:\n\u00a0\u00a0a: 1", "2:1: this is a no-break space" },
	{ "text: a\ntheme:dark\ncount: 1", "2:6: put a space after the colon" },
	{ "text: Note: this", "1:11: a colon and a space start another key" },
	{ "```yaml\ntext: a\n```", "1:1: this ``` is left from Markdown" },
	{ "any:\n  a:\u00a0b", "no-break space" },
	{ "text: %", "1:7: put quotes around a value that starts with" },
	{ "any:\n    a: 1\n  b: 2", "3:3: this line is not indented like" },
	{ "text: \"open\ncount: 1", "1:7: this quote is not closed" },
	{ "any: { a: 1\ncount: 1", "1:6: this { is not closed" },
	{ "count: 1\ntext: 20 \xb0" "C", "2:10: this is not UTF-8" },
	{ "text: a\ntext: b", "2:1: \"text\" is given twice; the first is on line 1" },
	{ "text: a\n---\ntext: b", "2:1: --- starts a second document" },
	{ "# nothing\n", "1:1: the file is empty" },
	{ "- a", "a screen file needs keys" },
	{ "any: &base 1\ncount: *bsae", "2:8: unknown anchor \"bsae\"; did you mean \"base\"?" },
	{ "any: &a [*a]", "unknown anchor" },
	{ "file: 'http://a:" SECRET "@127.0.0.1/b.png'", "needs the name of a file, not a URL" },
	{ "widgets: [{ type: dial, value: 1, on_click: a }]", "did you mean \"on_tap\"?" },
	{ "widgets: [{ type: dial, value: 1, if: a > 3 }]", "put a condition inside {{ }}" },
	{ "every: 3 moons", "needs a duration" },
	{ "file: secret.yaml", "did you mean \"secrets.yaml\"?" },
	{ "any: !include screen.yaml", "includes itself" },
	{ "any: !inclde a", "did you mean !include?" },
	{ "text: !secret pasword", "unknown secret \"pasword\"; did you mean \"password\"?" },
	{ "text: Bearer !secret password", "1:7: a tag must be the whole value" },
	{ "text: '!secret password'", "1:7: a tag must be the whole value" },
	{ "data: { a: { stdin: true, format: csv } }", "each line is a value here" },
	{ "data: { a: { http: 'http://127.0.0.1', headers: { A: b } } }", "it belongs under \"http\"" },
	{ "data: { a: { http: 'http://127.0.0.1', scan_interval: 5 } }", "did you mean \"every\"?" },
	{ "data: { a: { http: 'http://127.0.0.1/?q=a b' } }", "the URL holds a space" },
	{ "data: { a: { file: 'http://127.0.0.1/a.csv' } }", "not a URL; write \"http\" in place" },
	{ "data: { air: air.json }", "\"air\" needs keys with their values" },
	{ "data: { a: { file: ~/a.csv } }", "only a shell knows ~" },
	{ DIAL "'{{ a.living-room }}'\ndata: { a: { stdin: true } }", "with a hyphen as a['b-room']" },
	{ DIAL "'{{ a.DS18B20-1.Temperature }}'", "a number has no fields" },
	{ DIAL "1\n    title: a.b[0]\ndata: { a: { system: true } }", "4:12: to read \"a\", write \"{{ a.b[0] }}\"" },
	{ DIAL "1\n    title: '${a.b}'\ndata: { a: { system: true } }", "write \"{{ a.b }}\"" },
	{ "widgets: [{ dial: { value: 1 } }]", "write \"type: dial\"" },
	{ "widgets: [dial]", "as in { type: ... }" },
	{ "text: #\ncount: 1", "1:7: YAML reads # as the start of a comment" },
	{ "data: { a: { http: { url: 'http://127.0.0.1', every: 5 } } }", "move it out" },
	{ "data: { a: { mqtt: { url: 'mqtt://127.0.0.1', topic: a, availability: +/LWT } } }", "none to pair with" },
	{ "data: { a: { mqtt: { url: 'mqtt://127.0.0.1', topic: } } }", "\"topic\" needs a value" },
	{ "text: !env_var VITRINE_NOT_SET", "VITRINE_NOT_SET is not set" },
	{ "count: !secret password", "1:8: \"count\" needs a whole number" },
	{ "file: !secret password", "1:7: file: No such file" },
	{ DIAL "1\n    odd: !secret password", "*** is odd" },
	{ "text: !secret bang", "secrets.yaml:2:7: a secret must be one value" },
	{ "text: !" SECRET, "put quotes around text that starts with !" },
	{ "pieces: { p: { body: { use: p } } }\nany: { use: p }", "does a piece use" },
	{ "pieces: { p: { parameters: [a], body: 1 } }\nany: { use: p }", "needs \"a\" under \"with\"" },
	{ "pieces: { room: { body: 1 } }\nany: { use: rom }", "did you mean \"room\"?" },
	{ "pieces: { p: { body: '${x}' } }\nany: { use: p }", "unknown parameter \"x\"" },
	{ "data: { a: { command: df -h } }", "write a command as a list" },
	{ "data: { a: { every: 1s } }", "needs one of mqtt, http, file, command, stdin or system" },
	{ "data: { a: { file: f, stdin: true } }", "but not both" },
	{ "data: { a: { file: f, stream: true } }", "\"stream\" does nothing beside \"file\"" },
	{ "data: { a: { http: 'ftp://u:" SECRET "@example.invalid' } }", "1:20: " },
};
/* clang-format on */

static const vitr_grammar grammar = { &root, &widget, &action };
static vitr_document *document;

static void write_bytes(const char *name, const char *bytes, size_t size)
{
	FILE *file = fopen(scratch_path("%s", name), "w");
	ck_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static void write_text(const char *name, const char *text)
{
	write_bytes(name, text, strlen(text));
}

static void set_up(void)
{
	write_text("secrets.yaml", "password: " SECRET "\nbang: !" SECRET "\ncode: '{{ 1 }}'\n");
}

static void tear_down(void)
{
	vitr_document_destroy(document);
}

static const char *load_bytes(const char *bytes, size_t size)
{
	write_bytes("screen.yaml", bytes, size);
	vitr_document_destroy(document);
	document = vitr_document_load(scratch_path("screen.yaml"), &grammar, NULL);
	ck_assert_ptr_nonnull(document);
	const char *fault = vitr_document_fault(document, 0);
	ck_assert(!fault != !vitr_document_root(document));
	return fault ? fault : "no fault";
}

static const vitr_spec *load(const char *text)
{
	ck_assert_str_eq(load_bytes(text, strlen(text)), "no fault");
	return vitr_document_root(document);
}

static void assert_json(const json_t *value, const char *wanted)
{
	char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_SORT_KEYS);
	ck_assert_pstr_eq(text, wanted);
	free(text);
}

static void assert_value(const vitr_spec *spec, const char *key, const char *wanted)
{
	vitr_reading reading = vitr_binding_evaluate(vitr_spec_binding(spec, key), NULL);
	assert_json(reading.value, wanted);
	vitr_reading_release(&reading);
}

START_TEST(a_slip_gets_one_message_that_names_its_cause)
{
	const char *fault = load_bytes(faults[_i][0], strlen(faults[_i][0]));
	assert_contains(fault, faults[_i][1]);
	ck_assert_ptr_null(strstr(fault, "hunter2"));
	ck_assert_pstr_eq(vitr_document_fault(document, 1), NULL);
}

START_TEST(all_faults_are_listed_in_order)
{
	static const char text[] = DIAL "'{{ x }}'\ncount: many\ncolor: {{ y }}\nthem: 1";
	load_bytes(text, strlen(text));
	static const char *const places[] = { "yaml:3:16:", "yaml:4:8:", "yaml:5:8:", "yaml:6:1:" };
	for (size_t i = 0; i < VITR_COUNT(places); i++)
		assert_contains(vitr_document_fault(document, i), places[i]);
}

START_TEST(a_value_has_the_type_of_its_key)
{
	const vitr_spec *spec = load("text: no\ncount: 010\non: Yes\nat: 12:30\ncolor: '#f80'\n"
				     "every: { hours: 1, minutes: 30 }\ntheme: Light\n"
				     "any: [no, on, 010, 12:30, 1.5, '2', true, ~]\n" DIAL "3");
	ck_assert_str_eq(vitr_spec_text(spec, "text"), "no");
	ck_assert_int_eq(vitr_spec_integer(spec, "count"), 10);
	ck_assert(vitr_spec_bool(spec, "on"));
	ck_assert_double_eq(vitr_spec_number(spec, "at"), 45000);
	ck_assert_double_eq(vitr_spec_number(spec, "every"), 5400);
	ck_assert_int_eq(vitr_spec_word(spec, "theme"), 1);
	float rgba[4];
	ck_assert(vitr_parse_color(vitr_spec_text(spec, "color"), rgba));
	ck_assert(rgba[0] == 1 && rgba[2] == 0);
	assert_value(spec, "any", "[\"no\",\"on\",\"010\",\"12:30\",1.5,\"2\",true,null]");
	const vitr_spec *first = vitr_spec_item(spec, "widgets", 0);
	ck_assert(vitr_spec_number(first, "max") == 100 && !vitr_spec_has(first, "max"));
	ck_assert_ptr_eq(vitr_spec_table(first), &dial);
}

START_TEST(editors_may_save_as_they_like)
{
	static const char wide[] = "\xff\xfet\0e\0x\0t\0:\0 \0\xb0\0\r\0\n\0";
	ck_assert_str_eq(load_bytes(wide, sizeof(wide) - 1), "no fault");
	ck_assert_str_eq(vitr_spec_text(vitr_document_root(document), "text"), "°");
	const vitr_spec *spec =
		load("\xef\xbb\xbf---\r\ntext: |\r\n  a\r\n  b\r\ncount:\t1\r\n---\r\n");
	ck_assert_str_eq(vitr_spec_text(spec, "text"), "a\nb\n");
}

START_TEST(merges_pieces_and_substitutions_expand)
{
	const vitr_spec *spec = load(
		"substitutions: { site: plant, line: '${site}/1' }\n"
		".base: &base { a: 1, b: 2 }\n"
		"pieces:\n"
		"  one: { parameters: { n: , k: 7 }, body: { n: $n, t: '${line}:${k}', u: 1 } }\n"
		"  two: { body: [x, y] }\n"
		"any:\n"
		"  - { b: 3, <<: [*base, { a: 9, c: 4 }] }\n"
		"  - { use: one, with: { n: [5] }, u: 2 }\n"
		"  - use: two\n"
		"  - $SYS costs $5 ${HOME}\n"
		"  - !literal '{{ $site }}'\n");
	assert_value(
		spec, "any",
		"[{\"a\":1,\"b\":3,\"c\":4},{\"n\":[5],\"t\":\"plant/1:7\",\"u\":2},\"x\",\"y\","
		"\"$SYS costs $5 ${HOME}\",\"{{ $site }}\"]");
}

START_TEST(tags_bring_values_from_outside)
{
	mkdir(scratch_path("parts"), 0700);
	write_text("parts/dial.yaml", "{ type: dial, value: $n, title: !secret code }");
	write_text("parts/file.yaml", "dial.yaml");
	setenv("VITRINE_COUNT", "12", 1);
	const vitr_spec *spec = load("text: !env_var VITRINE_NOT_SET a b\n"
				     "count: !env_var VITRINE_COUNT 1\n"
				     "file: !include parts/file.yaml\n"
				     "widgets: !include { file: parts/dial.yaml, vars: { n: 4 } }");
	ck_assert_str_eq(vitr_spec_text(spec, "text"), "a b");
	ck_assert_int_eq(vitr_spec_integer(spec, "count"), 12);
	ck_assert_str_eq(vitr_spec_path(spec, "file"), scratch_path("parts/dial.yaml"));
	assert_value(vitr_spec_item(spec, "widgets", 0), "value", "4");
	assert_value(vitr_spec_item(spec, "widgets", 0), "title", "\"{{ 1 }}\"");
	static const char *const files[] = { "screen.yaml", "parts/file.yaml", "parts/dial.yaml",
					     "parts/secrets.yaml", "secrets.yaml" };
	for (size_t i = 0; i < VITR_COUNT(files); i++)
		ck_assert_pstr_eq(vitr_document_file(document, i), scratch_path("%s", files[i]));
}

START_TEST(sources_become_descs)
{
	const vitr_spec *spec = load(
		"data:\n"
		"  a: { mqtt: { url: 'mqtt://example.invalid', topic: a/+, password: !secret "
		"password }, stale_after: never }\n"
		"  b: { http: { url: 'http://example.invalid', query: { q: 1 } }, every: 10s }\n"
		"  c: { file: absent.csv, format: csv }\n"
		"  d: { command: [df, -h] }\n"
		"  e: { command: uptime }\n");
	size_t count;
	vitr_source_desc *descs = vitr_spec_sources(vitr_spec_child(spec, "data"), &count, NULL);
	ck_assert_uint_eq(count, 5);
	ck_assert_str_eq(descs[0].endpoint.password, SECRET);
	ck_assert(descs[0].kind == VITR_SOURCE_MQTT && isinf(descs[0].stale_after_s));
	ck_assert(descs[1].kind == VITR_SOURCE_HTTP && descs[1].every_s == 10);
	assert_json(descs[1].query, "{\"q\":\"1\"}");
	ck_assert(descs[2].kind == VITR_SOURCE_FILE && descs[2].format == VITR_DATA_CSV);
	assert_json(descs[3].argv, "[\"df\",\"-h\"]");
	assert_json(descs[4].argv, "[\"uptime\"]");
	free(descs);
}

START_TEST(files_that_would_explode_are_refused)
{
	static char text[100000];
	memset(stpcpy(text, "any: "), '[', 90000);
	assert_contains(load_bytes(text, strlen(text)), "more than 64 levels");

	char *end = stpcpy(text, ".0: &a0 [x]\n");
	for (int i = 0; i < 40; i++)
		end += sprintf(end, ".%d: &a%d [*a%d, *a%d]\n", i + 1, i + 1, i, i);
	end = stpcpy(end, "any: *a40");
	assert_contains(load_bytes(text, (size_t)(end - text)), "expand to more than");

	end = stpcpy(text, "substitutions:\n  a0: x\n");
	for (int i = 0; i < 40; i++)
		end += sprintf(end, "  a%d: [$a%d, $a%d]\n", i + 1, i, i);
	assert_contains(load_bytes(text, (size_t)(end - text)), "expand to more than");
}

START_TEST(a_flood_of_faults_is_cut_short)
{
	static char text[100000];
	char *end = stpcpy(text, "pages:\n");
	for (int i = 0; i < 5000; i++)
		end = stpcpy(end, "- #fff\n");
	load_bytes(text, (size_t)(end - text));
	assert_contains(vitr_document_fault(document, 100), "the list stops here");
	ck_assert_ptr_null(vitr_document_fault(document, 101));
}

static int allocations_left;

static void *fail_once(size_t size)
{
	return allocations_left-- == 0 ? NULL : malloc(size);
}

START_TEST(running_out_of_memory_never_gives_half_a_screen)
{
	write_text("screen.yaml", "data: &d { a: { command: [df, !secret password] } }\npages: p\n"
				  "any: *d\n" DIAL "'{{ [a.b | round(1), 2] }} x'\n    on_tap: p");
	json_set_alloc_funcs(fail_once, free);
	for (int fails_at = 0; allocations_left <= 0; fails_at++) {
		allocations_left = fails_at;
		vitr_document *tried =
			vitr_document_load(scratch_path("screen.yaml"), &grammar, NULL);
		bool whole = tried && vitr_document_root(tried);
		ck_assert_msg(whole == (allocations_left >= 0), "allocation %d", fails_at);
		ck_assert(!tried || whole || vitr_document_fault(tried, 0));
		vitr_document_destroy(tried);
	}
	json_set_alloc_funcs(malloc, free);
}

START_TEST(a_mangled_file_loads_or_has_a_fault_with_a_place)
{
	static const char marks[] = "{}[]:,-#&*!|>'\"$%\n\t \\(.";
	uint64_t seed = 6;
	for (int round = 0; round < 2000; round++) {
		char text[512];
		size_t size = (size_t)snprintf(text, sizeof(text), "%s",
					       faults[random_bits(&seed) % VITR_COUNT(faults)][0]);
		for (int i = 0; i <= round % 3; i++)
			text[random_bits(&seed) % size] = marks[random_bits(&seed) % strlen(marks)];
		const char *fault = load_bytes(text, size), *place = strstr(fault, ".yaml:");
		ck_assert_msg(vitr_document_root(document) || (place && place[6] != ' '), "%s: %s",
			      text, fault);
	}
}

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("files", &tests);
	tcase_add_checked_fixture(tests, set_up, tear_down);
	tcase_add_loop_test(tests, a_slip_gets_one_message_that_names_its_cause, 0,
			    (int)VITR_COUNT(faults));
	tcase_add_test(tests, all_faults_are_listed_in_order);
	tcase_add_test(tests, a_value_has_the_type_of_its_key);
	tcase_add_test(tests, editors_may_save_as_they_like);
	tcase_add_test(tests, merges_pieces_and_substitutions_expand);
	tcase_add_test(tests, tags_bring_values_from_outside);
	tcase_add_test(tests, sources_become_descs);
	tcase_add_test(tests, files_that_would_explode_are_refused);
	tcase_add_test(tests, a_flood_of_faults_is_cut_short);
	tcase_add_test(tests, running_out_of_memory_never_gives_half_a_screen);
	tcase_add_test(tests, a_mangled_file_loads_or_has_a_fault_with_a_place);
	return suite;
}
