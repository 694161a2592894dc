#include "data/broker.h"
#include "data/fields.h"
#include "data/payload.h"
#include "data/shortage.h"
#include "data/topic.h"

static bool says_present(const vitr_source_desc *desc, const vitr_message *message)
{
	static const char *const words[] = { "online", "true", "on", "1", "ready", "connected" };
	const char *wanted = desc->payload_available;
	if (wanted && message->size == strlen(wanted) && message->size &&
	    memcmp(message->payload, wanted, message->size) == 0)
		return true;
	json_t *value = vitr_payload_parse(message->payload, VITR_MIN(message->size, 4096),
					   &(vitr_source_desc){ 0 }, VITR_DATA_AUTO, NULL);
	/* Zigbee2MQTT sends {"state": "online"}. */
	json_t *said = json_object_get(value, "state") ?: json_object_get(value, "status") ?: value;
	char *text = vitr_heed(vitr_fields_text(said, NULL));
	bool present = false;
	for (size_t i = 0; text && i < VITR_COUNT(words); i++)
		present = present || strcasecmp(text, wanted ?: words[i]) == 0;
	free(text);
	json_decref(value);
	return present;
}

void vitr_feed_receive(vitr_feed *feed, const vitr_message *message)
{
	const vitr_source_desc *desc = &feed->desc;
	char key[VITR_MAX_TOPIC];
	vitr_error error;
	unsigned shortages = vitr_count_shortages();
	for (size_t i = 0; i < json_array_size(desc->availability); i++)
		if (vitr_topic_match(json_string_value(json_array_get(desc->availability, i)),
				     message->topic, key))
			vitr_feed_post_presence(feed, i, key, says_present(desc, message));
	if (vitr_ran_short(shortages, &error))
		vitr_feed_break(feed, &error);
	if (!vitr_topic_match(desc->topic, message->topic, key))
		return;
	json_t *value = NULL;
	if (message->size == 0)
		value = json_null();
	else if (message->size <= VITR_MAX_PAYLOAD)
		value = vitr_payload_parse(message->payload, message->size, desc, VITR_DATA_AUTO,
					   &error);
	else
		vitr_error_set(&error, VITR_ERROR_INPUT, "is larger than the limit of %d MiB",
			       VITR_MAX_PAYLOAD >> 20);
	if (value) {
		vitr_feed_post(feed, key, value, message->size, message->retained);
		return;
	}
	vitr_error_prefix(&error, "%.200s", message->topic);
	vitr_feed_doubt(feed, key, &error);
}
