/*
 * The kernel's rules for a change of state, as in drm_atomic.c, drm_atomic_uapi.c and
 * drm_atomic_helper.c. Legacy calls become such changes, as they do there.
 */
#include "faults/fake/kernel.h"

static const drmModeModeInfo *mode_of(device *self, const state *in, int crtc)
{
	const item *blob = item_find(self, in->of[crtc][CRTC][MODE_ID]);
	return blob ? blob->data : NULL;
}

static unsigned connectors_of(const state *in, int crtc)
{
	unsigned mask = 0;
	for (int i = 0; i < MAX_HEADS; i++)
		mask |= in->of[i][CONNECTOR][CRTC_ID] == object_id(crtc, CRTC) ? 1U << i : 0;
	return mask;
}

static int check_plane(device *self, const state *next, int crtc, kind which)
{
	const uint64_t *plane = next->of[crtc][which];
	const drmModeModeInfo *mode = mode_of(self, next, crtc);
	if (!plane[CRTC_ID] != !plane[FB_ID])
		return EINVAL;
	if (!plane[FB_ID])
		return 0;
	const memory *pixels = item_find(self, plane[FB_ID])->memory;
	if (plane[CRTC_ID] != object_id(crtc, CRTC) || !mode ||
	    (pixels->modifier == TILED && self->card->refuses_tiled_scanout))
		return EINVAL;
	if (self->card->widest_mode && mode->hdisplay > self->card->widest_mode)
		return ENOSPC;
	if (plane[SRC_X] + plane[SRC_W] > (uint64_t)pixels->width << 16 ||
	    plane[SRC_Y] + plane[SRC_H] > (uint64_t)pixels->height << 16)
		return ENOSPC;
	if (self->card->scales)
		return 0;
	if (plane[SRC_W] != plane[CRTC_W] << 16 || plane[SRC_H] != plane[CRTC_H] << 16)
		return ERANGE;
	bool covers = !plane[CRTC_X] && !plane[CRTC_Y] && plane[CRTC_W] >= mode->hdisplay &&
		      plane[CRTC_H] >= mode->vdisplay;
	return covers || which == CURSOR ? 0 : EINVAL;
}

/* A new blob that holds the same timings is no change. */
static bool needs_modeset(device *self, const state *next, int crtc)
{
	const state *now = &self->state;
	const drmModeModeInfo *from = mode_of(self, now, crtc), *to = mode_of(self, next, crtc);
	unsigned connectors = connectors_of(next, crtc);
	for (int i = 0; i < self->heads; i++)
		if (connectors & 1U << i &&
		    now->of[i][CONNECTOR][RGB_RANGE] != next->of[i][CONNECTOR][RGB_RANGE])
			return true;
	return now->of[crtc][CRTC][ACTIVE] != next->of[crtc][CRTC][ACTIVE] ||
	       connectors_of(now, crtc) != connectors || !from != !to ||
	       (from && memcmp(from, to, offsetof(drmModeModeInfo, vrefresh)) != 0);
}

static int check_crtc(device *self, const commit *change, int crtc)
{
	const state *next = &change->state;
	bool enabled = next->of[crtc][CRTC][MODE_ID], active = next->of[crtc][CRTC][ACTIVE];
	if ((active && !enabled) || enabled != (connectors_of(next, crtc) != 0))
		return EINVAL;
	if (change->flags & DRM_MODE_PAGE_FLIP_EVENT && !active &&
	    !self->state.of[crtc][CRTC][ACTIVE])
		return EINVAL;
	if (needs_modeset(self, next, crtc) && !(change->flags & DRM_MODE_ATOMIC_ALLOW_MODESET))
		return EINVAL;
	int refusal = check_plane(self, next, crtc, PRIMARY);
	return refusal ? refusal : check_plane(self, next, crtc, CURSOR);
}

static int check(device *self, commit *change)
{
	bool touches_any = false;
	for (int i = 0; i < self->heads; i++) {
		change->touches[i] |= needs_modeset(self, &change->state, i);
		touches_any |= change->touches[i];
		int refusal = change->touches[i] ? check_crtc(self, change, i) : 0;
		if (refusal)
			return refusal;
	}
	bool wants_event = change->flags & DRM_MODE_PAGE_FLIP_EVENT;
	if (change->flags & DRM_MODE_ATOMIC_TEST_ONLY)
		return wants_event ? EINVAL : 0;
	if (wants_event && !touches_any)
		return EINVAL;
	for (int i = 0; i < self->heads; i++)
		if (change->touches[i] && self->scanners[i].pending &&
		    change->flags & DRM_MODE_ATOMIC_NONBLOCK)
			return EBUSY;
	if (wants_event && self->card->flips_to_refuse > 0) {
		self->card->flips_to_refuse--;
		return self->card->flip_errno;
	}
	return 0;
}

