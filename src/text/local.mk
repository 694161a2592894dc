libcore_la_SOURCES += \
	src/text/layout.h
