CANVAS_TESTS = tests/canvas/costs tests/canvas/dashboard \
	tests/canvas/effects tests/canvas/extremes tests/canvas/packing tests/canvas/repaint
if HAVE_PANGO
CANVAS_TESTS += tests/canvas/cairo
endif
check_PROGRAMS += $(CANVAS_TESTS)
TESTS += $(CANVAS_TESTS)

EASEL = tests/canvas/easel.c tests/canvas/easel.h
tests_canvas_cairo_SOURCES = tests/canvas/cairo.c $(EASEL)
tests_canvas_cairo_CPPFLAGS = $(AM_CPPFLAGS) $(PANGO_CFLAGS:-I%=-isystem %)
tests_canvas_cairo_LDADD = $(LDADD) $(PANGO_LIBS)
tests_canvas_costs_SOURCES = tests/canvas/costs.c $(EASEL)
tests_canvas_costs_LDFLAGS = $(WRAP_ALLOCATIONS)
tests_canvas_effects_SOURCES = tests/canvas/effects.c $(EASEL)
tests_canvas_extremes_SOURCES = tests/canvas/extremes.c $(EASEL)
tests_canvas_repaint_SOURCES = tests/canvas/repaint.c $(EASEL)

include tests/canvas/frames.mk
