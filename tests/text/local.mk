TEXT_TESTS = tests/text/bitmaps tests/text/cache tests/text/fonts tests/text/lines
if HAVE_PANGO
TEXT_TESTS += tests/text/pango
endif
check_PROGRAMS += $(TEXT_TESTS)
TESTS += $(TEXT_TESTS)

TEXT_SAMPLE = tests/text/sample.c tests/text/sample.h
tests_text_bitmaps_SOURCES = tests/text/bitmaps.c $(TEXT_SAMPLE)
tests_text_cache_SOURCES = tests/text/cache.c $(TEXT_SAMPLE)
tests_text_cache_LDFLAGS = $(WRAP_ALLOCATIONS)
tests_text_fonts_SOURCES = tests/text/fonts.c $(TEXT_SAMPLE)
tests_text_lines_SOURCES = tests/text/lines.c $(TEXT_SAMPLE)
tests_text_pango_SOURCES = tests/text/pango.c $(TEXT_SAMPLE)
tests_text_pango_LDADD = $(LDADD) $(PANGO_LIBS)

EXTRA_PROGRAMS += tests/text/speed
CLEANFILES += tests/text/speed
tests_text_speed_LDADD = libcore.la
