/* A moving screen keeps its frame rate and its size under 5,000 MQTT messages a second. */
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

#include "bench/clock.h"
#include "data/clocks.h"
#include "data/hub.h"
#include "screen/kiosk.h"
#include "servers.h"

enum { TOPICS = 200, CALM = 20, FLOOD = 5000, DOCUMENT_ROWS = 80000, MAX_GROWTH_KIB = 2048 };
enum { MAX_DOCUMENT_KIB = 70 << 10 }; /* one copy, and not the one that it replaced */
#define KEPT_RATE 0.95

static const char screen[] =
	"data:\n"
	"  plant: { mqtt: { url: '%s', topic: plant/+ } }\n"
	"  large: { file: large.json }\n"
	"pages:\n"
	"  - columns: 4\n"
	"    widgets:\n"
	"      - { type: stat, title: Speed, value: '{{ plant.m0.speed }}' }\n"
	"      - { type: stat, title: Rows, value: '{{ large | length }}' }\n"
	"      - { type: gauge, title: Heat, value: '{{ plant.m1.temp }}', span: 2 }\n"
	"      - { type: chart, title: Heat, value: '{{ plant.m2.temp }}', window: 3s, span: 4 }\n"
	"      - { type: ticker, text: 'This line moves in every frame, so frames can be counted', span: 4 }\n";

static broker b;
static atomic_int rate = CALM;
static atomic_bool renewing;

static void write_document(int rows)
{
	static int version;
	FILE *file = fopen("next.json", "we");
	if (!file)
		return;
	version++;
	for (int i = 0; i < rows; i++)
		fprintf(file,
			"%c{\"id\":%d,\"name\":\"machine %d\",\"state\":\"running\",\"temp\":%d.5}",
			i ? ',' : '[', i, i, (i + version) % 90);
	fputc(']', file);
	fclose(file);
	rename("next.json", "large.json");
}

static void *send_messages(void *user)
{
	double owed = 0, then_s = vitr_steady_s(), renew_s = 0;
	unsigned sent = 0;
	for (; rate > 0; poll(NULL, 0, 2)) {
		double now_s = vitr_steady_s();
		owed += (now_s - then_s) * rate;
		then_s = now_s;
		while (owed >= 1) {
			char topic[32], payload[96];
			unsigned n = sent++;
			snprintf(topic, sizeof(topic), "plant/m%u",
				 n % (rate == CALM ? 3 : TOPICS));
			snprintf(payload, sizeof(payload),
				 "{\"speed\":%u,\"temp\":%u.5,\"state\":\"running\"}", n % 997,
				 n % 89);
			broker_send(&b, topic, payload, false);
			owed--;
		}
		if (renewing && now_s > renew_s) {
			write_document(DOCUMENT_ROWS);
			renew_s = now_s + 2;
		}
	}
	return user;
}

typedef struct phase {
	double frames, received, taken; /* a second */
	double working,
		queuing; /* shares of the render thread's time: on a CPU, and waiting for one */
	double growth_kib;
	double process; /* the CPU time of all its threads, a software GPU's too, as a share */
} phase;

static phase tally(vitr_renderer *renderer, vitr_kiosk *kiosk)
{
	vitr_source_status status = { 0 };
	vitr_hub_status(vitr_kiosk_get_hub(kiosk), 0, &status);
	return (phase){
		(double)vitr_output_get_info(vitr_renderer_get_output(renderer)).frames_shown,
		(double)status.values,
		(double)vitr_hub_revision(vitr_kiosk_get_hub(kiosk), "plant"),
		seconds_on(CLOCK_THREAD_CPUTIME_ID),
		proc_number("/proc/thread-self/schedstat", " ") * 1e-9,
		proc_number("/proc/self/status", "VmRSS:"),
		seconds_on(CLOCK_PROCESS_CPUTIME_ID),
	};
}

