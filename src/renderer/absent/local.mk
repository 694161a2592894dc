# Each file stands in for a part that configure left out, so that the library's API stays whole.
libcore_la_SOURCES += src/renderer/absent/absent.h
EXTRA_DIST += src/renderer/absent/.clang-tidy
if !WITH_FILES
libcore_la_SOURCES += src/renderer/absent/files.c
endif
if !WITH_INPUT
libcore_la_SOURCES += src/renderer/absent/input.c
endif
if !WITH_MESHOPTIMIZER
libcore_la_SOURCES += src/renderer/absent/meshoptimizer.c
endif
if !WITH_TEXT
libcore_la_SOURCES += src/renderer/absent/text.c
endif