int commit_apply(device *self, commit *change)
{
	int refusal = check(self, change);
	if (refusal || change->flags & DRM_MODE_ATOMIC_TEST_ONLY)
		return refusal;

	bool modesets[MAX_HEADS] = { 0 };
	for (int i = 0; i < self->heads; i++) {
		modesets[i] = needs_modeset(self, &change->state, i);
		if (change->touches[i])
			scanout_wait(self, i);
	}
	for (int i = 0; i < self->heads; i++) {
		int crtc = crtc_index(self, self->state.of[i][CONNECTOR][CRTC_ID]);
		if (crtc >= 0 && modesets[crtc] && self->state.of[crtc][CRTC][ACTIVE])
			self->card->heads[i].blanks++;
	}
	self->state = change->state;
	for (int i = 0; i < self->heads; i++) {
		int crtc = crtc_index(self, self->state.of[i][CONNECTOR][CRTC_ID]);
		bool on = crtc >= 0 && self->state.of[crtc][CRTC][ACTIVE];
		self->state.of[i][CONNECTOR][DPMS] = on ? DRM_MODE_DPMS_ON : DRM_MODE_DPMS_OFF;
		if (change->touches[i])
			scanout_queue(self, i, change, modesets[i]);
	}
	for (int i = 0; i < self->heads; i++)
		if (change->touches[i] && !(change->flags & DRM_MODE_ATOMIC_NONBLOCK))
			scanout_wait(self, i);
	items_collect(self);
	return 0;
}

/* Damage holds for one commit only. */
static commit begin(device *self, client *from, uint32_t flags, uint64_t user_data)
{
	commit change = { from, self->state, flags, user_data, { 0 } };
	for (int i = 0; i < self->heads; i++)
		change.state.of[i][PRIMARY][DAMAGE_CLIPS] = 0;
	return change;
}

static int set(device *self, commit *change, uint32_t id, property name, uint64_t value)
{
	int head;
	kind which;
	if (!object_find(self, id, &head, &which) || !object_has(self, head, which, name))
		return ENOENT;
	if (name == DPMS || !property_accepts(self, name, value))
		return EINVAL;
	uint64_t *values = change->state.of[head][which];
	int before = which == CRTC ? head : crtc_index(self, values[CRTC_ID]);
	values[name] = value;
	int after = which == CRTC ? head : crtc_index(self, values[CRTC_ID]);
	if (before >= 0)
		change->touches[before] = true;
	if (after >= 0)
		change->touches[after] = true;
	return 0;
}

static int atomic(client *self, const struct drm_mode_atomic *request)
{
	if (!self->atomic || request->flags & DRM_MODE_PAGE_FLIP_ASYNC)
		return EINVAL;
	commit change = begin(self->device, self, request->flags, request->user_data);
	const uint32_t *objects = USER(request->objs_ptr), *names = USER(request->props_ptr);
	const uint32_t *counts = USER(request->count_props_ptr);
	const uint64_t *values = USER(request->prop_values_ptr);
	for (uint32_t i = 0; i < request->count_objs; i++) {
		for (uint32_t k = 0; k < counts[i]; k++) {
			int refusal = set(self->device, &change, objects[i],
					  *names++ - FIRST_PROPERTY_ID, *values++);
			if (refusal)
				return refusal;
		}
	}
	return commit_apply(self->device, &change);
}

static void darken(commit *change, int crtc)
{
	uint64_t(*of)[PROPERTY_COUNT] = change->state.of[crtc];
	of[CRTC][ACTIVE] = of[CRTC][MODE_ID] = of[PRIMARY][FB_ID] = of[PRIMARY][CRTC_ID] = 0;
	for (int i = 0; i < MAX_HEADS; i++)
		if (connectors_of(&change->state, crtc) & 1U << i)
			change->state.of[i][CONNECTOR][CRTC_ID] = 0;
	change->touches[crtc] = true;
}

void commit_light(device *self, commit *change, int crtc, const drmModeModeInfo *mode,
		  uint32_t framebuffer)
{
	uint64_t(*of)[PROPERTY_COUNT] = change->state.of[crtc];
	uint64_t *plane = of[PRIMARY];
	of[CRTC][ACTIVE] = 1;
	of[CRTC][MODE_ID] = item_add(self, NULL, NULL, mode, sizeof(*mode))->id;
	plane[CRTC_ID] = object_id(crtc, CRTC);
	plane[FB_ID] = framebuffer;
	plane[CRTC_X] = plane[CRTC_Y] = plane[SRC_X] = plane[SRC_Y] = 0;
	plane[CRTC_W] = mode->hdisplay;
	plane[CRTC_H] = mode->vdisplay;
	plane[SRC_W] = plane[CRTC_W] << 16;
	plane[SRC_H] = plane[CRTC_H] << 16;
}

