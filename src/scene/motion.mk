libcore_la_SOURCES += \
	src/asset/motion.c \
	src/asset/motion.h
