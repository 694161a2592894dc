SHADOW_TESTS = \
	tests/shadows/drafts \
	tests/shadows/drawn \
	tests/shadows/grid \
	tests/shadows/ground \
	tests/shadows/lamps \
	tests/shadows/sun
check_PROGRAMS += $(SHADOW_TESTS)
TESTS += $(SHADOW_TESTS)

check_LTLIBRARIES += tests/shadows/libset.la
tests_shadows_libset_la_SOURCES = tests/shadows/set.c tests/shadows/set.h
SET_LDADD = tests/shadows/libset.la $(PROPS_LDADD)

tests_shadows_drafts_SOURCES = tests/shadows/drafts.c $(fault_sources)
tests_shadows_drafts_LDADD = $(SET_LDADD)
tests_shadows_drawn_LDADD = $(SET_LDADD)
tests_shadows_ground_LDADD = $(SET_LDADD)
tests_shadows_lamps_LDADD = $(SET_LDADD)
tests_shadows_sun_LDADD = $(SET_LDADD)
