libcore_la_SOURCES += \
	src/gpu/buffer.c \
	src/gpu/buffer.h \
	src/gpu/draw.c \
	src/gpu/draw.h \
	src/gpu/extents.c \
	src/gpu/extents.h \
	src/gpu/gpu.c \
	src/gpu/gpu.h \
	src/gpu/pages.c \
	src/gpu/pages.h \
	src/gpu/preamble.c \
	src/gpu/preamble.h \
	src/gpu/program.c \
	src/gpu/program.h \
	src/gpu/state.c \
	src/gpu/state.h \
	src/gpu/stream.c \
	src/gpu/stream.h \
	src/gpu/texture.c \
	src/gpu/texture.h \
	src/gpu/uniform.c \
	src/gpu/uniform.h
