#include "remote/link.h"

#include <pthread.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "data/clocks.h"
#include "data/shortage.h"

struct vitr_link {
	vitr_link_desc desc;
	vitr_url url;
	vitr_crew *crew;
	vitr_task *task; /* the link lasts while this is held */
	int wake;	 /* an eventfd */

	/* The task's. */
	vitr_mqtt mqtt;
	bool announced; /* "online" is the broker's last word on us */

	pthread_mutex_t lock; /* over the rest */
	vitr_letter *incoming, *outgoing;
	vitr_error fault;
};

static const char *topic_of(const vitr_link *link, const char *key)
{
	return json_string_value(json_object_get(link->desc.topics, key));
}

void vitr_letters_free(vitr_letter *letters)
{
	for (vitr_letter *letter; (letter = letters); free(letter))
		letters = letter->next;
}

static vitr_letter *write_letter(const vitr_message *message)
{
	size_t topic_size = strlen(message->topic) + 1;
	vitr_letter *letter = vitr_alloc(1, sizeof(*letter) + topic_size + message->size + 1, NULL);
	if (!vitr_heed(letter))
		return NULL;
	char *payload = mempcpy(letter->bytes, message->topic, topic_size);
	if (message->size > 0)
		memcpy(payload, message->payload, message->size);
	letter->message =
		(vitr_message){ letter->bytes, payload, message->size, message->retained };
	return letter;
}

/* A full queue loses its oldest, as the last command is the one that should stand. */
static void enqueue(vitr_letter **queue, vitr_letter *letter)
{
	vitr_letter **end = queue;
	size_t count = 0;
	for (; *end; end = &(*end)->next)
		count++;
	*end = letter;
	vitr_letter *oldest = *queue;
	if (!letter || count < VITR_LINK_MAX_WAITING)
		return;
	*queue = oldest->next;
	free(oldest);
}

static void set_fault(vitr_link *link, const vitr_error *cause)
{
	vitr_error fault = *cause;
	if (fault.code)
		vitr_error_prefix(&fault, "%s", link->url.origin);
	pthread_mutex_lock(&link->lock);
	link->fault = fault;
	pthread_mutex_unlock(&link->lock);
	vitr_crew_ring(link->crew);
}

static void start_over(vitr_link *link)
{
	link->announced = false;
	pthread_mutex_lock(&link->lock);
	for (vitr_letter *letter = link->outgoing; letter; letter = letter->next)
		letter->sent = !letter->message.retained;
	pthread_mutex_unlock(&link->lock);
}

static bool says(const vitr_message *message, const char *word)
{
	return !message->retained && message->size == strlen(word) &&
	       memcmp(message->payload, word, message->size) == 0;
}

static void received(void *user, const vitr_message *message)
{
	vitr_link *link = user;
	if (strcmp(message->topic, topic_of(link, "will")) == 0) {
		/* The will of our connection before a power cut may fire after we are back. */
		link->announced &= !says(message, "offline");
	} else if (strcmp(message->topic, topic_of(link, "birth") ?: "") == 0) {
		if (says(message, "online"))
			start_over(link);
	} else {
		vitr_message cut = *message;
		cut.size = VITR_MIN(cut.size, VITR_LINK_MAX_PAYLOAD + 1);
		vitr_letter *letter = write_letter(&cut);
		pthread_mutex_lock(&link->lock);
		enqueue(&link->incoming, letter);
		pthread_mutex_unlock(&link->lock);
		if (!letter)
			set_fault(link, &(vitr_error){ VITR_ERROR_MEMORY,
						       "out of memory; a command was lost" });
		vitr_crew_ring(link->crew);
	}
}

static void answered(void *user, int id, const char *refusal)
{
	(void)id;
	vitr_error fault;
	vitr_error_set(&fault, VITR_ERROR_SYSTEM, "the broker refused a topic: %s", refusal ?: "");
	if (refusal)
		set_fault(user, &fault);
}

/* One at a time, so that the loop never waits for the network behind our lock. */
static vitr_letter *copy_unsent(vitr_link *link)
{
	vitr_letter *copy = NULL;
	pthread_mutex_lock(&link->lock);
	for (vitr_letter **at = &link->outgoing, *letter; !copy && (letter = *at);) {
		copy = letter->sent ? NULL : write_letter(&letter->message);
		letter->sent = true;
		if (letter->message.retained) {
			at = &letter->next;
		} else {
			*at = letter->next;
			free(letter);
		}
	}
	pthread_mutex_unlock(&link->lock);
	return copy;
}

static void send_all(vitr_link *link)
{
	eventfd_t count;
	eventfd_read(link->wake, &count);
	for (vitr_letter *letter; (letter = copy_unsent(link)); free(letter))
		vitr_mqtt_publish(&link->mqtt, &letter->message);
	if (!link->announced)
		vitr_mqtt_publish(&link->mqtt, &(vitr_message){ topic_of(link, "will"), "online",
								strlen("online"), true });
	link->announced = true;
}

