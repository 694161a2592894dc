/*
 * A machine inside the test's process. Its functions take the names of those in libc, GBM, EGL and
 * GL. They are hidden symbols, so the library gets them while Mesa keeps the real ones. Of those
 * ioctl() is exported: the real libdrm runs on top of it.
 */
#ifndef TESTS_FAULTS_MACHINE_H
#define TESTS_FAULTS_MACHINE_H

#include <vitrine/loop.h>
#include <vitrine/support.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

#include "support/suite.h"

enum { MAX_CARDS = 3, MAX_HEADS = 2, MAX_MODES = 4 };
enum { DARK = -1, SPLASH_COLOR = 0x123456 };

typedef struct fake_mode {
	int width, height, hz;
	bool preferred;
} fake_mode;

/* A connector and the display on it. */
typedef struct fake_head {
	uint32_t type; /* DRM_MODE_CONNECTOR_*; zero ends the list */
	drmModeConnection connection;
	fake_mode modes[MAX_MODES];
	bool no_physical_size;

	bool has_signal; /* lost with the cable; only a full modeset brings it back */
	int modesets;
	int blanks; /* times that a lit screen went dark, however briefly */
	int frames;
	int64_t frame_ns;	     /* when the last was shown */
	struct drm_mode_rect damage; /* around the last frame's clips; all zero with none */
} fake_head;

typedef struct fake_card {
	const char *driver; /* NULL: no such card */
	fake_head heads[MAX_HEADS];
	bool renders;	  /* has a render node */
	bool legacy_only; /* no atomic modesetting */
	bool scales;	  /* its planes can be scaled and placed */
	bool has_gamma;
	bool tiles;		 /* offers a tiled layout beside the linear one */
	bool sends_damage;	 /* has no vblank, and sends the panel only what the clips cover */
	bool splash;		 /* the first head is lit from the start, in its first mode */
	uint32_t first_sequence; /* of its vblank counter */

	/* Faults, which a test may change at any time. */
	bool held_by_desktop, no_permission;
	bool refuses_modifier_surfaces, refuses_modifier_framebuffers, refuses_tiled_scanout;
	int widest_mode; /* that it has the bandwidth for, though it lists wider ones; 0 for any */
	int flips_to_refuse, flip_errno;
	int events_to_swallow; /* the frame is shown, and nobody is told */
	int refreshes_late;    /* for the next flip */
	bool stalled;	       /* no flip ends */
} fake_card;

typedef struct fake_machine {
	fake_card cards[MAX_CARDS];
	bool videocore_iv;   /* new contexts are GLES 2, and at most 2048 pixels a side */
	bool gpu_is_apart;   /* as on a Pi 4: with no card that renders, Mesa draws in software */
	bool in_software;    /* the newest GBM device does */
	int buffers;	     /* that a surface takes turns with; default: as few as it can */
	int last_buffer_age; /* that EGL gave */
	int64_t now_ns;

	/* Calls to KMS, GBM and EGL are counted from 1, and the one with this number fails. */
	int calls, failing_call;
	const char *failed_name;
	unsigned failed_request; /* if that was an ioctl */
} fake_machine;

/* What the library holds. */
typedef struct fake_holdings {
	int descriptors, framebuffers, blobs, devices, buffers, surfaces, displays, contexts;
} fake_holdings;

typedef enum fake_loss { LOSS_SEEN_BY_GL, LOSS_SEEN_BY_EGL } fake_loss;

extern fake_machine machine;

void fake_boot(const fake_machine *setup);
/* Fails the test if the library has left anything behind. */
void fake_shut_down(void);
fake_holdings fake_count_holdings(void);

/* These send the uevent that the kernel would. */
void fake_add_card(int card, const fake_card *setup);
void fake_remove_card(int card);
void fake_signal_hotplug(int card);
void fake_signal_coldplug(int card); /* as "udevadm trigger --action=add" at boot */
void fake_plug(int card, int head, bool connected);

void fake_switch_console(int number);
void fake_lose_contexts(fake_loss how);

/* Writes under the machine's root, for sysfs. */
void fake_write_file(const char *name, const char *text);
int fake_read_number(const char *name);

/* Lets time pass with the library not running. */
void fake_sleep_until(int64_t time_ns);
bool fake_timer_is_armed(void);

/* What the viewer sees at a pixel of the mode: 0xRRGGBB, or DARK with no signal. */
int fake_pixel(int card, int head, int x, int y);
/* All zero if the head is off. */
fake_mode fake_current_mode(int card, int head);
/* Of the head's connector, CRTC or primary plane. */
uint64_t fake_property(int card, int head, const char *name);
uint64_t fake_scanout_modifier(int card, int head);
/* As a driver that forgets it on a replug. */
void fake_reset_rgb_range(int card, int head);

#endif
