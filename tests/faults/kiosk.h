/* A program on the fake machine, which shows a test card: a mark over the top left quarter. */
#ifndef TESTS_FAULTS_KIOSK_H
#define TESTS_FAULTS_KIOSK_H

#include "faults/fake/machine.h"
#include "scene/props.h"

enum { MARK = 0xff0000, GROUND = 0x2060c0, WIDTH = 96, HEIGHT = 64 };

extern vitr_output *output;
extern int warnings;
extern char last_warning[512];

/* With a display of WIDTH by HEIGHT at 60 Hz. */
fake_head connected(uint32_t type);
fake_head unplugged(uint32_t type);
/* vc4 with that display on its first HDMI port. */
fake_card vc4_card(void);
fake_machine machine_with(fake_card card);

/* Makes the renderer, and an empty scene that nothing shows yet. */
bool try_to_open(vitr_output_desc desc);
/* Boots, opens and shows the test card. Time has not passed yet. */
void start(fake_machine setup, vitr_output_desc desc);
/* Fails the test if anything is left behind. */
void stop(void);
Suite *kiosk_suite(const char *name, TCase **tests);

void set_ground(int color);
/* Dispatches for so long on the machine's clock. Returns how many dispatches that took. */
int run_for(double seconds);

/* From a mode's pixel at `left`, `top` to that before `right`, `bottom`; the ground lies around it.
 */
void assert_card_within(int card, int head, int left, int top, int right, int bottom);
void assert_card(int card, int head);
void assert_mode(int card, int head, int width, int height, int hz);

#define assert_color(got, expected) \
	do { \
		int got_ = (got), want_ = (expected); \
		ck_assert_msg(got_ == want_, "%s is %06x, not %06x; last warning: %s", #got, got_, \
			      want_, last_warning); \
	} while (0)

#endif
