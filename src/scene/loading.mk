libcore_la_SOURCES += \
	src/scene/load.c
