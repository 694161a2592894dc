#include "faults/fake/graphics.h"

static client *client_of(const struct gbm_device *gbm)
{
	client *owner = client_find(gbm->fd);
	if (!owner)
		ck_abort_msg("a GBM device has outlived its descriptor");
	return owner;
}

static bool can_make(const struct gbm_device *gbm, uint32_t width, uint32_t height)
{
	errno = client_of(gbm)->device->gone ? ENODEV : EINVAL;
	return errno == EINVAL && (!machine.videocore_iv || VITR_MAX(width, height) <= 2048);
}

/* As Mesa does, takes the tiled layout if it may. */
static uint64_t choose_modifier(const struct gbm_device *gbm, const uint64_t *list, unsigned count)
{
	if (client_of(gbm)->device->card->refuses_modifier_surfaces)
		return DRM_FORMAT_MOD_INVALID;
	for (unsigned i = 0; i < count; i++)
		if (list[i] == TILED)
			return TILED;
	return DRM_FORMAT_MOD_LINEAR;
}

struct gbm_bo *buffer_create(struct gbm_device *gbm, uint32_t width, uint32_t height,
			     uint64_t modifier)
{
	if (modifier == DRM_FORMAT_MOD_INVALID || !can_make(gbm, width, height))
		return NULL;
	struct gbm_bo *buffer = malloc(sizeof(*buffer));
	ck_assert_ptr_nonnull(buffer);
	memory *pixels = memory_create(width, height, modifier);
	*buffer =
		(struct gbm_bo){ gbm, pixels, .handle = client_add_handle(client_of(gbm), pixels) };
	gbm->children++;
	return buffer;
}

static struct gbm_surface *surface_create(struct gbm_device *gbm, uint32_t width, uint32_t height,
					  uint32_t format, uint64_t modifier)
{
	if (modifier == DRM_FORMAT_MOD_INVALID || call_fails("gbm_surface_create"))
		return NULL;
	struct gbm_surface *surface = malloc(sizeof(*surface));
	ck_assert_ptr_nonnull(surface);
	*surface = (struct gbm_surface){ gbm, width, height, format, .modifier = modifier };
	gbm->children++;
	held.surfaces++;
	return surface;
}

struct gbm_device *gbm_create_device(int fd)
{
	if (call_fails(__func__))
		return NULL;
	struct gbm_device *gbm = calloc(1, sizeof(*gbm));
	ck_assert_ptr_nonnull(gbm);
	gbm->fd = fd;
	gbm->software = machine.gpu_is_apart;
	for (const fake_card *card = machine.cards; card < machine.cards + MAX_CARDS; card++)
		gbm->software &= !card->driver || !card->renders || card->no_permission;
	machine.in_software = gbm->software;
	held.devices++;
	return gbm;
}

void gbm_device_destroy(struct gbm_device *gbm)
{
	ck_assert_msg(!gbm->initialized && gbm->children == 0, "a GBM device is still in use");
	client_of(gbm);
	held.devices--;
	free(gbm);
}

int gbm_device_get_fd(struct gbm_device *gbm)
{
	return gbm->fd;
}

struct gbm_bo *gbm_bo_create(struct gbm_device *gbm, uint32_t width, uint32_t height,
			     uint32_t format, uint32_t flags)
{
	(void)format, (void)flags;
	return call_fails(__func__) ? NULL
				    : buffer_create(gbm, width, height, DRM_FORMAT_MOD_LINEAR);
}

struct gbm_bo *gbm_bo_create_with_modifiers2(struct gbm_device *gbm, uint32_t width,
					     uint32_t height, uint32_t format,
					     const uint64_t *modifiers, const unsigned count,
					     uint32_t flags)
{
	(void)format, (void)flags;
	if (call_fails(__func__))
		return NULL;
	return buffer_create(gbm, width, height, choose_modifier(gbm, modifiers, count));
}

void gbm_bo_destroy(struct gbm_bo *bo)
{
	if (bo->destroy_user)
		bo->destroy_user(bo, bo->user);
	client_drop_handle(client_of(bo->device), bo->handle);
	bo->device->children--;
	free(bo);
}

void gbm_bo_set_user_data(struct gbm_bo *bo, void *data,
			  void (*destroy_user_data)(struct gbm_bo *, void *))
{
	bo->user = data;
	bo->destroy_user = destroy_user_data;
}

#define GETTER(type, name, value) \
	type gbm_bo_get_##name(struct gbm_bo *bo) \
	{ \
		return (void)bo, value; \
	}
#define PLANE_GETTER(type, name, value) \
	type gbm_bo_get_##name(struct gbm_bo *bo, int plane) \
	{ \
		return (void)bo, (void)plane, value; \
	}

GETTER(void *, user_data, bo->user)
GETTER(struct gbm_device *, device, bo->device)
GETTER(uint32_t, width, bo->memory->width)
GETTER(uint32_t, height, bo->memory->height)
GETTER(uint64_t, modifier, bo->memory->modifier)
GETTER(int, plane_count, 1)
PLANE_GETTER(uint32_t, offset, 0)
PLANE_GETTER(uint32_t, stride_for_plane, bo->memory->width * 4)
PLANE_GETTER(union gbm_bo_handle, handle_for_plane, (union gbm_bo_handle){ .u32 = bo->handle })

struct gbm_surface *gbm_surface_create(struct gbm_device *gbm, uint32_t width, uint32_t height,
				       uint32_t format, uint32_t flags)
{
	(void)flags;
	return surface_create(gbm, width, height, format, DRM_FORMAT_MOD_LINEAR);
}

struct gbm_surface *gbm_surface_create_with_modifiers2(struct gbm_device *gbm, uint32_t width,
						       uint32_t height, uint32_t format,
						       const uint64_t *modifiers,
						       const unsigned count, uint32_t flags)
{
	(void)flags;
	return surface_create(gbm, width, height, format, choose_modifier(gbm, modifiers, count));
}

void gbm_surface_destroy(struct gbm_surface *surface)
{
	ck_assert_msg(!surface->config, "a GBM surface was destroyed before its EGL surface");
	surface->device->children--;
	held.surfaces--;
	free(surface);
}

struct gbm_bo *gbm_surface_lock_front_buffer(struct gbm_surface *surface)
{
	struct slot *front = surface->front;
	if (!front || call_fails(__func__))
		return NULL;
	front->locked = true;
	surface->front = NULL;
	return front->buffer;
}

void gbm_surface_release_buffer(struct gbm_surface *surface, struct gbm_bo *bo)
{
	for (int i = 0; i < SURFACE_BUFFERS; i++) {
		if (surface->slots[i].buffer == bo && surface->slots[i].locked) {
			surface->slots[i].locked = false;
			return;
		}
	}
	ck_abort_msg("a buffer was released that is not locked");
}
