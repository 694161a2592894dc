libcore_la_SOURCES += \
	src/display/display.h
