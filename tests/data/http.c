/* Against a local server that answers, stalls and fails as it is told. */
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "rig.h"
#include "servers.h"

#define OK(type) "HTTP/1.1 200 OK\r\nContent-Type: " type "\r\nConnection: close\r\n\r\n"
#define STATUS(rest) "HTTP/1.1 " rest "\r\nConnection: close\r\n\r\n"
#define JSON OK("application/json")

static const char stall[] = "", endless[] = JSON;
static const char camera[] = STATUS("401 No\r\nWWW-Authenticate: Digest realm=\"r\", nonce=\"n\"");

typedef struct server {
	int fd, port;
	char url[96];
	const char *_Atomic answer;
	atomic_uint requests;
	pthread_mutex_t lock;
	char heard[4096];
} server;

static server web, elsewhere;

static void hear(server *s, int fd)
{
	char request[sizeof(s->heard)] = "";
	size_t size = 0;
	for (ssize_t got; (got = read(fd, request + size, sizeof(request) - 1 - size)) > 0;) {
		size += (size_t)got;
		const char *body = strstr(request, "\r\n\r\n"),
			   *length = strstr(request, "Content-Length:");
		if (body && strlen(body + 4) >= (length ? strtoul(length + 15, NULL, 10) : 0))
			break;
	}
	pthread_mutex_lock(&s->lock);
	memcpy(s->heard, request, sizeof(request));
	pthread_mutex_unlock(&s->lock);
	s->requests++;
}

static void *serve(void *user)
{
	static const char filler[65536];
	server *s = user;
	for (int fd; (fd = accept4(s->fd, NULL, NULL, SOCK_CLOEXEC)) >= 0; close(fd)) {
		hear(s, fd);
		const char *answer = s->answer;
		if (answer == camera && strstr(s->heard, "Digest username=\"me\""))
			answer = OK("image/jpeg") "picture";
		send(fd, answer, strlen(answer), MSG_NOSIGNAL);
		if (answer == stall)
			poll(&(struct pollfd){ fd, POLLIN, 0 }, 1, -1);
		while (answer == endless && send(fd, filler, sizeof(filler), MSG_NOSIGNAL) > 0)
			continue;
	}
	return NULL;
}

static void start(server *s, const char *answer)
{
	pthread_t thread;
	s->fd = listen_on_free_port(&s->port);
	s->answer = answer;
	pthread_mutex_init(&s->lock, NULL);
	snprintf(s->url, sizeof(s->url), "http://127.0.0.1:%d/data", s->port);
	ck_assert_int_eq(pthread_create(&thread, NULL, serve, s), 0);
	pthread_detach(thread);
}

static const char *heard(server *s)
{
	static char copy[sizeof(s->heard)];
	pthread_mutex_lock(&s->lock);
	memcpy(copy, s->heard, sizeof(copy));
	pthread_mutex_unlock(&s->lock);
	return copy;
}

#define poll_web(...) \
	use_source(.name = "a", .kind = VITR_SOURCE_HTTP, .endpoint.url = web.url, __VA_ARGS__)
#define request(...) \
	finish(vitr_hub_request(hub, &(vitr_request_desc){ __VA_ARGS__ }, note_errand, NULL, NULL))

START_TEST(content_type_chooses_the_format)
{
	start(&web, OK("text/plain") "42\n");
	poll_web(.every_s = 0.05);
	await_shown("a", "42");
	web.answer = OK("text/csv; charset=windows-1252") "caf\xe9;t\r\nx;1,5\r\n";
	await_shown("a", "[{'caf\u00e9':'x','t':1.5}]");
	web.answer = JSON "\xef\xbb\xbf{\"t\":2}";
	await_shown("a", "{'t':2}");
}
END_TEST

START_TEST(home_assistant_and_prometheus_get_what_they_need)
{
	start(&web, JSON "{\"state\":\"unavailable\",\"attributes\":{\"unit\":\"W\"}}");
	poll_web(.headers = json("{'Authorization':'Bearer abc'}"),
		 .query = json("{'query':'sum(up{job=~\\'a|b\\'}) + 1'}"));
	await_shown("a.attributes.unit", "W");
	ck_assert_str_eq(shown("a.state"), "missing");
	assert_contains(heard(&web),
			"GET /data?query=sum%28up%7Bjob%3D~%22a%7Cb%22%7D%29%20%2B%201 HTTP");
	assert_contains(heard(&web), "\r\nAuthorization: Bearer abc\r\n");
}
END_TEST

