#include "canvas/easel.h"

#include <stdio.h>
#include <stdlib.h>

vitr_canvas *canvas;

static picture pictures[4];
static unsigned next;

void close_easel(void)
{
	vitr_canvas_destroy(canvas);
	canvas = NULL;
	for (int i = 0; i < 4; i++) {
		free(pictures[i].pixels);
		pictures[i].pixels = NULL;
	}
}

void open_easel_as(vitr_renderer_desc desc, const vitr_canvas_desc *canvas_desc)
{
	close_easel();
	open_renderer(desc);
	assert_ok(canvas = vitr_canvas_create(renderer, canvas_desc, &last_error));
	int width = desc.output.width, height = desc.output.height;
	for (int i = 0; i < 4; i++)
		pictures[i] = (picture){ width, height,
					 calloc((size_t)width * (size_t)height, sizeof(pixel)) };
}

void open_easel(int width, int height)
{
	open_easel_as((vitr_renderer_desc){ .output = { .width = width, .height = height } }, NULL);
}

picture redraw(void)
{
	picture image = pictures[next++ % 4];
	assert_ok(vitr_renderer_draw_canvas(renderer, canvas, &last_error));
	assert_ok(vitr_renderer_read_pixels(renderer, (uint8_t *)image.pixels, &last_error));
	return image;
}

picture finish_frame(void)
{
	assert_ok(vitr_canvas_end(canvas, &last_error));
	return redraw();
}

size_t draws(void)
{
	return vitr_renderer_get_stats(renderer).draws;
}

void keep_for_viewing(picture image, const char *name)
{
	char path[512];
	if (!getenv("VITRINE_PICTURES"))
		return;
	snprintf(path, sizeof(path), "%s/%s.pam", getenv("VITRINE_PICTURES"), name);
	FILE *file = fopen(path, "wb");
	ck_assert_ptr_nonnull(file);
	fprintf(file, "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n",
		image.width, image.height);
	fwrite(image.pixels, sizeof(pixel), (size_t)image.width * (size_t)image.height, file);
	fclose(file);
}
