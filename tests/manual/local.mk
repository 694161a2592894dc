MANUAL_TESTS = \
	tests/manual/clients.py \
	tests/manual/commands.py \
	tests/manual/pictures \
	tests/manual/programs.py \
	tests/manual/references.py \
	tests/manual/schema.py \
	tests/manual/screens.py
TESTS += $(MANUAL_TESTS)
EXTRA_DIST += $(MANUAL_TESTS) \
	tests/manual/editor.py \
	tests/manual/pages.py \
	tests/manual/props.py \
	tests/manual/setting.c \
	tests/manual/setting.h
