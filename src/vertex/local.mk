libcore_la_SOURCES += \
	src/vertex/geometry.h \
	src/vertex/layout.c \
	src/vertex/layout.h \
	src/vertex/pack.h
