SPEC_TESTS = tests/spec/expressions tests/spec/files
SPEC_CHECKS = tests/spec/jinja.py
check_PROGRAMS += $(SPEC_TESTS) tests/spec/evaluate
TESTS += $(SPEC_TESTS) $(SPEC_CHECKS)
EXTRA_DIST += $(SPEC_CHECKS)

tests_spec_expressions_LDADD = libdata.la $(LDADD)
tests_spec_files_LDADD = libscreen.la $(LDADD)
tests_spec_evaluate_LDADD = libdata.la
