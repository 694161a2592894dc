#include "data/feed.h"
#include "data/http.h"
#include "data/payload.h"

/* Many servers call everything text/plain or application/octet-stream. */
static vitr_data_format hint_for(const char *url, const char *type)
{
	char ending[32];
	size_t length = strcspn(url, "?#"), kept = VITR_MIN(length, sizeof(ending) - 1);
	*(char *)mempcpy(ending, url + length - kept, kept) = '\0';
	return vitr_payload_hint(type) ?: vitr_payload_hint(ending);
}

static json_t *fetch(vitr_task *task, vitr_feed *feed, void *user, size_t *size, vitr_error *error)
{
	vitr_source_desc desc = feed->desc;
	vitr_request_desc request = { .endpoint = desc.endpoint,
				      .method = desc.method,
				      .headers = desc.headers,
				      .query = desc.query,
				      .body = desc.body,
				      .timeout_s = desc.timeout_s };
	vitr_answer answer;
	json_t *value = NULL;
	if (vitr_http_request(user, task, &request, &answer, error)) {
		vitr_data_format hint = hint_for(desc.endpoint.url, answer.type);
		/* JSON is UTF-8, whatever a server's default says. */
		if (!desc.encoding && *answer.charset &&
		    strncasecmp(answer.charset, "utf", 3) != 0 &&
		    (desc.format ?: hint) != VITR_DATA_JSON)
			desc.encoding = answer.charset;
		value = vitr_feed_parse(task, feed, answer.body.data, answer.body.size, &desc, hint,
					error);
		if (!value)
			vitr_error_prefix(error, "the answer");
	}
	*size = answer.body.size;
	free(answer.body.data);
	return value;
}

void vitr_feed_run_http(vitr_task *task, void *user)
{
	vitr_http http = { 0 };
	vitr_feed_poll(task, user, fetch, &http);
	vitr_http_release(&http);
}