static int set_crtc(client *self, const struct drm_mode_crtc *request)
{
	device *card = self->device;
	int crtc = crtc_index(card, request->crtc_id), refusal = 0;
	if (crtc < 0 || (request->mode_valid && !item_find(card, request->fb_id)))
		return ENOENT;
	commit change = begin(card, self, DRM_MODE_ATOMIC_ALLOW_MODESET, 0);
	darken(&change, crtc);
	if (request->mode_valid)
		commit_light(card, &change, crtc, (const void *)&request->mode, request->fb_id);
	const uint32_t *connectors = USER(request->set_connectors_ptr);
	for (uint32_t i = 0; !refusal && i < request->count_connectors; i++)
		refusal = set(card, &change, connectors[i], CRTC_ID, request->crtc_id);
	for (int i = 0; i < card->heads; i++)
		if (change.touches[i] && !connectors_of(&change.state, i) && i != crtc)
			darken(&change, i);
	return refusal ? refusal : commit_apply(card, &change);
}

static int page_flip(client *self, const struct drm_mode_crtc_page_flip *request)
{
	device *card = self->device;
	int crtc = crtc_index(card, request->crtc_id);
	if (crtc < 0 || !item_find(card, request->fb_id))
		return ENOENT;
	if (!card->state.of[crtc][PRIMARY][FB_ID])
		return EBUSY;
	if (!card->state.of[crtc][CRTC][ACTIVE] || request->flags & DRM_MODE_PAGE_FLIP_ASYNC)
		return EINVAL;
	commit change =
		begin(card, self, request->flags | DRM_MODE_ATOMIC_NONBLOCK, request->user_data);
	int refusal = set(card, &change, object_id(crtc, PRIMARY), FB_ID, request->fb_id);
	return refusal ? refusal : commit_apply(card, &change);
}

static int set_property(client *self, uint32_t id, uint32_t property_id, uint64_t value)
{
	device *card = self->device;
	property name = property_id - FIRST_PROPERTY_ID;
	commit change = begin(card, self, DRM_MODE_ATOMIC_ALLOW_MODESET, 0);
	int head;
	kind which;
	if (name == DPMS && object_find(card, id, &head, &which)) {
		id = (uint32_t)card->state.of[head][which][CRTC_ID];
		if (!id)
			return 0;
		name = ACTIVE;
		value = value == DRM_MODE_DPMS_ON;
	}
	int refusal = set(card, &change, id, name, value);
	return refusal ? refusal : commit_apply(card, &change);
}

int commit_ioctl(client *self, unsigned request, void *argument)
{
	const struct drm_mode_obj_set_property *any = argument;
	const struct drm_mode_connector_set_property *connector = argument;
	if (self->device->master != self)
		return EACCES;
	switch (request) {
	case DRM_IOCTL_MODE_ATOMIC:
		return atomic(self, argument);
	case DRM_IOCTL_MODE_SETCRTC:
		return set_crtc(self, argument);
	case DRM_IOCTL_MODE_PAGE_FLIP:
		return page_flip(self, argument);
	case DRM_IOCTL_MODE_OBJ_SETPROPERTY:
		return set_property(self, any->obj_id, any->prop_id, any->value);
	case DRM_IOCTL_MODE_SETPROPERTY:
		return set_property(self, connector->connector_id, connector->prop_id,
				    connector->value);
	case DRM_IOCTL_MODE_CURSOR:
	case DRM_IOCTL_MODE_CURSOR2:
		return ENXIO;
	default:
		return ENOTTY;
	}
}

/* Removing a framebuffer that is shown turns its CRTC off. */
void commit_without(device *self, uint32_t framebuffer)
{
	for (int i = 0; i < self->heads; i++) {
		if (self->state.of[i][PRIMARY][FB_ID] != framebuffer)
			continue;
		commit change = begin(self, NULL, DRM_MODE_ATOMIC_ALLOW_MODESET, 0);
		darken(&change, i);
		if (self->gone)
			self->state = change.state;
		else
			ck_assert_int_eq(commit_apply(self, &change), 0);
	}
}

/* With no master, the kernel's console turns off what has been unplugged. */
void commit_for_console(device *self)
{
	for (int i = 0; i < self->heads && !self->master && !self->gone; i++) {
		int crtc = crtc_index(self, self->state.of[i][CONNECTOR][CRTC_ID]);
		if (crtc >= 0 && self->card->heads[i].connection == DRM_MODE_DISCONNECTED)
			commit_without(self, (uint32_t)self->state.of[crtc][PRIMARY][FB_ID]);
	}
}
