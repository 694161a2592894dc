if WITH_INPUT
libcore_la_SOURCES += \
	src/input/arrow.c \
	src/input/arrow.h \
	src/input/gesture.c \
	src/input/gesture.h \
	src/input/glass.c \
	src/input/glass.h \
	src/input/grab.c \
	src/input/grab.h \
	src/input/keyboard.c \
	src/input/keyboard.h \
	src/input/keymap.c \
	src/input/keymap.h \
	src/input/libraries.c \
	src/input/libraries.h \
	src/input/mapping.c \
	src/input/mapping.h \
	src/input/pointing.c \
	src/input/pointing.h \
	src/input/raw.h \
	src/input/reader.c \
	src/input/reader.h \
	src/input/rules.c \
	src/input/rules.h \
	src/input/scan.c \
	src/input/scan.h \
	src/input/seat.c \
	src/input/seat.h \
	src/input/sink.h \
	src/input/translate.c \
	src/input/translate.h \
	src/renderer/input.c \
	src/renderer/virtual_input.c
endif
