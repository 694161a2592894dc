/* Carries out an action's steps, each after the one before has succeeded. */
#include <stdio.h>

#include "screen/state.h"

enum { MAX_JOBS = 32 };
static const double MESSAGE_SECONDS = 4, FAILURE_SECONDS = 8;

/* Within a step, in this order. */
typedef enum deed { ASK, PUBLISH, REQUEST, RUN, SHOW } deed;

struct vitr_job {
	vitr_kiosk *kiosk;
	vitr_job *next;
	json_t *plan;
	size_t step;
	deed deed; /* the next */
	vitr_errand *errand;
	bool fresh;
	bool admitted; /* by a PIN */
};

static const char *text_of(const json_t *object, const char *key)
{
	return json_string_value(json_object_get(object, key));
}

static void report_failure(vitr_kiosk *k, const vitr_error *error)
{
	vitr_error cause = vitr_kiosk_censor(k, error->message);
	char text[sizeof(cause.message) + 256];
	snprintf(text, sizeof(text), "%.200s: %s", vitr_kiosk_word(k, "failed"), cause.message);
	vitr_notice_show(k, text, true, FAILURE_SECONDS);
	snprintf(text, sizeof(text), "an action failed: %s", cause.message);
	if (k->desc.warn)
		k->desc.warn(k->desc.user, text);
}

void vitr_job_end(vitr_kiosk *k, vitr_job *job)
{
	vitr_job **link = &k->jobs;
	while (*link != job)
		link = &(*link)->next;
	*link = job->next;
	vitr_errand_forget(job->errand);
	json_decref(job->plan);
	free(job);
}

static void on_done(void *user, const vitr_error *fault, vitr_bytes *body)
{
	(void)body;
	vitr_job *job = user;
	vitr_kiosk *k = job->kiosk;
	job->errand = NULL;
	vitr_kiosk_catch_up(k);
	if (fault) {
		report_failure(k, fault);
		vitr_job_end(k, job);
	} else {
		vitr_job_resume(k, job);
	}
	vitr_kiosk_request(k);
}

static vitr_endpoint endpoint_of(const json_t *o)
{
	return (vitr_endpoint){
		.url = text_of(o, "url"),
		.username = text_of(o, "username"),
		.password = text_of(o, "password"),
		.ca_file = text_of(o, "ca_file"),
		.cert_file = text_of(o, "cert_file"),
		.key_file = text_of(o, "key_file"),
	};
}

static vitr_errand *send_errand(vitr_job *job, deed what, const json_t *step, json_t *o,
				vitr_error *error)
{
	vitr_hub *hub = job->kiosk->hub;
	double timeout = json_number_value(json_object_get(step, "timeout"));
	if (what == PUBLISH) {
		vitr_publish_desc desc = {
			.endpoint = endpoint_of(o),
			.source = text_of(o, "source"),
			.topic = text_of(o, "topic"),
			.payload = json_object_get(o, "payload"),
			.retain = json_is_true(json_object_get(o, "retain")),
		};
		return vitr_hub_publish(hub, &desc, on_done, job, error);
	}
	if (what == REQUEST) {
		vitr_request_desc desc = {
			.endpoint = endpoint_of(o),
			.method = text_of(o, "method"),
			.headers = json_object_get(o, "headers"),
			.query = json_object_get(o, "query"),
			.body = json_object_get(o, "body"),
			.form = json_object_get(o, "form"),
			.timeout_s = timeout,
		};
		return vitr_hub_request(hub, &desc, on_done, job, error);
	}
	vitr_run_desc desc = { .argv = o, .folder = text_of(step, "folder"), .timeout_s = timeout };
	return vitr_hub_run(hub, &desc, on_done, job, error);
}

static bool show_outcome(const vitr_job *job, const json_t *step, vitr_error *error)
{
	vitr_kiosk *k = job->kiosk;
	vitr_variables_set(k, json_object_get(step, "set"));
	if (text_of(step, "message"))
		vitr_notice_show(k, text_of(step, "message"), false, MESSAGE_SECONDS);
	if (!text_of(step, "page"))
		return true;
	/* The page may be there only now that the variables are set. */
	vitr_kiosk_update(k);
	return (job->admitted ? vitr_pager_admit : vitr_pager_go)(k, text_of(step, "page"), error);
}

void vitr_job_resume(vitr_kiosk *k, vitr_job *job)
{
	static const char *const keys[] = { [PUBLISH] = "publish", "request", "run" };
	vitr_error error;
	bool ok = true;
	while (ok && job->step < json_array_size(job->plan)) {
		const json_t *step = json_array_get(job->plan, job->step);
		deed what = job->deed++;
		if (what == SHOW) {
			job->step++;
			job->deed = ASK;
			job->admitted |= text_of(step, "pin") != NULL;
			ok = show_outcome(job, step, &error);
		} else if (what == ASK && (text_of(step, "confirm") || text_of(step, "pin"))) {
			vitr_dialog_open(k, job, text_of(step, "confirm"), text_of(step, "pin"));
			return;
		} else if (what != ASK && json_object_get(step, keys[what])) {
			job->errand = send_errand(job, what, step,
						  json_object_get(step, keys[what]), &error);
			if (job->errand)
				return;
			ok = false;
		}
	}
	if (!ok)
		report_failure(k, &error);
	vitr_job_end(k, job);
}

static bool has_room(const vitr_kiosk *k, vitr_error *error)
{
	int count = 0;
	for (const vitr_job *job = k->jobs; job; job = job->next)
		count++;
	return count < MAX_JOBS ||
	       vitr_fail(error, VITR_ERROR_INPUT, "%d actions are still under way", MAX_JOBS);
}

void vitr_action_run(void *kiosk, const vitr_spec *action, const vitr_scope *scope, json_t *value)
{
	vitr_kiosk *k = kiosk;
	vitr_error error;
	json_t *plan = has_room(k, &error) ? vitr_plan_make(action, scope, value, &error) : NULL;
	vitr_job *job = plan ? vitr_alloc(1, sizeof(*job), &error) : NULL;
	if (job) {
		*job = (vitr_job){ k, k->jobs, plan, .fresh = true };
		k->jobs = job;
	} else {
		json_decref(plan);
		report_failure(k, &error);
	}
	vitr_kiosk_request(k);
}

static vitr_job *oldest_fresh(const vitr_kiosk *k)
{
	vitr_job *oldest = NULL;
	for (vitr_job *job = k->jobs; job; job = job->next)
		oldest = job->fresh ? job : oldest;
	return oldest;
}

/* Not at the tap itself: a step can take away the very widget that is still handling it. */
void vitr_jobs_start(vitr_kiosk *k)
{
	for (vitr_job *job; (job = oldest_fresh(k));) {
		job->fresh = false;
		vitr_job_resume(k, job);
	}
}
