libcore_la_SOURCES += \
	src/gpu/texture_levels.c \
	src/gpu/texture_levels.h

if WITH_FILES
libcore_la_SOURCES += \
	src/scene/load.c \
	src/scene/load.h \
	src/scene/load_maps.c \
	src/scene/load_progress.c \
	src/scene/load_read.c \
	src/scene/load_rehearsal.c
endif
