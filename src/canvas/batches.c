#include "canvas/batches.h"

#include <vitrine/support.h>

#include "canvas/variant.h"

enum { RUN_VERTICES = 65535, MAX_VERTICES = 4 << 20, MAX_INDICES = 6 * MAX_VERTICES };

void vitr_batches_clear(vitr_batches *batches)
{
	batches->vertex_count = batches->index_count = batches->run_count = 0;
	batches->state = (vitr_run_state){ 0 };
	batches->joins = false;
}

void vitr_batches_release(vitr_batches *batches)
{
	vitr_buffer_release(batches->gpu, &batches->vertex_buffer);
	vitr_buffer_release(batches->gpu, &batches->index_buffer);
	vitr_program_release(batches->gpu, &batches->program);
	free(batches->vertices);
	free(batches->indices);
	free(batches->runs);
}

static bool make_room(vitr_batches *batches, size_t vertices, size_t indices, vitr_error *error)
{
	if (vertices > MAX_VERTICES || indices > MAX_INDICES)
		return vitr_fail(error, VITR_ERROR_INPUT, "the frame needs more than %d vertices",
				 MAX_VERTICES);
	return vitr_reserve(&batches->vertices, &batches->vertex_capacity, vertices + 1,
			    sizeof(*batches->vertices), error) &&
	       vitr_reserve(&batches->indices, &batches->index_capacity, indices + 1,
			    sizeof(uint16_t), error);
}

bool vitr_batches_add(vitr_batches *batches, size_t vertices, size_t indices, vitr_room *room,
		      vitr_error *error)
{
	size_t vertex_end = batches->vertex_count + vertices,
	       index_end = batches->index_count + indices;
	if ((vertex_end >= batches->vertex_capacity || index_end >= batches->index_capacity) &&
	    !make_room(batches, vertex_end, index_end, error))
		return false;
	/* Runs share their first vertex while they can, so that GL's pointers stay as they are. */
	size_t first = batches->run_count ? batches->runs[batches->run_count - 1].first_vertex : 0;
	if (vertex_end - first > RUN_VERTICES) {
		first = batches->vertex_count;
		batches->joins = false;
	}
	if (!batches->joins) {
		if (!vitr_reserve(&batches->runs, &batches->run_capacity, batches->run_count + 1,
				  sizeof(vitr_run), error))
			return false;
		batches->runs[batches->run_count++] =
			(vitr_run){ batches->state, (uint32_t)first, (uint32_t)batches->index_count,
				    0 };
		batches->joins = true;
	}
	*room = (vitr_room){ batches->vertices + batches->vertex_count,
			     batches->indices + batches->index_count,
			     (unsigned)(batches->vertex_count - first) };
	batches->runs[batches->run_count - 1].index_count += (uint32_t)indices;
	batches->vertex_count = vertex_end;
	batches->index_count = index_end;
	return true;
}

bool vitr_batches_upload(vitr_batches *batches, vitr_error *error)
{
	vitr_gpu *gpu = batches->gpu;
	if (!vitr_program_ensure(gpu, &batches->program, &vitr_canvas_variant, error))
		return false;
	return batches->index_count == 0 ||
	       (vitr_buffer_refill(gpu, &batches->vertex_buffer, VITR_BUFFER_STREAM,
				   batches->vertex_count * sizeof(*batches->vertices),
				   batches->vertices, error) &&
		vitr_buffer_refill(gpu, &batches->index_buffer, VITR_BUFFER_INDICES,
				   batches->index_count * sizeof(uint16_t), batches->indices,
				   error));
}

static void set_projection(const vitr_batches *batches, const vitr_target *target, vitr_area origin)
{
	static const float cosines[] = { 1, 0, -1, 0 };
	float c = cosines[target->quarter_turns], s = cosines[(target->quarter_turns + 3) % 4];
	vitr_size size = vitr_target_picture_size(target);
	float x = 2 / (float)size.width, y = -2 / (float)size.height;
	vitr_transform upright = { { x, 0, -1 - x * (float)origin.x, 0, y, 1 - y * (float)origin.y,
				     0, 0, 1 } };
	vitr_transform turned = vitr_transform_multiply(
		&(vitr_transform){ { c, s, 0, -s, c, 0, 0, 0, 1 } }, &upright);
	float columns[9];
	for (int i = 0; i < 9; i++)
		columns[i] = turned.m[3 * (i % 3) + i / 3];
	vitr_uniform_set(vitr_program_find(&batches->program, "u_to_clip"), columns, 9);
}

void vitr_batches_draw(vitr_batches *batches, size_t first, size_t end, const vitr_target *target,
		       vitr_area origin)
{
	vitr_gpu *gpu = batches->gpu;
	const vitr_uniform *sampler = vitr_program_find(&batches->program, "u_sheet");
	vitr_vertex_source source = { vitr_canvas_variant.layout,
				      { &batches->vertex_buffer },
				      &batches->index_buffer };
	vitr_program_use(gpu, &batches->program);
	set_projection(batches, target, origin);
	for (size_t i = first; i < end; i++) {
		const vitr_run *run = &batches->runs[i];
		if (run->index_count == 0)
			continue;
		vitr_area scissor = vitr_target_area(target, run->state.scissor);
		vitr_gpu_scissor(gpu, vitr_area_empty(scissor) ? NULL : &scissor);
		vitr_uniform_bind_sheet(gpu, sampler, run->state.sheet);
		vitr_draw_call call = {
			.program = &batches->program,
			.source = &source,
			.pipeline = { VITR_CULL_NONE, .blend = !run->state.replaces,
				      .depth = VITR_DEPTH_OFF },
			.first = run->first_index,
			.count = run->index_count,
			.first_vertex = run->first_vertex,
		};
		vitr_gpu_draw(gpu, &call);
	}
}
