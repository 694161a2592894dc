/* Actions. Each has a task, so that none can hold up a frame. */
#include "data/clocks.h"
#include "data/fields.h"
#include "data/http.h"
#include "data/hub_parts.h"
#include "data/process.h"
#include "data/topic.h"

enum { MAX_ERRANDS = 64 };
#define TURN_S 2.0 /* how long one waits for the one before it */

struct vitr_errand {
	/* The loop's. */
	vitr_errand *next;
	vitr_task *task;
	vitr_errand_fn *done;
	void *user;

	bool (*perform)(vitr_errand *errand, vitr_task *task);
	vitr_source_desc what; /* which has a field for nearly everything, and can be copied */
	json_t *form;
	size_t max_bytes;
	bool retain;
	vitr_broker *broker;
	vitr_task *broker_task, *before;

	bool ok;
	vitr_error fault;
	vitr_bytes body;
};

static bool publish(vitr_errand *errand, vitr_task *task)
{
	char *payload = vitr_fields_text(errand->what.body, &errand->fault);
	bool ok = payload && vitr_broker_publish(errand->broker, task,
						 &(vitr_message){ errand->what.topic, payload,
								  strlen(payload), errand->retain },
						 &errand->fault);
	free(payload);
	return ok;
}

static bool request(vitr_errand *errand, vitr_task *task)
{
	const vitr_source_desc *what = &errand->what;
	vitr_request_desc desc = {
		what->endpoint, what->method, what->headers,   what->query,
		what->body,	errand->form, what->timeout_s, errand->max_bytes
	};
	vitr_http http = { 0 };
	vitr_answer answer;
	bool ok = vitr_http_request(&http, task, &desc, &answer, &errand->fault);
	errand->body = (vitr_bytes){ answer.body.data, answer.body.size };
	vitr_http_release(&http);
	return ok;
}

static bool run_command(vitr_errand *errand, vitr_task *task)
{
	const vitr_source_desc *what = &errand->what;
	vitr_process process;
	if (vitr_process_start(&process, what->argv, what->path, false, &errand->fault) &&
	    vitr_process_finish(&process, task, vitr_steady_s() + (what->timeout_s ?: 30),
				&errand->fault))
		return true;
	vitr_process_name(what->argv, &errand->fault);
	return false;
}

static void run(vitr_task *task, void *user)
{
	vitr_errand *errand = user;
	if (errand->before)
		vitr_task_wait(task, vitr_task_fd(errand->before), vitr_steady_s() + TURN_S);
	vitr_task_drop(errand->before);
	errand->before = NULL;
	errand->ok = !vitr_task_over(task) && errand->perform(errand, task);
}

static void destroy(void *user)
{
	vitr_errand *errand = user;
	vitr_task_drop(errand->before);
	vitr_task_drop(errand->broker_task);
	vitr_source_desc_release(&errand->what);
	json_decref(errand->form);
	free(errand->body.data);
	free(errand);
}

/* A slider's last value must arrive last, so errands to one place take turns. */
static bool same_place(const vitr_errand *a, const vitr_errand *b)
{
	if (a->perform != b->perform)
		return false;
	if (a->perform == request)
		return strcmp(a->what.endpoint.url, b->what.endpoint.url) == 0;
	return a->perform == publish ? a->broker == b->broker
				     : json_equal(json_array_get(a->what.argv, 0),
						  json_array_get(b->what.argv, 0));
}

static bool check_online(const vitr_hub *hub, vitr_error *error)
{
	size_t count = 0;
	for (const vitr_errand *errand = hub->errands; errand; errand = errand->next)
		count++;
	if (count >= MAX_ERRANDS)
		return vitr_fail(error, VITR_ERROR_INPUT, "%d actions are still under way",
				 MAX_ERRANDS);
	return !hub->desc.offline || vitr_fail(error, VITR_ERROR_INPUT, "the screen is offline");
}

static vitr_errand *start(vitr_hub *hub, const vitr_errand *plan, vitr_error *error)
{
	vitr_errand *errand = vitr_copy(plan, 1, sizeof(*plan), error), **end = &hub->errands;
	if (!errand)
		return NULL;
	json_incref(errand->form);
	if (!vitr_source_desc_copy(&errand->what, &plan->what, error)) {
		destroy(errand);
		return NULL;
	}
	vitr_task *before = NULL;
	for (; *end; end = &(*end)->next)
		if (same_place(*end, errand))
			before = (*end)->task;
	errand->before = before ? vitr_task_hold(before) : NULL;
	errand->broker_task = plan->broker ? vitr_task_hold(plan->broker->task) : NULL;
	vitr_task *task =
		vitr_task_start(hub->crew, &(vitr_task_desc){ run, destroy, errand }, error);
	if (!task)
		return NULL;
	errand->task = task;
	*end = errand;
	return errand;
}

