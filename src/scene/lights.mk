libcore_la_SOURCES += \
	src/scene/cascades.c \
	src/scene/cascades.h \
	src/scene/casters.c \
	src/scene/casters.h \
	src/scene/ground.c \
	src/scene/ground.h \
	src/scene/ground_map.c \
	src/scene/ground_map.h \
	src/scene/ground_variant.c \
	src/scene/ground_variant.h \
	src/scene/lamp_grid.c \
	src/scene/lamp_grid.h \
	src/scene/lamps.c \
	src/scene/lamps.h \
	src/scene/light.c \
	src/scene/sun_shadow.c \
	src/scene/sun_shadow.h
