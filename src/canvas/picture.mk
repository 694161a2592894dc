if WITH_FILES
libcore_la_SOURCES += \
	src/canvas/picture.c \
	src/canvas/picture.h \
	src/canvas/picture_gallery.c \
	src/canvas/picture_gallery.h \
	src/canvas/picture_print.c \
	src/canvas/picture_print.h \
	src/canvas/picture_show.c \
	src/renderer/pictures.c
endif
