input_tests = tests/input/gestures tests/input/keys tests/input/open tests/input/orbit \
	tests/input/screens
check_PROGRAMS += $(input_tests)
TESTS += $(input_tests)

input_rig = tests/input/rig.c tests/input/rig.h
tests_input_gestures_SOURCES = tests/input/gestures.c $(input_rig)
tests_input_keys_SOURCES = tests/input/keys.c $(input_rig)
tests_input_screens_SOURCES = tests/input/screens.c $(input_rig)
tests_input_orbit_SOURCES = tests/input/orbit.c
tests_input_orbit_LDADD = libscreen.la $(LDADD) -lm
