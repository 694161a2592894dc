#include "display/route.h"

#include <errno.h>
#include <string.h>
#include <vitrine/support.h>

#include "display/screen.h"

static bool fail_to_read(vitr_error *error)
{
	return vitr_fail(error, VITR_ERROR_SYSTEM, "cannot read the display's state: %s",
			 strerror(errno));
}

static bool read_object(vitr_kms_object *object, int fd, uint32_t id, vitr_error *error)
{
	return vitr_kms_object_read(object, fd, id) || fail_to_read(error);
}

static bool is_taken(const vitr_card *card, uint32_t id)
{
	for (const vitr_screen *screen = card->screens; screen; screen = screen->next) {
		const vitr_route *route = &screen->route;
		if (id == route->connector.id || id == route->crtc.id || id == route->plane.id)
			return true;
	}
	return false;
}

/* Legacy KMS hides the CRTC_ID property. */
static uint32_t present_crtc(const vitr_route *route, const drmModeConnector *connector)
{
	if (route->atomic || !connector->encoder_id)
		return (uint32_t)route->connector.values[VITR_PROPERTY_CRTC_ID];
	drmModeEncoder *encoder = drmModeGetEncoder(route->fd, connector->encoder_id);
	uint32_t id = encoder ? encoder->crtc_id : 0;
	drmModeFreeEncoder(encoder);
	return id;
}

/*
 * Takes the CRTC that the connector has, which spares a modeset, else one that is idle, else any.
 * `bit` is what stands for it in the kernel's masks.
 */
static bool find_crtc(vitr_route *route, const vitr_card *card, const drmModeRes *resources,
		      const drmModeConnector *connector, uint32_t *bit, vitr_error *error)
{
	uint32_t possible = drmModeConnectorGetPossibleCrtcs(card->fd, connector);
	uint32_t present = present_crtc(route, connector);
	int best_rank = 0;
	for (int i = 0; i < resources->count_crtcs; i++) {
		if (!(possible & 1U << i) || is_taken(card, resources->crtcs[i]))
			continue;
		drmModeCrtc *crtc = drmModeGetCrtc(card->fd, resources->crtcs[i]);
		if (!crtc)
			return fail_to_read(error);
		int rank = crtc->crtc_id == present ? 3 : 2 - (crtc->mode_valid != 0);
		if (rank > best_rank) {
			best_rank = rank;
			route->console = *crtc;
			*bit = 1U << i;
		}
		drmModeFreeCrtc(crtc);
	}
	if (best_rank == 0)
		return vitr_fail(error, VITR_ERROR_SYSTEM, "no CRTC is free to drive it");
	return read_object(&route->crtc, card->fd, route->console.crtc_id, error);
}

static bool note_if_on_crtc(vitr_route *route, const vitr_kms_object *object, vitr_error *error)
{
	if (object->values[VITR_PROPERTY_CRTC_ID] != route->crtc.id)
		return true;
	if (!vitr_reserve(&route->others, &route->other_capacity, route->other_count + 1,
			  sizeof(*object), error))
		return false;
	route->others[route->other_count++] = *object;
	return true;
}

static bool note_other_connectors(vitr_route *route, const vitr_card *card, const vitr_probe *probe,
				  vitr_error *error)
{
	for (size_t i = 0; i < probe->connector_count; i++) {
		vitr_kms_object other;
		uint32_t id = probe->connectors[i]->connector_id;
		if (id != route->connector.id && !is_taken(card, id) &&
		    (!read_object(&other, card->fd, id, error) ||
		     !note_if_on_crtc(route, &other, error)))
			return false;
	}
	return true;
}

