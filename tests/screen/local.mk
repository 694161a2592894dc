KIOSK_TESTS = tests/screen/grid tests/screen/schedule tests/screen/pages tests/screen/alerts \
	tests/screen/actions tests/screen/rest tests/screen/editing tests/screen/commands \
	tests/screen/endurance
check_PROGRAMS += $(KIOSK_TESTS)
TESTS += $(KIOSK_TESTS)

# Not the core as well as the shared library, which libscreen brings.
KIOSK_LDADD = tests/libsupport.la libscreen.la libvitrine.la $(CHECK_LIBS)
KIOSK_RIG = tests/screen/rig.c tests/screen/rig.h
tests_screen_grid_LDADD = $(KIOSK_LDADD)
tests_screen_schedule_LDADD = $(KIOSK_LDADD)
tests_screen_pages_SOURCES = tests/screen/pages.c $(KIOSK_RIG)
tests_screen_pages_LDADD = $(KIOSK_LDADD)
tests_screen_pages_LDFLAGS = -export-dynamic
tests_screen_alerts_SOURCES = tests/screen/alerts.c $(KIOSK_RIG)
tests_screen_alerts_LDADD = $(KIOSK_LDADD)
tests_screen_actions_SOURCES = tests/screen/actions.c $(KIOSK_RIG)
tests_screen_actions_LDADD = $(KIOSK_LDADD)
tests_screen_rest_SOURCES = tests/screen/rest.c $(KIOSK_RIG)
tests_screen_rest_LDADD = $(KIOSK_LDADD)
tests_screen_editing_SOURCES = tests/screen/editing.c $(KIOSK_RIG)
tests_screen_editing_LDADD = $(KIOSK_LDADD)
tests_screen_endurance_SOURCES = tests/screen/endurance.c $(KIOSK_RIG)
tests_screen_endurance_LDADD = $(KIOSK_LDADD)
tests_screen_endurance_LDFLAGS = -export-dynamic
tests_screen_commands_SOURCES = tests/screen/commands.c tests/cli/program.c tests/cli/program.h
