check_PROGRAMS += tests/limits/commands tests/limits/messages
TESTS += tests/limits/commands tests/limits/messages
tests_limits_commands_SOURCES = tests/limits/commands.c $(FLEET_RIG)
tests_limits_commands_LDADD = $(REMOTE_LDADD) -lmosquitto
tests_limits_messages_SOURCES = tests/limits/messages.c $(DATA_RIG) $(DATA_SERVERS)
tests_limits_messages_LDADD = $(DATA_TEST_LIBS)
tests_limits_messages_LDFLAGS = $(DATA_RIG_FLAGS)

if HAVE_ASSIMP
if HAVE_SVG
TESTS += tests/limits/past.py tests/limits/reach.py
endif
endif
EXTRA_DIST += tests/limits/growth.py tests/limits/past.py tests/limits/reach.py tests/limits/rig.py

BENCH_TARGETS += bench-limits
bench-limits: all-am
	@$(AM_TESTS_ENVIRONMENT) $(srcdir)/tests/limits/past.py --timed && \
		$(srcdir)/tests/limits/growth.py
