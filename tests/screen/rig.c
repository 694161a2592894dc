#include "rig.h"

#include <netinet/in.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "data/notation.h"

vitr_renderer *gpu;
vitr_kiosk *kiosk;
double now, wall_lead;
char faults[4096], warnings[4096];
static vitr_error error;
static vitr_event finger;

static void append(char *log, const char *message)
{
	size_t length = strlen(log);
	snprintf(log + length, sizeof(faults) - length, "%s\n", message);
}

static void on_fault(void *user, const char *message)
{
	(void)user;
	append(faults, message);
}

static void on_warning(void *user, const char *message)
{
	(void)user;
	append(warnings, message);
}

static double wall_clock(void *user)
{
	(void)user;
	return wall_lead + (kiosk && kiosk->playing ? kiosk->seconds : now);
}

static void set_up(void)
{
	const char *folder = scratch_path("%d", (int)getpid());
	ck_assert(mkdir(folder, 0700) == 0 && chdir(folder) == 0);
	setenv("STATE_DIRECTORY", scratch_path("%d-state", (int)getpid()), 1);
	setenv("no_proxy", "*", 1);
	setenv("TZ", "UTC", 1);
	wall_lead = 1750000000;
	vitr_renderer_desc desc = { .output = {
					    .headless = true, .width = WIDTH, .height = HEIGHT } };
	gpu = vitr_renderer_create(&desc, &error);
	ck_assert_msg(gpu, "%s", error.message);
}

static void tear_down(void)
{
	vitr_kiosk_close(kiosk);
	vitr_renderer_destroy(gpu);
}

Suite *rig_suite(const char *name, const TTest *const *tests, size_t count)
{
	TCase *all;
	Suite *suite = suite_with_case(name, &all);
	tcase_add_checked_fixture(all, set_up, tear_down);
	for (size_t i = 0; i < count; i++)
		tcase_add_test(all, tests[i]);
	return suite;
}

int listen_on_loopback(int *port)
{
	int server = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
	struct sockaddr_in address = { AF_INET, .sin_addr = { htonl(INADDR_LOOPBACK) } };
	socklen_t size = sizeof(address);
	ck_assert_int_ge(server, 0);
	ck_assert(bind(server, (struct sockaddr *)&address, size) == 0 && listen(server, 4) == 0 &&
		  getsockname(server, (struct sockaddr *)&address, &size) == 0);
	*port = ntohs(address.sin_port);
	return server;
}

void put_file(const char *path, const char *text)
{
	FILE *file = fopen(path, "we");
	ck_assert_ptr_nonnull(file);
	fputs(text, file);
	ck_assert_int_eq(fclose(file), 0);
}

static void frame(void)
{
	if (!vitr_kiosk_pose(kiosk, now, &error))
		ck_abort_msg("%s", error.message);
}

void open_screen_as(vitr_kiosk_mode mode, const char *yaml)
{
	put_file("screen.yaml", yaml);
	vitr_kiosk_desc desc = { "screen.yaml", mode, .wall_clock = wall_clock, .fault = on_fault,
				 .warn = on_warning };
	kiosk = vitr_kiosk_open(gpu, &desc);
	ck_assert_msg(kiosk, "%s", faults);
	frame();
}

void set_wall(const char *date)
{
	ck_assert(vitr_parse_time(date, &wall_lead));
	wall_lead -= now;
	if (kiosk)
		frame();
}

void feed(const char *source, const char *json)
{
	json_t *value = json_loads(json, JSON_DECODE_ANY, NULL);
	ck_assert(value && vitr_hub_set(kiosk->hub, source, value, &error));
	json_decref(value);
	frame();
}

int pass(double seconds)
{
	double end = now + seconds;
	int frames = 0;
	for (; fmax(vitr_kiosk_get_due(kiosk), now + 1.0 / 60) <= end; frames++) {
		now = fmax(vitr_kiosk_get_due(kiosk), now + 1.0 / 60);
		frame();
	}
	now = end;
	return frames;
}

void await_once(int64_t began_ns, const char *condition)
{
	ck_assert_msg(vitr_now_ns() - began_ns < 20 * VITR_NS_PER_S, "never %s\n%s%s", condition,
		      faults, warnings);
	ck_assert_msg(vitr_renderer_dispatch(gpu, 50, &error), "%s", error.message);
	if (!kiosk->playing)
		frame();
}

static void send_only(vitr_event_type type, vitr_phase phase)
{
	finger.type = type;
	finger.phase = phase;
	vitr_kiosk_handle(kiosk, &finger);
}

void send_event(vitr_event event)
{
	frame();
	vitr_kiosk_handle(kiosk, &event);
	frame();
}

static void land_on(vitr_rect rect)
{
	finger = (vitr_event){ VITR_EVENT_DOWN, .x = vitr_middle_x(rect), .y = vitr_middle_y(rect),
			       .finger = 1 };
	send_event(finger);
}

void tap_on(vitr_rect rect)
{
	land_on(rect);
	send_only(VITR_EVENT_UP, VITR_PHASE_BEGIN);
	send_only(VITR_EVENT_TAP, VITR_PHASE_BEGIN);
	frame();
}

void tap_widget(size_t index)
{
	tap_on(widget(index)->rect);
}

void drag_from(vitr_rect rect, double dx, double dy)
{
	land_on(rect);
	for (int step = 0; step < 2; step++) {
		finger.x += finger.dx = dx / 2;
		finger.y += finger.dy = dy / 2;
		send_only(VITR_EVENT_MOVE, VITR_PHASE_BEGIN);
		send_only(VITR_EVENT_DRAG, step == 0 ? VITR_PHASE_BEGIN : VITR_PHASE_UPDATE);
		frame();
	}
}

void lift(double velocity_x)
{
	finger.dx = finger.dy = 0;
	send_only(VITR_EVENT_UP, VITR_PHASE_BEGIN);
	finger.velocity_x = velocity_x;
	send_only(VITR_EVENT_DRAG, VITR_PHASE_END);
	frame();
}

void press_key(const char *name)
{
	send_event((vitr_event){ VITR_EVENT_KEY_DOWN, .key = name });
}

size_t widget_count(void)
{
	return kiosk->pager.page->children.present.count;
}

const vitr_part *widget(size_t index)
{
	ck_assert_uint_lt(index, widget_count());
	return kiosk->pager.page->children.present.at[index];
}

const char *evaluate(const char *text, const vitr_scope *scope)
{
	static char result[256];
	size_t offset;
	vitr_binding *binding = vitr_binding_compile(text, &offset, &error);
	ck_assert_msg(binding, "%s", error.message);
	vitr_reading reading =
		vitr_binding_evaluate(binding, scope ? scope : &kiosk->edition->scope);
	char *printed = vitr_reading_text(reading);
	snprintf(result, sizeof(result), "%s", printed);
	free(printed);
	vitr_reading_release(&reading);
	vitr_binding_destroy(binding);
	return result;
}
