check_PROGRAMS += tests/scene/update
TESTS += tests/scene/update
