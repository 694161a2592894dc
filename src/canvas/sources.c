/* The calls that draw from something else: text, pictures, textures, 3D views and triangles. */
#include <vitrine/support.h>

#include "canvas/canvas.h"
#include "canvas/picture.h"
#include "gpu/texture.h"

static bool add_text(vitr_recorder *recorder, float x, float y, const vitr_glyph_layout *layout,
		     vitr_color color)
{
	const vitr_ink *ink = &layout->ink;
	vitr_path_box box = { x + ink->left, y + ink->top, x + ink->right, y + ink->bottom };
	bool snaps = vitr_text_snaps(&vitr_recorder_pen(recorder)->transform, layout);
	if (!snaps && layout->glyph_count > 0)
		box = vitr_box_grow(box,
				    VITR_STRETCH_MARGIN * vitr_font_size(layout->glyphs->font));
	/* One more for the baseline's rounding, and one to filter into the bitmap's blank border.
	 */
	vitr_command command = vitr_recorder_command(recorder, VITR_COMMAND_TEXT, box,
						     VITR_INK_MARGIN + (snaps ? 1 : 2));
	command.figure.color = vitr_color_pack(color);
	command.figure.text.x = x;
	command.figure.text.y = y;
	command.layout = layout;
	command.hash = vitr_hash(command.hash, &layout->hash, sizeof(layout->hash));
	return vitr_recorder_add(recorder, &command);
}

void vitr_canvas_label(vitr_canvas *canvas, float x, float y, const char *utf8,
		       const vitr_text_style *style, vitr_color color)
{
	vitr_recorder *recorder = &canvas->recorder;
	if (!vitr_recorder_admits(recorder, __func__, x + y + vitr_color_sum(color)))
		return;
	/* A value in Hebrew must not jump to the other side of `x` in a layout made for English. */
	vitr_text_style fixed = style ? *style : (vitr_text_style){ 0 };
	if (fixed.direction == VITR_TEXT_DIRECTION_AUTO && fixed.align <= VITR_TEXT_ALIGN_END)
		fixed.align = fixed.align == VITR_TEXT_ALIGN_START ? VITR_TEXT_ALIGN_LEFT
								   : VITR_TEXT_ALIGN_RIGHT;
	const vitr_glyph_layout *layout =
		vitr_fonts_layout(canvas->fonts, utf8, &fixed, &recorder->failure);
	if (!layout ||
	    !add_text(recorder, x - layout->anchor, y - layout->metrics.baseline, layout, color))
		vitr_recorder_blame(recorder, __func__);
}

void vitr_canvas_text(vitr_canvas *canvas, float x, float y, const vitr_text *text,
		      vitr_color color)
{
	vitr_recorder *recorder = &canvas->recorder;
	if (!vitr_recorder_admits(recorder, __func__, x + y + vitr_color_sum(color)))
		return;
	const vitr_glyph_layout *layout = text ? vitr_text_layout(text) : NULL;
	if (!layout)
		vitr_error_set(&recorder->failure, VITR_ERROR_INPUT, "%s: the text is NULL",
			       __func__);
	else if (layout->fonts != canvas->fonts)
		vitr_error_set(&recorder->failure, VITR_ERROR_INPUT,
			       "%s: the text was not made from this canvas's fonts", __func__);
	else if (!add_text(recorder, x, y, layout, color))
		vitr_recorder_blame(recorder, __func__);
}

static int whole_pixels(float pixels)
{
	return (int)lrintf(fmaxf(fminf(pixels, VITR_REACH), 1));
}

static bool is_unset(const void *fields, size_t size)
{
	static const uint8_t zeros[16];
	return vitr_same_bytes(fields, zeros, size);
}

