# Each target is a test that replays its seeds and findings. `make fuzz` builds the same programs
# in a tree of their own, with libFuzzer as the driver.
FUZZ_TESTS = \
	tests/fuzz/cache \
	tests/fuzz/entries \
	tests/fuzz/expression \
	tests/fuzz/gltf \
	tests/fuzz/hdr \
	tests/fuzz/remote \
	tests/fuzz/screen
if HAVE_ASSIMP
FUZZ_TESTS += tests/fuzz/import
endif
check_PROGRAMS += $(FUZZ_TESTS)
TESTS += $(FUZZ_TESTS)
EXTRA_DIST += tests/fuzz/findings tests/fuzz/run tests/fuzz/seeds

check_LTLIBRARIES += tests/fuzz/libfuzz.la tests/fuzz/libreplay.la
tests_fuzz_libfuzz_la_SOURCES = tests/fuzz/fuzz.c tests/fuzz/fuzz.h tests/fuzz/hill.h \
	tests/fuzz/packed.h
tests_fuzz_libreplay_la_SOURCES = tests/fuzz/replay.c
EXTRA_LTLIBRARIES += tests/fuzz/libmutate.la
tests_fuzz_libmutate_la_SOURCES = tests/fuzz/mutate.c tests/fuzz/mutate.h tests/fuzz/mutate_json.c

FUZZ_DRIVER = tests/libsupport.la tests/fuzz/libreplay.la $(CHECK_LIBS)
FUZZ_LDADD = $(FUZZ_DRIVER) tests/fuzz/libfuzz.la
FUZZ_STAGE = tests/fuzz/stage.c tests/fuzz/stage.h
FUZZ_FENCE = -Wl,--wrap=vitr_task_start,--wrap=vitr_document_join

tests_fuzz_cache_LDADD = $(FUZZ_LDADD) libcore.la
tests_fuzz_entries_LDADD = $(FUZZ_LDADD) libcore.la
tests_fuzz_entries_LDFLAGS = -Wl,--wrap=vitr_disk_open,--wrap=vitr_disk_begin,--wrap=vitr_disk_put \
	-Wl,--wrap=vitr_module_find,--wrap=vitr_module_start,--wrap=vitr_lighting_studio_sky
tests_fuzz_expression_LDADD = $(FUZZ_LDADD) $(FUZZ_MUTATOR) libdata.la
tests_fuzz_gltf_LDADD = $(FUZZ_LDADD) $(FUZZ_MUTATOR) libcore.la
tests_fuzz_hdr_LDADD = $(FUZZ_LDADD) libcore.la
tests_fuzz_hdr_LDFLAGS = -Wl,--wrap=calloc
tests_fuzz_remote_SOURCES = tests/fuzz/remote.c $(FUZZ_STAGE)
tests_fuzz_remote_LDADD = $(FUZZ_LDADD) $(FUZZ_MUTATOR) libremote.la
tests_fuzz_remote_LDFLAGS = $(FUZZ_FENCE)
tests_fuzz_screen_SOURCES = tests/fuzz/screen.c $(FUZZ_STAGE)
tests_fuzz_screen_LDADD = $(FUZZ_LDADD) $(FUZZ_MUTATOR) libscreen.la
tests_fuzz_screen_LDFLAGS = $(FUZZ_FENCE)
tests_fuzz_import_SOURCES = tests/fuzz/import.c $(IMPORT_MENDERS)
tests_fuzz_import_LDADD = $(FUZZ_LDADD) $(FUZZ_MUTATOR) libcore.la -lminizip -lexpat
tests_fuzz_import_LDFLAGS = -Wl,--wrap=fail,--wrap=rewrite_lines

PHONY += fuzz
fuzz:
	+$(srcdir)/tests/fuzz/run $(if $(MINUTES),--minutes $(MINUTES)) $(or $(TARGETS),$(notdir $(FUZZ_TESTS)))
