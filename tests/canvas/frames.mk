# What a frame costs on the Pi's drivers, and how that grows.
EXTRA_PROGRAMS += tests/videocore/dashboard
CLEANFILES += tests/videocore/dashboard
EXTRA_DIST += tests/videocore/check-dashboard
tests_videocore_dashboard_SOURCES = tests/videocore/dashboard.c tests/videocore/window.c \
	tests/bench/clock.h
tests_videocore_dashboard_LDADD = libcore.la $(PNG_LIBS)
tests_videocore_dashboard_LDFLAGS = $(WINDOW_WRAPS)

PHONY += check-videocore-dashboard
check-videocore check-videocore-long: check-videocore-dashboard
check-videocore-dashboard: tests/videocore/dashboard
	@$(srcdir)/tests/videocore/check-dashboard tests/videocore

BENCH_TARGETS += bench-videocore-dashboard
bench-videocore-dashboard: tests/videocore/dashboard
	@met=yes; for gpu in vc4 v3d42 v3d71; do \
		VIDEOCORE_TIMED=1 $(srcdir)/tests/videocore/on-videocore $$gpu \
			tests/videocore/dashboard timed 2>/dev/null || met=no; \
	done; test $$met = yes

EXTRA_PROGRAMS += tests/bench/canvas_growth
CLEANFILES += tests/bench/canvas_growth
tests_bench_canvas_growth_SOURCES = tests/bench/canvas_growth.c tests/bench/clock.h
tests_bench_canvas_growth_LDADD = libscreen.la libcore.la -lm

BENCH_TARGETS += bench-canvas-growth
bench-canvas-growth: tests/bench/canvas_growth
	@folder=$$(mktemp -d) && trap 'rm -rf "$$folder"' EXIT && cd "$$folder" && \
		VIDEOCORE_TIMED=1 '$(abs_top_srcdir)/tests/videocore/on-videocore' v3d42 \
			'$(abs_builddir)/tests/bench/canvas_growth'
