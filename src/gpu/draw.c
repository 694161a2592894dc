#include "gpu/draw.h"

#include <GLES3/gl3.h>
#include <string.h>
#include <vitrine/support.h>

#include "gpu/leftovers.h"
#include "gpu/state.h"

static vitr_area from_bottom(const vitr_gpu *gpu, vitr_area area)
{
	area.y = gpu->target.size.height - area.y - area.height;
	return area;
}

void vitr_gpu_scissor(vitr_gpu *gpu, const vitr_area *area)
{
	vitr_area box = area ? from_bottom(gpu, *area) : (vitr_area){ 0 };
	vitr_state_scissor(gpu, area ? &box : NULL);
}

/* vc4 loads and stores every tile in the box around a job's scissors; v3d skips those between. */
void vitr_gpu_move_far(const vitr_gpu *gpu)
{
	if (gpu->driver == VITR_DRIVER_VC4)
		glFlush();
}

void vitr_gpu_begin_pass(vitr_gpu *gpu, const vitr_target *target, const float color[4])
{
	gpu->target = *target;
	vitr_state_framebuffer(gpu, target->framebuffer);
	vitr_state_viewport(gpu, from_bottom(gpu, target->viewport));
	vitr_state_scissor(gpu, NULL);
	if (!color)
		return;
	vitr_state_clear_color(gpu, color);
	vitr_state_depth_write(gpu, true);
	/* Stencil shares depth's buffer, which a tiler would load to keep it. */
	glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

static void point_at(vitr_gpu *gpu, const vitr_draw_call *call, unsigned location)
{
	if (location >= VITR_MAX_LOCATIONS) {
		const vitr_format *format = &vitr_instance_format;
		vitr_pointer pointer = { &format->fields[location - VITR_MAX_LOCATIONS],
					 call->instances->name,
					 (size_t)call->first_instance * format->stride,
					 format->stride };
		vitr_state_pointer(gpu, &pointer);
		return;
	}
	const vitr_vertex_source *source = call->source;
	int stream = 0;
	vitr_pointer pointer = { .field = vitr_layout_field(&source->layout, location, &stream) };
	pointer.buffer = source->streams[stream]->name;
	pointer.stride = source->layout.streams[stream]->stride;
	pointer.offset = (size_t)call->first_vertex * pointer.stride;
	vitr_state_pointer(gpu, &pointer);
}

void vitr_gpu_draw(vitr_gpu *gpu, const vitr_draw_call *call)
{
	static const GLenum modes[] = {
		[VITR_TRIANGLES] = GL_TRIANGLES,
		[VITR_LINES] = GL_LINES,
		[VITR_POINTS] = GL_POINTS,
	};
	unsigned locations = call->program->locations;
	for (unsigned location = 0; locations >> location; location++)
		if (locations >> location & 1)
			point_at(gpu, call, location);
	vitr_state_locations(gpu, locations);
	vitr_state_pipeline(gpu, &call->pipeline);
	vitr_leftovers_settle(gpu, call->program);

	GLenum mode = call->strip_triangles ? GL_TRIANGLE_STRIP : modes[call->primitive];
	GLsizei count = (GLsizei)call->count, instances = (GLsizei)call->instance_count;
	if (call->source->indices) {
		const void *offset = (const void *)(call->first * sizeof(uint16_t));
		vitr_state_buffer(gpu, GL_ELEMENT_ARRAY_BUFFER, call->source->indices->name);
		if (instances)
			glDrawElementsInstanced(mode, count, GL_UNSIGNED_SHORT, offset, instances);
		else
			glDrawElements(mode, count, GL_UNSIGNED_SHORT, offset);
	} else if (instances) {
		glDrawArraysInstanced(mode, (GLint)call->first, count, instances);
	} else {
		glDrawArrays(mode, (GLint)call->first, count);
	}
	gpu->stats.draws++;
	if (call->strip_triangles)
		gpu->stats.triangles += call->strip_triangles;
	else if (call->primitive == VITR_TRIANGLES)
		gpu->stats.triangles +=
			(size_t)(call->count / 3) * VITR_MAX(call->instance_count, 1);
}

bool vitr_gpu_end_pass(vitr_gpu *gpu, vitr_error *error)
{
	/* Spares a tiler from writing depth out to memory. */
	static const GLenum of_output[] = { GL_DEPTH, GL_STENCIL };
	static const GLenum of_layer[] = { GL_DEPTH_ATTACHMENT, GL_STENCIL_ATTACHMENT };
	vitr_state_scissor(gpu, NULL);
	if (gpu->discard)
		((PFNGLINVALIDATEFRAMEBUFFERPROC)gpu->discard)(
			GL_FRAMEBUFFER, 2, gpu->target.framebuffer ? of_layer : of_output);
	return vitr_gpu_check(gpu, "drawing", error);
}

/* With a pbuffer bound, Mesa's software drivers would copy all of it to where nobody looks. */
static void call_with_surface_aside(vitr_gpu *gpu, void (*call)(void))
{
	GLuint empty;
	glGenFramebuffers(1, &empty);
	vitr_state_framebuffer(gpu, empty);
	call();
	vitr_state_delete_framebuffer(gpu, empty);
}

void vitr_gpu_flush(vitr_gpu *gpu)
{
	call_with_surface_aside(gpu, glFlush);
}

void vitr_gpu_finish(vitr_gpu *gpu)
{
	vitr_gpu_enter(gpu);
	call_with_surface_aside(gpu, glFinish);
}

bool vitr_gpu_has_surface(vitr_gpu *gpu)
{
	GLint format = 0;
	vitr_state_framebuffer(gpu, 0);
	glGetIntegerv(GL_IMPLEMENTATION_COLOR_READ_FORMAT, &format);
	vitr_gpu_check(gpu, "asking about a surface", NULL);
	return format != GL_NONE || gpu->lost;
}

/* By way of a texture: llvmpipe's glReadPixels() takes one sample a pixel, where a copy averages.
 */
static void read_resolved(vitr_gpu *gpu, vitr_size size, uint8_t *rgba)
{
	GLsizei width = size.width, height = size.height;
	GLuint texture, framebuffer;
	glGenTextures(1, &texture);
	vitr_state_edit_texture(gpu, texture);
	glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
	glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, width, height);
	glGenFramebuffers(1, &framebuffer);
	vitr_state_framebuffer(gpu, framebuffer);
	glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
	glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
	vitr_state_delete_framebuffer(gpu, framebuffer);
	vitr_state_delete_texture(gpu, texture);
}

