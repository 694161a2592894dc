/* Cards, those who have them open, and what these own. */
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "faults/fake/kernel.h"

static client clients[16];

memory *memory_create(uint32_t width, uint32_t height, uint64_t modifier)
{
	memory *self = calloc(1, sizeof(*self) + (size_t)width * height * sizeof(uint32_t));
	ck_assert_ptr_nonnull(self);
	*self = (memory){ 1, width, height, modifier };
	return self;
}

void memory_drop(memory *self)
{
	if (self && --self->users == 0)
		free(self);
}

drmModeModeInfo mode_info(fake_mode mode)
{
	/* Totals in whole hundreds make the clock, in kHz, exact. */
	int htotal = (mode.width / 100 + 2) * 100, vtotal = (mode.height / 100 + 1) * 100;
	return (drmModeModeInfo){
		.clock = (uint32_t)(htotal * vtotal / 1000 * mode.hz),
		.hdisplay = (uint16_t)mode.width,
		.htotal = (uint16_t)htotal,
		.vdisplay = (uint16_t)mode.height,
		.vtotal = (uint16_t)vtotal,
		.vrefresh = (uint32_t)mode.hz,
		.type = DRM_MODE_TYPE_DRIVER | (mode.preferred ? DRM_MODE_TYPE_PREFERRED : 0),
	};
}

item *item_add(device *self, client *owner, memory *pixels, const void *data, uint32_t size)
{
	item *added = self->items;
	while (added->id)
		if (++added == self->items + MAX_ITEMS)
			ck_abort_msg("framebuffers or blobs are piling up");
	*added = (item){ self->next_id++, owner, pixels, .size = size };
	if (pixels)
		pixels->users++;
	else
		added->data = memcpy(malloc(size), data, size);
	if (owner)
		++*(pixels ? &held.framebuffers : &held.blobs);
	return added;
}

item *item_find(device *self, uint64_t id)
{
	for (size_t i = 0; id && i < MAX_ITEMS; i++)
		if (self->items[i].id == id)
			return &self->items[i];
	return NULL;
}

static void item_free(item *self)
{
	memory_drop(self->memory);
	free(self->data);
	*self = (item){ 0 };
}

static bool state_has_blob(const device *self, uint32_t id)
{
	for (int i = 0; i < self->heads; i++) {
		const uint64_t *crtc = self->state.of[i][CRTC], *plane = self->state.of[i][PRIMARY];
		if (crtc[MODE_ID] == id || crtc[GAMMA_LUT] == id || plane[IN_FORMATS] == id ||
		    plane[DAMAGE_CLIPS] == id)
			return true;
	}
	return false;
}

/* A blob with no owner lasts while the state has it. */
void items_collect(device *self)
{
	for (item *each = self->items; each < self->items + MAX_ITEMS; each++)
		if (each->data && !each->owner && !state_has_blob(self, each->id))
			item_free(each);
}

void item_remove(device *self, item *gone)
{
	--*(gone->memory ? &held.framebuffers : &held.blobs);
	gone->owner = NULL;
	if (gone->memory) {
		commit_without(self, gone->id);
		item_free(gone);
	}
	items_collect(self);
}

static uint32_t add_formats(device *self)
{
	struct formats {
		struct drm_format_modifier_blob header;
		uint32_t formats[2];
		struct drm_format_modifier modifiers[2];
	} blob = {
		{ .version = FORMAT_BLOB_CURRENT,
		  .count_formats = 2,
		  .formats_offset = offsetof(struct formats, formats),
		  .count_modifiers = self->card->tiles ? 2 : 1,
		  .modifiers_offset = offsetof(struct formats, modifiers) },
		{ DRM_FORMAT_XRGB8888, DRM_FORMAT_ARGB8888 },
		{ { .formats = 3, .modifier = DRM_FORMAT_MOD_LINEAR },
		  { .formats = 3, .modifier = TILED } },
	};
	return item_add(self, NULL, NULL, &blob, sizeof(blob))->id;
}

static void show_splash(device *self)
{
	drmModeModeInfo mode = mode_info(self->card->heads[0].modes[0]);
	memory *pixels = memory_create(mode.hdisplay, mode.vdisplay, DRM_FORMAT_MOD_LINEAR);
	for (size_t i = 0; i < (size_t)pixels->width * pixels->height; i++)
		pixels->pixels[i] = SPLASH_COLOR;
	commit change = { .state = self->state, .flags = DRM_MODE_ATOMIC_ALLOW_MODESET };
	/* On the last CRTC, so that taking the first one is seen as a blank. */
	int crtc = self->heads - 1;
	commit_light(self, &change, crtc, &mode, item_add(self, NULL, pixels, NULL, 0)->id);
	change.state.of[0][CONNECTOR][CRTC_ID] = object_id(crtc, CRTC);
	memory_drop(pixels);
	ck_assert_int_eq(commit_apply(self, &change), 0);
}

