/* The way in to the fake kernel. The caller is an ordinary user in the video group. */
#include <semaphore.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "faults/fake/kernel.h"

static void give_text(char *to, __kernel_size_t *room, const char *text)
{
	for (size_t i = 0; i < *room && text[i]; i++)
		to[i] = text[i];
	*room = strlen(text);
}

static int get_version(const fake_card *card, struct drm_version *out)
{
	give_text(out->name, &out->name_len, card->driver);
	give_text(out->date, &out->date_len, "0");
	give_text(out->desc, &out->desc_len, card->driver);
	return 0;
}

static int get_cap(const fake_card *card, struct drm_get_cap *out)
{
	bool is_size =
		out->capability == DRM_CAP_CURSOR_WIDTH || out->capability == DRM_CAP_CURSOR_HEIGHT;
	out->value = is_size ? 64 : 1;
	if (out->capability == DRM_CAP_ADDFB2_MODIFIERS)
		out->value = !card->legacy_only;
	return 0;
}

static int set_client_cap(client *self, const struct drm_set_client_cap *request)
{
	bool is_atomic = request->capability == DRM_CLIENT_CAP_ATOMIC;
	if (is_atomic && self->device->card->legacy_only)
		return EOPNOTSUPP;
	if (is_atomic)
		self->atomic = request->value;
	if (is_atomic || request->capability == DRM_CLIENT_CAP_UNIVERSAL_PLANES)
		self->all_planes = request->value;
	return 0;
}

/* Without CAP_SYS_ADMIN, only a file that has been master may ask again (drm_auth.c). */
static int set_master(client *self, bool wanted)
{
	device *card = self->device;
	if (!self->was_master)
		return EACCES;
	if (!wanted && card->master != self)
		return EINVAL;
	if (wanted && card->master != self && (card->master || card->card->held_by_desktop))
		return EBUSY;
	card->master = wanted ? self : NULL;
	return 0;
}

static int add_framebuffer(client *self, struct drm_mode_fb_cmd2 *request)
{
	const fake_card *card = self->device->card;
	memory *pixels =
		request->handles[0] < MAX_ITEMS ? self->handles[request->handles[0]] : NULL;
	if (!pixels)
		return ENOENT;
	if (request->flags & DRM_MODE_FB_MODIFIERS &&
	    (card->legacy_only || card->refuses_modifier_framebuffers ||
	     request->modifier[0] != pixels->modifier))
		return EINVAL;
	if (request->width != pixels->width || request->height != pixels->height ||
	    request->pitches[0] != pixels->width * 4)
		return EINVAL;
	/* With no modifier given, the kernel takes the buffer to be linear. */
	if (!(request->flags & DRM_MODE_FB_MODIFIERS) && pixels->modifier != DRM_FORMAT_MOD_LINEAR)
		ck_abort_msg("a tiled buffer would be scanned out as a linear one");
	request->fb_id = item_add(self->device, self, pixels, NULL, 0)->id;
	return 0;
}

static int add_dumb_buffer(client *self, struct drm_mode_create_dumb *request)
{
	request->handle = client_add_handle(
		self, memory_create(request->width, request->height, DRM_FORMAT_MOD_LINEAR));
	request->pitch = request->width * 4;
	request->size = (uint64_t)request->pitch * request->height;
	return 0;
}

static int add_blob(client *self, struct drm_mode_create_blob *request)
{
	if (request->length == 0)
		return EINVAL;
	request->blob_id =
		item_add(self->device, self, NULL, USER(request->data), request->length)->id;
	return 0;
}

static void remove_item(client *self, uint32_t id, bool is_blob)
{
	item *gone = item_find(self->device, id);
	if (!gone || gone->owner != self || is_blob != !gone->memory)
		ck_abort_msg("%u was removed, but is not the caller's", id);
	item_remove(self->device, gone);
}

