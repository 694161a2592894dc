libcore_la_SOURCES += \
	src/scene/cluster_choice.c \
	src/scene/cluster_cut.c \
	src/scene/cluster_cut.h \
	src/scene/cluster_pace.c \
	src/scene/cluster_pace.h \
	src/scene/cluster_pool.c \
	src/scene/cluster_pool.h \
	src/scene/model_cache.c \
	src/scene/model_cache.h \
	src/scene/model_faces.c \
	src/scene/model_layers.c \
	src/scene/model_levels.c

if WITH_FILES
libcore_la_SOURCES += src/scene/model_ahead.c
endif
