#include "data/broker.h"

#include <sys/eventfd.h>
#include <unistd.h>

#include "data/clocks.h"

#define PUBLISH_TIMEOUT_S 3.0

typedef struct vitr_member {
	struct vitr_member *next;
	vitr_feed *feed;
	bool subscribed, told;
	int ids[VITR_MAX_AVAILABILITY + 1]; /* of the subscriptions to its filters */
} member;

/* It lives on the stack of the task that waits for it. */
typedef struct vitr_parcel {
	struct vitr_parcel *next;
	const vitr_message *message;
	int id;	     /* 0 until it is sent */
	int settled; /* an eventfd */
	bool done;
	vitr_error fault;
} parcel;

/* What only the broker's task touches. */
typedef struct link_state {
	vitr_broker *broker;
	vitr_mqtt mqtt;
	member *members;
} link_state;

/* The availability topics, so that they are heard first, then the topic, then NULL. */
static const char *filter_of(const member *m, size_t index)
{
	const vitr_source_desc *desc = &m->feed->desc;
	return index == json_array_size(desc->availability)
		       ? desc->topic
		       : json_string_value(json_array_get(desc->availability, index));
}

static void settle(parcel *p, const char *fault)
{
	if (p->done)
		return;
	if (fault)
		vitr_error_set(&p->fault, VITR_ERROR_SYSTEM, "%s", fault);
	p->done = true;
	eventfd_write(p->settled, 1);
}

static void received(void *user, const vitr_message *message)
{
	for (const member *m = ((link_state *)user)->members; m; m = m->next)
		vitr_feed_receive(m->feed, message);
}

static void answered(void *user, int id, const char *refusal)
{
	link_state *link = user;
	for (member *m = link->members; m; m = m->next)
		for (size_t i = 0; filter_of(m, i); i++) {
			if (m->ids[i] != id)
				continue;
			m->ids[i] = 0;
			vitr_error fault;
			vitr_error_set(&fault, VITR_ERROR_SYSTEM, "the broker refused the %s: %s",
				       filter_of(m, i + 1) ? "availability topic" : "topic",
				       refusal ?: "");
			if (refusal)
				vitr_feed_break(m->feed, &fault);
		}
	pthread_mutex_lock(&link->broker->lock);
	for (parcel *p = link->broker->parcels; p; p = p->next)
		if (p->id == id)
			settle(p, refusal);
	pthread_mutex_unlock(&link->broker->lock);
}

static void unsubscribe_unless_shared(link_state *link, const char *filter)
{
	for (const member *m = link->members; m; m = m->next)
		for (size_t i = 0; filter_of(m, i); i++)
			if (strcmp(filter_of(m, i), filter) == 0)
				return;
	if (link->mqtt.client)
		vitr_mqtt_unsubscribe(&link->mqtt, filter);
}

static void free_members(member *list)
{
	for (member *m; (m = list);) {
		list = m->next;
		vitr_feed_drop(m->feed);
		free(m);
	}
}

static void update_members(link_state *link)
{
	member **at = &link->members;
	while (*at)
		at = &(*at)->next;
	pthread_mutex_lock(&link->broker->lock);
	*at = link->broker->joining;
	link->broker->joining = NULL;
	pthread_mutex_unlock(&link->broker->lock);

	for (at = &link->members; *at;) {
		member *m = *at;
		if (!m->feed->abandoned) {
			at = &m->next;
			continue;
		}
		*at = m->next;
		m->next = NULL;
		for (size_t i = 0; filter_of(m, i); i++)
			unsubscribe_unless_shared(link, filter_of(m, i));
		free_members(m);
	}
}

static bool catch_up(link_state *link, vitr_error *error)
{
	update_members(link);
	for (member *m = link->members; m; m = m->next) {
		if (m->subscribed)
			continue;
		vitr_feed_mend(m->feed);
		m->subscribed = true;
		for (size_t i = 0; filter_of(m, i); i++)
			m->ids[i] = vitr_mqtt_subscribe(&link->mqtt, filter_of(m, i));
	}
	vitr_broker *broker = link->broker;
	pthread_mutex_lock(&broker->lock);
	bool hang_up = broker->hang_up;
	broker->down = false;
	for (parcel *p = broker->parcels; p && !hang_up; p = p->next) {
		if (p->id || p->done)
			continue;
		p->id = vitr_mqtt_publish(&link->mqtt, p->message);
		if (!p->id)
			settle(p, "the message could not be sent");
	}
	pthread_mutex_unlock(&broker->lock);
	return !hang_up || vitr_fail(error, VITR_ERROR_SYSTEM, "the broker stopped answering");
}

static bool was_woken(const vitr_broker *broker)
{
	eventfd_t count;
	return eventfd_read(broker->wake, &count) == 0;
}

static void go_down(link_state *link, vitr_task *task, vitr_error *fault, double pause_s)
{
	vitr_broker *broker = link->broker;
	pthread_mutex_lock(&broker->lock);
	broker->down = true;
	broker->hang_up = false;
	broker->fault = *fault;
	for (parcel *p = broker->parcels; p; p = p->next)
		settle(p, fault->message);
	pthread_mutex_unlock(&broker->lock);

	vitr_error_prefix(fault, "%s", broker->url.origin);
	for (member *m = link->members; m; m = m->next)
		*m = (member){ .next = m->next, .feed = m->feed };
	double due_s = vitr_steady_s() + pause_s;
	do {
		was_woken(broker);
		update_members(link);
		for (member *m = link->members; m; m = m->next) {
			if (!m->told)
				vitr_feed_break(m->feed, fault);
			m->told = true;
		}
	} while (vitr_task_wait(task, broker->wake, due_s) == VITR_WAKE_READY);
}

