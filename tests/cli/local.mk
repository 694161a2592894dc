CLI_TESTS = tests/cli/usage tests/cli/render tests/cli/reports tests/cli/images
check_PROGRAMS += $(CLI_TESTS)
TESTS += $(CLI_TESTS)

CLI_TEST_SUPPORT = tests/cli/program.c tests/cli/program.h
tests_cli_usage_SOURCES = tests/cli/usage.c $(CLI_TEST_SUPPORT)
tests_cli_render_SOURCES = tests/cli/render.c $(CLI_TEST_SUPPORT)
tests_cli_reports_SOURCES = tests/cli/reports.c $(CLI_TEST_SUPPORT)
tests_cli_images_SOURCES = tests/cli/images.c $(CLI_TEST_SUPPORT)
tests_cli_images_LDADD = $(IMAGE_LDADD)
