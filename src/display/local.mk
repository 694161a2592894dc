libcore_la_SOURCES += \
	src/display/backend.h \
	src/display/display.c \
	src/display/display.h \
	src/display/egl.c \
	src/display/egl.h \
	src/display/headless.c
