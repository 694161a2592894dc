if HAVE_CAIRO
check_LTLIBRARIES += tests/path/libfigure.la
tests_path_libfigure_la_SOURCES = \
	tests/path/figure.c \
	tests/path/figure.h \
	tests/path/raster.c \
	tests/path/raster.h
tests_path_libfigure_la_CPPFLAGS = $(AM_CPPFLAGS) $(CAIRO_CFLAGS)
tests_path_libfigure_la_LIBADD = $(CAIRO_LIBS)

check_PROGRAMS += tests/path/charts tests/path/limits tests/path/shapes
TESTS += tests/path/charts tests/path/limits tests/path/shapes
tests_path_charts_LDADD = tests/path/libfigure.la $(LDADD)
tests_path_shapes_LDADD = tests/path/libfigure.la $(LDADD)
tests_path_limits_LDADD = tests/path/libfigure.la $(LDADD)
tests_path_limits_LDFLAGS = $(WRAP_ALLOCATIONS)
endif

EXTRA_PROGRAMS += tests/path/speed
CLEANFILES += tests/path/speed
tests_path_speed_SOURCES = tests/path/speed.c tests/bench/clock.h
tests_path_speed_LDADD = libcore.la
