libcore_la_SOURCES += \
	src/asset/asset.h \
	src/asset/image.h
