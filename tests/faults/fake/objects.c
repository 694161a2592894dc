/* KMS objects and their properties, and the ioctls that read them. */
#include <stdio.h>

#include "faults/fake/kernel.h"

#define PLANES (1 << PRIMARY | 1 << CURSOR)
#define ATOMIC_RANGE (DRM_MODE_PROP_ATOMIC | DRM_MODE_PROP_RANGE)
#define ATOMIC_SIGNED (DRM_MODE_PROP_ATOMIC | DRM_MODE_PROP_SIGNED_RANGE)
#define ATOMIC_OBJECT (DRM_MODE_PROP_ATOMIC | DRM_MODE_PROP_OBJECT)
#define ATOMIC_BLOB (DRM_MODE_PROP_ATOMIC | DRM_MODE_PROP_BLOB)

static const struct {
	const char *name;
	unsigned kinds;
	uint32_t flags;
	const char *choices[5]; /* by value, or by bit; "" for a gap */
} properties[PROPERTY_COUNT] = {
	[CRTC_ID] = { "CRTC_ID", 1 << CONNECTOR | PLANES, ATOMIC_OBJECT },
	[DPMS] = { "DPMS",
		   1 << CONNECTOR,
		   DRM_MODE_PROP_ENUM,
		   { "On", "Standby", "Suspend", "Off" } },
	[LINK_STATUS] = { "link-status", 1 << CONNECTOR, DRM_MODE_PROP_ENUM, { "Good", "Bad" } },
	[RGB_RANGE] = { "Broadcast RGB",
			1 << CONNECTOR,
			DRM_MODE_PROP_ENUM,
			{ "Automatic", "Full", "Limited 16:235" } },
	[ACTIVE] = { "ACTIVE", 1 << CRTC, ATOMIC_RANGE },
	[MODE_ID] = { "MODE_ID", 1 << CRTC, ATOMIC_BLOB },
	[GAMMA_LUT] = { "GAMMA_LUT", 1 << CRTC, DRM_MODE_PROP_BLOB },
	[GAMMA_LUT_SIZE] = { "GAMMA_LUT_SIZE", 1 << CRTC,
			     DRM_MODE_PROP_RANGE | DRM_MODE_PROP_IMMUTABLE },
	[TYPE] = { "type",
		   PLANES,
		   DRM_MODE_PROP_ENUM | DRM_MODE_PROP_IMMUTABLE,
		   { "Overlay", "Primary", "Cursor" } },
	[FB_ID] = { "FB_ID", PLANES, ATOMIC_OBJECT },
	[SRC_X] = { "SRC_X", PLANES, ATOMIC_RANGE },
	[SRC_Y] = { "SRC_Y", PLANES, ATOMIC_RANGE },
	[SRC_W] = { "SRC_W", PLANES, ATOMIC_RANGE },
	[SRC_H] = { "SRC_H", PLANES, ATOMIC_RANGE },
	[CRTC_X] = { "CRTC_X", PLANES, ATOMIC_SIGNED },
	[CRTC_Y] = { "CRTC_Y", PLANES, ATOMIC_SIGNED },
	[CRTC_W] = { "CRTC_W", PLANES, ATOMIC_RANGE },
	[CRTC_H] = { "CRTC_H", PLANES, ATOMIC_RANGE },
	/* As on vc4, no plane can make a quarter turn. */
	[ROTATION] = { "rotation",
		       PLANES,
		       DRM_MODE_PROP_BITMASK,
		       { "rotate-0", "", "rotate-180" } },
	[IN_FORMATS] = { "IN_FORMATS", PLANES, DRM_MODE_PROP_BLOB | DRM_MODE_PROP_IMMUTABLE },
	[DAMAGE_CLIPS] = { "FB_DAMAGE_CLIPS", 1 << PRIMARY, ATOMIC_BLOB },
};

uint32_t object_id(int head, kind which)
{
	return FIRST_OBJECT_ID + (uint32_t)head * KIND_COUNT + which;
}

bool object_find(const device *self, uint64_t id, int *head, kind *which)
{
	*head = (int)((id - FIRST_OBJECT_ID) / KIND_COUNT);
	*which = (kind)((id - FIRST_OBJECT_ID) % KIND_COUNT);
	return id >= FIRST_OBJECT_ID && id < object_id(self->heads, 0);
}

static int index_of(const device *self, uint64_t id, kind wanted)
{
	int head;
	kind which;
	return object_find(self, id, &head, &which) && which == wanted ? head : -1;
}

int crtc_index(const device *self, uint64_t id)
{
	return index_of(self, id, CRTC);
}