/* It listens before it speaks, so that whoever sees it online is heard. */
static void converse(vitr_link *link, const vitr_task *task, vitr_error *fault)
{
	const json_t *filters = json_object_get(link->desc.topics, "commands");
	for (size_t i = 0; i < json_array_size(filters); i++)
		vitr_mqtt_subscribe_to_commands(&link->mqtt,
						json_string_value(json_array_get(filters, i)));
	vitr_mqtt_subscribe(&link->mqtt, topic_of(link, "will"));
	if (topic_of(link, "birth"))
		vitr_mqtt_subscribe(&link->mqtt, topic_of(link, "birth"));
	set_fault(link, &(vitr_error){ VITR_OK });
	start_over(link);
	do
		send_all(link);
	while (vitr_mqtt_serve(&link->mqtt, task, link->wake, fault) && !vitr_task_over(task));
}

static void run(vitr_task *task, void *user)
{
	vitr_link *link = user;
	char client_id[VITR_CLIENT_ID_SIZE];
	vitr_mqtt_make_id(client_id);
	vitr_endpoint endpoint = vitr_url_with_login(&link->url, &link->desc.endpoint);
	endpoint.client_id = client_id;
	const vitr_message will = { topic_of(link, "will"), "offline", strlen("offline"), true };
	link->mqtt = (vitr_mqtt){ &link->url, &endpoint, &will,		received,
				  answered,   link,	 .client = NULL };
	unsigned failures = 0;
	double since_s;
	do {
		vitr_error fault = { VITR_OK };
		bool up = vitr_mqtt_connect(&link->mqtt, task, &fault);
		since_s = vitr_steady_s();
		if (up)
			converse(link, task, &fault);
		/* With no goodbye, so that the will is published. */
		vitr_mqtt_close(&link->mqtt, false);
		set_fault(link, &fault);
	} while (vitr_task_sleep(task, vitr_retry_pause_s(&failures, since_s)));
}

static void destroy(void *user)
{
	vitr_link *link = user;
	vitr_letters_free(link->incoming);
	vitr_letters_free(link->outgoing);
	vitr_endpoint_release(&link->desc.endpoint);
	json_decref(link->desc.topics);
	if (link->wake >= 0)
		close(link->wake);
	free(link);
}

vitr_link *vitr_link_start(vitr_crew *crew, const vitr_link_desc *desc, vitr_error *error)
{
	vitr_link *link = vitr_alloc(1, sizeof(*link), error);
	if (!link)
		return NULL;
	*link = (vitr_link){ .desc.topics = json_incref(desc->topics),
			     .crew = crew,
			     .wake = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
			     .lock = PTHREAD_MUTEX_INITIALIZER };
	if (!(link->wake >= 0 ||
	      vitr_fail(error, VITR_ERROR_SYSTEM, "cannot make an eventfd: %m")) ||
	    !vitr_url_of_endpoint(&link->url, &desc->endpoint, "mqtt", error) ||
	    !vitr_endpoint_copy(&link->desc.endpoint, &desc->endpoint, error)) {
		destroy(link);
		return NULL;
	}
	vitr_task *task = vitr_task_start(crew, &(vitr_task_desc){ run, destroy, link }, error);
	if (!task)
		return NULL;
	link->task = task;
	return link;
}

void vitr_link_end(vitr_link *link)
{
	if (link)
		vitr_task_cancel(link->task);
}

bool vitr_link_matches(const vitr_link *link, const vitr_link_desc *desc)
{
	return vitr_endpoint_equal(&link->desc.endpoint, &desc->endpoint) &&
	       json_equal(link->desc.topics, desc->topics);
}

void vitr_link_post(vitr_link *link, const char *topic, const json_t *payload, bool retained)
{
	char *text = payload ? json_dumps(payload, JSON_COMPACT) : strdup("");
	vitr_letter *letter =
		text ? write_letter(&(vitr_message){ topic, text, strlen(text), retained }) : NULL;
	free(text);
	if (!letter)
		return;
	pthread_mutex_lock(&link->lock);
	vitr_letter **at = &link->outgoing;
	/* The one that it replaces, or in a full queue the last that is not retained. */
	for (size_t count = 0; *at; at = &(*at)->next)
		if (strcmp((*at)->message.topic, topic) == 0 &&
		    (retained || ++count == VITR_LINK_MAX_WAITING))
			break;
	letter->next = *at ? (*at)->next : NULL;
	free(*at);
	*at = letter;
	pthread_mutex_unlock(&link->lock);
	eventfd_write(link->wake, 1);
}

vitr_letter *vitr_link_take(vitr_link *link)
{
	pthread_mutex_lock(&link->lock);
	vitr_letter *letters = link->incoming;
	link->incoming = NULL;
	pthread_mutex_unlock(&link->lock);
	return letters;
}

vitr_error vitr_link_get_fault(vitr_link *link)
{
	pthread_mutex_lock(&link->lock);
	vitr_error fault = link->fault;
	pthread_mutex_unlock(&link->lock);
	return fault;
}
