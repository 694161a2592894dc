#include "display/properties.h"

#include <string.h>
#include <xf86drmMode.h>

#define AS_TEXT(name, text) text,
static const char *const property_names[] = { VITR_PROPERTIES(AS_TEXT) };

static bool read_property(vitr_kms_object *object, int fd, uint32_t id, uint64_t value)
{
	drmModePropertyRes *property = drmModeGetProperty(fd, id);
	if (!property)
		return false;
	for (int i = 0; i < VITR_PROPERTY_COUNT; i++) {
		if (strcmp(property->name, property_names[i]) == 0) {
			object->property_ids[i] = id;
			object->values[i] = value;
		}
	}
	drmModeFreeProperty(property);
	return true;
}

bool vitr_kms_object_read(vitr_kms_object *object, int fd, uint32_t id)
{
	*object = (vitr_kms_object){ .id = id };
	drmModeObjectProperties *list = drmModeObjectGetProperties(fd, id, DRM_MODE_OBJECT_ANY);
	bool ok = list != NULL;
	for (uint32_t i = 0; ok && i < list->count_props; i++)
		ok = read_property(object, fd, list->props[i], list->prop_values[i]);
	drmModeFreeObjectProperties(list);
	return ok;
}
