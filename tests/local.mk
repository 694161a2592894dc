# One program a suite. Each links these, and defines test_suite().
LDADD = tests/libsupport.la libcore.la $(CHECK_LIBS)
WRAP_ALLOCATIONS = -Wl,--wrap=calloc,--wrap=reallocarray
EXTRA_LTLIBRARIES =

AM_TESTS_ENVIRONMENT = \
	export VITRINE_SOURCE='$(abs_top_srcdir)' VITRINE_BUILD='$(abs_top_builddir)'; \
	export VITRINE_SHARED="$${VITRINE_SHARED:-$(abs_top_srcdir)/../shared}"; \
	export LSAN_OPTIONS='suppressions=$(abs_top_srcdir)/tests/project/leaks.supp:print_suppressions=0'; \
	export CC='$(CC)' CFLAGS='$(CFLAGS)' PYTHONDONTWRITEBYTECODE=1;

if HAVE_CHECK
check_LTLIBRARIES += tests/libsupport.la
tests_libsupport_la_SOURCES = \
	tests/support/allocations.h \
	tests/support/main.c \
	tests/support/pango_leaks.h \
	tests/support/picture.c \
	tests/support/picture.h \
	tests/support/random.h \
	tests/support/suite.h

include tests/base/local.mk
include tests/vertex/local.mk
include tests/asset/local.mk
include tests/image/local.mk
include tests/text/local.mk
include tests/lighting/local.mk
include tests/shaders/local.mk
include tests/gpu/local.mk
include tests/canvas/local.mk
include tests/path/local.mk
include tests/scene/local.mk
include tests/motion/local.mk
include tests/clusters/local.mk
include tests/cache/local.mk
include tests/shading/local.mk
include tests/shadows/local.mk
include tests/particles/local.mk
include tests/import/local.mk
include tests/display/local.mk
include tests/faults/local.mk
include tests/input/local.mk
include tests/data/local.mk
include tests/spec/local.mk
include tests/widgets/local.mk
include tests/screen/local.mk
include tests/remote/local.mk
include tests/cli/local.mk
include tests/soak/local.mk
include tests/faults/sweeps/local.mk
include tests/reruns/local.mk
include tests/fuzz/local.mk
include tests/limits/local.mk
else
# Without the program, only the tests of the library as a whole run.
if WITH_PROGRAM
check_DATA = missing-check
endif
missing-check:
	@echo "The tests need the Check library: install the package 'check', then run" \
		"configure again." >&2; exit 1
endif

include tests/project/local.mk
include tests/board/local.mk
include tests/remote/browser.mk
include tests/kms/local.mk
include tests/kms/input.mk
include tests/kms/dmabuf.mk
include tests/videocore/local.mk
include tests/bench/peers/local.mk
include tests/bench/start.mk
include tests/bench/local.mk
