#include "canvas/batches.h"

#include <vitrine/support.h>

#include "canvas/packing.h"
#include "gpu/layer.h"

enum { RUN_VERTICES = 65535, MAX_VERTICES = 4 << 20, MAX_INDICES = 6 * MAX_VERTICES };

void vitr_batches_clear(vitr_batches *batches)
{
	batches->vertex_count = batches->index_count = batches->run_count = 0;
	batches->state = (vitr_run_state){ 0 };
	batches->joins = false;
}

void vitr_batches_release(vitr_batches *batches)
{
	vitr_buffer_release(batches->gpu, &batches->cores);
	vitr_buffer_release(batches->gpu, &batches->rests);
	vitr_buffer_release(batches->gpu, &batches->strips);
	vitr_program_release(batches->gpu, &batches->program);
	vitr_program_release(batches->gpu, &batches->wipe_program);
	free(batches->vertices);
	free(batches->indices);
	free(batches->runs);
	free(batches->packed);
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
				    .index_count = 0 };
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

static void *room_to_pack(vitr_batches *batches, size_t bytes, vitr_error *error)
{
	return vitr_reserve(&batches->packed, &batches->packed_capacity, bytes, 1, error)
		       ? batches->packed
		       : NULL;
}

/* While frames need none, blank ones stay on the GPU: another layout would be another shader. */
static bool upload_rests(vitr_batches *batches, bool blank, vitr_error *error)
{
	size_t count = batches->vertex_count;
	if (blank && count <= batches->blank_rests &&
	    batches->rests.generation == batches->gpu->generation)
		return true;
	count += blank ? count / 2 : 0;
	batches->blank_rests = 0;
	vitr_canvas_rest *rests = room_to_pack(batches, count * sizeof(*rests), error);
	if (!rests)
		return false;
	vitr_pack_rests(rests, blank ? NULL : batches->vertices, count);
	if (!vitr_buffer_refill(batches->gpu, &batches->rests, VITR_BUFFER_STREAM,
				count * sizeof(*rests), rests, error))
		return false;
	batches->blank_rests = blank ? count : 0;
	return true;
}

static bool upload_vertices(vitr_batches *batches, vitr_error *error)
{
	size_t bytes = batches->vertex_count * sizeof(vitr_canvas_core);
	vitr_canvas_core *cores = room_to_pack(batches, bytes, error);
	if (!cores)
		return false;
	bool whole = vitr_pack_cores(cores, batches->vertices, batches->vertex_count);
	return vitr_buffer_refill(batches->gpu, &batches->cores, VITR_BUFFER_STREAM, bytes, cores,
				  error) &&
	       upload_rests(batches, whole, error);
}

static bool upload_strips(vitr_batches *batches, vitr_error *error)
{
	uint16_t *strips = room_to_pack(batches, 2 * batches->index_count * sizeof(*strips), error);
	if (!strips)
		return false;
	uint32_t end = 0;
	for (vitr_run *run = batches->runs; run < batches->runs + batches->run_count; run++) {
		run->strip_first = end;
		run->strip_length = (uint32_t)vitr_pack_strip(
			strips + end, batches->indices + run->first_index, run->index_count);
		end += run->strip_length;
	}
	return end == 0 || vitr_buffer_refill(batches->gpu, &batches->strips, VITR_BUFFER_INDICES,
					      end * sizeof(*strips), strips, error);
}

static bool ensure_programs(vitr_batches *batches, vitr_error *error)
{
	vitr_gpu *gpu = batches->gpu;
	bool wipes = false;
	for (size_t i = 0; i < batches->run_count; i++)
		wipes |= !batches->runs[i].state.sheet;
	const vitr_program_desc *variant = gpu->driver == VITR_DRIVER_LLVMPIPE
						   ? &vitr_canvas_llvmpipe_variant
						   : &vitr_canvas_variant;
	return vitr_program_ensure(gpu, &batches->program, variant, error) &&
	       (!wipes ||
		vitr_program_ensure(gpu, &batches->wipe_program, &vitr_wipe_variant, error));
}

/* A VideoCore compiles the program anew for a layer, which would stall the first group to fade. */
static void rehearse_on_layer(vitr_batches *batches)
{
	vitr_gpu *gpu = batches->gpu;
	size_t run = 0;
	while (run < batches->run_count &&
	       !(batches->runs[run].state.sheet && batches->runs[run].strip_length > 0))
		run++;
	vitr_layer layer = { 0 };
	if (run == batches->run_count || !vitr_program_debut(&batches->program, 0) ||
	    !vitr_layer_ensure(gpu, &layer, (vitr_size){ 1, 1 }, false, NULL))
		return;
	vitr_frame_stats stats = gpu->stats;
	vitr_gpu_begin_pass(gpu, &layer.target, (float[4]){ 0 });
	vitr_batches_draw(batches, run, run + 1, &layer.target, (vitr_area){ 0 });
	vitr_layer_release(gpu, &layer);
	gpu->stats = stats;
}

bool vitr_batches_upload(vitr_batches *batches, vitr_error *error)
{
	if (!ensure_programs(batches, error))
		return false;
	if (batches->index_count == 0)
		return true;
	if (!upload_vertices(batches, error) || !upload_strips(batches, error))
		return false;
	if (batches->gpu->videocore)
		rehearse_on_layer(batches);
	return true;
}

static void set_projection(const vitr_program *program, const vitr_target *target, vitr_area origin)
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
	vitr_uniform_set(vitr_program_find(program, "u_to_clip"), columns, 9);
}

static void draw_run(vitr_batches *batches, const vitr_run *run, const vitr_program *program)
{
	const vitr_sheet *sheet = run->state.sheet;
	if (sheet)
		vitr_uniform_bind_sheet(batches->gpu, vitr_program_find(program, "u_sheet"), sheet);
	vitr_vertex_source source = { vitr_canvas_variant.layout,
				      { &batches->cores, &batches->rests },
				      &batches->strips };
	vitr_draw_call call = {
		.program = program,
		.source = &source,
		.pipeline = { VITR_CULL_NONE, .blend = sheet != NULL, .depth = VITR_DEPTH_OFF },
		.first = run->strip_first,
		.count = run->strip_length,
		.strip_triangles = run->index_count / 3,
		.first_vertex = run->first_vertex,
	};
	vitr_gpu_draw(batches->gpu, &call);
}

void vitr_batches_draw(vitr_batches *batches, size_t first, size_t end, const vitr_target *target,
		       vitr_area origin)
{
	const vitr_program *in_use = NULL;
	for (size_t i = first; i < end; i++) {
		const vitr_run *run = &batches->runs[i];
		if (run->strip_length == 0)
			continue;
		const vitr_program *program =
			run->state.sheet ? &batches->program : &batches->wipe_program;
		if (program != in_use) {
			vitr_program_use(batches->gpu, program);
			set_projection(program, target, origin);
			in_use = program;
		}
		vitr_area scissor = vitr_target_area(target, run->state.scissor);
		vitr_gpu_scissor(batches->gpu, vitr_area_empty(scissor) ? NULL : &scissor);
		draw_run(batches, run, program);
	}
}
