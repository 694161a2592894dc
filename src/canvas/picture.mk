libcore_la_SOURCES += \
	src/canvas/picture.h
