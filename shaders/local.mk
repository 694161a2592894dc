scene_shaders = \
	shaders/ambient.glsl \
	shaders/brdf.glsl \
	shaders/color.glsl \
	shaders/glass.glsl \
	shaders/ground.frag \
	shaders/ground.vert \
	shaders/ground_make.frag \
	shaders/lamps.glsl \
	shaders/lighting.glsl \
	shaders/material.glsl \
	shaders/packed.glsl \
	shaders/particle.glsl \
	shaders/particle_mesh.frag \
	shaders/particle_mesh.vert \
	shaders/particle_sprite.frag \
	shaders/particle_sprite.vert \
	shaders/plain.vert \
	shaders/shadow.glsl \
	shaders/shadow_vertex.glsl \
	shaders/skin.glsl \
	shaders/sky.frag \
	shaders/sky.vert \
	shaders/surface.frag \
	shaders/surface.vert \
	shaders/user.glsl \
	shaders/varyings.glsl

canvas_shaders = shaders/canvas.frag shaders/canvas.vert shaders/wipe.frag shaders/wipe.vert
gpu_shaders = shaders/copy.frag shaders/cover.vert shaders/import.frag shaders/shade.frag
shader_sources = $(canvas_shaders) $(gpu_shaders) $(scene_shaders)
shader_headers = src/canvas/shader_text.h src/gpu/shader_text.h src/scene/shader_text.h

expand_sources = \
	shaders/expand.c \
	src/canvas/variant.c \
	src/gpu/cover_variant.c \
	src/gpu/preamble.c \
	src/scene/features.c \
	src/scene/ground_variant.c \
	src/scene/particle_variant.c \
	src/scene/variant.c \
	src/vertex/layout.c

EXTRA_DIST += $(shader_sources) shaders/embed shaders/expand.c shaders/validate
BUILT_SOURCES += $(shader_headers)
CLEANFILES += $(shader_headers) shaders/expand shaders/validated

# Each folder's header holds that folder's shaders.
$(shader_headers): $(shader_sources) shaders/embed
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
		(cd $(top_srcdir) && shaders/embed $($(notdir $(@D))_shaders)) >$@.new
	$(AM_V_at)mv $@.new $@
src/canvas/variant.lo src/gpu/cover_variant.lo src/scene/ground_variant.lo \
		src/scene/particle_variant.lo src/scene/variant.lo: $(shader_headers)

if HAVE_GLSLANG
noinst_DATA = shaders/validated
shaders/validated: $(expand_sources) $(shader_headers) shaders/validate \
		include/vitrine/vertex.h src/scene/features.h src/scene/lamp_inputs.h \
		src/scene/particle_variant.h src/scene/pose_inputs.h src/vertex/layout.h
	$(AM_V_GEN)rm -rf shaders/expanded && $(MKDIR_P) shaders/expanded
	$(AM_V_at)! grep -n '^[^/]*\<attribute\>' $(addprefix $(top_srcdir)/,$(shader_sources)) | \
		sed 's/^/ERROR: an input declared by hand: /' | grep . >&2
	$(AM_V_at)$(BUILD_CC) -O0 -o shaders/expand $(addprefix $(top_srcdir)/,$(expand_sources))
	$(AM_V_at)shaders/expand shaders/expanded
	$(AM_V_at)$(top_srcdir)/shaders/validate $(GLSLANG) shaders/expanded
	$(AM_V_at)rm -r shaders/expanded && touch $@
endif
