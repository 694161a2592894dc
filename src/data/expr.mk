libdata_la_SOURCES += \
	src/data/binding.h \
	src/data/color.c \
	src/data/color.h \
	src/data/notation.h \
	src/data/reading.h \
	src/data/suggest.h
