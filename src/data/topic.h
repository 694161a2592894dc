/* MQTT topics and filters. They are checked before libmosquitto is loaded, or without it. */
#ifndef VITR_DATA_TOPIC_H
#define VITR_DATA_TOPIC_H

#include <vitrine/support.h>

enum { VITR_MAX_TOPIC = 1024 }; /* bytes, with the end mark */

bool vitr_topic_check_filter(const char *filter, vitr_error *error);
bool vitr_topic_check_name(const char *topic, vitr_error *error);

static inline bool vitr_topic_has_wildcard(const char *filter)
{
	return filter && strpbrk(filter, "+#");
}

/* `key` gets the levels that the wildcards stood for, joined by slashes. */
bool vitr_topic_match(const char *filter, const char *topic, char key[VITR_MAX_TOPIC]);

#endif