static bool consider_plane(vitr_route *route, uint32_t id, uint32_t crtc_bit, vitr_error *error)
{
	drmModePlane *info = drmModeGetPlane(route->fd, id);
	if (!info)
		return fail_to_read(error);
	bool available = (info->possible_crtcs & crtc_bit) &&
			 (!info->crtc_id || info->crtc_id == route->crtc.id);
	drmModeFreePlane(info);
	if (!available)
		return true;

	vitr_kms_object plane;
	if (!read_object(&plane, route->fd, id, error))
		return false;
	if (route->plane.id || plane.values[VITR_PROPERTY_TYPE] != DRM_PLANE_TYPE_PRIMARY)
		return note_if_on_crtc(route, &plane, error);
	route->plane = plane;
	return true;
}

static bool find_plane(vitr_route *route, const vitr_card *card, uint32_t crtc_bit,
		       vitr_error *error)
{
	drmModePlaneRes *planes = drmModeGetPlaneResources(route->fd);
	if (!planes)
		return fail_to_read(error);
	bool ok = true;
	for (uint32_t i = 0; ok && i < planes->count_planes; i++)
		ok = is_taken(card, planes->planes[i]) ||
		     consider_plane(route, planes->planes[i], crtc_bit, error);
	drmModeFreePlaneResources(planes);
	if (ok && !route->plane.id)
		return vitr_fail(error, VITR_ERROR_SYSTEM, "no primary plane is free");
	return ok;
}

static bool create_mode_blob(int fd, const drmModeModeInfo *mode, uint32_t *blob, vitr_error *error)
{
	if (drmModeCreatePropertyBlob(fd, mode, sizeof(*mode), blob) == 0)
		return true;
	return vitr_fail(error, VITR_ERROR_SYSTEM, "cannot store a mode: %s", strerror(errno));
}

bool vitr_route_find(vitr_route *route, const vitr_card *card, const vitr_probe *probe,
		     const drmModeConnector *connector, vitr_error *error)
{
	uint32_t crtc_bit = 0;
	route->fd = card->fd;
	route->atomic = card->atomic;
	if (!read_object(&route->connector, card->fd, connector->connector_id, error) ||
	    !find_crtc(route, card, probe->resources, connector, &crtc_bit, error))
		return false;
	if (!route->atomic)
		return true;
	/* The kernel frees the console's own blob as soon as ours replaces it. */
	return find_plane(route, card, crtc_bit, error) &&
	       note_other_connectors(route, card, probe, error) &&
	       (!route->console.mode_valid || create_mode_blob(route->fd, &route->console.mode,
							       &route->console_mode_blob, error));
}

static void replace_blob(const vitr_route *route, uint32_t *blob, uint32_t replacement)
{
	if (*blob)
		drmModeDestroyPropertyBlob(route->fd, *blob);
	*blob = replacement;
}

bool vitr_route_set_mode(vitr_route *route, const drmModeModeInfo *mode, vitr_error *error)
{
	uint32_t blob = 0;
	if (route->atomic && !create_mode_blob(route->fd, mode, &blob, error))
		return false;
	replace_blob(route, &route->mode_blob, blob);
	route->mode = *mode;
	return true;
}

bool vitr_route_set_gain(vitr_route *route, double gain)
{
	replace_blob(route, &route->gamma_blob, 0);
	if (gain >= 1)
		return true;
	size_t count = (size_t)route->crtc.values[VITR_PROPERTY_GAMMA_LUT_SIZE];
	struct drm_color_lut *table =
		route->atomic && count > 1 ? vitr_alloc(count, sizeof(*table), NULL) : NULL;
	if (!table)
		return false;
	for (size_t i = 0; i < count; i++)
		table[i].red = table[i].green = table[i].blue =
			(uint16_t)(gain * UINT16_MAX * (double)i / (double)(count - 1));
	drmModeCreatePropertyBlob(route->fd, table, count * sizeof(*table), &route->gamma_blob);
	free(table);
	return route->gamma_blob != 0;
}

void vitr_route_free(vitr_route *route)
{
	replace_blob(route, &route->mode_blob, 0);
	replace_blob(route, &route->gamma_blob, 0);
	replace_blob(route, &route->console_mode_blob, 0);
	free(route->others);
	*route = (vitr_route){ 0 };
}
