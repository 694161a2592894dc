#include "videocore/easel.h"

#include <stdlib.h>
#include <string.h>
#include <vitrine/support.h>

#include "renderer/paint.h"
#include "scene/material_features.h"

enum { SIDE = 8, CORNERS = 3, MAX_STRIDE = 48 };

typedef struct props {
	vitr_program program;
	vitr_buffer streams[VITR_STREAMS], indices, instances;
	vitr_texture *texture;
} props;

/* The second loop starts from the end of the first, whose 96 results must all be held. */
const char easel_too_big[] =
	"varying vec4 v_color;\n"
	"void main() {\n"
	"	vec4 held[24], sum = v_color;\n"
	"	for (int i = 0; i < 24; i++) held[i] = sum = sum.yzwx * sum + v_color;\n"
	"	for (int i = 0; i < 24; i++) sum = sum.wxyz * held[23 - i] + held[i];\n"
	"	gl_FragColor = sum;\n"
	"}";

static const vitr_instance unmoved = { { { 1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 } } };

vitr_renderer *easel_open(vitr_quality quality, vitr_error *error)
{
	vitr_renderer_desc desc = {
		.output = { .headless = true, .width = SIDE, .height = SIDE },
		.quality = quality,
	};
	return vitr_renderer_create(&desc, error);
}

/* The corners are the origin, +X and +Y. They are white, and follow the first joint. */
static void fill_field(uint8_t *at, const vitr_field *field, size_t corner)
{
	bool moved = field->attribute->location == 0 && corner > 0;
	if (moved && field->type == VITR_TYPE_FLOAT)
		memcpy(at + sizeof(float) * (corner - 1), &(float){ 1 }, sizeof(float));
	else if (moved)
		memcpy(at + sizeof(int16_t) * (corner - 1), &(int16_t){ 1 }, sizeof(int16_t));
	else if (field->attribute->location == VITR_LOCATION_color)
		memset(at, UINT8_MAX, field->count);
	else if (field->attribute->location == VITR_LOCATION_weights)
		*at = UINT8_MAX;
}

static bool make_stream(vitr_gpu *gpu, vitr_buffer *buffer, const vitr_format *format,
			vitr_error *error)
{
	if (!format)
		return true;
	uint8_t bytes[CORNERS * MAX_STRIDE] = { 0 };
	for (size_t corner = 0; corner < CORNERS; corner++)
		for (unsigned i = 0; i < format->field_count; i++)
			fill_field(bytes + corner * format->stride + format->fields[i].offset,
				   &format->fields[i], corner);
	return vitr_buffer_create(gpu, buffer, VITR_BUFFER_VERTICES, sizeof(bytes), bytes, error);
}

static bool make_props(props *made, vitr_renderer *renderer, const vitr_program_desc *desc,
		       vitr_error *error)
{
	static const uint16_t indices[] = { 0, 1, 2 };
	static const uint8_t white[] = { 255, 255, 255, 255 };
	vitr_gpu *gpu = &renderer->gpu;
	made->texture = vitr_texture_create(
		renderer, &(vitr_texture_desc){ .pixels = white, .width = 1, .height = 1 }, error);
	return made->texture && vitr_texture_upload(made->texture, VITR_USE_DATA, error) &&
	       vitr_texture_upload(made->texture, VITR_USE_COLOR, error) &&
	       make_stream(gpu, &made->streams[0], desc->layout.streams[0], error) &&
	       make_stream(gpu, &made->streams[1], desc->layout.streams[1], error) &&
	       vitr_buffer_create(gpu, &made->indices, VITR_BUFFER_INDICES, sizeof(indices),
				  indices, error) &&
	       vitr_buffer_create(gpu, &made->instances, VITR_BUFFER_VERTICES, sizeof(unmoved),
				  &unmoved, error) &&
	       vitr_program_link(gpu, &made->program, desc, error);
}

static void release_props(props *made, vitr_gpu *gpu)
{
	vitr_program_release(gpu, &made->program);
	for (int i = 0; i < VITR_STREAMS; i++)
		vitr_buffer_release(gpu, &made->streams[i]);
	vitr_buffer_release(gpu, &made->indices);
	vitr_buffer_release(gpu, &made->instances);
	vitr_texture_destroy(made->texture);
}

