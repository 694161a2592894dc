display_tests = tests/display/choice tests/display/mode tests/display/pacing
check_PROGRAMS += $(display_tests)
TESTS += $(display_tests)
