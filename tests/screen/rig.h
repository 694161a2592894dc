/* A kiosk whose clocks and fingers are the test's. */
#ifndef TESTS_SCREEN_RIG_H
#define TESTS_SCREEN_RIG_H

#include "screen/state.h"
#include "support/suite.h"

enum { WIDTH = 640, HEIGHT = 360 };

extern vitr_renderer *gpu;
extern vitr_kiosk *kiosk;
extern double now;	 /* the steady clock */
extern double wall_lead; /* what the wall clock has over it */
extern char faults[4096], warnings[4096];

/* Each test runs in a folder of its own. */
Suite *rig_suite(const char *name, const TTest *const *tests, size_t count);

/* A socket that does not block, on a free port. */
int listen_on_loopback(int *port);
void put_file(const char *path, const char *text);
void open_screen_as(vitr_kiosk_mode mode, const char *yaml);
#define open_screen(yaml) open_screen_as(VITR_KIOSK_SNAPSHOT, yaml)

/* Sets the wall clock to an ISO date and time, and says so, as the kernel would. */
void set_wall(const char *date);
/* Gives a source a fresh value, and a frame follows. */
void feed(const char *source, const char *json);

/* Lets time pass, with a frame only when the kiosk has asked for one. Returns how many it did. */
int pass(double seconds);
/* Runs the real loop, with frames that do not move the clocks, until the condition holds. */
#define await(condition) \
	for (int64_t began_ns_ = vitr_now_ns(); !(condition);) \
	await_once(began_ns_, #condition)
void await_once(int64_t began_ns, const char *condition);

/* Each sends what a touch panel or a keyboard would, and then has a frame drawn. */
void send_event(vitr_event event);
void tap_on(vitr_rect rect);
void tap_widget(size_t index);
void drag_from(vitr_rect rect, double dx, double dy); /* the finger stays down */
void lift(double velocity_x);
void press_key(const char *name);

const vitr_part *widget(size_t index); /* of the page in front */
size_t widget_count(void);
/* What `text`, with its {{ }}, gives in that scope, or the screen's. Lasts until the next call. */
const char *evaluate(const char *text, const vitr_scope *scope);

#define status() vitr_kiosk_get_status(kiosk)
#define assert_page(name) ck_assert_str_eq(status().page, name)
#define assert_value(text, expected) ck_assert_str_eq(evaluate(text, NULL), expected)

#endif