/* Returns whether there is a command to add. */
static bool image_command(vitr_canvas *canvas, const char *call, vitr_command *command,
			  vitr_command_kind kind, vitr_rect rect, const vitr_image_style *style)
{
	static const vitr_image_style defaults;
	vitr_recorder *recorder = &canvas->recorder;
	style = style ? style : &defaults;
	if (!vitr_recorder_admits(recorder, call,
				  vitr_rect_sum(rect) + vitr_rect_sum(style->crop) + style->radius +
					  vitr_color_sum(style->tint) +
					  (float)(style->seconds * 0)))
		return false;
	vitr_rect crop =
		is_unset(&style->crop, sizeof(crop)) ? (vitr_rect){ 0, 0, 1, 1 } : style->crop;
	if (!(crop.x >= 0 && crop.y >= 0 && crop.width > 0 && crop.height > 0 &&
	      crop.x + crop.width < 1.001F && crop.y + crop.height < 1.001F))
		return vitr_fail(&recorder->failure, VITR_ERROR_INPUT,
				 "%s: crop: must lie within 0 to 1", call);

	*command = vitr_recorder_command(recorder, kind, vitr_rect_box(rect), 1);
	vitr_appearance *figure = &command->figure;
	float scales[2];
	vitr_transform_scales(&figure->transform, figure->box, scales);
	/* A card that flips keeps one size, or each frame would decode or allocate it again. */
	if (!vitr_transform_is_affine(&figure->transform))
		scales[0] = scales[1] = exp2f(roundf(2 * log2f(fmaxf(scales[0], scales[1]))) / 2);
	figure->image.size = (vitr_size){ whole_pixels(rect.width * scales[0] / crop.width),
					  whole_pixels(rect.height * scales[1] / crop.height) };
	figure->image.crop = crop;
	figure->image.radius = VITR_MAX(style->radius, 0);
	bool untinted = is_unset(&style->tint, sizeof(style->tint));
	figure->color = vitr_color_pack(untinted ? vitr_rgb(0xffffff) : style->tint);
	command->seconds = style->seconds;
	return !vitr_command_is_invisible(command);
}

/* `owner` is NULL if the source is, as when a caller has not noticed that making it failed. */
static bool admits_source(vitr_canvas *canvas, const char *call, const vitr_gpu *owner)
{
	return vitr_recorder_admits(&canvas->recorder, call, 0) &&
	       (owner == canvas->content.gpu ||
		vitr_fail(&canvas->recorder.failure, VITR_ERROR_INPUT, "%s: the source is %s", call,
			  owner ? "another renderer's" : "NULL"));
}

/* Two frames hold their sources at once, so an address cannot come to mean another. */
static bool add_source(vitr_recorder *recorder, vitr_command *command, const void *source)
{
	command->hash = vitr_hash(command->hash, &source, sizeof(source));
	return vitr_recorder_add(recorder, command);
}

/* Decoded now, so that a damaged file fails this frame and leaves the last one up. */
static bool add_textured(vitr_recorder *recorder, vitr_command *command, vitr_texture *texture)
{
	command->texture = texture;
	return (!texture || texture->feed ||
		vitr_texture_upload(texture, VITR_USE_PREMULTIPLIED, &recorder->failure)) &&
	       add_source(recorder, command, texture);
}

double vitr_canvas_picture(vitr_canvas *canvas, vitr_rect rect, vitr_picture *picture,
			   const vitr_image_style *style)
{
	vitr_command command;
	if (!admits_source(canvas, __func__, picture ? vitr_picture_gpu(picture) : NULL) ||
	    !image_command(canvas, __func__, &command, VITR_COMMAND_PICTURE, rect, style))
		return INFINITY;
	command.picture = picture;
	if (!add_source(&canvas->recorder, &command, picture))
		vitr_recorder_blame(&canvas->recorder, __func__);
	vitr_size size = command.figure.image.size;
	return vitr_picture_show(picture, size.width, size.height, command.seconds).next_seconds;
}

