libcore_la_SOURCES += \
	src/asset/asset.h \
	src/asset/codec.h \
	src/asset/image.c \
	src/asset/image.h \
	src/asset/jpeg.c \
	src/asset/png.c \
	src/asset/shrinker.c \
	src/asset/shrinker.h \
	src/asset/sniff.c \
	src/asset/sniff.h