static const char *const failures[][2] = {
	{ STATUS("500 Oops") "{\"t\":0}", "answered with status 500" },
	{ STATUS("401 No"), "check the password or the token" },
	{ stall, "no whole answer within 2 s" },
	{ endless, "is larger than the limit of 8 MiB" },
	{ JSON "{\"t\":", "not valid JSON" },
	{ OK("text/html") "<!DOCTYPE html><p>Log in", "is a web page" },
	{ "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n1", "partial file" },
	{ STATUS("302 Found\r\nLocation: /again"), "redirects more than 5 times" },
	{ STATUS("302 Found\r\nLocation: file:///nothing"), "cannot follow a redirect" },
};

START_TEST(failed_poll_turns_the_value_stale_until_the_next_good_one)
{
	start(&web, JSON "{\"t\":1}");
	poll_web(.every_s = 0.05, .timeout_s = 2);
	await_shown("a.t", "1");
	web.answer = failures[_i][0];
	await_report(failures[_i][1]);
	ck_assert_str_eq(shown("a.t"), "1 stale");
	web.answer = JSON "{\"t\":2}";
	await_shown("a.t", "2");
	ck_assert_pstr_eq(status_of(0).fault, NULL);
}
END_TEST

START_TEST(failing_server_is_asked_ever_less_often_and_reported_once)
{
	char url[128];
	start(&web, STATUS("503 Busy"));
	snprintf(url, sizeof(url), "http://hush:hush@127.0.0.1:%d/hush?token=hush", web.port);
	use_source(.name = "a", .kind = VITR_SOURCE_HTTP, .endpoint.url = url, .every_s = 0.05);
	double start_s = vitr_steady_s();
	await(status_of(0).faults >= 3);
	ck_assert_double_ge(vitr_steady_s() - start_s, 0.25 + 0.5);
	ck_assert_uint_eq(occurrences(reports, "\n"), 1);
	ck_assert(!strstr(reports, "hush"));
	assert_contains(heard(&web), "Authorization: Basic aHVzaDpodXNo");
}
END_TEST

START_TEST(secrets_do_not_follow_a_redirect_to_another_server)
{
	static char redirect[256];
	start(&elsewhere, JSON "1");
	snprintf(redirect, sizeof(redirect), STATUS("307 Go\r\nLocation: %s"), elsewhere.url);
	start(&web, redirect);
	poll_web(.endpoint.username = "me", .endpoint.password = "hush",
		 .headers = json("{'X-Api-Key':'hush'}"), .query = json("{'key':'hush'}"));
	await_shown("a", "1");
	assert_contains(heard(&web), "X-Api-Key: hush");
	assert_contains(heard(&web), "Authorization");
	ck_assert(!strstr(heard(&elsewhere), "hush") &&
		  !strstr(heard(&elsewhere), "Authorization"));

	assert_contains(request(.endpoint.url = web.url, .body = json("'hush'")),
			"only GET follows");
	ck_assert_uint_eq(elsewhere.requests, 1);
}
END_TEST

START_TEST(values_travel_as_encoded_fields)
{
	vitr_error error;
	start(&web, OK("text/plain") "done");
	ck_assert_str_eq(request(.endpoint.url = web.url, .form = json("{'a':'x&b=\\r\\n','n':5}")),
			 "");
	ck_assert_str_eq(errand_body, "done");
	assert_contains(heard(&web), "x-www-form-urlencoded\r\n\r\na=x%26b%3D%0D%0A&n=5");
	ck_assert_str_eq(request(.endpoint.url = web.url, .method = "put",
				 .body = json("{'a':'\\'}','n':[5,0.1]}")),
			 "");
	assert_contains(heard(&web), "PUT /data ");
	assert_contains(heard(&web), "application/json");
	assert_contains(heard(&web), "\r\n\r\n{\"a\":\"\\\"}\",\"n\":[5,0.1]}");
	vitr_request_desc split = { .endpoint.url = web.url,
				    .headers = json("{'A':'x\\r\\nB: y'}") };
	ck_assert(!vitr_hub_request(hub, &split, note_errand, NULL, &error));
	ck_assert_str_eq(error.message, "headers: A: holds a line break");
	web.answer = STATUS("500 Oops");
	assert_contains(request(.endpoint.url = web.url, .method = "POST"), "status 500");
	ck_assert_uint_eq(web.requests, 3);
}
END_TEST

