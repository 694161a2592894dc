if WITH_TEXT
libcore_la_SOURCES += \
	src/text/bidi.c \
	src/text/bidi.h \
	src/text/cache.c \
	src/text/cache.h \
	src/text/catalog.c \
	src/text/catalog.h \
	src/text/chain.c \
	src/text/chain.h \
	src/text/face.c \
	src/text/face.h \
	src/text/fit.c \
	src/text/fit.h \
	src/text/fonts.c \
	src/text/fonts.h \
	src/text/layout.h \
	src/text/line.c \
	src/text/line.h \
	src/text/paragraph.c \
	src/text/paragraph.h \
	src/text/query.c \
	src/text/query.h \
	src/text/raster.c \
	src/text/raster.h \
	src/text/resample.c \
	src/text/resample.h \
	src/text/style.c \
	src/text/style.h \
	src/text/text.c \
	src/text/typeset.c \
	src/text/typeset.h
endif
