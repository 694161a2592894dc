MANUAL_TESTS = tests/manual/commands.py tests/manual/programs.py tests/manual/references.py
TESTS += $(MANUAL_TESTS)
EXTRA_DIST += $(MANUAL_TESTS) \
	tests/manual/pages.py \
	tests/manual/props.py \
	tests/manual/setting.c \
	tests/manual/setting.h
