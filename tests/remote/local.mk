REMOTE_TESTS = tests/remote/capture tests/remote/virtual_input tests/remote/guard \
	tests/remote/server tests/remote/fleet tests/remote/crowd
check_PROGRAMS += $(REMOTE_TESTS)
TESTS += $(REMOTE_TESTS)

REMOTE_LDADD = tests/libsupport.la libremote.la libvitrine.la $(CHECK_LIBS)
REMOTE_RIG = tests/remote/shown.c tests/remote/shown.h $(DATA_SERVERS)
FLEET_RIG = tests/remote/watcher.c tests/remote/watcher.h $(REMOTE_RIG)
tests_remote_guard_LDADD = $(REMOTE_LDADD)
tests_remote_server_SOURCES = tests/remote/server.c $(REMOTE_RIG)
tests_remote_server_LDADD = $(REMOTE_LDADD)
tests_remote_fleet_SOURCES = tests/remote/fleet.c $(FLEET_RIG)
tests_remote_fleet_LDADD = $(REMOTE_LDADD) -lmosquitto
tests_remote_crowd_SOURCES = tests/remote/crowd.c $(FLEET_RIG)
tests_remote_crowd_LDADD = $(REMOTE_LDADD) -lmosquitto