bool object_has(const device *self, int head, kind which, property name)
{
	if (name >= PROPERTY_COUNT || !(properties[name].kinds & 1U << which))
		return false;
	if (name == RGB_RANGE)
		return self->card->heads[head].type == DRM_MODE_CONNECTOR_HDMIA;
	if (name == GAMMA_LUT || name == GAMMA_LUT_SIZE)
		return self->card->has_gamma;
	if (name == ROTATION)
		return self->card->scales;
	if (name == IN_FORMATS)
		return !self->card->legacy_only;
	return name != DAMAGE_CLIPS || self->card->sends_damage;
}

bool property_accepts(device *self, property name, uint64_t value)
{
	const item *named = item_find(self, value);
	if (properties[name].flags & DRM_MODE_PROP_IMMUTABLE)
		return false;
	if (properties[name].flags & DRM_MODE_PROP_ENUM)
		return value < 4 && properties[name].choices[value];
	switch (name) {
	case CRTC_ID:
		return !value || crtc_index(self, value) >= 0;
	case FB_ID:
		return !value || (named && named->memory);
	case MODE_ID:
		return !value || (named && named->size == sizeof(drmModeModeInfo));
	case GAMMA_LUT:
		return !value ||
		       (named && named->size == GAMMA_SIZE * sizeof(struct drm_color_lut));
	case DAMAGE_CLIPS:
		return !value ||
		       (named && named->data && named->size % sizeof(struct drm_mode_rect) == 0);
	case ROTATION:
		return value == DRM_MODE_ROTATE_0 || value == DRM_MODE_ROTATE_180;
	case CRTC_X:
	case CRTC_Y:
		return (int64_t)value == (int32_t)value;
	default:
		return value <= (name == ACTIVE ? 1 : UINT32_MAX);
	}
}

uint64_t fake_property(int card, int head, const char *name)
{
	const device *self = devices[card];
	int crtc = crtc_index(self, self->state.of[head][CONNECTOR][CRTC_ID]);
	for (property i = 0; i < PROPERTY_COUNT; i++)
		for (kind which = 0; strcmp(properties[i].name, name) == 0 && which < CURSOR;
		     which++)
			if (object_has(self, head, which, i) && (which == CONNECTOR || crtc >= 0))
				return self->state.of[which == CONNECTOR ? head : crtc][which][i];
	ck_abort_msg("the head has no property %s", name);
}

void fake_reset_rgb_range(int card, int head)
{
	devices[card]->state.of[head][CONNECTOR][RGB_RANGE] = 0;
}

/* The caller learns the count, and gets the elements if it has made room for them. */
static void give(uint64_t to, uint32_t *room, const void *from, uint32_t count, size_t size)
{
	if (count > 0 && *room >= count)
		memcpy(USER(to), from, count * size);
	*room = count;
}

static void give_ids(const device *self, uint64_t to, uint32_t *room, unsigned kinds)
{
	uint32_t ids[MAX_HEADS * KIND_COUNT], count = 0;
	for (int head = 0; head < self->heads; head++)
		for (kind which = 0; which < KIND_COUNT; which++)
			if (kinds & 1U << which)
				ids[count++] = object_id(head, which);
	give(to, room, ids, count, sizeof(*ids));
}

static int give_properties(const client *self, uint32_t id, uint64_t ids_to, uint64_t values_to,
			   uint32_t *room)
{
	int head;
	kind which;
	if (!object_find(self->device, id, &head, &which))
		return ENOENT;
	uint32_t ids[PROPERTY_COUNT], count = 0;
	uint64_t values[PROPERTY_COUNT];
	for (property i = 0; i < PROPERTY_COUNT; i++) {
		if (object_has(self->device, head, which, i) &&
		    (self->atomic || !(properties[i].flags & DRM_MODE_PROP_ATOMIC))) {
			ids[count] = FIRST_PROPERTY_ID + i;
			values[count++] = self->device->state.of[head][which][i];
		}
	}
	give(ids_to, &(uint32_t){ *room }, ids, count, sizeof(*ids));
	give(values_to, room, values, count, sizeof(*values));
	return 0;
}

static int get_resources(const device *self, struct drm_mode_card_res *out)
{
	out->count_fbs = 0;
	out->max_width = out->max_height = machine.videocore_iv ? 2048 : 7680;
	give_ids(self, out->crtc_id_ptr, &out->count_crtcs, 1 << CRTC);
	give_ids(self, out->connector_id_ptr, &out->count_connectors, 1 << CONNECTOR);
	give_ids(self, out->encoder_id_ptr, &out->count_encoders, 1 << ENCODER);
	return 0;
}