/* Nothing is moved, and nothing is dimmed. */
static void set_uniform(vitr_gpu *gpu, vitr_uniform *uniform, const vitr_texture *texture)
{
	const char *name = uniform->name;
	if (uniform->sampler) {
		vitr_texture_use use = VITR_USE_DATA;
		for (vitr_map_slot slot = 0; slot < VITR_MAP_COUNT; slot++)
			if (strcmp(name, vitr_map_kinds[slot].sampler) == 0)
				use = vitr_map_use(slot);
		/* Black ends a list of lamps. */
		vitr_uniform_bind(gpu, uniform, strcmp(name, "u_lamp_lists") == 0 ? NULL : texture,
				  use);
	} else if (strcmp(name, "vitr_joint_rows") == 0) {
		vitr_uniform_set(uniform, (const float *)&unmoved, 12);
	} else if (strcmp(name, "vitr_grid") == 0) {
		vitr_uniform_set(uniform, (float[]){ 0, 0, 0, 1 }, 4);
	} else if (strcmp(name, "u_alpha_cutoff") != 0) {
		size_t step = uniform->width == 16 ? 5 : (uniform->width == 9 ? 4 : 1);
		float values[16] = { 0 };
		for (size_t i = 0; i < uniform->width; i += step)
			values[i] = 1;
		vitr_uniform_set(uniform, values, uniform->width);
	}
}

static void draw(vitr_renderer *renderer, const props *made, const vitr_program_desc *desc,
		 const vitr_pipeline *pipeline)
{
	vitr_gpu *gpu = &renderer->gpu;
	vitr_features features = desc->macro_mask;
	bool blend = features & VITR_FEATURE_BLEND;
	if (!vitr_paint_use_memory(renderer->outputs, true, NULL))
		abort();
	vitr_gpu_begin_pass(gpu, &renderer->outputs->target, (float[4]){ 0 });
	vitr_program_use(gpu, &made->program);
	for (size_t i = 0; i < made->program.uniform_count; i++)
		set_uniform(gpu, &made->program.uniforms[i], made->texture);
	vitr_draw_call call = {
		.program = &made->program,
		.source = &(vitr_vertex_source){ desc->layout,
						 { &made->streams[0], &made->streams[1] },
						 &made->indices },
		.pipeline = { .cull = features & VITR_FEATURE_TWO_SIDED ? VITR_CULL_NONE
									: VITR_CULL_BACK,
			      .blend = blend,
			      .depth = blend ? VITR_DEPTH_TEST : VITR_DEPTH_WRITE },
		.primitive = features & VITR_FEATURE_POINTS ? VITR_POINTS : VITR_TRIANGLES,
		.count = CORNERS,
		.instances = &made->instances,
		.instance_count = desc->instanced,
	};
	if (pipeline)
		call.pipeline = *pipeline;
	vitr_gpu_draw(gpu, &call);
}

static bool check_picture(vitr_gpu *gpu, vitr_error *error)
{
	uint8_t pixels[SIDE * SIDE * 4];
	if (!vitr_gpu_read_pixels(gpu, (vitr_size){ SIDE, SIDE }, pixels, error))
		return false;
	for (size_t alpha = 3; alpha < sizeof(pixels); alpha += 4)
		if (pixels[alpha])
			return true;
	return vitr_fail(error, VITR_ERROR_SYSTEM, "the picture is empty");
}

bool easel_draw(vitr_renderer *renderer, const vitr_program_desc *desc,
		const vitr_pipeline *pipeline, const char *linked, vitr_error *error)
{
	vitr_gpu *gpu = &renderer->gpu;
	props made = { 0 };
	bool ok = make_props(&made, renderer, desc, error);
	if (ok) {
		puts(linked);
		draw(renderer, &made, desc, pipeline);
		ok = vitr_gpu_end_pass(gpu, error) && vitr_renderer_finish(renderer, error) &&
		     (gpu->driver != VITR_DRIVER_LLVMPIPE || check_picture(gpu, error));
	}
	release_props(&made, gpu);
	return ok;
}
