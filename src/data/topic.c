#include "data/topic.h"

#include <unistr.h>

static bool check_text(const char *topic, vitr_error *error)
{
	if (!topic || !*topic)
		return vitr_fail(error, VITR_ERROR_INPUT, "is empty");
	if (strlen(topic) >= VITR_MAX_TOPIC)
		return vitr_fail(error, VITR_ERROR_INPUT, "is longer than %d bytes",
				 VITR_MAX_TOPIC - 1);
	for (const char *c = topic; *c; c++)
		if ((unsigned char)*c < ' ' || *c == 0x7f)
			return vitr_fail(error, VITR_ERROR_INPUT, "holds a control character");
	return !u8_check((const uint8_t *)topic, strlen(topic)) ||
	       vitr_fail(error, VITR_ERROR_INPUT, "is not UTF-8");
}

bool vitr_topic_check_filter(const char *filter, vitr_error *error)
{
	if (!check_text(filter, error))
		return false;
	for (const char *c = strpbrk(filter, "+#"); c; c = strpbrk(c + 1, "+#")) {
		if ((c > filter && c[-1] != '/') || (c[1] && c[1] != '/'))
			return vitr_fail(error, VITR_ERROR_INPUT,
					 "%c must be a whole level, as in plant/%c", *c, *c);
		if (*c == '#' && c[1])
			return vitr_fail(error, VITR_ERROR_INPUT, "# must be the last level");
	}
	return true;
}

bool vitr_topic_check_name(const char *topic, vitr_error *error)
{
	return check_text(topic, error) &&
	       (!vitr_topic_has_wildcard(topic) ||
		vitr_fail(error, VITR_ERROR_INPUT, "cannot hold + or # when publishing"));
}

bool vitr_topic_match(const char *filter, const char *topic, char key[VITR_MAX_TOPIC])
{
	/* A leading wildcard does not match the broker's own $SYS topics. */
	if (strlen(topic) >= VITR_MAX_TOPIC || (*topic == '$' && *filter != '$'))
		return false;
	char *end = key;
	*end = '\0';
	for (bool first = true;; filter++, topic++) {
		size_t wanted = strcspn(filter, "/");
		size_t length = *filter == '#' ? strlen(topic) : strcspn(topic, "/");
		if (*filter == '+' || *filter == '#') {
			if (!first)
				*end++ = '/';
			end = mempcpy(end, topic, length);
			*end = '\0';
			first = false;
		} else if (wanted != length || memcmp(filter, topic, length) != 0) {
			return false;
		}
		filter += wanted;
		topic += length;
		if (!*filter || !*topic)
			return !*topic && (!*filter || strcmp(filter, "/#") == 0);
	}
}
