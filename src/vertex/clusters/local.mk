libcore_la_SOURCES += \
	src/vertex/clusters/archive.c \
	src/vertex/clusters/archive.h \
	src/vertex/clusters/hierarchy.c \
	src/vertex/clusters/hierarchy.h \
	src/vertex/clusters/layers.c \
	src/vertex/clusters/layers.h \
	src/vertex/join.c \
	src/vertex/pack_clusters.c \
	src/vertex/packer.h

if WITH_MESHOPTIMIZER
libcore_la_SOURCES += \
	src/vertex/clusters/build.c \
	src/vertex/clusters/builder.h \
	src/vertex/clusters/difference.c \
	src/vertex/clusters/fit.c \
	src/vertex/clusters/flip.c \
	src/vertex/clusters/grouping.c \
	src/vertex/clusters/marks.c \
	src/vertex/clusters/simplify.c \
	src/vertex/clusters/split.c \
	src/vertex/clusters/surface.c \
	src/vertex/clusters/surface.h
else
libcore_la_SOURCES += src/vertex/clusters/no_builder.c
endif