static int serve(client *self, unsigned request, void *argument)
{
	const fake_card *card = self->device->card;
	switch (request) {
	case DRM_IOCTL_VERSION:
		return get_version(card, argument);
	case DRM_IOCTL_GET_CAP:
		return get_cap(card, argument);
	case DRM_IOCTL_AUTH_MAGIC: /* how drmIsMaster() asks */
		return self->device->master == self ? EINVAL : EACCES;
	case DRM_IOCTL_SET_MASTER:
	case DRM_IOCTL_DROP_MASTER:
		return set_master(self, request == DRM_IOCTL_SET_MASTER);
	default:
		break;
	}
	if (self->device->heads == 0)
		return EOPNOTSUPP;
	if (request == DRM_IOCTL_SET_CLIENT_CAP)
		return set_client_cap(self, argument);
	if (request == DRM_IOCTL_MODE_ADDFB2)
		return add_framebuffer(self, argument);
	if (request == DRM_IOCTL_MODE_CREATEPROPBLOB)
		return add_blob(self, argument);
	if (request == DRM_IOCTL_MODE_CREATE_DUMB)
		return add_dumb_buffer(self, argument);
	if (request == DRM_IOCTL_MODE_MAP_DUMB) {
		struct drm_mode_map_dumb *map = argument;
		map->offset = (uint64_t)map->handle << 32;
		return 0;
	}
	int refusal = query(self, request, argument);
	if (refusal == ENOTTY)
		refusal = commit_ioctl(self, request, argument);
	if (refusal == ENOTTY)
		ck_abort_msg("the fake kernel lacks DRM ioctl 0x%x", _IOC_NR(request));
	return refusal;
}

static int serve_or_fail(client *self, unsigned request, void *argument)
{
	/* drmModeGetProperty() asks twice, and either failure comes out the same. */
	const struct drm_mode_get_property *second = argument;
	bool repeats = request == DRM_IOCTL_MODE_GETPROPERTY && second->name[0];
	bool fails = !repeats && call_fails("a DRM ioctl");
	if (fails)
		machine.failed_request = _IOC_NR(request);
	/* A caller can do nothing about a failed removal, so it takes effect all the same. */
	if (request == DRM_IOCTL_MODE_RMFB || request == DRM_IOCTL_MODE_DESTROYPROPBLOB)
		remove_item(self, *(uint32_t *)argument, request != DRM_IOCTL_MODE_RMFB);
	else if (request == DRM_IOCTL_MODE_DESTROY_DUMB)
		client_drop_handle(self, *(uint32_t *)argument);
	else if (!fails && !self->device->gone)
		return serve(self, request, argument);
	if (self->device->gone)
		return ENODEV;
	return fails ? ENOMEM : 0;
}

/* A worker's ioctl, which the main thread serves once the kernel would have outwaited a flip. */
typedef struct errand {
	client *client;
	unsigned request;
	void *argument;
	int64_t due_ns;
	int refusal;
	sem_t served;
} errand;

static _Atomic(errand *) waiting;

void serve_other_threads(void)
{
	errand *job = waiting;
	if (!job)
		return;
	fake_card *card = job->client->device->card;
	if (!job->due_ns)
		job->due_ns = machine.now_ns + KERNEL_PATIENCE_NS;
	if (card->stalled && machine.now_ns < job->due_ns)
		return;
	waiting = NULL;
	scanout_abandon(job->client->device);
	job->refusal = serve_or_fail(job->client, job->request, job->argument);
	sem_post(&job->served);
}

static int wait_to_be_served(client *self, unsigned request, void *argument)
{
	static errand job;
	job = (errand){ self, request, .argument = argument };
	sem_init(&job.served, 0, 0);
	waiting = &job;
	sem_wait(&job.served);
	sem_destroy(&job.served);
	return job.refusal;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved */
__attribute__((visibility("default"))) int ioctl(int fd, unsigned long request, ...)
{
	va_list arguments;
	va_start(arguments, request);
	void *argument = va_arg(arguments, void *);
	va_end(arguments);
	client *self = client_find(fd);
	if (!self)
		return (int)syscall(SYS_ioctl, fd, request, argument);
	int refusal = gettid() == getpid() ? serve_or_fail(self, (unsigned)request, argument)
					   : wait_to_be_served(self, (unsigned)request, argument);
	if (refusal)
		errno = refusal;
	return refusal ? -1 : 0;
}

/* Keeps Mesa from the real cards. */
__attribute__((visibility("default"))) int drmGetDevices2(uint32_t flags, drmDevicePtr found[],
							  int most)
{
	(void)flags, (void)found, (void)most;
	return 0;
}

/* The library maps nothing but dumb buffers. */
void *mmap64(void *address, size_t size, int protection, int flags, int fd, off64_t offset)
{
	(void)address, (void)size, (void)protection, (void)flags;
	if (call_fails("mmap"))
		return MAP_FAILED;
	held.buffers++;
	return client_find(fd)->handles[offset >> 32]->pixels;
}

int munmap(void *address, size_t size)
{
	(void)address, (void)size;
	held.buffers--;
	return 0;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
