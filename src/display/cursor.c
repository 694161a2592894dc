#include "display/cursor.h"

#include <vitrine/support.h>
#include <xf86drm.h>

static int side_of(int fd, uint64_t capability)
{
	uint64_t side = 0;
	drmGetCap(fd, capability, &side);
	return (int)VITR_MAX(side, VITR_CURSOR_SIZE);
}

bool vitr_cursor_load(vitr_cursor *cursor, const vitr_route *route, const uint32_t *argb)
{
	cursor->visible = false;
	if (!argb)
		return true;
	/* Some drivers take only their own size. */
	if (!cursor->image)
		cursor->image = vitr_dumb_create(
			route->fd, (vitr_size){ side_of(route->fd, DRM_CAP_CURSOR_WIDTH),
						side_of(route->fd, DRM_CAP_CURSOR_HEIGHT) });
	if (!cursor->image)
		return false;
	for (size_t y = 0; y < VITR_CURSOR_SIZE; y++)
		memcpy(cursor->image->pixels + y * cursor->image->pitch,
		       argb + y * VITR_CURSOR_SIZE, VITR_CURSOR_SIZE * sizeof(*argb));
	cursor->visible = true;
	return true;
}

bool vitr_cursor_apply(const vitr_cursor *cursor, const vitr_route *route)
{
	const vitr_dumb *image = cursor->image;
	if (!image)
		return true;
	if (!cursor->visible)
		return drmModeSetCursor(route->fd, route->crtc.id, 0, 0, 0) == 0;
	drmModeMoveCursor(route->fd, route->crtc.id, cursor->x, cursor->y);
	return drmModeSetCursor(route->fd, route->crtc.id, image->handle,
				(uint32_t)image->size.width, (uint32_t)image->size.height) == 0;
}
