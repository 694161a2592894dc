# Each folder adds its files to these lists in its own local.mk.
ACLOCAL_AMFLAGS = -I m4
BENCH_TARGETS =
BUILT_SOURCES =
CLEAN_TARGETS =
PHONY =
CLEANFILES =
EXTRA_DIST = .ci/run .clang-format .clang-tidy LICENSE NEWS.md README.md bootstrap docs
TESTS =
bin_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
check_LTLIBRARIES =
pkginclude_HEADERS =
libcore_la_SOURCES =
nodist_libcore_la_SOURCES =

WARNINGS = -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes \
	-Wformat=2 -Wundef -Wvla -Wwrite-strings -Wcast-qual -Wpointer-arith
if WERROR
WARNINGS += -Werror
endif

# No fused multiply-add, so that every CPU packs the same bytes.
AM_CFLAGS = -std=gnu11 -ffp-contract=off -fno-math-errno -fvisibility=hidden $(WARNINGS)
# The cache tells builds apart by it.
AM_LDFLAGS = -Wl,--build-id
PUBLIC_CPPFLAGS = -include config.h -I$(top_srcdir)/include
AM_CPPFLAGS = $(PUBLIC_CPPFLAGS) -I$(top_srcdir)/src -I$(top_builddir)/src \
	$(GRAPHICS_CFLAGS) $(JANSSON_CFLAGS) $(PNG_CFLAGS) $(CHECK_CFLAGS) \
	$(INPUT_CFLAGS) $(TEXT_CFLAGS) $(PANGO_CFLAGS) $(PICTURE_CFLAGS) $(DATA_CFLAGS) \
	$(SCREEN_CFLAGS) $(EXPAT_CFLAGS) $(QR_CFLAGS) $(REMOTE_CFLAGS) -I$(top_srcdir)/tests

# Tests link the core, to reach what the shared library hides. Libraries that few programs use are
# not linked: see src/late/library.h.
noinst_LTLIBRARIES = libcore.la
libcore_la_LIBADD = $(GRAPHICS_LIBS) $(JANSSON_LIBS) $(PNG_LIBS) $(EXPAT_LIBS) $(MESHOPT_LIBS) \
	$(TEXT_LIBS) -lm -lpthread

lib_LTLIBRARIES = libvitrine.la
libvitrine_la_SOURCES =
libvitrine_la_LIBADD = libcore.la
libvitrine_la_LDFLAGS = $(AM_LDFLAGS) -version-info 0:0:0 -no-undefined

# The program's folders see only the public headers and the shared library, as any other would.
if WITH_PROGRAM
noinst_LTLIBRARIES += libdata.la libscreen.la
endif
libdata_la_SOURCES =
libdata_la_LIBADD = libvitrine.la $(JANSSON_LIBS) -lunistring -lm -lpthread
libscreen_la_SOURCES =
libscreen_la_LIBADD = libdata.la $(SCREEN_LIBS)

AM_DISTCHECK_CONFIGURE_FLAGS = --enable-werror CFLAGS=-O2

if !WITH_PROGRAM
dist-hook:
	@echo "A release needs every part: configure with none left out." >&2; exit 1
endif

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = vitrine.pc

# For programs that run during the build.
BUILD_CC = $(CC_FOR_BUILD) -std=gnu11 -D_GNU_SOURCE -ffp-contract=off $(CFLAGS_FOR_BUILD) \
	-I$(top_srcdir)/include -I$(top_srcdir)/src -I$(top_builddir)/src

include include/local.mk
include shaders/local.mk
include src/late/local.mk
include src/base/local.mk
include src/vertex/local.mk
include src/vertex/clusters/local.mk
include src/asset/local.mk
include src/text/local.mk
include src/gpu/local.mk
include src/canvas/local.mk
include src/canvas/path/local.mk
include src/canvas/picture.mk
include src/scene/local.mk
include src/scene/clusters.mk
include src/scene/lighting.mk
include src/scene/lights.mk
include src/scene/loading.mk
include src/scene/motion.mk
include src/scene/particles.mk
include src/display/local.mk
include src/input/local.mk
include src/renderer/local.mk
include src/renderer/absent/local.mk
include src/data/expr.mk
include src/data/local.mk
include src/screen/spec/local.mk
include src/screen/widgets/local.mk
include src/screen/local.mk
include src/remote/local.mk
include src/cli/local.mk
include src/cli/doctor/local.mk
include board/local.mk
include examples/local.mk
include tests/local.mk

.PHONY: $(PHONY)
clean-local: $(CLEAN_TARGETS)
