IMAGE_TESTS = \
	tests/image/stills \
	tests/image/animation \
	tests/image/damage \
	tests/image/showing \
	tests/image/corpus
if HAVE_SVG
IMAGE_TESTS += tests/image/svg
endif
check_PROGRAMS += $(IMAGE_TESTS)
TESTS += $(IMAGE_TESTS)

check_LTLIBRARIES += tests/image/libsamples.la
tests_image_libsamples_la_SOURCES = tests/image/samples.c tests/image/samples.h
IMAGE_LDADD = tests/image/libsamples.la $(ASSET_LDADD) -lz

tests_image_stills_LDADD = $(IMAGE_LDADD)
tests_image_animation_LDADD = $(IMAGE_LDADD)
tests_image_damage_LDADD = $(IMAGE_LDADD)
tests_image_showing_LDADD = $(IMAGE_LDADD)
tests_image_corpus_LDADD = $(IMAGE_LDADD)
tests_image_svg_LDADD = $(IMAGE_LDADD)
tests_image_damage_LDFLAGS = $(WRAP_ALLOCATIONS)
tests_image_showing_LDFLAGS = $(WRAP_ALLOCATIONS)
