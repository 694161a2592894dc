/* What `vitrine show screen.yaml` does, on a small headless output and the simulated clock. */
#ifndef TESTS_SUPPORT_PLAYER_H
#define TESTS_SUPPORT_PLAYER_H

#include "screen/kiosk.h"
#include "support/sim_clock.h"

typedef struct player_desc {
	int width, height;
	bool gles2_only;
	bool listens;	      /* on a free port of the loopback interface */
	vitr_report_fn *hear; /* all that the program would log */
} player_desc;

extern vitr_renderer *gpu;
extern vitr_output *output;
extern vitr_kiosk *kiosk;
extern int player_port;

/* Makes a folder, enters it, and keeps all state there. */
void enter_player_folder(void);
/* Writes it beside its place and renames it. These abort on failure, and allocate nothing. */
void save_bytes(const char *path, const void *bytes, size_t size);
void save_text(const char *path, const char *format, ...) VITR_PRINTF(2);

/* Close it even if this fails. */
bool player_open(const player_desc *desc);
void player_close(void);

/* Does what is due, with no wait. True if a frame was shown. */
bool player_step(void);
/* Moves the clock from timer to timer until a frame is shown. False if none is by `until_ns`. */
bool player_next_frame(int64_t until_ns);

#endif
