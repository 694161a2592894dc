# The program's own loop on a simulated clock, which the sweeps of faults use too.
PLAYER_RIG = \
	tests/data/servers.c \
	tests/support/player.c \
	tests/support/player.h \
	tests/support/samples.c \
	tests/support/samples.h \
	tests/support/sim_clock.c \
	tests/support/sim_clock.h \
	tests/support/stand_in.h
PLAYER_LDADD = tests/libsupport.la libremote.la libvitrine.la $(PNG_LIBS) $(CHECK_LIBS)

check_PROGRAMS += tests/soak/ages
TESTS += tests/soak/ages
tests_soak_ages_SOURCES = tests/soak/ages.c $(PLAYER_RIG)
tests_soak_ages_LDADD = $(PLAYER_LDADD)
tests_soak_ages_LDFLAGS = -export-dynamic

EXTRA_PROGRAMS += tests/soak/soak
CLEANFILES += tests/soak/soak
tests_soak_soak_SOURCES = tests/soak/soak.c tests/soak/holdings.c tests/soak/holdings.h $(PLAYER_RIG)
tests_soak_soak_LDADD = $(PLAYER_LDADD)
tests_soak_soak_LDFLAGS = -export-dynamic

PHONY += soak
soak: all
	$(MAKE) $(AM_MAKEFLAGS) tests/soak/soak
	$(AM_TESTS_ENVIRONMENT) tests/soak/soak