static void swap_rows(uint8_t *a, uint8_t *b, size_t bytes)
{
	uint8_t spare[1024];
	for (size_t at = 0; at < bytes; at += sizeof(spare)) {
		size_t count = VITR_MIN(sizeof(spare), bytes - at);
		memcpy(spare, a + at, count);
		memcpy(a + at, b + at, count);
		memcpy(b + at, spare, count);
	}
}

static void turn_over(uint8_t *rgba, vitr_size size)
{
	size_t row_bytes = 4 * (size_t)size.width, rows = (size_t)size.height;
	for (size_t row = 0; row < rows / 2; row++)
		swap_rows(rgba + row * row_bytes, rgba + (rows - 1 - row) * row_bytes, row_bytes);
}

bool vitr_gpu_read_pixels(vitr_gpu *gpu, vitr_size size, uint8_t *rgba, vitr_error *error)
{
	vitr_gpu_enter(gpu);
	vitr_state_framebuffer(gpu, 0);
	GLint multisampled = 0;
	glGetIntegerv(GL_SAMPLE_BUFFERS, &multisampled);
	if (multisampled)
		read_resolved(gpu, size, rgba);
	else
		glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
	turn_over(rgba, size);
	return vitr_gpu_check(gpu, "reading the picture", error);
}

bool vitr_gpu_read_rows(vitr_gpu *gpu, unsigned framebuffer, vitr_size size, int first, int count,
			uint8_t *rgba, vitr_error *error)
{
	uint8_t *band = rgba + 4 * (size_t)size.width * (size_t)first;
	vitr_gpu_enter(gpu);
	vitr_state_framebuffer(gpu, framebuffer);
	glReadPixels(0, size.height - first - count, size.width, count, GL_RGBA, GL_UNSIGNED_BYTE,
		     band);
	turn_over(band, (vitr_size){ size.width, count });
	return vitr_gpu_check(gpu, "reading the picture", error);
}
