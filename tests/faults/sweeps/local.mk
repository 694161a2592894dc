SWEEP_RIG = $(PLAYER_RIG) \
	tests/faults/sweeps/history.c \
	tests/faults/sweeps/sites.c \
	tests/faults/sweeps/sites.h \
	tests/faults/sweeps/stand_ins.c \
	tests/faults/sweeps/stories.c \
	tests/faults/sweeps/sweep.c \
	tests/faults/sweeps/sweep.h \
	tests/faults/sweeps/trial.c \
	tests/faults/sweeps/trial.h

check_PROGRAMS += tests/faults/sweeps/quick
TESTS += tests/faults/sweeps/quick
tests_faults_sweeps_quick_SOURCES = tests/faults/sweeps/quick.c $(SWEEP_RIG)
tests_faults_sweeps_quick_LDADD = $(PLAYER_LDADD)
tests_faults_sweeps_quick_LDFLAGS = -export-dynamic

# The program as a function, so that its commands skip the places that the stories have tried.
EXTRA_LTLIBRARIES += tests/faults/sweeps/libprogram.la
tests_faults_sweeps_libprogram_la_SOURCES = $(vitrine_SOURCES)
tests_faults_sweeps_libprogram_la_CPPFLAGS = $(vitrine_CPPFLAGS) -Dmain=program_main
tests_faults_sweeps_libprogram_la_CFLAGS = $(AM_CFLAGS) -Wno-missing-prototypes

EXTRA_PROGRAMS += tests/faults/sweeps/whole
CLEANFILES += tests/faults/sweeps/whole tests/faults/sweeps/libprogram.la
tests_faults_sweeps_whole_SOURCES = tests/faults/sweeps/whole.c $(SWEEP_RIG)
tests_faults_sweeps_whole_LDADD = tests/faults/sweeps/libprogram.la $(PLAYER_LDADD) $(vitrine_LDADD)
tests_faults_sweeps_whole_LDFLAGS = -export-dynamic

PHONY += check-faults
check-faults: all
	$(MAKE) $(AM_MAKEFLAGS) tests/faults/sweeps/whole
	$(AM_TESTS_ENVIRONMENT) tests/faults/sweeps/whole
