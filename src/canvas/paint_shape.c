#include "canvas/painter.h"
#include "canvas/rounded.h"

/* How the tessellator's vertices get their colour and UV. */
struct coat {
	vitr_painter *painter;
	vitr_rgba8 color;
	const vitr_paint_source *source; /* or NULL */
	vitr_transform to_uv;
};

static uint16_t uv_between(float value, float a, float b)
{
	return (uint16_t)lrintf(VITR_UV_ONE * fmaxf(fminf(value, fmaxf(a, b)), fminf(a, b)));
}

static void map_uvs(const struct coat *coat, vitr_canvas_vertex *vertices, size_t count)
{
	const vitr_path_box *limits = &coat->source->uv;
	for (size_t i = 0; i < count; i++) {
		float uv[3];
		vitr_transform_point(uv, &coat->to_uv, vertices[i].plane_position);
		vertices[i].uv[0] = uv_between(uv[0], limits->left, limits->right);
		vertices[i].uv[1] = uv_between(uv[1], limits->top, limits->bottom);
	}
}

/* Each byte times weight / 255, rounded; two at a time. */
static vitr_rgba8 weighted(vitr_rgba8 color, uint8_t weight)
{
	uint32_t word;
	memcpy(&word, &color, sizeof(word));
	uint32_t even = (word & 0xff00ff) * weight + 0x800080,
		 odd = (word >> 8 & 0xff00ff) * weight + 0x800080;
	word = ((even + (even >> 8 & 0xff00ff)) >> 8 & 0xff00ff) |
	       ((odd + (odd >> 8 & 0xff00ff)) & 0xff00ff00);
	memcpy(&color, &word, sizeof(word));
	return color;
}

static bool take_batch(void *user, const vitr_path_batch *batch, vitr_error *error)
{
	(void)error;
	const struct coat *coat = user;
	vitr_brush *brush = &coat->painter->brush;
	size_t vertex_count = batch->vertex_count, index_count = batch->index_count;
	vitr_room room;
	if (!vitr_brush_open(brush, vertex_count, index_count, &room))
		return false;

	vitr_rgba8 color = coat->color;
	const vitr_path_vertex *restrict from = batch->vertices;
	vitr_canvas_vertex *restrict to = room.vertices;
	for (size_t i = 0; i < vertex_count; i++) {
		uint32_t bytes; /* rise, fall and weight */
		memcpy(&bytes, &from[i].rise, sizeof(bytes));
		bytes = le32toh(bytes);
		uint8_t weight = (uint8_t)(bytes >> 16);
		vitr_vertex_put(&to[i], from[i].x, from[i].y, 0, 0,
				weight == 255 ? color : weighted(color, weight), ~bytes & 0xffff);
	}
	if (coat->source)
		map_uvs(coat, room.vertices, vertex_count);
	vitr_room_indices(&room, batch->indices, index_count);
	return vitr_brush_close(brush);
}

static vitr_transform box_to_uv(vitr_path_box box, vitr_path_box uv)
{
	float x = (uv.right - uv.left) / (box.right - box.left);
	float y = (uv.bottom - uv.top) / (box.bottom - box.top);
	return (vitr_transform){ { x, 0, uv.left - x * box.left, 0, y, uv.top - y * box.top, 0, 0,
				   1 } };
}

/* Loads the brush and the job. `*visible` is false if the transform flattens the command. */
static bool begin_job(struct coat *coat, const vitr_command *command, vitr_path_job *job,
		      bool *visible)
{
	vitr_painter *painter = coat->painter;
	const vitr_appearance *figure = &command->figure;
	vitr_transform rest, to_user = VITR_UNMOVED;
	vitr_path_transform t = job->transform =
		vitr_transform_split(&figure->transform, figure->box, &rest);
	vitr_area area = vitr_area_meet(command->bounds, painter->picture);
	job->clip = vitr_transform_is_affine(&figure->transform) ? vitr_area_box(area)
								 : vitr_transform_seen(&rest, area);
	job->sink = take_batch;
	job->user = coat;

	*visible = true;
	if (coat->source || command->ramp != VITR_NO_DATA)
		*visible = vitr_transform_invert(
			&to_user,
			&(vitr_transform){ { t.xx, t.xy, t.x0, t.yx, t.yy, t.y0, 0, 0, 1 } });
	if (coat->source) {
		vitr_transform user_to_uv = box_to_uv(figure->box, coat->source->uv);
		coat->to_uv = vitr_transform_multiply(&user_to_uv, &to_user);
	}
	vitr_batches_use(&painter->batches,
			 coat->source ? coat->source->sheet : &painter->atlas.sheet);
	return vitr_brush_load(&painter->brush, painter->frame, command, &rest, &to_user);
}

