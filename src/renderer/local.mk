libcore_la_SOURCES += \
	src/renderer/attach.c \
	src/renderer/attach.h \
	src/renderer/blocking.c \
	src/renderer/capture.c \
	src/renderer/capture.h \
	src/renderer/dispatch.c \
	src/renderer/fit.c \
	src/renderer/fit.h \
	src/renderer/governor.c \
	src/renderer/governor.h \
	src/renderer/handles.c \
	src/renderer/home.c \
	src/renderer/home.h \
	src/renderer/output.c \
	src/renderer/output.h \
	src/renderer/paint.c \
	src/renderer/paint.h \
	src/renderer/renderer.c \
	src/renderer/renderer.h \
	src/renderer/screens.c \
	src/renderer/screens.h \
	src/renderer/shade.c \
	src/renderer/shade.h \
	src/renderer/warm_up.c \
	src/renderer/warm_up.h \
	src/renderer/watch.c \
	src/renderer/watch.h
