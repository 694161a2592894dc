#include "screen/widgets/photo.h"

/* The size of all of the picture, of which a cover shows the middle. */
static void whole_size(const vitr_picture *picture, const vitr_mount *mount, float *width,
		       float *height)
{
	vitr_picture_info info = vitr_picture_get_info(picture);
	float across = mount->rect.width / (float)info.width;
	float down = mount->rect.height / (float)info.height;
	float scale = mount->fit == VITR_FIT_COVER ? fmaxf(across, down) : fminf(across, down);
	*width = vitr_clamp(rintf(scale * (float)info.width), 1, 1e6F);
	*height = vitr_clamp(rintf(scale * (float)info.height), 1, 1e6F);
}

vitr_picture_state vitr_photo_prepare(const vitr_host *host, vitr_picture *picture,
				      const vitr_mount *mount, vitr_error *error)
{
	float width, height;
	whole_size(picture, mount, &width, &height);
	vitr_picture_prepare(picture, (int)width, (int)height, mount->seconds);
	if (host->still)
		vitr_picture_wait(picture, NULL);
	return vitr_picture_get_state(picture, error);
}

double vitr_photo_draw(const vitr_host *host, vitr_picture *picture, const vitr_mount *mount)
{
	if (host->still)
		vitr_photo_prepare(host, picture, mount, NULL);
	float width, height;
	whole_size(picture, mount, &width, &height);
	vitr_rect rect = mount->rect;
	vitr_image_style style = { .radius = mount->radius,
				   .tint = vitr_rgba(0xffffff, mount->opacity),
				   .seconds = mount->seconds };
	if (mount->fit == VITR_FIT_COVER) {
		float across = fminf(rect.width / width, 1), down = fminf(rect.height / height, 1);
		style.crop = (vitr_rect){ (1 - across) / 2, (1 - down) / 2, across, down };
	} else {
		rect = (vitr_rect){ rect.x + floorf((rect.width - width) / 2),
				    rect.y + floorf((rect.height - height) / 2), width, height };
	}
	return vitr_canvas_picture(host->canvas, rect, picture, &style);
}

void vitr_photo_check(const vitr_spec *file, vitr_spec_faults *faults)
{
	vitr_picture_desc desc = { .path = vitr_spec_path(file, NULL) };
	vitr_error error;
	if (file && !vitr_picture_check(&desc, NULL, &error))
		vitr_spec_fault(faults, file, "%s", error.message);
}
