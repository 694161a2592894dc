libcore_la_SOURCES += \
	src/base/loop.c \
	src/base/loop.h \
	src/base/worker.c \
	src/base/worker.h \
	src/base/digest.c \
	src/base/digest.h \
	src/base/disk_cache.c \
	src/base/disk_cache.h \
	src/base/new_file.c \
	src/base/new_file.h \
	src/base/error.c \
	src/base/file.c \
	src/base/file.h \
	src/base/matrix.c \
	src/base/matrix.h \
	src/base/memory.c \
	src/base/stream.c \
	src/base/version.c

if WITH_FILES
libcore_la_SOURCES += \
	src/base/confine.h \
	src/base/module.c \
	src/base/module.h
endif