static void fill_quad(vitr_room *room, vitr_path_box box, vitr_rgba8 color,
		      const vitr_paint_source *source)
{
	uint16_t uv[4] = { 0 };
	if (source) {
		const float edges[] = { source->uv.left, source->uv.top, source->uv.right,
					source->uv.bottom };
		for (int i = 0; i < 4; i++)
			uv[i] = uv_between(edges[i], 0, 1);
	}
	vitr_room_quad(room, box, uv, color);
}

static bool add_area(vitr_painter *painter, vitr_area area, vitr_rgba8 color,
		     const vitr_paint_source *source)
{
	vitr_room room;
	if (!vitr_batches_add(&painter->batches, 4, 6, &room, painter->error))
		return false;
	fill_quad(&room, vitr_area_box(area), color, source);
	return true;
}

bool vitr_paint_area(vitr_painter *painter, vitr_area area, vitr_rgba8 color,
		     const vitr_paint_source *source)
{
	vitr_batches_use(&painter->batches, source ? source->sheet : &painter->atlas.sheet);
	return add_area(painter, area, color, source);
}

bool vitr_paint_wipe(vitr_painter *painter, vitr_area area, vitr_rgba8 color)
{
	vitr_batches_use(&painter->batches, NULL);
	return add_area(painter, area, color, NULL);
}

static bool paint_box(vitr_painter *painter, const vitr_command *command, float radius,
		      float border, const vitr_paint_source *source)
{
	struct coat coat = { painter, command->figure.color, .source = source };
	vitr_path_job job;
	bool visible;
	if (!begin_job(&coat, command, &job, &visible))
		return false;
	if (!visible)
		return true;
	const float *m = command->figure.transform.m;
	bool upright = vitr_transform_is_upright(&command->figure.transform);
	vitr_path_box box = command->figure.box,
		      placed = vitr_upright_box(&command->figure.transform, box);
	if (upright && radius == 0 && border == 0 && vitr_box_snap(&placed)) {
		vitr_room room;
		if (!vitr_brush_open(&painter->brush, 4, 6, &room))
			return false;
		fill_quad(&room, placed, coat.color, source);
		return vitr_brush_close(&painter->brush);
	}
	vitr_rounded rounded;
	vitr_path_batch batch;
	if (upright && m[0] == m[4] &&
	    vitr_rounded_make(&rounded, placed, radius * m[0], border * m[0], &batch))
		return take_batch(&coat, &batch, painter->error);

	box = vitr_box_grow(box, -border / 2);
	vitr_path_clear(painter->path);
	vitr_path_rounded_rectangle(painter->path, box.left, box.top, box.right - box.left,
				    box.bottom - box.top, VITR_MAX(radius - border / 2, 0));
	if (!vitr_path_get_view(painter->path, &job.path, painter->error))
		return false;
	return border > 0
		       ? vitr_tessellate_stroke(painter->tessellator, &job,
						&(vitr_stroke){ .width = border }, painter->error)
		       : vitr_tessellate_fill(painter->tessellator, &job, VITR_FILL_NONZERO,
					      painter->error);
}

bool vitr_paint_mapped(vitr_painter *painter, const vitr_command *command,
		       const vitr_paint_source *source)
{
	return paint_box(painter, command, command->figure.image.radius, 0, source);
}

bool vitr_paint_shape(vitr_painter *painter, const vitr_command *command)
{
	const vitr_appearance *figure = &command->figure;
	if (figure->kind == VITR_COMMAND_RECT)
		return paint_box(painter, command, figure->rect.radius, figure->rect.border, NULL);

	struct coat coat = { painter, .color = figure->color };
	vitr_path_job job;
	bool visible;
	if (!begin_job(&coat, command, &job, &visible))
		return false;
	const uint8_t *data = painter->frame->data + command->data;
	const vitr_stroke *stroke =
		figure->kind == VITR_COMMAND_STROKE ? (const vitr_stroke *)data : NULL;
	const vitr_path_point *points =
		(const vitr_path_point *)(data + (stroke ? sizeof(*stroke) : 0));
	job.path =
		(vitr_path_view){ (const uint8_t *)(points + figure->path.point_count), points,
				  figure->path.verb_count, figure->path.point_count, figure->box };
	if (!visible)
		return true;
	return stroke ? vitr_tessellate_stroke(painter->tessellator, &job, stroke, painter->error)
		      : vitr_tessellate_fill(painter->tessellator, &job, figure->path.rule,
					     painter->error);
}
