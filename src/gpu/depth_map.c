#include "gpu/depth_map.h"

#include <GLES3/gl3.h>

#include "gpu/state.h"

bool vitr_depth_map_is(const vitr_gpu *gpu, const vitr_depth_map *map, vitr_size size)
{
	return vitr_sheet_is_live(gpu, &map->sheet) && vitr_sizes_agree(map->sheet.size, size);
}

bool vitr_depth_map_ensure(vitr_gpu *gpu, vitr_depth_map *map, vitr_size size, vitr_error *error)
{
	if (vitr_depth_map_is(gpu, map, size))
		return true;
	vitr_depth_map_release(gpu, map);
	vitr_sheet sheet = { .generation = gpu->generation, .size = size };
	if (!vitr_gpu_claim(gpu, vitr_sheet_bytes(&sheet), error))
		return false;
	glGenTextures(1, &sheet.name);
	*map = (vitr_depth_map){ sheet, vitr_target_whole(size) };
	vitr_state_edit_texture(gpu, sheet.name);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
	/* GLES 2 has it by OES_depth_texture, with no sized format; vc4 gives 24 bits. */
	glTexImage2D(GL_TEXTURE_2D, 0, gpu->gles3 ? GL_DEPTH_COMPONENT24 : GL_DEPTH_COMPONENT,
		     size.width, size.height, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, NULL);
	glGenFramebuffers(1, &map->target.framebuffer);
	vitr_state_framebuffer(gpu, map->target.framebuffer);
	glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, sheet.name, 0);
	if (vitr_gpu_check(gpu, "making a shadow map", error))
		return true;
	vitr_depth_map_release(gpu, map);
	return false;
}

void vitr_depth_map_release(vitr_gpu *gpu, vitr_depth_map *map)
{
	if (vitr_sheet_is_live(gpu, &map->sheet)) {
		vitr_gpu_enter(gpu);
		vitr_state_delete_framebuffer(gpu, map->target.framebuffer);
	}
	vitr_sheet_release(gpu, &map->sheet);
	*map = (vitr_depth_map){ 0 };
}
