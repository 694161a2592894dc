IMPORT_TESTS = tests/import/meshopt tests/import/choices tests/import/loading tests/import/textures
if HAVE_DRACO
IMPORT_TESTS += tests/import/draco
endif
if HAVE_ASSIMP
IMPORT_TESTS += tests/import/formats tests/import/format_corpus
endif
check_PROGRAMS += $(IMPORT_TESTS)
TESTS += $(IMPORT_TESTS)

tests_import_meshopt_LDADD = $(ASSET_LDADD)
tests_import_choices_LDADD = $(ASSET_LDADD)
tests_import_draco_LDADD = $(ASSET_LDADD)
tests_import_formats_LDADD = $(ASSET_LDADD) -lminizip
tests_import_format_corpus_LDADD = $(ASSET_LDADD)
tests_import_loading_SOURCES = tests/import/loading.c tests/import/cards.c tests/import/cards.h
tests_import_loading_LDADD = $(ASSET_LDADD)
tests_import_loading_LDFLAGS = $(WRAP_ALLOCATIONS)
tests_import_textures_SOURCES = tests/import/textures.c tests/import/cards.c tests/import/cards.h
tests_import_textures_LDADD = $(ASSET_LDADD)

# Every public model on both versions of GLES, with sheets to look at in models/.
EXTRA_PROGRAMS += tests/import/gallery
tests_import_gallery_LDADD = libcore.la $(PNG_LIBS)
tests_import_gallery_LDFLAGS = -Wl,--wrap=vitr_texture_new
CLEANFILES += tests/import/gallery models/*.png

check-models: all tests/import/gallery
	$(AM_V_at)$(MKDIR_P) models
	$(AM_V_at)tests/import/gallery "$${VITRINE_SHARED:-$(abs_top_srcdir)/../shared}/data" models \
		$(MODELS)