static const vitr_endpoint *choose_broker(const vitr_hub *hub, const vitr_publish_desc *desc,
					  vitr_error *error)
{
	if (desc->endpoint.url)
		return &desc->endpoint;
	const vitr_broker *chosen = NULL;
	for (size_t i = 0; i < hub->count; i++) {
		const vitr_source *source = hub->sources[i];
		if (!source->broker ||
		    (desc->source && strcmp(desc->source, source->feed->desc.name) != 0))
			continue;
		if (chosen && chosen != source->broker) {
			vitr_error_set(error, VITR_ERROR_INPUT,
				       "the screen has several brokers; say which to publish to");
			return NULL;
		}
		chosen = source->broker;
	}
	if (!chosen)
		vitr_error_set(error, VITR_ERROR_INPUT, "%s has no broker to publish to",
			       desc->source ?: "the screen");
	return chosen ? &chosen->endpoint : NULL;
}

vitr_errand *vitr_hub_publish(vitr_hub *hub, const vitr_publish_desc *desc, vitr_errand_fn *done,
			      void *user, vitr_error *error)
{
	if (!(vitr_topic_check_name(desc->topic, error) || vitr_fail_in(error, "topic")) ||
	    !check_online(hub, error))
		return NULL;
	const vitr_endpoint *endpoint = choose_broker(hub, desc, error);
	vitr_broker *broker =
		endpoint ? vitr_broker_use(&hub->brokers, endpoint, hub->crew, error) : NULL;
	if (!broker)
		return NULL;
	vitr_errand plan = { .done = done,
			     .user = user,
			     .perform = publish,
			     .what = { .topic = desc->topic, .body = desc->payload },
			     .retain = desc->retain,
			     .broker = broker };
	vitr_errand *errand = start(hub, &plan, error);
	broker->users -= !errand;
	return errand;
}

vitr_errand *vitr_hub_request(vitr_hub *hub, const vitr_request_desc *desc, vitr_errand_fn *done,
			      void *user, vitr_error *error)
{
	vitr_errand plan = { .done = done,
			     .user = user,
			     .perform = request,
			     .what = { .kind = VITR_SOURCE_HTTP,
				       .endpoint = desc->endpoint,
				       .method = desc->method,
				       .headers = desc->headers,
				       .query = desc->query,
				       .body = desc->body,
				       .timeout_s = desc->timeout_s },
			     .form = desc->form,
			     .max_bytes = desc->max_bytes };
	if (desc->body && desc->form) {
		vitr_error_set(error, VITR_ERROR_INPUT, "a request has a body or a form, not both");
		return NULL;
	}
	return vitr_source_desc_check(&plan.what, error) && check_online(hub, error)
		       ? start(hub, &plan, error)
		       : NULL;
}

vitr_errand *vitr_hub_run(vitr_hub *hub, const vitr_run_desc *desc, vitr_errand_fn *done,
			  void *user, vitr_error *error)
{
	vitr_errand plan = {
		.done = done,
		.user = user,
		.perform = run_command,
		.what = { .argv = desc->argv, .path = desc->folder, .timeout_s = desc->timeout_s }
	};
	return vitr_fields_check_argv(desc->argv, error) && check_online(hub, error)
		       ? start(hub, &plan, error)
		       : NULL;
}

void vitr_errand_forget(vitr_errand *errand)
{
	if (errand)
		errand->done = NULL;
}

static vitr_errand *unlink_errand(vitr_errand **link)
{
	vitr_errand *errand = *link;
	*link = errand->next;
	if (errand->broker)
		errand->broker->users--;
	return errand;
}

/* A callback can only add to the end of the list, so the walk may go on after it. */
void vitr_hub_finish_errands(vitr_hub *hub)
{
	for (vitr_errand **link = &hub->errands; *link;) {
		if (!vitr_task_over((*link)->task)) {
			link = &(*link)->next;
			continue;
		}
		vitr_errand *errand = unlink_errand(link);
		if (errand->done)
			errand->done(errand->user, errand->ok ? NULL : &errand->fault,
				     &errand->body);
		vitr_task_drop(errand->task);
	}
}

/* The newest first: one that waits its turn would take the end of an earlier one for its cue. */
static void cancel_from(vitr_errand **link)
{
	if (!*link)
		return;
	cancel_from(&(*link)->next);
	vitr_task_cancel(unlink_errand(link)->task);
}

void vitr_hub_cancel_errands(vitr_hub *hub)
{
	cancel_from(&hub->errands);
}
