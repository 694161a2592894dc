/* Judgements alone: nothing here opens a socket. */
#include <unistd.h>

#include <vitrine/support.h>

#include "remote/server.h"
#include "support/suite.h"

#define TOKEN "0123456789abcdef"
#define BEARER "Bearer " TOKEN

static const vitr_guard open_guard, locked = { TOKEN, { "lobby.example.org" } };

/* clang-format off */
static const struct {
	const vitr_guard *guard;
	vitr_claims claims;
	vitr_verdict verdict;
} cases[] = {
	{ &open_guard, { .host = "localhost:8080" }, VITR_ADMITTED },
	{ &open_guard, { .host = "LocalHost" }, VITR_ADMITTED },
	{ &open_guard, { .host = "127.0.0.1:9" }, VITR_ADMITTED },
	{ &open_guard, { .host = "[::1]:8080" }, VITR_ADMITTED },
	{ &open_guard, { .host = NULL }, VITR_FOREIGN_HOST },
	{ &open_guard, { .host = "" }, VITR_FOREIGN_HOST },
	{ &open_guard, { .host = "[" }, VITR_FOREIGN_HOST },
	{ &open_guard, { .host = "192.0.2.1" }, VITR_FOREIGN_HOST },
	{ &open_guard, { .host = "localhost.example.org" }, VITR_FOREIGN_HOST },
	{ &open_guard, { .host = "127.0.0.1.example.org:80" }, VITR_FOREIGN_HOST },
	{ &open_guard, { .host = "localhost:80@example.org" }, VITR_FOREIGN_HOST },
	{ &open_guard, { "localhost:80", .origin = "http://localhost:80" }, VITR_ADMITTED },
	{ &open_guard, { "localhost:80", .origin = "http://localhost:81" }, VITR_FOREIGN_SITE },
	{ &open_guard, { "localhost", .origin = "http://localhost.example.org" }, VITR_FOREIGN_SITE },
	{ &open_guard, { "localhost", .origin = "null" }, VITR_FOREIGN_SITE },
	{ &open_guard, { "localhost", .fetch_site = "same-origin" }, VITR_ADMITTED },
	{ &open_guard, { "localhost", .fetch_site = "same-site" }, VITR_FOREIGN_SITE },
	{ &open_guard, { "localhost", NULL, NULL, "cross-site", "document", false }, VITR_FOREIGN_SITE },
	{ &open_guard, { "localhost", NULL, NULL, "cross-site", "document", true }, VITR_ADMITTED },
	{ &open_guard, { "localhost", NULL, NULL, "cross-site", "image", true }, VITR_FOREIGN_SITE },
	{ &open_guard, { "localhost", NULL, NULL, "same-origin", "iframe", true }, VITR_FOREIGN_SITE },
	{ &locked, { "192.0.2.1:80", .authorization = BEARER }, VITR_ADMITTED },
	{ &locked, { "localhost", .authorization = "bearer  " TOKEN }, VITR_ADMITTED },
	{ &locked, { "Lobby.example.org", "https://lobby.example.org", .authorization = BEARER }, VITR_ADMITTED },
	{ &locked, { "example.org", .authorization = BEARER }, VITR_FOREIGN_HOST },
	{ &locked, { "localhost", "http://example.org", .authorization = BEARER }, VITR_FOREIGN_SITE },
	{ &locked, { .host = "localhost" }, VITR_NO_TOKEN },
	{ &locked, { "localhost", .authorization = "Bearer " }, VITR_NO_TOKEN },
	{ &locked, { "localhost", .authorization = TOKEN }, VITR_NO_TOKEN },
	{ &locked, { "localhost", .authorization = BEARER "0" }, VITR_NO_TOKEN },
	{ &locked, { "localhost", .authorization = "Bearer 0123456789abcde" }, VITR_NO_TOKEN },
	{ &locked, { "localhost", .authorization = "Bearer 0123456789abcdeF" }, VITR_NO_TOKEN },
};
/* clang-format on */

START_TEST(each_request_is_judged)
{
	for (size_t i = 0; i < VITR_COUNT(cases); i++) {
		vitr_verdict verdict = vitr_guard_judge(cases[i].guard, &cases[i].claims);
		ck_assert_msg(verdict == cases[i].verdict, "case %zu: %d", i, verdict);
	}
}
END_TEST

START_TEST(the_machine_answers_to_its_own_name)
{
	char name[256] = "";
	gethostname(name, 200);
	vitr_claims claims = { name, .authorization = BEARER };
	ck_assert_int_eq(vitr_guard_judge(&locked, &claims), VITR_ADMITTED);
	memcpy(name + strcspn(name, "."), ".local:80", sizeof(".local:80"));
	ck_assert_int_eq(vitr_guard_judge(&locked, &claims), VITR_ADMITTED);
	ck_assert_int_eq(vitr_guard_judge(&open_guard, &claims), VITR_FOREIGN_HOST);
}
END_TEST

START_TEST(a_token_is_taken_as_editors_save_it)
{
	static const char *const good[] = { TOKEN, TOKEN "\n", "\xef\xbb\xbf " TOKEN " \r\n\r\n" };
	static const char *const bad[] = { "", "\n", "hunter2", TOKEN "\n" TOKEN, TOKEN "é" };
	vitr_guard guard;
	for (size_t i = 0; i < VITR_COUNT(good); i++) {
		ck_assert(vitr_guard_set_token(&guard, good[i], strlen(good[i]), NULL));
		ck_assert_str_eq(guard.token, TOKEN);
	}
	for (size_t i = 0; i < VITR_COUNT(bad); i++)
		ck_assert(!vitr_guard_set_token(&guard, bad[i], strlen(bad[i]), NULL));
}
END_TEST

START_TEST(only_loopback_does_without_a_token)
{
	static const char *const addresses[][2] = {
		{ "8080", "127.0.0.1:8080" },	{ "localhost:1", "127.0.0.1:1" },
		{ "[::1]:80", "[::1]:80" },	{ "0.0.0.0:80", "0.0.0.0:80" },
		{ "[::]:65535", "[::]:65535" }, { "192.0.2.1:80", "192.0.2.1:80" },
	};
	for (size_t i = 0; i < VITR_COUNT(addresses); i++) {
		vitr_server_desc desc = { 0 };
		char text[VITR_ADDRESS_SIZE];
		ck_assert(vitr_address_parse(addresses[i][0], &desc.address));
		vitr_address_print(&desc.address, text);
		ck_assert_str_eq(text, addresses[i][1]);
		ck_assert_int_eq(vitr_server_check(&desc, NULL), i < 3);
		desc.guard = locked;
		ck_assert(vitr_server_check(&desc, NULL));
	}
	static const char *const bad[] = {
		"", ":80", "65536", "-1", "80x", "::1", "pi:80", "[::1]"
	};
	for (size_t i = 0; i < VITR_COUNT(bad); i++)
		ck_assert_msg(!vitr_address_parse(bad[i], &(vitr_address){ 0 }), "%s", bad[i]);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("guard", &tests);
	tcase_add_test(tests, each_request_is_judged);
	tcase_add_test(tests, the_machine_answers_to_its_own_name);
	tcase_add_test(tests, a_token_is_taken_as_editors_save_it);
	tcase_add_test(tests, only_loopback_does_without_a_token);
	return suite;
}
