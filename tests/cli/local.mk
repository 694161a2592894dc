CLI_TESTS = tests/cli/usage tests/cli/render tests/cli/reports tests/cli/images
check_PROGRAMS += $(CLI_TESTS)
TESTS += $(CLI_TESTS)

CLI_TEST_SUPPORT = tests/cli/program.c tests/cli/program.h
tests_cli_usage_SOURCES = tests/cli/usage.c $(CLI_TEST_SUPPORT)
tests_cli_render_SOURCES = tests/cli/render.c $(CLI_TEST_SUPPORT)
tests_cli_reports_SOURCES = tests/cli/reports.c $(CLI_TEST_SUPPORT)
tests_cli_images_SOURCES = tests/cli/images.c $(CLI_TEST_SUPPORT)
tests_cli_images_LDADD = $(IMAGE_LDADD)

check_PROGRAMS += tests/cli/doctor tests/cli/watchdog
TESTS += tests/cli/doctor tests/cli/watchdog
tests_cli_doctor_SOURCES = tests/cli/doctor.c $(DOCTOR_CHECKS) $(CLI_TEST_SUPPORT)
tests_cli_watchdog_SOURCES = tests/cli/watchdog.c src/cli/watchdog.c src/cli/report.c \
	src/data/shortage.c
# Gives its objects names of their own, apart from libtool's.
tests_cli_watchdog_CFLAGS = $(AM_CFLAGS)
