check_PROGRAMS += tests/shaders/color
TESTS += tests/shaders/color
