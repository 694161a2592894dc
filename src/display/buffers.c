#include "display/buffers.h"

#include <drm_fourcc.h>
#include <vitrine/support.h>

#include "display/commit.h"

#define USAGE (GBM_BO_USE_SCANOUT | GBM_BO_USE_RENDERING)

enum { MAX_MODIFIERS = 64 };

static int fd_of(struct gbm_bo *buffer)
{
	return gbm_device_get_fd(gbm_bo_get_device(buffer));
}

static uint32_t add_framebuffer(struct gbm_bo *buffer, vitr_delivery delivery)
{
	uint32_t handles[4] = { 0 }, pitches[4] = { 0 }, offsets[4] = { 0 }, id = 0;
	uint64_t modifiers[4] = { 0 }, modifier = gbm_bo_get_modifier(buffer);
	int planes = VITR_MIN(gbm_bo_get_plane_count(buffer), 4);
	for (int i = 0; i < planes; i++) {
		handles[i] = gbm_bo_get_handle_for_plane(buffer, i).u32;
		pitches[i] = gbm_bo_get_stride_for_plane(buffer, i);
		offsets[i] = gbm_bo_get_offset(buffer, i);
		modifiers[i] = modifier;
	}

	uint32_t width = gbm_bo_get_width(buffer), height = gbm_bo_get_height(buffer);
	/* The kernel takes INVALID for a layout, and not for "you know best". */
	if (modifier != DRM_FORMAT_MOD_INVALID &&
	    drmModeAddFB2WithModifiers(fd_of(buffer), width, height, VITR_SCANOUT_FORMAT, handles,
				       pitches, offsets, modifiers, &id,
				       DRM_MODE_FB_MODIFIERS) == 0)
		return id;
	/* The kernel can guess only a layout that the driver chose, and would show noise. */
	if (delivery == VITR_DELIVERY_MODIFIERS && modifier != DRM_FORMAT_MOD_LINEAR)
		return 0;
	return drmModeAddFB2(fd_of(buffer), width, height, VITR_SCANOUT_FORMAT, handles, pitches,
			     offsets, &id, 0) == 0
		       ? id
		       : 0;
}

static void remove_framebuffer(struct gbm_bo *buffer, void *id)
{
	drmModeRmFB(fd_of(buffer), (uint32_t)(uintptr_t)id);
}

uint32_t vitr_buffer_framebuffer(struct gbm_bo *buffer, vitr_delivery delivery)
{
	uint32_t id = (uint32_t)(uintptr_t)gbm_bo_get_user_data(buffer);
	if (id)
		return id;
	id = add_framebuffer(buffer, delivery);
	if (id)
		gbm_bo_set_user_data(buffer, (void *)(uintptr_t)id, remove_framebuffer);
	return id;
}

static unsigned read_modifiers(const vitr_route *route, uint64_t modifiers[MAX_MODIFIERS])
{
	uint32_t id = (uint32_t)route->plane.values[VITR_PROPERTY_IN_FORMATS];
	drmModePropertyBlobRes *blob = id ? drmModeGetPropertyBlob(route->fd, id) : NULL;
	if (!blob)
		return 0;
	unsigned count = 0;
	drmModeFormatModifierIterator each = { 0 };
	while (count < MAX_MODIFIERS && drmModeFormatModifierBlobIterNext(blob, &each))
		if (each.fmt == VITR_SCANOUT_FORMAT)
			modifiers[count++] = each.mod;
	drmModeFreePropertyBlob(blob);
	return count;
}

/*
 * A surface makes its buffers only once it is drawn to. So each layout is first tried on a lone
 * buffer, which this destroys.
 */
static bool passes_trial(const vitr_route *route, vitr_size size, struct gbm_bo *buffer,
			 vitr_delivery delivery)
{
	if (!buffer)
		return false;
	uint32_t framebuffer = vitr_buffer_framebuffer(buffer, delivery);
	bool passed = framebuffer && vitr_commit_test(route, framebuffer, size) == 0;
	gbm_bo_destroy(buffer);
	return passed;
}

static struct gbm_surface *create_with_modifiers(struct gbm_device *gbm, const vitr_route *route,
						 vitr_size size)
{
	uint32_t width = (uint32_t)size.width, height = (uint32_t)size.height;
	uint64_t modifiers[MAX_MODIFIERS];
	unsigned count = read_modifiers(route, modifiers);
	if (count == 0)
		return NULL;
	struct gbm_bo *trial = gbm_bo_create_with_modifiers2(
		gbm, width, height, VITR_SCANOUT_FORMAT, modifiers, count, USAGE);
	uint64_t chosen = trial ? gbm_bo_get_modifier(trial) : DRM_FORMAT_MOD_INVALID;
	if (!passes_trial(route, size, trial, VITR_DELIVERY_MODIFIERS) ||
	    chosen == DRM_FORMAT_MOD_INVALID)
		return NULL;
	return gbm_surface_create_with_modifiers2(gbm, width, height, VITR_SCANOUT_FORMAT, &chosen,
						  1, USAGE);
}

static struct gbm_surface *create_with_usage(struct gbm_device *gbm, const vitr_route *route,
					     vitr_size size, uint32_t usage)
{
	uint32_t width = (uint32_t)size.width, height = (uint32_t)size.height;
	struct gbm_bo *trial = gbm_bo_create(gbm, width, height, VITR_SCANOUT_FORMAT, usage);
	if (!passes_trial(route, size, trial, VITR_DELIVERY_IMPLICIT))
		return NULL;
	return gbm_surface_create(gbm, width, height, VITR_SCANOUT_FORMAT, usage);
}

struct gbm_surface *vitr_buffers_create(struct gbm_device *gbm, const vitr_route *route,
					vitr_size size, vitr_delivery *delivery)
{
	for (; *delivery < VITR_DELIVERY_COPY; ++*delivery) {
		uint32_t usage =
			USAGE | (*delivery == VITR_DELIVERY_LINEAR ? GBM_BO_USE_LINEAR : 0);
		struct gbm_surface *surface = *delivery == VITR_DELIVERY_MODIFIERS
						      ? create_with_modifiers(gbm, route, size)
						      : create_with_usage(gbm, route, size, usage);
		if (surface)
			return surface;
	}
	return NULL;
}
