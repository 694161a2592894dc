libcore_la_SOURCES += \
	src/renderer/handles.c \
	src/renderer/renderer.c \
	src/renderer/renderer.h \
	src/renderer/screens.h
