libcore_la_SOURCES += \
	src/scene/lighting.h