static int get_connector(const client *self, struct drm_mode_get_connector *out)
{
	const device *card = self->device;
	int index = index_of(card, out->connector_id, CONNECTOR);
	if (index < 0)
		return ENOENT;
	const fake_head *head = &card->card->heads[index];
	drmModeModeInfo modes[MAX_MODES];
	uint32_t count = 0, encoder = object_id(index, ENCODER);
	while (head->connection != DRM_MODE_DISCONNECTED && count < MAX_MODES &&
	       head->modes[count].width) {
		modes[count] = mode_info(head->modes[count]);
		count++;
	}
	give(out->modes_ptr, &out->count_modes, modes, count, sizeof(*modes));
	give(out->encoders_ptr, &out->count_encoders, &encoder, 1, sizeof(encoder));
	out->encoder_id = card->state.of[index][CONNECTOR][CRTC_ID] ? encoder : 0;
	out->connector_type = head->type;
	out->connector_type_id = index > 0 && head[-1].type == head->type ? 2 : 1;
	out->connection = head->connection;
	out->mm_width = out->mm_height = head->no_physical_size ? 0 : 300;
	return give_properties(self, out->connector_id, out->props_ptr, out->prop_values_ptr,
			       &out->count_props);
}

static int get_encoder(const device *self, struct drm_mode_get_encoder *out)
{
	int head = index_of(self, out->encoder_id, ENCODER);
	if (head < 0)
		return ENOENT;
	out->crtc_id = (uint32_t)self->state.of[head][CONNECTOR][CRTC_ID];
	out->possible_crtcs = (1U << self->heads) - 1;
	return 0;
}

static int get_crtc(device *self, struct drm_mode_crtc *out)
{
	int crtc = crtc_index(self, out->crtc_id);
	if (crtc < 0)
		return ENOENT;
	const item *mode = item_find(self, self->state.of[crtc][CRTC][MODE_ID]);
	out->fb_id = (uint32_t)self->state.of[crtc][PRIMARY][FB_ID];
	out->mode_valid = mode != NULL;
	if (mode)
		memcpy(&out->mode, mode->data, sizeof(out->mode));
	return 0;
}

static int get_plane(const device *self, struct drm_mode_get_plane *out)
{
	static const uint32_t formats[] = { DRM_FORMAT_XRGB8888, DRM_FORMAT_ARGB8888 };
	int head;
	kind which;
	if (!object_find(self, out->plane_id, &head, &which) || which < PRIMARY)
		return ENOENT;
	out->crtc_id = (uint32_t)self->state.of[head][which][CRTC_ID];
	out->fb_id = (uint32_t)self->state.of[head][which][FB_ID];
	out->possible_crtcs = 1U << head;
	give(out->format_type_ptr, &out->count_format_types, formats, 2, sizeof(*formats));
	return 0;
}

static int get_property(struct drm_mode_get_property *out)
{
	uint32_t index = out->prop_id - FIRST_PROPERTY_ID, count = 0;
	if (index >= PROPERTY_COUNT)
		return ENOENT;
	struct drm_mode_property_enum choices[4] = { 0 };
	uint64_t values[4];
	for (unsigned i = 0; properties[index].choices[i]; i++) {
		if (!properties[index].choices[i][0])
			continue;
		snprintf(choices[count].name, DRM_PROP_NAME_LEN, "%s",
			 properties[index].choices[i]);
		values[count] = choices[count].value = i;
		count++;
	}
	snprintf(out->name, sizeof(out->name), "%s", properties[index].name);
	out->flags = properties[index].flags;
	give(out->values_ptr, &out->count_values, values, count, sizeof(*values));
	give(out->enum_blob_ptr, &out->count_enum_blobs, choices, count, sizeof(*choices));
	return 0;
}

static int get_blob(device *self, struct drm_mode_get_blob *out)
{
	const item *blob = item_find(self, out->blob_id);
	if (!blob || !blob->data)
		return ENOENT;
	give(out->data, &out->length, blob->data, blob->size, 1);
	return 0;
}

int query(client *self, unsigned request, void *argument)
{
	struct drm_mode_get_plane_res *planes = argument;
	struct drm_mode_obj_get_properties *list = argument;
	switch (request) {
	case DRM_IOCTL_MODE_GETRESOURCES:
		return get_resources(self->device, argument);
	case DRM_IOCTL_MODE_GETCONNECTOR:
		return get_connector(self, argument);
	case DRM_IOCTL_MODE_GETENCODER:
		return get_encoder(self->device, argument);
	case DRM_IOCTL_MODE_GETCRTC:
		return get_crtc(self->device, argument);
	case DRM_IOCTL_MODE_GETPLANERESOURCES:
		give_ids(self->device, planes->plane_id_ptr, &planes->count_planes,
			 self->all_planes ? PLANES : 0);
		return 0;
	case DRM_IOCTL_MODE_GETPLANE:
		return get_plane(self->device, argument);
	case DRM_IOCTL_MODE_OBJ_GETPROPERTIES:
		return give_properties(self, list->obj_id, list->props_ptr, list->prop_values_ptr,
				       &list->count_props);
	case DRM_IOCTL_MODE_GETPROPERTY:
		return get_property(argument);
	case DRM_IOCTL_MODE_GETPROPBLOB:
		return get_blob(self->device, argument);
	default:
		return ENOTTY;
	}
}
