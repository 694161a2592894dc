check_PROGRAMS += tests/base/library tests/base/matrix
TESTS += tests/base/library tests/base/matrix
