#include "rig.h"

#include <dlfcn.h>
#include <netdb.h>
#include <poll.h>
#include <stdio.h>

#include "data/fields.h"

#define EXPORTED __attribute__((visibility("default")))

vitr_loop *loop;
vitr_hub *hub;
unsigned changes, errands_done;
char reports[16384], errand_body[256];
atomic_int clock_error_s, stalled_lookups;
atomic_bool resolver_stalls;

static json_t *kept;
static vitr_error errand_fault;

double __real_vitr_wall_s(void);
double __wrap_vitr_wall_s(void);
double __wrap_vitr_wall_s(void)
{
	return __real_vitr_wall_s() + clock_error_s;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
EXPORTED int getaddrinfo(const char *name, const char *service, const struct addrinfo *hints,
			 struct addrinfo **found)
{
	__typeof__(getaddrinfo) *real = dlsym(RTLD_NEXT, "getaddrinfo");
	if (strcmp(name, "127.0.0.1") == 0)
		return real(name, service, hints, found);
	stalled_lookups++;
	while (resolver_stalls)
		poll(NULL, 0, 5);
	stalled_lookups--;
	return EAI_AGAIN;
}

EXPORTED time_t time(time_t *out)
{
	time_t now = (time_t)__wrap_vitr_wall_s();
	if (out)
		*out = now;
	return now;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

static void note_change(void *user)
{
	(void)user;
	changes++;
}

static void note_report(void *user, const char *message)
{
	(void)user;
	size_t length = strlen(reports);
	snprintf(reports + length, sizeof(reports) - length, "%s\n", message);
}

void close_hub(void)
{
	vitr_hub_destroy(hub);
	hub = NULL;
}

void reopen_hub(vitr_hub_desc desc)
{
	close_hub();
	desc.loop = loop;
	desc.changed = note_change;
	desc.report = note_report;
	hub = vitr_hub_create(&desc, NULL);
	ck_assert_ptr_nonnull(hub);
}

static void set_up(void)
{
	setenv("no_proxy", "*", 1);
	loop = vitr_loop_create(NULL);
	kept = json_array();
	reopen_hub((vitr_hub_desc){ 0 });
}

static void tear_down(void)
{
	close_hub();
	vitr_loop_destroy(loop);
	json_decref(kept);
}

Suite *suite_with_hub(const char *name, TCase **tests)
{
	Suite *suite = suite_with_case(name, tests);
	tcase_add_checked_fixture(*tests, set_up, tear_down);
	return suite;
}

void configure(const vitr_source_desc *sources, size_t count)
{
	vitr_error error;
	ck_assert_msg(vitr_hub_configure(hub, sources, count, &error), "%s", error.message);
}

static void replace(char *text, char from, char to)
{
	while ((text = strchr(text, from)))
		*text = to;
}

json_t *json(const char *text)
{
	char *quoted = strdup(text);
	replace(quoted, '\'', '"');
	json_t *value = json_loads(quoted, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
	free(quoted);
	ck_assert_msg(value, "not JSON: %s", text);
	json_array_append_new(kept, value);
	return value;
}

const char *shown(const char *path)
{
	static char text[2048];
	char names[256], *rest = names;
	snprintf(names, sizeof(names), "%s", path);
	vitr_reading reading = vitr_hub_read(hub, strsep(&rest, "."));
	while (rest) {
		vitr_reading part = vitr_reading_field(reading, strsep(&rest, "."));
		vitr_reading_release(&reading);
		reading = part;
	}
	char *value = vitr_fields_text(reading.value, NULL);
	snprintf(text, sizeof(text), "%s%s", reading.value ? value : "missing",
		 reading.value && reading.stale ? " stale" : "");
	replace(text, '"', '\'');
	free(value);
	vitr_reading_release(&reading);
	return text;
}

vitr_source_status status_of(size_t index)
{
	vitr_source_status status;
	ck_assert(vitr_hub_status(hub, index, &status));
	return status;
}

void run_for(double seconds)
{
	for (double due_s = vitr_steady_s() + seconds; vitr_steady_s() < due_s;)
		vitr_loop_dispatch(loop, vitr_ms_until(due_s), NULL);
}

void await_shown(const char *path, const char *expected)
{
	for (double due_s = vitr_steady_s() + 40; strcmp(shown(path), expected) != 0;) {
		if (vitr_steady_s() > due_s)
			ck_abort_msg("%s is %s, never %s; reports: %.1000s", path, shown(path),
				     expected, reports);
		vitr_loop_dispatch(loop, 100, NULL);
	}
}

void note_errand(void *user, const vitr_error *fault, vitr_bytes *body)
{
	(void)user;
	errand_fault = fault ? *fault : (vitr_error){ 0 };
	snprintf(errand_body, sizeof(errand_body), "%.*s", (int)body->size,
		 body->data ? (char *)body->data : "");
	errands_done++;
}

const char *finish(const vitr_errand *errand)
{
	ck_assert_ptr_nonnull(errand);
	unsigned before = errands_done;
	await(errands_done > before);
	return errand_fault.message;
}

void write_file(const char *path, const char *text)
{
	FILE *file = fopen(path, "we");
	ck_assert_ptr_nonnull(file);
	fputs(text, file);
	fclose(file);
}

const char *read_file(const char *path)
{
	static char text[65536];
	FILE *file = fopen(path, "re");
	text[file ? fread(text, 1, sizeof(text) - 1, file) : 0] = '\0';
	if (file)
		fclose(file);
	return text;
}

unsigned occurrences(const char *text, const char *part)
{
	unsigned count = 0;
	for (; (text = strstr(text, part)); text++)
		count++;
	return count;
}
