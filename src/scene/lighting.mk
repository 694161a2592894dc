libcore_la_SOURCES += \
	src/gpu/pyramid.c \
	src/gpu/pyramid.h \
	src/scene/backdrop.c \
	src/scene/backdrop.h \
	src/scene/bind.h \
	src/scene/bind_lamps.c \
	src/scene/bind_material.c \
	src/scene/bind_node.c \
	src/scene/bind_placement.c \
	src/scene/lamp_inputs.h \
	src/scene/material_features.c \
	src/scene/material_features.h \
	src/scene/pose_inputs.h

# What the library shares with the tool that bakes the studio.
lighting_bakery = \
	src/asset/radiance.h \
	src/scene/lighting.h \
	src/scene/lighting_bake.c \
	src/scene/lighting_bake.h \
	src/scene/lighting_lobe.c \
	src/scene/lighting_lobe.h \
	src/scene/lighting_sphere.h \
	src/scene/lighting_studio.c \
	src/scene/lighting_studio.h

libcore_la_SOURCES += \
	$(lighting_bakery) \
	src/asset/radiance.c \
	src/scene/lighting.c \
	src/scene/lighting_cache.c \
	src/scene/lighting_cache.h
nodist_libcore_la_SOURCES += src/scene/lighting_baked.c

EXTRA_DIST += src/scene/lighting_tool.c
CLEANFILES += src/scene/lighting_tool src/scene/lighting_baked.c

src/scene/lighting_tool: src/scene/lighting_tool.c src/base/error.c src/base/memory.c \
		$(lighting_bakery)
	$(AM_V_CCLD)$(MKDIR_P) $(@D) && $(BUILD_CC) -o $@ $(top_srcdir)/src/scene/lighting_tool.c \
		$(top_srcdir)/src/scene/lighting_bake.c $(top_srcdir)/src/scene/lighting_lobe.c \
		$(top_srcdir)/src/scene/lighting_studio.c $(top_srcdir)/src/base/error.c \
		$(top_srcdir)/src/base/memory.c -lm

src/scene/lighting_baked.c: src/scene/lighting_tool
	$(AM_V_GEN)src/scene/lighting_tool >$@.tmp && mv $@.tmp $@
