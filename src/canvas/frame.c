#include "canvas/frame.h"

#include <vitrine/support.h>
#include <xxhash.h>

#include "canvas/picture.h"
#include "gpu/feed.h"

enum { MAX_COMMANDS = 1 << 19, MAX_DATA_BYTES = 128 << 20 };

uint64_t vitr_hash(uint64_t seed, const void *bytes, size_t size)
{
	/* A seeded XXH3 would derive a secret for every long input. */
	const uint64_t pair[] = { seed, XXH3_64bits(bytes, size) };
	return XXH3_64bits(pair, sizeof(pair));
}

bool vitr_text_snaps(const vitr_transform *transform, const vitr_glyph_layout *layout)
{
	float size = layout->glyph_count > 0 ? vitr_font_size(layout->glyphs->font) : 0;
	return vitr_transform_is_upright(transform) && transform->m[0] == transform->m[4] &&
	       size * transform->m[0] <= VITR_UNSTRETCHED_PIXELS;
}

void *vitr_frame_extend(vitr_frame *frame, size_t size, uint32_t *offset, vitr_error *error)
{
	size_t start = (frame->data_size + 7) & ~(size_t)7;
	if (size > MAX_DATA_BYTES - start) {
		vitr_error_set(error, VITR_ERROR_INPUT, "a frame's paths and vertices pass %d MiB",
			       MAX_DATA_BYTES >> 20);
		return NULL;
	}
	if (!vitr_reserve(&frame->data, &frame->data_capacity, start + size + 1, 1, error))
		return NULL;
	frame->data_size = start + size;
	*offset = (uint32_t)start;
	return frame->data + start;
}

static void count_reference(const vitr_command *command, bool hold)
{
	switch (command->figure.kind) {
	case VITR_COMMAND_TEXT:
		(hold ? vitr_layout_hold : vitr_layout_release)(command->layout);
		break;
	case VITR_COMMAND_PICTURE:
		hold ? (void)vitr_picture_hold(command->picture)
		     : vitr_picture_destroy(command->picture);
		break;
	case VITR_COMMAND_TEXTURE:
	case VITR_COMMAND_TRIANGLES:
		hold ? (void)vitr_texture_retain(command->texture)
		     : vitr_texture_destroy(command->texture);
		break;
	case VITR_COMMAND_VIEW:
		hold ? (void)vitr_content_retain(command->content)
		     : vitr_content_release(command->content);
		break;
	default:
		break;
	}
}

bool vitr_frame_add(vitr_frame *frame, const vitr_command *command, vitr_error *error)
{
	if (frame->count == MAX_COMMANDS)
		return vitr_fail(error, VITR_ERROR_INPUT, "a frame has more than %d things in it",
				 MAX_COMMANDS);
	if (!vitr_reserve(&frame->commands, &frame->capacity, frame->count + 1, sizeof(*command),
			  error))
		return false;
	frame->commands[frame->count++] = *command;
	count_reference(command, true);
	return true;
}

void vitr_frame_clear(vitr_frame *frame)
{
	for (size_t i = 0; i < frame->count; i++)
		count_reference(&frame->commands[i], false);
	frame->count = frame->data_size = 0;
}

void vitr_frame_release(vitr_frame *frame)
{
	vitr_frame_clear(frame);
	free(frame->commands);
	free(frame->data);
}

uint64_t vitr_command_revision(const vitr_command *command)
{
	vitr_size size = command->figure.image.size;
	switch (command->figure.kind) {
	case VITR_COMMAND_PICTURE:
		return vitr_picture_show(command->picture, size.width, size.height,
					 command->seconds)
			.revision;
	case VITR_COMMAND_TEXTURE:
	case VITR_COMMAND_TRIANGLES:
		return command->texture ? vitr_texture_revision(command->texture) : 0;
	case VITR_COMMAND_VIEW:
		return command->content->ops->revision(command->content);
	default:
		return 0;
	}
}
