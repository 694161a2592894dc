#include "data/http.h"

#include <ctype.h>
#include <curl/curl.h>
#include <vitrine/stream.h>

#include "data/clocks.h"
#include "data/fields.h"
#include "data/openssl.h"
#include "data/samples.h"
#include "data/url.h"
#include "late/library.h"

/* clang-format off */
#define FUNCTIONS(X) \
	X(curl_, global_init) X(curl_, easy_init) X(curl_, easy_setopt) X(curl_, easy_getinfo) \
	X(curl_, easy_cleanup) X(curl_, easy_strerror) X(curl_, slist_append) \
	X(curl_, slist_free_all) X(curl_, multi_init) X(curl_, multi_add_handle) \
	X(curl_, multi_remove_handle) X(curl_, multi_perform) X(curl_, multi_poll) \
	X(curl_, multi_info_read) X(curl_, multi_cleanup)
/* clang-format on */

enum { MAX_REDIRECTS = 5 };

static struct {
	FUNCTIONS(VITR_LIBRARY_POINTER)
} curl;

static void start_library(void *handle)
{
	vitr_openssl_outlast_exit(handle);
	curl.global_init(CURL_GLOBAL_DEFAULT);
}

static vitr_library library =
	VITR_LIBRARY("libcurl.so.4", "libcurl4", FUNCTIONS, &curl, start_library);

typedef struct request {
	const vitr_request_desc *desc;
	vitr_url home; /* the only place that gets secrets */
	char *url, *body;
	struct curl_slist *headers;
	double timeout_s, due_s;
	bool digest; /* cameras often refuse Basic, and say that they want this */
	vitr_answer *answer;
	vitr_error *error;
} request;

/* `start` as it is, then the fields. */
static char *with_fields(const char *start, json_t *fields, vitr_error *error)
{
	vitr_bytes text;
	size_t length = strcspn(start, "#");
	FILE *out = vitr_stream_open(&text);
	bool ok = out;
	if (out) {
		fwrite(start, 1, length, out);
		if (length && json_object_size(fields))
			fputc(memchr(start, '?', length) ? '&' : '?', out);
		ok = vitr_fields_encode(out, fields, error);
		ok = fclose(out) == 0 && ok;
	}
	if (ok)
		return (char *)text.data;
	vitr_error_set(error, VITR_ERROR_MEMORY, "out of memory");
	free(text.data);
	return NULL;
}

static bool add_header(request *r, const char *name, const char *value)
{
	/* "Name:" alone would tell libcurl to leave the header out. */
	json_t *line = json_sprintf("%s%s%s", name, *value ? ": " : ";", value);
	struct curl_slist *list =
		line ? curl.slist_append(r->headers, json_string_value(line)) : NULL;
	json_decref(line);
	r->headers = list ?: r->headers;
	return list || vitr_fail(r->error, VITR_ERROR_MEMORY, "out of memory");
}

static bool add_headers(request *r)
{
	const char *name;
	json_t *value;
	bool typed = false;
	json_object_foreach(r->desc->headers, name, value)
	{
		char *text = vitr_fields_text(value, r->error);
		bool ok = text && add_header(r, name, text);
		free(text);
		if (!ok)
			return false;
		typed = typed || strcasecmp(name, "Content-Type") == 0;
	}
	return typed || !r->desc->body ||
	       add_header(r, "Content-Type",
			  json_is_string(r->desc->body) ? "text/plain; charset=utf-8"
							: "application/json");
}

static bool prepare(request *r)
{
	const vitr_request_desc *desc = r->desc;
	r->url = with_fields(desc->endpoint.url, desc->query, r->error);
	if (desc->body || desc->form) {
		r->body = desc->body ? vitr_fields_text(desc->body, r->error)
				     : with_fields("", desc->form, r->error);
		if (!r->body)
			return false;
	}
	return r->url && add_headers(r);
}

static size_t receive(char *data, size_t size, size_t count, void *user)
{
	request *r = user;
	return vitr_inflow_add(&r->answer->body, data, size * count, r->error) ? size * count : 0;
}

static bool is_get(const request *r)
{
	return !r->body && strcasecmp(r->desc->method ?: "GET", "GET") == 0;
}

