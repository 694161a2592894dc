#include "canvas/painter.h"
#include "canvas/picture.h"
#include "gpu/texture.h"

enum { ICON_SIDE = 128 };

bool vitr_paint_cropped(vitr_painter *painter, const vitr_command *command, vitr_paint_source whole)
{
	vitr_rect crop = command->figure.image.crop;
	vitr_path_box *uv = &whole.uv;
	float width = uv->right - uv->left, height = uv->bottom - uv->top;
	float left = uv->left + crop.x * width, top = uv->top + crop.y * height;
	*uv = (vitr_path_box){ left, top, left + crop.width * width, top + crop.height * height };
	return vitr_paint_mapped(painter, command, &whole);
}

/* An icon is copied into the atlas, where it shares a draw with the shapes and text around it. */
static bool move_to_atlas(vitr_painter *painter, vitr_paint_source *source, vitr_size size)
{
	vitr_atlas *atlas = &painter->atlas;
	vitr_tile_key key = { { source->sheet->revision, (uint64_t)VITR_TILE_IMAGE << 56 } };
	const vitr_tile *tile = vitr_atlas_find(atlas, key);
	if (!tile) {
		tile = vitr_atlas_add(atlas, key, (vitr_size){ size.width + 2, size.height + 2 },
				      painter->error);
		if (!tile)
			return false;
		vitr_sheet_copy_framed(atlas->gpu, &atlas->sheet, tile->x, tile->y, source->sheet,
				       size);
	}
	float texel = 1 / (float)atlas->side, left = (float)(tile->x + 1),
	      top = (float)(tile->y + 1);
	*source = (vitr_paint_source){ &atlas->sheet,
				       { left * texel, top * texel,
					 (left + (float)size.width) * texel,
					 (top + (float)size.height) * texel } };
	return true;
}

bool vitr_paint_image(vitr_painter *painter, const vitr_command *command)
{
	vitr_size shown = command->figure.image.size, size;
	vitr_paint_source source = { .uv = { 0, 0, 1, 1 } };
	bool still = true;
	if (command->figure.kind == VITR_COMMAND_PICTURE) {
		vitr_picture_view view = vitr_picture_show(command->picture, shown.width,
							   shown.height, command->seconds);
		if (!view.sheet)
			return true;
		source = (vitr_paint_source){ view.sheet, { 0, 0, view.right, view.bottom } };
		size = (vitr_size){ view.width, view.height };
		still = vitr_picture_get_info(command->picture).frames == 1;
	} else {
		vitr_texture *texture = command->texture;
		if (!vitr_texture_upload(texture, VITR_USE_PREMULTIPLIED, painter->error))
			return false;
		source.sheet = &texture->sheets[VITR_USE_PREMULTIPLIED];
		size = source.sheet->size;
		/* The atlas has neither mipmaps nor a nearest filter. */
		still = texture->revision == 0 && !texture->feed &&
			texture->sampler.magnify == VITR_FILTER_LINEAR &&
			shown.width >= size.width && shown.height >= size.height;
	}
	bool small = (float)VITR_MAX(size.width, size.height) <=
		     fminf(ICON_SIDE, painter->tile_limit / 2);
	return (!(small && still) || move_to_atlas(painter, &source, size)) &&
	       vitr_paint_cropped(painter, command, source);
}

bool vitr_paint_triangles(vitr_painter *painter, const vitr_command *command)
{
	vitr_texture *texture = command->texture;
	size_t vertex_count = command->figure.triangles.vertex_count;
	size_t index_count = command->figure.triangles.index_count;
	const vitr_canvas_vertex *vertices =
		(const vitr_canvas_vertex *)(painter->frame->data + command->data);
	if (texture && !vitr_texture_upload(texture, VITR_USE_PREMULTIPLIED, painter->error))
		return false;
	vitr_batches_use(&painter->batches, texture ? &texture->sheets[VITR_USE_PREMULTIPLIED]
						    : &painter->atlas.sheet);
	vitr_room room;
	if (!vitr_brush_load(&painter->brush, painter->frame, command, &command->figure.transform,
			     NULL) ||
	    !vitr_brush_open(&painter->brush, vertex_count,
			     index_count ? index_count : vertex_count, &room))
		return false;

	for (size_t i = 0; i < vertex_count; i++) {
		room.vertices[i] = vertices[i];
		for (int k = 0; k < 2; k++)
			room.vertices[i].uv[k] =
				texture ? (uint16_t)((vertices[i].uv[k] + 1) / 2) : 0;
		if (index_count == 0)
			room.indices[i] = (uint16_t)(room.base + i);
	}
	vitr_room_indices(&room, (const uint16_t *)(vertices + vertex_count), index_count);
	return vitr_brush_close(&painter->brush);
}
