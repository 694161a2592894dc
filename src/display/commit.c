#include "display/commit.h"

#include <errno.h>
#include <xf86drm.h>

typedef struct request {
	drmModeAtomicReq *atomic;
	bool undo; /* give each property the value that it had, not the new one */
	bool failed;
} request;

static void put(request *self, const vitr_kms_object *object, vitr_property property,
		uint64_t value)
{
	uint32_t id = object->property_ids[property];
	if (id && drmModeAtomicAddProperty(self->atomic, object->id, id, value) < 0)
		self->failed = true;
}

static void set(request *self, const vitr_kms_object *object, vitr_property property,
		uint64_t value)
{
	put(self, object, property, self->undo ? object->values[property] : value);
}

static void set_plane(request *self, const vitr_route *route, uint32_t framebuffer, vitr_size size)
{
	const vitr_kms_object *plane = &route->plane;
	set(self, plane, VITR_PROPERTY_FB_ID, framebuffer);
	set(self, plane, VITR_PROPERTY_CRTC_ID, route->crtc.id);
	set(self, plane, VITR_PROPERTY_SRC_X, 0);
	set(self, plane, VITR_PROPERTY_SRC_Y, 0);
	set(self, plane, VITR_PROPERTY_SRC_W,
	    (uint64_t)size.width << 16); /* in 16.16 fixed point */
	set(self, plane, VITR_PROPERTY_SRC_H, (uint64_t)size.height << 16);
	set(self, plane, VITR_PROPERTY_CRTC_X, 0);
	set(self, plane, VITR_PROPERTY_CRTC_Y, 0);
	set(self, plane, VITR_PROPERTY_CRTC_W, route->mode.hdisplay);
	set(self, plane, VITR_PROPERTY_CRTC_H, route->mode.vdisplay);
	set(self, plane, VITR_PROPERTY_ROTATION, DRM_MODE_ROTATE_0);
}

static void set_connector(request *self, const vitr_route *route)
{
	const vitr_kms_object *connector = &route->connector;
	set(self, connector, VITR_PROPERTY_CRTC_ID, route->crtc.id);
	put(self, connector, VITR_PROPERTY_LINK_STATUS, DRM_MODE_LINK_STATUS_GOOD);
	/* The kernel numbers the ranges as we do. */
	set(self, connector, VITR_PROPERTY_BROADCAST_RGB, route->rgb_range);
}

static int submit(request *self, int fd, uint32_t flags, uintptr_t flip)
{
	flags |= DRM_MODE_ATOMIC_ALLOW_MODESET;
	int refusal =
		self->failed ? ENOMEM : -drmModeAtomicCommit(fd, self->atomic, flags, (void *)flip);
	drmModeAtomicFree(self->atomic);
	return refusal;
}

/* With no framebuffer, undoes the modeset. */
static int commit_route(const vitr_route *route, uint32_t framebuffer, vitr_size size,
			uint32_t flags, uintptr_t flip)
{
	request self = { drmModeAtomicAlloc(), .undo = !framebuffer };
	if (!self.atomic)
		return ENOMEM;
	set_connector(&self, route);
	set(&self, &route->crtc, VITR_PROPERTY_ACTIVE, 1);
	put(&self, &route->crtc, VITR_PROPERTY_MODE_ID,
	    self.undo ? route->console_mode_blob : route->mode_blob);
	put(&self, &route->crtc, VITR_PROPERTY_GAMMA_LUT, self.undo ? 0 : route->gamma_blob);
	set_plane(&self, route, framebuffer, size);
	/* A cloned connector may not take our mode, and a cursor would cover the picture. */
	for (size_t i = 0; i < route->other_count; i++) {
		set(&self, &route->others[i], VITR_PROPERTY_CRTC_ID, 0);
		set(&self, &route->others[i], VITR_PROPERTY_FB_ID, 0);
	}
	return submit(&self, route->fd, flags, flip);
}

/* Some drivers lack the property, and are then on whenever they have a mode. */
static int set_legacy_property(const vitr_route *route, vitr_property property, uint64_t value)
{
	uint32_t id = route->connector.property_ids[property];
	return id ? -drmModeConnectorSetProperty(route->fd, route->connector.id, id, value) : 0;
}

