check_PROGRAMS += tests/base/matrix
TESTS += tests/base/matrix
