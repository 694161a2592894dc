BASELINE = tests/bench/baseline.c tests/bench/baseline.h

if HAVE_CHECK
check_PROGRAMS += tests/bench/fidelity
TESTS += tests/bench/fidelity
tests_bench_fidelity_SOURCES = tests/bench/fidelity.c $(BASELINE)
endif

BENCHMARKS = tests/bench/quantize tests/bench/drawing tests/bench/canvas tests/bench/large
EXTRA_PROGRAMS += $(BENCHMARKS)
CLEANFILES += $(BENCHMARKS)
tests_bench_quantize_SOURCES = tests/bench/quantize.c tests/bench/clock.h
tests_bench_quantize_LDADD = libcore.la
tests_bench_drawing_SOURCES = tests/bench/drawing.c tests/bench/clock.h $(BASELINE)
tests_bench_drawing_LDADD = libcore.la
tests_bench_large_SOURCES = tests/bench/large.c tests/bench/clock.h $(BASELINE) \
	tests/clusters/assembly.c tests/clusters/machined.c tests/clusters/machined.h
tests_bench_large_CPPFLAGS = $(AM_CPPFLAGS)
tests_bench_large_LDADD = libcore.la

BENCH_TARGETS += bench-library
bench-library: $(BENCHMARKS)
	@export VITRINE_SHARED="$${VITRINE_SHARED:-$(abs_top_srcdir)/../shared}"; \
		met=yes; for program in $(BENCHMARKS); do $$program || met=no; done; test $$met = yes

# One at a time, so that none is timed beside another.
PHONY += bench $(BENCH_TARGETS)
bench: all-am
	@missed=; for target in $(BENCH_TARGETS); do \
		$(MAKE) $(AM_MAKEFLAGS) $$target || missed="$$missed $$target"; \
	done; echo "missed:$${missed:- nothing}"; test -z "$$missed"

EXTRA_PROGRAMS += tests/bench/dashboard
CLEANFILES += tests/bench/dashboard
tests_bench_dashboard_LDADD = libcore.la
tests_bench_canvas_SOURCES = tests/bench/canvas.c tests/bench/clock.h
tests_bench_canvas_LDADD = libcore.la

EXTRA_PROGRAMS += tests/bench/particles
CLEANFILES += tests/bench/particles
tests_bench_particles_SOURCES = tests/bench/particles.c tests/bench/clock.h
tests_bench_particles_LDADD = libcore.la

BENCH_TARGETS += bench-particles
bench-particles: tests/bench/particles
	@VIDEOCORE_TIMED=1 $(srcdir)/tests/videocore/on-videocore vc4 tests/bench/particles

EXTRA_PROGRAMS += tests/bench/nodes
CLEANFILES += tests/bench/nodes
tests_bench_nodes_SOURCES = tests/bench/nodes.c tests/bench/clock.h $(BASELINE)
tests_bench_nodes_LDADD = libcore.la

BENCH_TARGETS += bench-nodes
bench-nodes: tests/bench/nodes
	@VIDEOCORE_TIMED=1 $(srcdir)/tests/videocore/on-videocore v3d42 tests/bench/nodes
