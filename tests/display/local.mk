display_tests = \
	tests/display/choice \
	tests/display/mode \
	tests/display/outputs \
	tests/display/pacing \
	tests/display/sysfs
check_PROGRAMS += $(display_tests)
TESTS += $(display_tests)
