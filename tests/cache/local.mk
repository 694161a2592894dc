CACHE_TESTS = tests/cache/folder tests/cache/packs tests/cache/light
if HAVE_ASSIMP
CACHE_TESTS += tests/cache/conversions
endif
check_PROGRAMS += $(CACHE_TESTS)
TESTS += $(CACHE_TESTS)

CACHE_RIG = tests/cache/entries.c tests/cache/entries.h
tests_cache_folder_SOURCES = tests/cache/folder.c $(CACHE_RIG)
tests_cache_packs_SOURCES = tests/cache/packs.c $(CACHE_RIG)
tests_cache_packs_LDADD = $(SHOP_LDADD)
tests_cache_light_SOURCES = tests/cache/light.c $(CACHE_RIG)
tests_cache_conversions_SOURCES = tests/cache/conversions.c $(CACHE_RIG)
tests_cache_conversions_LDADD = $(ASSET_LDADD)