static void run(vitr_task *task, void *user)
{
	vitr_broker *broker = user;
	char random_id[VITR_CLIENT_ID_SIZE];
	vitr_mqtt_make_id(random_id);
	vitr_endpoint endpoint = broker->endpoint;
	endpoint.client_id = endpoint.client_id ?: random_id;
	link_state link = { broker,
			    { &broker->url, &endpoint, NULL, received, answered, &link,
			      .client = NULL },
			    NULL };
	for (unsigned failures = 0; !vitr_task_over(task);) {
		vitr_error fault = { 0 };
		bool up = vitr_mqtt_connect(&link.mqtt, task, &fault) && catch_up(&link, &fault);
		double since_s = vitr_steady_s();
		while (up && !vitr_task_over(task))
			up = vitr_mqtt_serve(&link.mqtt, task, broker->wake, &fault) &&
			     (!was_woken(broker) || catch_up(&link, &fault));
		vitr_mqtt_close(&link.mqtt, up);
		go_down(&link, task,
			up ? &(vitr_error){ VITR_ERROR_SYSTEM, "the connection was closed" }
			   : &fault,
			vitr_retry_pause_s(&failures, since_s));
	}
	free_members(link.members);
}

static void destroy(void *user)
{
	vitr_broker *broker = user;
	free_members(broker->joining);
	vitr_endpoint_release(&broker->endpoint);
	if (broker->wake >= 0)
		close(broker->wake);
	free(broker);
}

static vitr_broker *start(const vitr_url *url, const vitr_endpoint *endpoint, vitr_crew *crew,
			  vitr_error *error)
{
	vitr_broker *broker = vitr_alloc(1, sizeof(*broker), error);
	if (!broker)
		return NULL;
	*broker = (vitr_broker){ .url = *url,
				 .wake = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
				 .lock = PTHREAD_MUTEX_INITIALIZER };
	if (!(broker->wake >= 0 ||
	      vitr_fail(error, VITR_ERROR_SYSTEM, "cannot make an eventfd: %m")) ||
	    !vitr_endpoint_copy(&broker->endpoint, endpoint, error)) {
		destroy(broker);
		return NULL;
	}
	vitr_task *task = vitr_task_start(crew, &(vitr_task_desc){ run, destroy, broker }, error);
	if (!task)
		return NULL;
	broker->task = task;
	return broker;
}

vitr_broker *vitr_broker_use(vitr_broker **list, const vitr_endpoint *endpoint, vitr_crew *crew,
			     vitr_error *error)
{
	vitr_url url;
	if (!vitr_url_of_endpoint(&url, endpoint, "mqtt", error))
		return NULL;
	/* So that two spellings of one broker share it. */
	vitr_endpoint plain = vitr_url_with_login(&url, endpoint);
	plain.url = url.origin;
	while (*list && !vitr_endpoint_equal(&(*list)->endpoint, &plain))
		list = &(*list)->next;
	*list = *list ?: start(&url, &plain, crew, error);
	if (*list)
		(*list)->users++;
	return *list;
}

void vitr_brokers_prune(vitr_broker **list)
{
	for (vitr_broker *broker; (broker = *list);) {
		if (broker->users > 0) {
			list = &broker->next;
			continue;
		}
		*list = broker->next;
		vitr_task_cancel(broker->task);
	}
}

bool vitr_broker_join(vitr_broker *broker, vitr_feed *feed, vitr_error *error)
{
	member *m = vitr_alloc(1, sizeof(*m), error);
	if (!m)
		return false;
	pthread_mutex_lock(&broker->lock);
	*m = (member){ .next = broker->joining, .feed = vitr_feed_hold(feed) };
	broker->joining = m;
	pthread_mutex_unlock(&broker->lock);
	eventfd_write(broker->wake, 1);
	return true;
}

void vitr_broker_leave(vitr_broker *broker, vitr_feed *feed)
{
	feed->abandoned = true;
	broker->users--;
	eventfd_write(broker->wake, 1);
}

bool vitr_broker_publish(vitr_broker *broker, const vitr_task *task, const vitr_message *message,
			 vitr_error *error)
{
	parcel p = { .message = message, .settled = eventfd(0, EFD_CLOEXEC) };
	if (p.settled < 0)
		return vitr_fail(error, VITR_ERROR_SYSTEM, "cannot make an eventfd: %m");
	pthread_mutex_lock(&broker->lock);
	if (broker->down)
		settle(&p, broker->fault.message);
	p.next = broker->parcels;
	broker->parcels = &p;
	pthread_mutex_unlock(&broker->lock);
	eventfd_write(broker->wake, 1);

	vitr_task_wait(task, p.settled, vitr_steady_s() + PUBLISH_TIMEOUT_S);

	pthread_mutex_lock(&broker->lock);
	/* Else the kernel would go on trying, and deliver it when the network returns. */
	broker->hang_up = broker->hang_up || (p.id && !p.done);
	settle(&p, p.id ? "the broker did not confirm it" : "not connected");
	parcel **at = &broker->parcels;
	while (*at != &p)
		at = &(*at)->next;
	*at = p.next;
	pthread_mutex_unlock(&broker->lock);
	eventfd_write(broker->wake, 1);
	close(p.settled);
	return !p.fault.code ||
	       vitr_fail(error, p.fault.code, "%s: %s", broker->url.origin, p.fault.message);
}
