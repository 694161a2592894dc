libscreen_la_SOURCES += \
	src/screen/spec/key.h \
	src/screen/spec/sources.h \
	src/screen/spec/spec.h
