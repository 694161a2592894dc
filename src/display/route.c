#include "display/route.h"

#include <errno.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"

static bool fail_to_read(vitr_error *error)
{
	return vitr_fail(error, VITR_ERROR_SYSTEM, "cannot read the display's state: %s",
			 strerror(errno));
}

static bool read_object(vitr_kms_object *object, int fd, uint32_t id, vitr_error *error)
{
	return vitr_kms_object_read(object, fd, id) || fail_to_read(error);
}

/*
 * Takes the CRTC that the connector has, which spares a modeset, else one that is idle, else any.
 * `bit` is what stands for it in the kernel's masks.
 */
static bool find_crtc(vitr_route *route, const vitr_card *card, uint32_t possible, uint32_t *bit,
		      vitr_error *error)
{
	int best_rank = 0;
	for (int i = 0; i < card->resources->count_crtcs; i++) {
		vitr_kms_object crtc;
		if (!(possible & 1U << i))
			continue;
		if (!read_object(&crtc, card->fd, card->resources->crtcs[i], error))
			return false;
		int rank = crtc.values[VITR_PROPERTY_MODE_ID] ? 1 : 2;
		if (crtc.id == route->connector.values[VITR_PROPERTY_CRTC_ID])
			rank = 3;
		if (rank > best_rank) {
			best_rank = rank;
			route->crtc = crtc;
			*bit = 1U << i;
		}
	}
	return best_rank > 0 || vitr_fail(error, VITR_ERROR_SYSTEM, "no CRTC can drive it");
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

static bool note_other_connectors(vitr_route *route, const vitr_card *card, vitr_error *error)
{
	for (size_t i = 0; i < card->connector_count; i++) {
		vitr_kms_object other;
		uint32_t id = card->connectors[i]->connector_id;
		if (id != route->connector.id && (!read_object(&other, card->fd, id, error) ||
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

static bool find_plane(vitr_route *route, uint32_t crtc_bit, vitr_error *error)
{
	drmModePlaneRes *planes = drmModeGetPlaneResources(route->fd);
	if (!planes)
		return fail_to_read(error);
	bool ok = true;
	for (uint32_t i = 0; ok && i < planes->count_planes; i++)
		ok = consider_plane(route, planes->planes[i], crtc_bit, error);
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

/* The kernel frees the console's own blob as soon as ours replaces it. */
static bool copy_console_mode(vitr_route *route, vitr_error *error)
{
	drmModeCrtc *crtc = drmModeGetCrtc(route->fd, route->crtc.id);
	if (!crtc)
		return fail_to_read(error);
	bool ok = !crtc->mode_valid ||
		  create_mode_blob(route->fd, &crtc->mode, &route->console_mode_blob, error);
	drmModeFreeCrtc(crtc);
	return ok;
}

bool vitr_route_find(vitr_route *route, const vitr_card *card, const vitr_choice *choice,
		     vitr_error *error)
{
	const drmModeConnector *connector = card->connectors[choice->connector];
	uint32_t possible = drmModeConnectorGetPossibleCrtcs(card->fd, connector), crtc_bit = 0;
	route->fd = card->fd;
	route->mode = connector->modes[choice->mode];
	return read_object(&route->connector, card->fd, connector->connector_id, error) &&
	       find_crtc(route, card, possible, &crtc_bit, error) &&
	       find_plane(route, crtc_bit, error) && note_other_connectors(route, card, error) &&
	       create_mode_blob(card->fd, &route->mode, &route->mode_blob, error) &&
	       copy_console_mode(route, error);
}

void vitr_route_free(vitr_route *route)
{
	if (route->mode_blob)
		drmModeDestroyPropertyBlob(route->fd, route->mode_blob);
	if (route->console_mode_blob)
		drmModeDestroyPropertyBlob(route->fd, route->console_mode_blob);
	free(route->others);
	*route = (vitr_route){ 0 };
}