device *device_create(fake_card *card, int number)
{
	device *self = calloc(1, sizeof(*self));
	ck_assert_ptr_nonnull(self);
	*self = (device){ .card = card, .number = number, .next_id = FIRST_FREE_ID };
	for (; self->heads < MAX_HEADS && card->heads[self->heads].type; self->heads++) {
		uint64_t(*of)[PROPERTY_COUNT] = self->state.of[self->heads];
		of[CONNECTOR][DPMS] = DRM_MODE_DPMS_OFF;
		of[CRTC][GAMMA_LUT_SIZE] = GAMMA_SIZE;
		of[PRIMARY][TYPE] = DRM_PLANE_TYPE_PRIMARY;
		of[CURSOR][TYPE] = DRM_PLANE_TYPE_CURSOR;
		of[PRIMARY][ROTATION] = of[CURSOR][ROTATION] = DRM_MODE_ROTATE_0;
		of[PRIMARY][IN_FORMATS] = of[CURSOR][IN_FORMATS] = add_formats(self);
	}
	devices[number] = self;
	if (card->splash)
		show_splash(self);
	return self;
}

void device_destroy(device *self)
{
	for (size_t i = 0; i < MAX_ITEMS; i++)
		item_free(&self->items[i]);
	for (int i = 0; i < self->heads; i++) {
		memory_drop(self->scanners[i].source);
		memory_drop(self->scanners[i].glass);
	}
	free(self);
}

/* Whoever opens a card that has no master becomes it. */
int client_open(device *self, int flags)
{
	client *opened = clients;
	while (opened->device)
		if (++opened == clients + VITR_COUNT(clients))
			ck_abort_msg("open cards are piling up");
	int ends[2];
	struct stat status;
	ck_assert_msg(flags & O_CLOEXEC, "a card was opened without O_CLOEXEC");
	ck_assert_int_eq(pipe2(ends, O_CLOEXEC | O_NONBLOCK), 0);
	fstat(ends[0], &status);
	*opened = (client){ .device = self, .events = ends[1], .inode = status.st_ino };
	if (!self->master && !self->card->held_by_desktop) {
		self->master = opened;
		opened->was_master = true;
	}
	return ends[0];
}

client *client_find(int fd)
{
	struct stat status;
	if (fstat(fd, &status) != 0 || !S_ISFIFO(status.st_mode))
		return NULL;
	for (size_t i = 0; i < VITR_COUNT(clients); i++)
		if (clients[i].device && clients[i].inode == status.st_ino)
			return &clients[i];
	return NULL;
}

uint32_t client_add_handle(client *self, memory *pixels)
{
	uint32_t handle = 1;
	while (self->handles[handle])
		if (++handle == MAX_ITEMS)
			ck_abort_msg("buffers are piling up");
	self->handles[handle] = pixels;
	held.buffers++;
	return handle;
}

void client_drop_handle(client *self, uint32_t handle)
{
	memory_drop(self->handles[handle]);
	self->handles[handle] = NULL;
	held.buffers--;
}

/* The kernel would free what is left, but a program that runs for months may never close it. */
static void client_close(client *self)
{
	device *card = self->device;
	for (int i = 0; i < card->heads; i++)
		if (card->scanners[i].listener == self)
			card->scanners[i].listener = NULL;
	for (size_t i = 0; i < MAX_ITEMS; i++) {
		if (card->items[i].owner == self || self->handles[i])
			ck_abort_msg(
				"a card was closed with a buffer, framebuffer or blob left (failed call: %d)",
				machine.failing_call);
	}
	if (card->master == self)
		card->master = NULL;
	commit_for_console(card);
	int events = self->events;
	*self = (client){ 0 };
	close(events);
}

/* A pipe's writing end reports an error once the last copy of the other is closed. */
void clients_reap(void)
{
	for (size_t i = 0; i < VITR_COUNT(clients); i++) {
		struct pollfd end = { clients[i].events, 0, 0 };
		if (clients[i].device && ppoll(&end, 1, &(struct timespec){ 0 }, NULL) == 1)
			client_close(&clients[i]);
	}
}
