PROJECT_TESTS = \
	tests/project/headers \
	tests/project/layers \
	tests/project/symbols
if WITH_PROGRAM
PROJECT_TESTS += tests/project/installed tests/project/libraries tests/project/manual
include tests/manual/local.mk
endif
TESTS += $(PROJECT_TESTS)
EXTRA_DIST += $(PROJECT_TESTS) \
	tests/project/common.sh \
	tests/project/count-cases \
	tests/project/emulating \
	tests/project/in-one-process \
	tests/project/layers.awk \
	tests/project/leaks.supp \
	tests/project/lint \
	tests/project/smallest \
	tests/project/smallest.c

PHONY += check-cases check-emulated check-emulated-all check-smallest lint

# It builds a library of its own, so it needs nothing built here.
check-smallest:
	@$(AM_TESTS_ENVIRONMENT) $(srcdir)/tests/project/smallest

# `make check`, closing with a count of cases and not of programs.
check-cases: all
	@rm -f $(TEST_LOGS:.log=.trs)
	@$(MAKE) $(AM_MAKEFLAGS) check VERBOSE=1; status=$$?; \
		$(srcdir)/tests/project/count-cases $(TEST_LOGS) && exit $$status

lint: $(BUILT_SOURCES)
	@$(srcdir)/tests/project/lint $(srcdir) -std=gnu11 $(DEFAULT_INCLUDES) $(AM_CPPFLAGS) \
		$(SVG_CFLAGS)

# For a folder that board/cross-build configured. NATIVE_BUILD is one for this machine.
EMULATE = $(abs_builddir)/emulator
EMULATED_TESTS = $(filter tests/vertex/%,$(filter $(TESTS),$(check_PROGRAMS)))
EMULATED_DEMO = render $(srcdir)/examples/demo.glb --size 160x120 --background transparent
# Mesa 22.3's llvmpipe rounds differently on aarch64, and draws wrong colours on ARMv7.
ONE_DRIVER = GALLIUM_DRIVER=softpipe
EXTRA_PROGRAMS += tests/project/emulated
CLEANFILES += tests/project/emulated demo-native.png demo-emulated.png virgl.log

check-emulated: all-am tests/project/emulated
	$(ONE_DRIVER) $(NATIVE_BUILD)/vitrine $(EMULATED_DEMO) -o demo-native.png
	$(ONE_DRIVER) $(EMULATE) .libs/vitrine $(EMULATED_DEMO) -o demo-emulated.png
	$(EMULATE) tests/project/emulated
	$(MAKE) $(AM_MAKEFLAGS) check-cases LOG_COMPILER=$(EMULATE) CK_TIMEOUT_MULTIPLIER=5 \
		check_PROGRAMS='$(EMULATED_TESTS)' TESTS='$(EMULATED_TESTS)'

# These draw on several surfaces by turns, and virgl's test server loses what those hold.
SOFTPIPE_TESTS = $(fault_tests) tests/display/outputs tests/particles/waking tests/shadows/drafts

# The whole suite.
check-emulated-all: all-am
	SOFTPIPE_TESTS='$(SOFTPIPE_TESTS)' \
	$(srcdir)/tests/project/emulating $(EMULATE) $(MAKE) $(AM_MAKEFLAGS) check-cases \
		LOG_COMPILER=$(abs_srcdir)/tests/project/in-one-process CK_TIMEOUT_MULTIPLIER=20 CXX='$(CXX)'