static void set_options(CURL *easy, request *r)
{
	curl.easy_setopt(easy, CURLOPT_URL, r->url);
	curl.easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
	curl.easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
	/* Without it, a time-out waits for the resolver all the same. */
	curl.easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L);
	curl.easy_setopt(easy, CURLOPT_TIMEOUT_MS, (long)VITR_MAX(vitr_ms_until(r->due_s), 1));
	curl.easy_setopt(easy, CURLOPT_USERAGENT, PACKAGE_NAME "/" PACKAGE_VERSION);
	curl.easy_setopt(easy, CURLOPT_ACCEPT_ENCODING, "");
	curl.easy_setopt(easy, CURLOPT_WRITEFUNCTION, receive);
	curl.easy_setopt(easy, CURLOPT_WRITEDATA, r);
	if (r->desc->endpoint.ca_file) {
		curl.easy_setopt(easy, CURLOPT_CAINFO, r->desc->endpoint.ca_file);
		curl.easy_setopt(easy, CURLOPT_CAPATH, NULL);
	}
	if (is_get(r))
		return;
	char method[32] = "";
	for (size_t i = 0; r->desc->method && r->desc->method[i] && i + 1 < sizeof(method); i++)
		method[i] = (char)toupper((unsigned char)r->desc->method[i]);
	curl.easy_setopt(easy, CURLOPT_POSTFIELDS, r->body ?: "");
	curl.easy_setopt(easy, CURLOPT_CUSTOMREQUEST, *method ? method : "POST");
}

static void set_secrets(CURL *easy, const request *r)
{
	const vitr_endpoint *endpoint = &r->desc->endpoint;
	curl.easy_setopt(easy, CURLOPT_HTTPHEADER, r->headers);
	curl.easy_setopt(easy, CURLOPT_SSLCERT, endpoint->cert_file);
	curl.easy_setopt(easy, CURLOPT_SSLKEY, endpoint->key_file);
	curl.easy_setopt(easy, CURLOPT_KEYPASSWD, ""); /* and no prompt on the terminal */
	if (!endpoint->username && !*r->home.username)
		return;
	curl.easy_setopt(easy, CURLOPT_USERNAME, endpoint->username ?: r->home.username);
	curl.easy_setopt(easy, CURLOPT_PASSWORD, endpoint->password ?: r->home.password);
	curl.easy_setopt(easy, CURLOPT_HTTPAUTH, r->digest ? CURLAUTH_DIGEST : CURLAUTH_BASIC);
}

static CURLcode perform(CURLM *multi, CURL *easy, const vitr_task *task)
{
	int running = 0, left;
	curl.multi_add_handle(multi, easy);
	while (curl.multi_perform(multi, &running) == CURLM_OK && running && !vitr_task_over(task))
		curl.multi_poll(multi,
				&(struct curl_waitfd){ vitr_task_fd(task), CURL_WAIT_POLLIN, 0 }, 1,
				1000, NULL);
	const CURLMsg *message = curl.multi_info_read(multi, &left);
	CURLcode result = message ? message->data.result : CURLE_ABORTED_BY_CALLBACK;
	curl.multi_remove_handle(multi, easy);
	return result;
}

/* libcurl's longer messages may quote the URL, so only those about certificates are passed on. */
static void explain(CURL *easy, CURLcode result, const char *detail, const request *r)
{
	long verdict = 0;
	curl.easy_getinfo(easy, CURLINFO_SSL_VERIFYRESULT, &verdict);
	if (result == CURLE_OPERATION_TIMEDOUT)
		vitr_error_set(r->error, VITR_ERROR_SYSTEM, "no whole answer within %g s",
			       r->timeout_s);
	else if (result == CURLE_PEER_FAILED_VERIFICATION && *detail)
		vitr_error_set(r->error, VITR_ERROR_SYSTEM, "%s", detail);
	else if (result != CURLE_WRITE_ERROR)
		vitr_error_set(r->error, VITR_ERROR_SYSTEM, "%s", curl.easy_strerror(result));
	vitr_blame_clock(verdict, r->error);
}

static void read_type(CURL *easy, vitr_answer *answer)
{
	const char *type = NULL;
	curl.easy_getinfo(easy, CURLINFO_CONTENT_TYPE, &type);
	sscanf(type ?: "", "%63[^; ]", answer->type);
	const char *charset = strcasestr(type ?: "", "charset=");
	if (charset)
		sscanf(charset + 8 + (charset[8] == '"'), "%31[^\"; ]", answer->charset);
}