START_TEST(camera_that_wants_digest_gives_its_picture)
{
	start(&web, camera);
	ck_assert_str_eq(request(.endpoint = { web.url, "me", "hush" }), "");
	ck_assert_str_eq(errand_body, "picture");
	assert_contains(request(.endpoint = { web.url, "me", "hush" }, .max_bytes = 3),
			"larger than");
	assert_contains(request(.endpoint = { web.url, "you", "hush" }), "status 401");
}
END_TEST

START_TEST(stalled_resolver_holds_up_neither_the_loop_nor_the_exit)
{
	resolver_stalls = true;
	start(&web, JSON "1");
	configure(
		(vitr_source_desc[]){
			{ .name = "a",
			  .kind = VITR_SOURCE_HTTP,
			  .endpoint.url = web.url,
			  .every_s = 0.05 },
			{ .name = "b",
			  .kind = VITR_SOURCE_HTTP,
			  .endpoint.url = "http://web.invalid" },
			{ .name = "c", .endpoint.url = "mqtt://broker.invalid", .topic = "t" } },
		3);
	await(stalled_lookups == 2);
	web.answer = JSON "2";
	await_shown("a", "2");
	ck_assert_str_eq(shown("c"), "missing");
	assert_contains(request(.endpoint.url = "http://web.invalid", .timeout_s = 0.2),
			"within 0.2 s");
	close_hub();
	ck_assert_int_ge(stalled_lookups, 2);
	resolver_stalls = false;
	await(stalled_lookups == 0);
	run_for(0.2);
}
END_TEST

START_TEST(https_names_the_clock_and_recovers_once_it_is_set)
{
	char url[64], address[32], folder[256], ca[300];
	int port = free_port();
	snprintf(folder, sizeof(folder), "%s", scratch_path("tls"));
	snprintf(ca, sizeof(ca), "%s/ca.pem", folder);
	snprintf(address, sizeof(address), "127.0.0.1:%d", port);
	snprintf(url, sizeof(url), "https://%s/a.json", address);
	make_certificates(folder);
	write_file(scratch_path("tls/a.json"), "{\"t\":1}");
	pid_t pid = start_program(
		folder, (const char *[]){ "openssl", "s_server", "-WWW", "-accept", address,
					  "-cert", "server.pem", "-key", "server.key", NULL });
	close(connect_when_up(port));

	clock_error_s = -400 * 86400;
	use_source(.name = "a", .kind = VITR_SOURCE_HTTP, .endpoint = { url, .ca_file = ca },
		   .every_s = 3600);
	await_report("not yet valid, by this machine's clock, which says 20");
	clock_error_s = 0;
	await_shown("a.t", "1");
	assert_contains(request(.endpoint = { url, .ca_file = scratch_path("tls/other.pem") }),
			"certificate");
	kill_program(pid);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_hub("http", &tests);
	tcase_add_test(tests, content_type_chooses_the_format);
	tcase_add_test(tests, home_assistant_and_prometheus_get_what_they_need);
	tcase_add_loop_test(tests, failed_poll_turns_the_value_stale_until_the_next_good_one, 0,
			    (int)VITR_COUNT(failures));
	tcase_add_test(tests, failing_server_is_asked_ever_less_often_and_reported_once);
	tcase_add_test(tests, secrets_do_not_follow_a_redirect_to_another_server);
	tcase_add_test(tests, values_travel_as_encoded_fields);
	tcase_add_test(tests, camera_that_wants_digest_gives_its_picture);
	tcase_add_test(tests, stalled_resolver_holds_up_neither_the_loop_nor_the_exit);
	tcase_add_test(tests, https_names_the_clock_and_recovers_once_it_is_set);
	return suite;
}
