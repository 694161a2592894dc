libcore_la_SOURCES += \
	src/scene/particle_births.c \
	src/scene/particle_births.h \
	src/scene/particle_bounds.c \
	src/scene/particle_check.c \
	src/scene/particle_course.c \
	src/scene/particle_course.h \
	src/scene/particle_draw.c \
	src/scene/particle_emitter.c \
	src/scene/particle_emitter.h \
	src/scene/particle_pipe.c \
	src/scene/particle_presets.c \
	src/scene/particle_ring.c \
	src/scene/particle_ring.h \
	src/scene/particle_shape.c \
	src/scene/particle_shape.h \
	src/scene/particle_sprites.c \
	src/scene/particle_surface.c \
	src/scene/particle_surface.h \
	src/scene/particle_variant.c \
	src/scene/particle_variant.h