typedef enum outcome { ANSWERED, FAILED, AGAIN } outcome;

static outcome judge(CURL *easy, request *r, bool at_home)
{
	long status = 0, ways_in = 0;
	const char *next = NULL;
	curl.easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
	curl.easy_getinfo(easy, CURLINFO_REDIRECT_URL, &next);
	curl.easy_getinfo(easy, CURLINFO_HTTPAUTH_AVAIL, &ways_in);
	if (next && is_get(r)) {
		free(r->url);
		r->url = vitr_copy_string(next, r->error);
		return r->url ? AGAIN : FAILED;
	}
	if (status == 401 && at_home && !r->digest && (ways_in & (long)CURLAUTH_DIGEST)) {
		r->digest = true;
		return AGAIN;
	}
	/* "See other" is how a form says that it is done. */
	if (status / 100 == 2 || status == 303) {
		read_type(easy, r->answer);
		return ANSWERED;
	}
	const char *advice = "";
	if (status == 401 || status == 403)
		advice =
			at_home ? "; check the password or the token"
				: "; passwords and headers do not follow a redirect to another server";
	else if (next)
		advice = "; only GET follows a redirect, so give the final URL";
	vitr_error_set(r->error, VITR_ERROR_SYSTEM, "answered with status %ld%s", status, advice);
	return FAILED;
}

/* Redirects are followed here, since libcurl would pass on any header but two to a stranger. */
static outcome exchange(CURLM *multi, const vitr_task *task, request *r)
{
	vitr_url url;
	if (!vitr_url_parse(&url, r->url, "http", r->error) ||
	    (r->home.secure && !url.secure &&
	     !vitr_fail(r->error, VITR_ERROR_INPUT, "it is not encrypted"))) {
		vitr_error_prefix(r->error, "%s: cannot follow a redirect", r->home.origin);
		return FAILED;
	}
	bool upgraded = !r->home.secure && r->home.port == 80 && url.secure && url.port == 443;
	bool at_home = strcasecmp(url.origin, r->home.origin) == 0 ||
		       (upgraded && strcasecmp(url.host, r->home.host) == 0);
	char detail[CURL_ERROR_SIZE] = "";
	CURL *easy = curl.easy_init();
	CURLcode result = CURLE_OUT_OF_MEMORY;
	r->answer->body.size = 0;
	if (easy) {
		curl.easy_setopt(easy, CURLOPT_ERRORBUFFER, detail);
		set_options(easy, r);
		if (at_home)
			set_secrets(easy, r);
		result = perform(multi, easy, task);
	}
	outcome end = result == CURLE_OK ? judge(easy, r, at_home) : FAILED;
	if (result != CURLE_OK)
		explain(easy, result, detail, r);
	if (end == FAILED)
		vitr_error_prefix(r->error, "%s", url.origin);
	curl.easy_cleanup(easy);
	return end;
}

bool vitr_http_request(vitr_http *http, const vitr_task *task, const vitr_request_desc *desc,
		       vitr_answer *answer, vitr_error *error)
{
	*answer = (vitr_answer){ .body.limit = desc->max_bytes ?: VITR_MAX_PAYLOAD };
	if (!vitr_library_load(&library, error))
		return false;
	http->multi = http->multi ?: curl.multi_init();

	request r = {
		.desc = desc, .timeout_s = desc->timeout_s ?: 10, .answer = answer, .error = error
	};
	r.due_s = vitr_steady_s() + r.timeout_s;
	outcome end = vitr_url_parse(&r.home, desc->endpoint.url, "http", error) && prepare(&r)
			      ? AGAIN
			      : FAILED;
	for (int i = 0; end == AGAIN && i <= MAX_REDIRECTS; i++)
		end = exchange(http->multi, task, &r);
	if (end == AGAIN)
		vitr_error_set(error, VITR_ERROR_SYSTEM, "%s: redirects more than %d times",
			       r.home.origin, MAX_REDIRECTS);
	free(r.url);
	free(r.body);
	curl.slist_free_all(r.headers);
	return end == ANSWERED;
}

void vitr_http_release(vitr_http *http)
{
	if (http->multi)
		curl.multi_cleanup(http->multi);
}
