/* What the parts of the fake machine share. Functions that stand for ioctls return an errno. */
#ifndef TESTS_FAULTS_KERNEL_H
#define TESTS_FAULTS_KERNEL_H

#include <drm_fourcc.h>
#include <errno.h>

#include "faults/fake/machine.h"

#define TILED DRM_FORMAT_MOD_BROADCOM_VC4_T_TILED
#define KERNEL_PATIENCE_NS (10 * VITR_NS_PER_S) /* with a flip that does not end */
#define SHADER_CACHE "mesa-shaders"
#define NEVER INT64_MAX
#define USER(pointer) ((void *)(uintptr_t)(pointer))

/* Each head brings one object of each kind. Any CRTC can drive any connector. */
typedef enum kind { CONNECTOR, ENCODER, CRTC, PRIMARY, CURSOR, KIND_COUNT } kind;

typedef enum property {
	CRTC_ID,
	DPMS,
	LINK_STATUS,
	RGB_RANGE,
	ACTIVE,
	MODE_ID,
	GAMMA_LUT,
	GAMMA_LUT_SIZE,
	TYPE,
	FB_ID,
	SRC_X,
	SRC_Y,
	SRC_W,
	SRC_H,
	CRTC_X,
	CRTC_Y,
	CRTC_W,
	CRTC_H,
	ROTATION,
	IN_FORMATS,
	DAMAGE_CLIPS,
	PROPERTY_COUNT,
} property;

enum {
	FIRST_PROPERTY_ID = 1,
	FIRST_OBJECT_ID = 40,
	FIRST_FREE_ID = 100,
	MAX_ITEMS = 64,
	GAMMA_SIZE = 256
};

typedef struct state {
	uint64_t of[MAX_HEADS][KIND_COUNT][PROPERTY_COUNT];
} state;

/* A buffer's pixels, which last as long as a handle or a framebuffer has them. */
typedef struct memory {
	int users;
	uint32_t width, height;
	uint64_t modifier;
	uint32_t pixels[];
} memory;

typedef struct device device;

/* One open() of a card. The library has the reading end of a pipe. */
typedef struct client {
	device *device; /* NULL: a free slot */
	int events;
	ino_t inode;
	bool atomic, all_planes, was_master;
	memory *handles[MAX_ITEMS]; /* by number, from 1 */
} client;

/* A framebuffer or a blob. */
typedef struct item {
	uint32_t id; /* zero: a free slot */
	client *owner;
	memory *memory;
	void *data;
	uint32_t size;
} item;

/* A CRTC's hardware, which follows the state at the next vblank. */
typedef struct scanner {
	int64_t epoch_ns, period_ns;
	bool pending, whole;
	int64_t due_ns;
	client *listener;
	uint64_t user_data;
	drmModeModeInfo mode;
	uint64_t plane[PROPERTY_COUNT];
	memory *source; /* being scanned out */
	memory *glass;	/* what has reached the display */
} scanner;

struct device {
	fake_card *card;
	int number, heads;
	bool gone;
	client *master;
	state state;
	uint32_t next_id;
	item items[MAX_ITEMS];
	scanner scanners[MAX_HEADS];
};

/* A change of state on its way to being checked. */
typedef struct commit {
	client *client;
	state state;
	uint32_t flags;
	uint64_t user_data;
	bool touches[MAX_HEADS]; /* by CRTC */
} commit;

/* machine.c */
extern fake_holdings held;
extern device *devices[MAX_CARDS];
bool call_fails(const char *name);

/* clock.c */
void clock_forget_timer(int fd);

/* ioctl.c */
void serve_other_threads(void);

/* files.c */
void files_reset(void);
void files_set_node(int number, bool exists);

/* notices.c */
int console_open(void);
void notices_forget(int fd);
void send_uevent(int number, const char *action);

/* device.c */
device *device_create(fake_card *card, int number);
void device_destroy(device *self);
int client_open(device *self, int flags);
client *client_find(int fd);
void clients_reap(void);
uint32_t client_add_handle(client *self, memory *pixels);
void client_drop_handle(client *self, uint32_t handle);
memory *memory_create(uint32_t width, uint32_t height, uint64_t modifier);
void memory_drop(memory *self);
item *item_add(device *self, client *owner, memory *pixels, const void *data, uint32_t size);
item *item_find(device *self, uint64_t id);
void item_remove(device *self, item *gone);
void items_collect(device *self);
drmModeModeInfo mode_info(fake_mode mode);

/* objects.c */
uint32_t object_id(int head, kind which);
bool object_find(const device *self, uint64_t id, int *head, kind *which);
int crtc_index(const device *self, uint64_t id); /* -1 if it is no CRTC */
bool object_has(const device *self, int head, kind which, property name);
bool property_accepts(device *self, property name, uint64_t value);
int query(client *self, unsigned request, void *argument); /* ENOTTY if it is no query */

/* commit.c */
void commit_light(device *self, commit *change, int crtc, const drmModeModeInfo *mode,
		  uint32_t framebuffer);
int commit_apply(device *self, commit *change);
int commit_ioctl(client *self, unsigned request, void *argument); /* ENOTTY if it is no commit */
void commit_for_console(device *self);
void commit_without(device *self, uint32_t framebuffer);

/* scanout.c */
void scanout_queue(device *self, int crtc, const commit *change, bool modeset);
void scanout_wait(device *self, int crtc);
void scanout_abandon(device *self);
int64_t scanout_next_ns(void);
void scanout_run(void);
bool scanout_uses(const memory *pixels);

#endif
