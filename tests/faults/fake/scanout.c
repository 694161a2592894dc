/* What happens at a vblank, and what the viewer then sees. */
#include <unistd.h>

#include "faults/fake/kernel.h"

#define TRANSFER_NS (5 * VITR_NS_PER_MS) /* to turn off, or to reach a panel with no vblank */

static int crtc_of(const device *self, int head)
{
	return crtc_index(self, self->state.of[head][CONNECTOR][CRTC_ID]);
}

static void start_mode(device *self, int crtc)
{
	scanner *out = &self->scanners[crtc];
	out->mode = *(drmModeModeInfo *)item_find(self, self->state.of[crtc][CRTC][MODE_ID])->data;
	out->epoch_ns = machine.now_ns;
	out->period_ns = VITR_NS_PER_S / out->mode.vrefresh;
	for (int i = 0; i < self->heads; i++) {
		fake_head *head = &self->card->heads[i];
		if (crtc_of(self, i) == crtc) {
			head->modesets++;
			head->has_signal = head->connection != DRM_MODE_DISCONNECTED;
		}
	}
}

static void copy_area(memory *to, const memory *from, struct drm_mode_rect area)
{
	if (area.x1 < 0 || area.y1 < 0 || area.x1 >= area.x2 || area.y1 >= area.y2 ||
	    area.x2 > (int)from->width || area.y2 > (int)from->height)
		ck_abort_msg("a damage clip is empty, or leaves the framebuffer");
	for (size_t y = (size_t)area.y1; y < (size_t)area.y2; y++) {
		size_t at = y * from->width + (size_t)area.x1;
		memcpy(to->pixels + at, from->pixels + at, (size_t)(area.x2 - area.x1) * 4);
	}
}

/* Returns the box around the clips. */
static struct drm_mode_rect transfer(device *self, scanner *out)
{
	const memory *from = out->source;
	const item *clips = item_find(self, out->plane[DAMAGE_CLIPS]);
	struct drm_mode_rect box = { 0 };
	if (!clips || out->whole || !out->glass) {
		memory_drop(out->glass);
		out->glass = memory_create(from->width, from->height, from->modifier);
		copy_area(out->glass, from,
			  (struct drm_mode_rect){ 0, 0, (int)from->width, (int)from->height });
		return box;
	}
	for (size_t i = 0; i < clips->size / sizeof(box); i++) {
		struct drm_mode_rect clip = ((struct drm_mode_rect *)clips->data)[i];
		copy_area(out->glass, from, clip);
		box = i == 0 ? clip
			     : (struct drm_mode_rect){ VITR_MIN(box.x1, clip.x1),
						       VITR_MIN(box.y1, clip.y1),
						       VITR_MAX(box.x2, clip.x2),
						       VITR_MAX(box.y2, clip.y2) };
	}
	return box;
}

static void send_event(device *self, int crtc)
{
	const scanner *out = &self->scanners[crtc];
	if (self->card->events_to_swallow > 0) {
		self->card->events_to_swallow--;
		return;
	}
	uint32_t count = (uint32_t)((machine.now_ns - out->epoch_ns) / out->period_ns);
	struct drm_event_vblank event = {
		.base = { DRM_EVENT_FLIP_COMPLETE, sizeof(event) },
		.user_data = out->user_data,
		.tv_sec = (uint32_t)(machine.now_ns / VITR_NS_PER_S),
		.tv_usec = (uint32_t)(machine.now_ns % VITR_NS_PER_S / 1000),
		.sequence = self->card->sends_damage ? 0 : self->card->first_sequence + count,
		.crtc_id = object_id(crtc, CRTC),
	};
	if (write(out->listener->events, &event, sizeof(event)) != sizeof(event))
		ck_abort_msg("flip events are piling up");
}

static void latch(device *self, int crtc)
{
	scanner *out = &self->scanners[crtc];
	const uint64_t *plane = self->state.of[crtc][PRIMARY];
	const item *framebuffer = item_find(self, plane[FB_ID]);
	bool active = self->state.of[crtc][CRTC][ACTIVE], was_lit = out->source;
	out->pending = false;
	out->whole |= memcmp(plane + SRC_X, out->plane + SRC_X, 4 * sizeof(*plane)) != 0;
	memcpy(out->plane, plane, sizeof(out->plane));
	memory_drop(out->source);
	out->source = active && framebuffer ? framebuffer->memory : NULL;
	struct drm_mode_rect damage = { 0 };
	if (out->source) {
		out->source->users++;
		damage = transfer(self, out);
	}
	for (int i = 0; i < self->heads; i++) {
		fake_head *head = &self->card->heads[i];
		if (crtc_of(self, i) != crtc)
			continue;
		head->blanks += active && was_lit && !out->source;
		head->frames += out->source != NULL;
		head->frame_ns = machine.now_ns;
		head->damage = damage;
	}
	if (out->listener)
		send_event(self, crtc);
}