static phase play(vitr_renderer *renderer, vitr_kiosk *kiosk, double seconds, const char *name)
{
	phase before = tally(renderer, kiosk);
	double longest_s = 0;
	for (double due_s = vitr_steady_s() + seconds; vitr_steady_s() < due_s;) {
		double start_s = seconds_on(CLOCK_THREAD_CPUTIME_ID);
		vitr_renderer_dispatch(renderer, vitr_ms_until(due_s), NULL);
		longest_s = fmax(longest_s, seconds_on(CLOCK_THREAD_CPUTIME_ID) - start_s);
	}
	phase after = tally(renderer, kiosk);
	phase p = { (after.frames - before.frames) / seconds,
		    (after.received - before.received) / seconds,
		    (after.taken - before.taken) / seconds,
		    (after.working - before.working) / seconds,
		    (after.queuing - before.queuing) / seconds,
		    after.growth_kib - before.growth_kib,
		    (after.process - before.process) / seconds };
	if (name)
		printf("%-22s %6.0f %8.1f %8.1f %7.1f%% %7.1f%% %10.1f %10.0f %7.1f%%\n", name,
		       p.received, p.taken, p.frames, p.working * 100, p.queuing * 100,
		       longest_s * 1e3, p.growth_kib, p.process * 100);
	return p;
}

/* Until the last document has replaced the one before. Returns the growth. */
static double come_to_rest(vitr_renderer *renderer, vitr_kiosk *kiosk)
{
	double growth_kib = 0, step_kib = INFINITY;
	for (int i = 0; i < 10 && fabs(step_kib) > MAX_GROWTH_KIB; i++) {
		step_kib = play(renderer, kiosk, 3, NULL).growth_kib;
		growth_kib += step_kib;
	}
	return growth_kib;
}

static void print_fault(void *user, const char *message)
{
	(void)user;
	fprintf(stderr, "%s\n", message);
}

static bool measure(vitr_renderer *renderer, vitr_kiosk *kiosk)
{
	pthread_t sender;
	if (pthread_create(&sender, NULL, send_messages, NULL) != 0)
		return false;
	vitr_kiosk_play(kiosk);
	puts("                        msg/s  taken/s frames/s  working  queuing longest ms growth KiB  process");
	play(renderer, kiosk, 3, NULL);
	phase calm = play(renderer, kiosk, 5, "calm");
	rate = FLOOD;
	play(renderer, kiosk, 5, NULL);
	phase flood = play(renderer, kiosk, 20, "flood on 200 topics");
	rate = CALM;
	double bare_kib = tally(renderer, kiosk).growth_kib;
	renewing = true;
	phase large = play(renderer, kiosk, 8, "5 MB of JSON every 2 s");
	rate = 0;
	pthread_join(sender, NULL);
	double held_kib = large.growth_kib + come_to_rest(renderer, kiosk);
	printf("the document holds %.0f KiB at rest, and %.0f KiB at the peak\n", held_kib,
	       proc_number("/proc/self/status", "VmHWM:") - bare_kib);
	return calm.frames > 0 && fmin(flood.frames, large.frames) >= KEPT_RATE * calm.frames &&
	       flood.received >= 0.99 * FLOOD && flood.taken >= KEPT_RATE * flood.frames &&
	       flood.growth_kib <= MAX_GROWTH_KIB && held_kib <= MAX_DOCUMENT_KIB;
}

int main(void)
{
	char folder[] = "/tmp/vitrine-flood-XXXXXX";
	enter_new_folder(folder);
	setenv("STATE_DIRECTORY", folder, 1);
	broker_start(&b, folder, NULL);
	write_document(1);
	FILE *file = fopen("flood.yaml", "we");
	if (file) {
		fprintf(file, screen, b.url);
		fclose(file);
	}
	vitr_error error;
	vitr_renderer *renderer = vitr_renderer_create(
		&(vitr_renderer_desc){
			.output = { .headless = true, .width = 640, .height = 360 } },
		&error);
	if (!renderer)
		print_fault(NULL, error.message);
	vitr_kiosk_desc desc = { .path = "flood.yaml", .fault = print_fault, .warn = print_fault };
	vitr_kiosk *kiosk = renderer ? vitr_kiosk_open(renderer, &desc) : NULL;
	bool met = kiosk && measure(renderer, kiosk);
	printf("99%% of the messages, %g%% of the calm frame rate with news in as many of them,\n"
	       "at most %d KiB of growth, and %d KiB for the document: %s\n",
	       KEPT_RATE * 100, MAX_GROWTH_KIB, MAX_DOCUMENT_KIB, met ? "met" : "MISSED");
	vitr_kiosk_close(kiosk);
	vitr_renderer_destroy(renderer);
	broker_kill(&b);
	remove_folder(folder);
	return !met;
}
