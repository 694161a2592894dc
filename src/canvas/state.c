/* The calls that change how later ones draw: saves, groups, transforms and clips. */
#include <vitrine/support.h>

#include "canvas/canvas.h"
#include "canvas/clip.h"

static vitr_canvas_state *save(vitr_recorder *recorder, const char *call, float sum)
{
	if (!vitr_recorder_admits(recorder, call, sum))
		return NULL;
	if (recorder->saves == VITR_MAX_SAVES) {
		vitr_error_set(&recorder->failure, VITR_ERROR_INPUT,
			       "%s: saves and groups nest more than %d deep", call, VITR_MAX_SAVES);
		return NULL;
	}
	vitr_canvas_state *pen = &recorder->pens[++recorder->saves];
	*pen = pen[-1];
	pen->group = VITR_NO_DATA;
	return pen;
}

void vitr_canvas_save(vitr_canvas *canvas)
{
	save(&canvas->recorder, __func__, 0);
}

void vitr_canvas_group(vitr_canvas *canvas, float opacity)
{
	vitr_recorder *recorder = &canvas->recorder;
	vitr_canvas_state *pen = save(recorder, __func__, opacity);
	if (!pen)
		return;
	vitr_rgba8 color = vitr_color_pack(vitr_rgba(0xffffff, opacity));
	pen->hidden |= color.bytes[3] == 0;
	if (pen->hidden || color.bytes[3] == 255)
		return;
	/* What is in it is already placed and clipped. */
	vitr_command group =
		vitr_recorder_command(recorder, VITR_COMMAND_GROUP, (vitr_path_box){ 0 }, 0);
	group.figure.transform = VITR_UNMOVED;
	group.figure.color = color;
	group.clip = VITR_NO_DATA;
	group.ordinal = recorder->groups++;
	pen->group = (uint32_t)recorder->frame.count;
	pen->depth++;
	vitr_frame_add(&recorder->frame, &group, &recorder->failure);
}

/* Whether fading its colour is the same as fading a picture of it. */
static bool covers_once(const vitr_command *command)
{
	vitr_command_kind kind = command->figure.kind;
	return kind != VITR_COMMAND_TEXT && kind != VITR_COMMAND_TRIANGLES;
}

/* Puts a group's one command in its place, so that a photo fades with no layer of its size. */
static void dissolve(vitr_command *group)
{
	uint8_t opacity = group->figure.color.bytes[3];
	*group = group[1];
	uint8_t *color = group->figure.color.bytes;
	for (int i = 0; i < 4; i++)
		color[i] = (uint8_t)((color[i] * opacity + 127) / 255);
	group->figure.depth--;
	group->hash = vitr_hash(group->hash, &group->figure, sizeof(group->figure));
}

static void end_group(vitr_recorder *recorder, size_t index)
{
	vitr_frame *frame = &recorder->frame;
	vitr_command *group = &frame->commands[index];
	size_t size = frame->count - index - 1;
	if (size == 0 || (size == 1 && covers_once(group + 1))) {
		if (size == 1)
			dissolve(group);
		frame->count--;
		recorder->groups--;
		return;
	}
	group->bounds = (vitr_area){ 0 };
	for (size_t i = index + 1; i < frame->count; i++)
		group->bounds = vitr_area_join(group->bounds, frame->commands[i].bounds);
	group->figure.group_size = (uint32_t)size;
	group->hash = vitr_hash(vitr_hash(0, &group->bounds, sizeof(group->bounds)), &group->figure,
				sizeof(group->figure));
}

void vitr_canvas_restore(vitr_canvas *canvas)
{
	vitr_recorder *recorder = &canvas->recorder;
	if (!vitr_recorder_admits(recorder, __func__, 0))
		return;
	if (recorder->saves == 0) {
		vitr_error_set(&recorder->failure, VITR_ERROR_INPUT, "%s: nothing was saved",
			       __func__);
		return;
	}
	uint32_t group = recorder->pens[recorder->saves--].group;
	if (group != VITR_NO_DATA)
		end_group(recorder, group);
}

static void transform(vitr_canvas *canvas, const char *call, const vitr_transform *by)
{
	vitr_canvas_state *pen = vitr_recorder_pen(&canvas->recorder);
	vitr_transform product = vitr_transform_multiply(&pen->transform, by);
	float sum = 0;
	for (int i = 0; i < 9; i++)
		sum += product.m[i];
	if (vitr_recorder_admits(&canvas->recorder, call, sum))
		pen->transform = product;
}

void vitr_canvas_translate(vitr_canvas *canvas, float x, float y)
{
	transform(canvas, __func__, &(vitr_transform){ { 1, 0, x, 0, 1, y, 0, 0, 1 } });
}

void vitr_canvas_scale(vitr_canvas *canvas, float x, float y)
{
	transform(canvas, __func__, &(vitr_transform){ { x, 0, 0, 0, y, 0, 0, 0, 1 } });
}

void vitr_canvas_rotate(vitr_canvas *canvas, float radians)
{
	float c = cosf(radians), s = sinf(radians);
	transform(canvas, __func__, &(vitr_transform){ { c, -s, 0, s, c, 0, 0, 0, 1 } });
}

/* As CSS's perspective(distance) rotateY(y) rotateX(x), where z points at the eye. */
void vitr_canvas_tilt(vitr_canvas *canvas, float x_radians, float y_radians, float distance)
{
	float cx = cosf(x_radians), sx = sinf(x_radians), cy = cosf(y_radians),
	      sy = sinf(y_radians);
	transform(canvas, __func__,
		  &(vitr_transform){
			  { cy, sx * sy, 0, 0, cx, 0, sy / distance, -sx * cy / distance, 1 } });
}

void vitr_canvas_transform(vitr_canvas *canvas, const float matrix[9])
{
	vitr_transform by;
	memcpy(by.m, matrix, sizeof(by.m));
	transform(canvas, __func__, &by);
}

void vitr_canvas_clip(vitr_canvas *canvas, vitr_rect rect, float radius)
{
	vitr_recorder *recorder = &canvas->recorder;
	vitr_canvas_state *pen = vitr_recorder_pen(recorder);
	if (!vitr_recorder_admits(recorder, __func__, vitr_rect_sum(rect) + radius))
		return;
	if (++pen->clips > VITR_MAX_SAVES)
		vitr_error_set(&recorder->failure, VITR_ERROR_INPUT,
			       "%s: clips nest more than %d deep", __func__, VITR_MAX_SAVES);
	else
		vitr_clip_add(&recorder->frame, &pen->clip, &pen->transform, rect, radius,
			      &recorder->failure);
}
