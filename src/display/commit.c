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

static void set_plane(request *self, const vitr_route *route, uint32_t framebuffer)
{
	const vitr_kms_object *plane = &route->plane;
	uint64_t width = route->mode.hdisplay, height = route->mode.vdisplay;
	set(self, plane, VITR_PROPERTY_FB_ID, framebuffer);
	set(self, plane, VITR_PROPERTY_CRTC_ID, route->crtc.id);
	set(self, plane, VITR_PROPERTY_SRC_X, 0);
	set(self, plane, VITR_PROPERTY_SRC_Y, 0);
	set(self, plane, VITR_PROPERTY_SRC_W, width << 16); /* in 16.16 fixed point */
	set(self, plane, VITR_PROPERTY_SRC_H, height << 16);
	set(self, plane, VITR_PROPERTY_CRTC_X, 0);
	set(self, plane, VITR_PROPERTY_CRTC_Y, 0);
	set(self, plane, VITR_PROPERTY_CRTC_W, width);
	set(self, plane, VITR_PROPERTY_CRTC_H, height);
	set(self, plane, VITR_PROPERTY_ROTATION, DRM_MODE_ROTATE_0);
}

/* With no framebuffer, undoes the modeset. */
static int commit_route(const vitr_route *route, uint32_t framebuffer, uint32_t flags, void *user)
{
	request self = { drmModeAtomicAlloc(), .undo = !framebuffer };
	if (!self.atomic)
		return ENOMEM;
	set(&self, &route->connector, VITR_PROPERTY_CRTC_ID, route->crtc.id);
	set(&self, &route->crtc, VITR_PROPERTY_ACTIVE, 1);
	put(&self, &route->crtc, VITR_PROPERTY_MODE_ID,
	    self.undo ? route->console_mode_blob : route->mode_blob);
	set_plane(&self, route, framebuffer);
	/* A cloned connector may not take our mode, and a cursor would cover the picture. */
	for (size_t i = 0; i < route->other_count; i++) {
		set(&self, &route->others[i], VITR_PROPERTY_CRTC_ID, 0);
		set(&self, &route->others[i], VITR_PROPERTY_FB_ID, 0);
	}

	flags |= DRM_MODE_ATOMIC_ALLOW_MODESET;
	int refusal =
		self.failed ? ENOMEM : -drmModeAtomicCommit(route->fd, self.atomic, flags, user);
	drmModeAtomicFree(self.atomic);
	return refusal;
}

int vitr_commit_test(const vitr_route *route, uint32_t framebuffer)
{
	return commit_route(route, framebuffer, DRM_MODE_ATOMIC_TEST_ONLY, NULL);
}

/* Blocks: it could otherwise be refused as busy, while the console redraws. */
int vitr_commit_modeset(const vitr_route *route, uint32_t framebuffer, void *user)
{
	return commit_route(route, framebuffer, DRM_MODE_PAGE_FLIP_EVENT, user);
}

int vitr_commit_restore(const vitr_route *route)
{
	return commit_route(route, 0, 0, NULL);
}

/* The bare ioctl, because drmModeAtomicCommit() allocates on every call. */
int vitr_commit_flip(const vitr_route *route, uint32_t framebuffer, void *user)
{
	const uint32_t property_count = 1;
	const uint64_t value = framebuffer;
	struct drm_mode_atomic flip = {
		.flags = DRM_MODE_ATOMIC_NONBLOCK | DRM_MODE_PAGE_FLIP_EVENT,
		.count_objs = 1,
		.objs_ptr = (uintptr_t)&route->plane.id,
		.count_props_ptr = (uintptr_t)&property_count,
		.props_ptr = (uintptr_t)&route->plane.property_ids[VITR_PROPERTY_FB_ID],
		.prop_values_ptr = (uintptr_t)&value,
		.user_data = (uintptr_t)user,
	};
	return drmIoctl(route->fd, DRM_IOCTL_MODE_ATOMIC, &flip) == 0 ? 0 : errno;
}
