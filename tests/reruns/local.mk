# The same test programs, run again on other drivers or under ThreadSanitizer.
EXTRA_DIST += tests/reruns/on-gles2 tests/reruns/threads.supp
PHONY += check-drivers check-softpipe check-gles2 check-threads
CLEAN_TARGETS += clean-threads

# $(call ONLY,TESTS): the arguments with which `make check` builds and runs no others.
ONLY = check_PROGRAMS='$(1)' TESTS='$(1)'

DRAWING_TESTS = $(filter $(check_PROGRAMS),$(filter tests/canvas/% tests/clusters/% tests/gpu/% \
	tests/image/showing tests/import/textures tests/lighting/light tests/motion/% \
	tests/particles/% tests/remote/capture tests/scene/% tests/shaders/% tests/shading/% \
	tests/shadows/% tests/widgets/%,$(TESTS)))
# The first measures in a float framebuffer, which VideoCore IV lacks. The others run on the fake
# machine of tests/faults, which needs GLES 3 to read its screen.
GLES3_TESTS = tests/lighting/light tests/particles/waking tests/shadows/drafts

check_LTLIBRARIES += tests/reruns/videocore_iv.la
tests_reruns_videocore_iv_la_LDFLAGS = -module -avoid-version -shared -rpath $(abs_builddir)

check-drivers:
	$(MAKE) $(AM_MAKEFLAGS) check-softpipe
	$(MAKE) $(AM_MAKEFLAGS) check-gles2

check-softpipe:
	LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=softpipe CK_TIMEOUT_MULTIPLIER=5 \
		$(MAKE) $(AM_MAKEFLAGS) check-cases $(call ONLY,$(DRAWING_TESTS))

check-gles2:
	LIBGL_ALWAYS_SOFTWARE=1 $(MAKE) $(AM_MAKEFLAGS) check-cases \
		$(call ONLY,$(filter-out $(GLES3_TESTS),$(DRAWING_TESTS))) \
		LOG_COMPILER=$(abs_srcdir)/tests/reruns/on-gles2

THREADED_TESTS = tests/clusters/storage tests/data/history tests/data/http tests/data/mqtt \
	tests/data/sources tests/image/showing tests/import/loading tests/remote/fleet \
	tests/remote/server tests/screen/actions tests/screen/editing
# llvmpipe's own threads are left out.
UNDER_TSAN = LP_NUM_THREADS=0 CK_TIMEOUT_MULTIPLIER=5 \
	TSAN_OPTIONS='suppressions=$(abs_srcdir)/tests/reruns/threads.supp:exitcode=99'

threads/Makefile:
	$(MKDIR_P) threads
	cd threads && $(abs_top_srcdir)/configure --quiet CC='$(CC)' LDFLAGS='$(LDFLAGS)' \
		CFLAGS='-O1 -g1 -fsanitize=thread'

check-threads: threads/Makefile
	$(UNDER_TSAN) $(MAKE) $(AM_MAKEFLAGS) -C threads check-cases $(call ONLY,$(THREADED_TESTS))
	$(UNDER_TSAN) VITRINE_SOAK_FRAMES=12000 $(MAKE) $(AM_MAKEFLAGS) -C threads soak

clean-threads:
	rm -rf threads
