libcore_la_SOURCES += \
	src/vertex/bake.c \
	src/vertex/bake.h \
	src/vertex/batches.c \
	src/vertex/columns.c \
	src/vertex/columns.h \
	src/vertex/geometry.c \
	src/vertex/geometry.h \
	src/vertex/grid.c \
	src/vertex/layers.c \
	src/vertex/layout.c \
	src/vertex/layout.h \
	src/vertex/morph.c \
	src/vertex/morph.h \
	src/vertex/movers.c \
	src/vertex/movers.h \
	src/vertex/normals.c \
	src/vertex/offsets.h \
	src/vertex/pack.c \
	src/vertex/pack.h \
	src/vertex/pack_file.c \
	src/vertex/pack_file.h \
	src/vertex/plan.h \
	src/vertex/quantize.c \
	src/vertex/quantize.h \
	src/vertex/quantize_simd.c \
	src/vertex/read.c \
	src/vertex/shapes.c \
	src/vertex/simd.h \
	src/vertex/stored.h \
	src/vertex/tangents.c \
	src/vertex/topology.c \
	src/vertex/vector.h

if WITH_MESHOPTIMIZER
libcore_la_SOURCES += src/vertex/optimizer.c
endif
