libcore_la_SOURCES += \
	src/canvas/path/tessellator.h
