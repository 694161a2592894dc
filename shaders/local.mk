shader_sources = \
	shaders/color.glsl \
	shaders/lighting.glsl \
	shaders/packed.glsl \
	shaders/plain.vert \
	shaders/skin.glsl \
	shaders/sky.frag \
	shaders/sky.vert \
	shaders/surface.frag \
	shaders/surface.vert \
	shaders/user.glsl \
	shaders/varyings.glsl

canvas_shader_sources = shaders/canvas.frag shaders/canvas.vert
shader_headers = src/canvas/shader_text.h src/scene/shader_text.h

expand_sources = \
	shaders/expand.c \
	src/canvas/variant.c \
	src/gpu/preamble.c \
	src/scene/features.c \
	src/scene/variant.c \
	src/vertex/layout.c

EXTRA_DIST += $(shader_sources) $(canvas_shader_sources) shaders/embed shaders/expand.c shaders/validate
BUILT_SOURCES += $(shader_headers)
CLEANFILES += $(shader_headers) shaders/expand shaders/validated

src/scene/shader_text.h: $(shader_sources) shaders/embed
	$(AM_V_GEN)$(MKDIR_P) $(@D) && (cd $(top_srcdir) && shaders/embed $(shader_sources)) >$@.new
	$(AM_V_at)mv $@.new $@
src/scene/variant.lo: src/scene/shader_text.h

src/canvas/shader_text.h: $(canvas_shader_sources) shaders/embed
	$(AM_V_GEN)$(MKDIR_P) $(@D) && (cd $(top_srcdir) && shaders/embed $(canvas_shader_sources)) >$@.new
	$(AM_V_at)mv $@.new $@
src/canvas/variant.lo: src/canvas/shader_text.h

if HAVE_GLSLANG
noinst_DATA = shaders/validated
shaders/validated: $(expand_sources) $(shader_headers) shaders/validate \
		include/vitrine/vertex.h src/scene/features.h src/vertex/layout.h
	$(AM_V_GEN)rm -rf shaders/expanded && $(MKDIR_P) shaders/expanded
	$(AM_V_at)! grep -n '^[^/]*\<attribute\>' $(addprefix $(top_srcdir)/,$(shader_sources)) | \
		sed 's/^/ERROR: an input declared by hand: /' | grep . >&2
	$(AM_V_at)$(BUILD_CC) -O0 -o shaders/expand $(addprefix $(top_srcdir)/,$(expand_sources))
	$(AM_V_at)shaders/expand shaders/expanded
	$(AM_V_at)$(top_srcdir)/shaders/validate $(GLSLANG) shaders/expanded
	$(AM_V_at)rm -r shaders/expanded && touch $@
endif