void scanout_queue(device *self, int crtc, const commit *change, bool modeset)
{
	scanner *out = &self->scanners[crtc];
	out->pending = true;
	out->whole = modeset;
	out->listener = change->flags & DRM_MODE_PAGE_FLIP_EVENT ? change->client : NULL;
	out->user_data = change->user_data;
	if (!self->state.of[crtc][CRTC][ACTIVE]) {
		out->due_ns = machine.now_ns + TRANSFER_NS;
		if (!out->source)
			latch(self, crtc);
		return;
	}
	if (modeset)
		start_mode(self, crtc);
	int64_t count = (machine.now_ns - out->epoch_ns) / out->period_ns + 1;
	out->due_ns = out->epoch_ns + (count + self->card->refreshes_late) * out->period_ns;
	self->card->refreshes_late = 0;
	if (self->card->sends_damage)
		out->due_ns = machine.now_ns + TRANSFER_NS;
}

/* Turning off needs no vblank. */
static bool is_stalled(const device *self, int crtc)
{
	return self->card->stalled && self->state.of[crtc][CRTC][ACTIVE];
}

void scanout_wait(device *self, int crtc)
{
	scanner *out = &self->scanners[crtc];
	if (!out->pending)
		return;
	fake_sleep_until(is_stalled(self, crtc) ? machine.now_ns + KERNEL_PATIENCE_NS
						: out->due_ns);
	if (out->pending)
		latch(self, crtc);
}

void scanout_abandon(device *self)
{
	for (int i = 0; i < self->heads; i++)
		if (self->scanners[i].pending)
			latch(self, i);
}

static int64_t due_ns(const device *self, int crtc)
{
	bool runs = self && !is_stalled(self, crtc) && self->scanners[crtc].pending;
	return runs ? self->scanners[crtc].due_ns : NEVER;
}

int64_t scanout_next_ns(void)
{
	int64_t next_ns = NEVER;
	for (int i = 0; i < MAX_CARDS * MAX_HEADS; i++)
		next_ns = VITR_MIN(next_ns, due_ns(devices[i / MAX_HEADS], i % MAX_HEADS));
	return next_ns;
}

void scanout_run(void)
{
	for (int i = 0; i < MAX_CARDS * MAX_HEADS; i++) {
		device *self = devices[i / MAX_HEADS];
		if (self && due_ns(self, i % MAX_HEADS) <= machine.now_ns)
			latch(self, i % MAX_HEADS);
	}
}

bool scanout_uses(const memory *pixels)
{
	for (int i = 0; i < MAX_CARDS * MAX_HEADS; i++) {
		const device *self = devices[i / MAX_HEADS];
		if (self && self->scanners[i % MAX_HEADS].source == pixels)
			return true;
	}
	return false;
}

static const scanner *scanner_seen_on(int card, int head)
{
	const device *self = devices[card];
	int crtc = self ? crtc_of(self, head) : -1;
	bool lit = crtc >= 0 && self->card->heads[head].has_signal && self->scanners[crtc].source;
	return lit ? &self->scanners[crtc] : NULL;
}

/* From a pixel of the mode to one of the framebuffer, along one axis; -1 beside the plane. */
static int64_t source_of(const uint64_t *plane, int axis, int at)
{
	int64_t size = (int64_t)plane[CRTC_W + axis], offset = at - (int64_t)plane[CRTC_X + axis];
	if (offset < 0 || offset >= size)
		return -1;
	if (plane[ROTATION] == DRM_MODE_ROTATE_180)
		offset = size - 1 - offset;
	return ((int64_t)plane[SRC_X + axis] + offset * (int64_t)plane[SRC_W + axis] / size) >> 16;
}

int fake_pixel(int card, int head, int x, int y)
{
	const scanner *out = scanner_seen_on(card, head);
	if (!out)
		return DARK;
	int64_t column = source_of(out->plane, 0, x), row = source_of(out->plane, 1, y);
	if (column < 0 || row < 0)
		return 0;
	uint32_t color = out->glass->pixels[row * out->glass->width + column];
	const item *gamma =
		item_find(devices[card],
			  devices[card]->state.of[crtc_of(devices[card], head)][CRTC][GAMMA_LUT]);
	if (!gamma)
		return (int)(color & 0xffffff);
	const struct drm_color_lut *table = gamma->data;
	return table[color >> 16 & 255].red >> 8 << 16 | table[color >> 8 & 255].green >> 8 << 8 |
	       table[color & 255].blue >> 8;
}

fake_mode fake_current_mode(int card, int head)
{
	const scanner *out = scanner_seen_on(card, head);
	if (!out)
		return (fake_mode){ 0 };
	return (fake_mode){ out->mode.hdisplay, out->mode.vdisplay, (int)out->mode.vrefresh,
			    false };
}

uint64_t fake_scanout_modifier(int card, int head)
{
	const scanner *out = scanner_seen_on(card, head);
	return out ? out->source->modifier : DRM_FORMAT_MOD_INVALID;
}
