#include <errno.h>
#include <iconv.h>

#include "data/fields.h"
#include "data/source_desc.h"
#include "data/topic.h"
#include "data/url.h"

static size_t count_wildcards(const char *filter)
{
	size_t count = 0;
	for (; *filter; filter++)
		count += *filter == '+' || *filter == '#';
	return count;
}

static bool check_availability(const vitr_source_desc *desc, vitr_error *error)
{
	const json_t *topics = desc->availability;
	for (size_t i = 0; i < json_array_size(topics); i++) {
		const char *filter = json_string_value(json_array_get(topics, i));
		if (!vitr_topic_check_filter(filter, error))
			return false;
		if (!strchr(desc->topic, '#') &&
		    count_wildcards(filter) > count_wildcards(desc->topic))
			return vitr_fail(error, VITR_ERROR_INPUT,
					 "has a wildcard with none to pair with in the topic");
	}
	return json_array_size(topics) <= VITR_MAX_AVAILABILITY ||
	       vitr_fail(error, VITR_ERROR_INPUT, "can have at most %d topics",
			 VITR_MAX_AVAILABILITY);
}

static bool check_mqtt(const vitr_source_desc *desc, vitr_error *error)
{
	vitr_url url;
	return vitr_url_of_endpoint(&url, &desc->endpoint, "mqtt", error) &&
	       (vitr_topic_check_filter(desc->topic, error) || vitr_fail_in(error, "topic")) &&
	       (check_availability(desc, error) || vitr_fail_in(error, "availability"));
}

static bool check_http(const vitr_source_desc *desc, vitr_error *error)
{
	vitr_url url;
	return vitr_url_of_endpoint(&url, &desc->endpoint, "http", error) &&
	       (!strchr(desc->endpoint.url, ' ') ||
		vitr_fail(error, VITR_ERROR_INPUT,
			  "the URL holds a space; write %%20, or give its fields under query:")) &&
	       vitr_fields_check_head(desc->method, desc->headers, error);
}

static bool check_encoding(const char *encoding, vitr_error *error)
{
	iconv_t converter = iconv_open("UTF-8", encoding);
	if ((intptr_t)converter == -1 && errno == ENOMEM)
		return vitr_fail(error, VITR_ERROR_MEMORY, "out of memory");
	if ((intptr_t)converter == -1)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "encoding: \"%s\" is unknown; `iconv -l` lists the names",
				 encoding);
	iconv_close(converter);
	return true;
}

bool vitr_source_desc_check(const vitr_source_desc *desc, vitr_error *error)
{
	if (desc->decimal && strcmp(desc->decimal, ".") != 0 && strcmp(desc->decimal, ",") != 0)
		return vitr_fail(error, VITR_ERROR_INPUT, "decimal: must be \".\" or \",\"");
	if (desc->encoding && !check_encoding(desc->encoding, error))
		return false;
	if (desc->every_s != 0 && !(desc->every_s >= 0.05))
		return vitr_fail(error, VITR_ERROR_INPUT, "every: must be at least 50ms");
	if (desc->availability && desc->kind != VITR_SOURCE_MQTT)
		return vitr_fail(error, VITR_ERROR_INPUT, "availability: is only for MQTT");
	if (desc->format == VITR_DATA_CSV && (desc->stream || desc->kind == VITR_SOURCE_STDIN))
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "format: each line is a value here, so it cannot be csv; read it "
				 "as text, and use split(',')");
	switch (desc->kind) {
	case VITR_SOURCE_MQTT:
		return check_mqtt(desc, error);
	case VITR_SOURCE_HTTP:
		return check_http(desc, error);
	case VITR_SOURCE_FILE:
		return desc->path || vitr_fail(error, VITR_ERROR_INPUT, "names no file");
	case VITR_SOURCE_COMMAND:
		return vitr_fields_check_argv(desc->argv, error);
	default:
		return true;
	}
}
