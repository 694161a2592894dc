/* The KMS properties that we use, whose ids differ from one object and boot to the next. */
#ifndef VITR_DISPLAY_PROPERTIES_H
#define VITR_DISPLAY_PROPERTIES_H

#include <vitrine/api.h>

#define VITR_PROPERTIES(X) /* our name, the kernel's */ \
	X(ACTIVE, "ACTIVE") \
	X(MODE_ID, "MODE_ID") \
	X(CRTC_ID, "CRTC_ID") \
	X(FB_ID, "FB_ID") \
	X(SRC_X, "SRC_X") \
	X(SRC_Y, "SRC_Y") \
	X(SRC_W, "SRC_W") \
	X(SRC_H, "SRC_H") \
	X(CRTC_X, "CRTC_X") \
	X(CRTC_Y, "CRTC_Y") \
	X(CRTC_W, "CRTC_W") \
	X(CRTC_H, "CRTC_H") \
	X(ROTATION, "rotation") \
	X(TYPE, "type") \
	X(DPMS, "DPMS") \
	X(LINK_STATUS, "link-status") \
	X(BROADCAST_RGB, "Broadcast RGB") \
	X(PANEL_ORIENTATION, "panel orientation") \
	X(GAMMA_LUT, "GAMMA_LUT") \
	X(GAMMA_LUT_SIZE, "GAMMA_LUT_SIZE") \
	X(FB_DAMAGE_CLIPS, "FB_DAMAGE_CLIPS") \
	X(IN_FORMATS, "IN_FORMATS")

#define VITR_PROPERTY_AS_ENUM(name, text) VITR_PROPERTY_##name,
typedef enum vitr_property {
	VITR_PROPERTIES(VITR_PROPERTY_AS_ENUM) VITR_PROPERTY_COUNT
} vitr_property;

/* A connector, CRTC or plane, as it was when it was read. */
typedef struct vitr_kms_object {
	uint32_t id;
	uint32_t property_ids[VITR_PROPERTY_COUNT]; /* 0 for those that it lacks */
	uint64_t values[VITR_PROPERTY_COUNT];
} vitr_kms_object;

/* On failure errno says why. */
bool vitr_kms_object_read(vitr_kms_object *object, int fd, uint32_t id);

#endif