void vitr_canvas_texture(vitr_canvas *canvas, vitr_rect rect, vitr_texture *texture,
			 const vitr_image_style *style)
{
	vitr_command command;
	if (admits_source(canvas, __func__, texture ? texture->gpu : NULL) &&
	    image_command(canvas, __func__, &command, VITR_COMMAND_TEXTURE, rect, style) &&
	    !add_textured(&canvas->recorder, &command, texture))
		vitr_recorder_blame(&canvas->recorder, __func__);
}

void vitr_canvas_content(vitr_canvas *canvas, const char *call, vitr_rect rect,
			 vitr_content *content, const vitr_image_style *style)
{
	vitr_command command;
	if (!admits_source(canvas, call, content ? content->gpu : NULL) ||
	    !image_command(canvas, call, &command, VITR_COMMAND_VIEW, rect, style))
		return;
	command.content = content;
	if (!add_source(&canvas->recorder, &command, content))
		vitr_recorder_blame(&canvas->recorder, call);
}

static bool check_triangles(const vitr_canvas_mesh *mesh, vitr_path_box *box, vitr_error *error)
{
	size_t corners = mesh->indices ? mesh->index_count : mesh->vertex_count;
	if (mesh->vertex_count > UINT16_MAX || corners % 3 != 0 || corners > 1 << 20)
		return vitr_fail(
			error, VITR_ERROR_INPUT,
			"takes whole triangles, up to 65,535 vertices and 1,048,576 indices");
	for (size_t i = 0; mesh->indices && i < corners; i++)
		if (mesh->indices[i] >= mesh->vertex_count)
			return vitr_fail(error, VITR_ERROR_INPUT,
					 "indices[%zu]: %u is out of range for %zu vertices", i,
					 mesh->indices[i], mesh->vertex_count);
	*box = (vitr_path_box){ INFINITY, INFINITY, -INFINITY, -INFINITY };
	bool behind = false;
	for (size_t i = 0; i < mesh->vertex_count; i++) {
		const float *p = mesh->vertices[i].plane_position;
		if (!isfinite(p[0] + p[1] + p[2]))
			return vitr_fail(error, VITR_ERROR_INPUT,
					 "vertices[%zu]: is NaN or infinite", i);
		behind |= !(p[2] > 1e-6F);
		float x = p[0] / p[2], y = p[1] / p[2];
		*box = (vitr_path_box){ VITR_MIN(box->left, x), VITR_MIN(box->top, y),
					VITR_MAX(box->right, x), VITR_MAX(box->bottom, y) };
	}
	if (behind)
		*box = vitr_box_grow((vitr_path_box){ 0 }, 1e9F);
	return true;
}

static bool add_triangles(vitr_recorder *recorder, const vitr_canvas_mesh *mesh)
{
	vitr_path_box box;
	if (!check_triangles(mesh, &box, &recorder->failure))
		return false;
	vitr_command command = vitr_recorder_command(recorder, VITR_COMMAND_TRIANGLES, box, 1);
	size_t index_count = mesh->indices ? mesh->index_count : 0;
	command.figure.color = vitr_color_pack(vitr_rgb(0xffffff));
	command.figure.triangles.vertex_count = (uint32_t)mesh->vertex_count;
	command.figure.triangles.index_count = (uint32_t)index_count;
	if (vitr_command_is_invisible(&command) || (mesh->indices && index_count == 0))
		return true;
	const vitr_slice slices[3] = { { mesh->vertices,
					 mesh->vertex_count * sizeof(*mesh->vertices) },
				       { mesh->indices, index_count * sizeof(uint16_t) } };
	return vitr_recorder_attach(recorder, &command, slices) &&
	       add_textured(recorder, &command, mesh->texture);
}

void vitr_canvas_triangles(vitr_canvas *canvas, const vitr_canvas_mesh *mesh)
{
	if (admits_source(canvas, __func__,
			  mesh->texture ? mesh->texture->gpu : canvas->content.gpu) &&
	    !add_triangles(&canvas->recorder, mesh))
		vitr_recorder_blame(&canvas->recorder, __func__);
}
