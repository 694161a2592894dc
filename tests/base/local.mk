base_tests = tests/base/back_off tests/base/library tests/base/matrix
check_PROGRAMS += $(base_tests)
TESTS += $(base_tests)