static int set_legacy_crtc(const vitr_route *route, const drmModeCrtc *wanted, uint64_t rgb_range)
{
	uint32_t connector = route->connector.id;
	drmModeModeInfo mode = wanted->mode;
	if (!wanted->mode_valid)
		return -drmModeSetCrtc(route->fd, route->crtc.id, 0, 0, 0, NULL, 0, NULL);
	set_legacy_property(route, VITR_PROPERTY_BROADCAST_RGB, rgb_range);
	int refusal = -drmModeSetCrtc(route->fd, route->crtc.id, wanted->buffer_id, wanted->x,
				      wanted->y, &connector, 1, &mode);
	return refusal ? refusal : set_legacy_property(route, VITR_PROPERTY_DPMS, DRM_MODE_DPMS_ON);
}

int vitr_commit_test(const vitr_route *route, uint32_t framebuffer, vitr_size size)
{
	if (route->atomic)
		return commit_route(route, framebuffer, size, DRM_MODE_ATOMIC_TEST_ONLY, 0);
	return size.width == route->mode.hdisplay && size.height == route->mode.vdisplay ? 0
											 : ERANGE;
}

int vitr_commit_modeset(const vitr_route *route, uint32_t framebuffer, vitr_size size,
			uintptr_t flip)
{
	if (route->atomic)
		return commit_route(route, framebuffer, size,
				    DRM_MODE_ATOMIC_NONBLOCK | DRM_MODE_PAGE_FLIP_EVENT, flip);
	const drmModeCrtc wanted = { .buffer_id = framebuffer,
				     .mode_valid = 1,
				     .mode = route->mode };
	return set_legacy_crtc(route, &wanted, route->rgb_range);
}

int vitr_commit_restore(const vitr_route *route)
{
	if (route->atomic)
		return commit_route(route, 0, (vitr_size){ 0 }, 0, 0);
	return set_legacy_crtc(route, &route->console,
			       route->connector.values[VITR_PROPERTY_BROADCAST_RGB]);
}

int vitr_commit_off(const vitr_route *route, bool wait)
{
	if (!route->atomic)
		return set_legacy_property(route, VITR_PROPERTY_DPMS, DRM_MODE_DPMS_OFF);
	request self = { drmModeAtomicAlloc(), .undo = false };
	if (!self.atomic)
		return ENOMEM;
	put(&self, &route->crtc, VITR_PROPERTY_ACTIVE, 0);
	return submit(&self, route->fd, wait ? 0 : DRM_MODE_ATOMIC_NONBLOCK, 0);
}

/* Returns 0 for everywhere. */
static uint32_t create_damage_blob(const vitr_route *route, const vitr_damage *damage)
{
	if (damage->count == 0 || !route->plane.property_ids[VITR_PROPERTY_FB_DAMAGE_CLIPS])
		return 0;
	struct drm_mode_rect clips[VITR_DAMAGE_AREAS];
	for (unsigned i = 0; i < damage->count; i++) {
		const vitr_area *area = &damage->areas[i];
		clips[i] = (struct drm_mode_rect){ area->x, area->y, area->x + area->width,
						   area->y + area->height };
	}
	uint32_t blob = 0;
	drmModeCreatePropertyBlob(route->fd, clips, damage->count * sizeof(*clips), &blob);
	return blob;
}

/* The bare ioctl, because drmModeAtomicCommit() allocates on every call. */
int vitr_commit_flip(const vitr_route *route, uint32_t framebuffer, const vitr_damage *damage,
		     uintptr_t flip)
{
	if (!route->atomic)
		return -drmModePageFlip(route->fd, route->crtc.id, framebuffer,
					DRM_MODE_PAGE_FLIP_EVENT, (void *)flip);
	uint32_t clips = create_damage_blob(route, damage), count = clips ? 2 : 1;
	const uint32_t properties[] = { route->plane.property_ids[VITR_PROPERTY_FB_ID],
					route->plane.property_ids[VITR_PROPERTY_FB_DAMAGE_CLIPS] };
	const uint64_t values[] = { framebuffer, clips };
	struct drm_mode_atomic commit = {
		.flags = DRM_MODE_ATOMIC_NONBLOCK | DRM_MODE_PAGE_FLIP_EVENT,
		.count_objs = 1,
		.objs_ptr = (uintptr_t)&route->plane.id,
		.count_props_ptr = (uintptr_t)&count,
		.props_ptr = (uintptr_t)properties,
		.prop_values_ptr = (uintptr_t)values,
		.user_data = flip,
	};
	int refusal = drmIoctl(route->fd, DRM_IOCTL_MODE_ATOMIC, &commit) == 0 ? 0 : errno;
	if (clips)
		drmModeDestroyPropertyBlob(route->fd, clips);
	return refusal;
}
