base_tests = tests/base/back_off tests/base/library tests/base/matrix tests/base/stream
check_PROGRAMS += $(base_tests)
TESTS += $(base_tests)
tests_base_stream_LDFLAGS = $(WRAP_ALLOCATIONS)
