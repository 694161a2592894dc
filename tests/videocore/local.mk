if WITH_PROGRAM
check_PROGRAMS += tests/videocore/variants
endif
tests_videocore_variants_SOURCES = \
	tests/videocore/easel.c \
	tests/videocore/easel.h \
	tests/videocore/variants.c
tests_videocore_variants_LDADD = libcore.la

EXTRA_PROGRAMS += tests/videocore/oversize
CLEANFILES += tests/videocore/oversize
tests_videocore_oversize_SOURCES = tests/videocore/easel.c tests/videocore/oversize.c
tests_videocore_oversize_LDADD = libcore.la

WINDOWED = tests/videocore/board tests/videocore/emitters tests/videocore/points tests/videocore/turn
WINDOW_WRAPS = -Wl,--wrap=vitr_context_open,--wrap=vitr_surface_create_in_memory,--wrap=vitr_gpu_flush
EXTRA_PROGRAMS += $(WINDOWED)
CLEANFILES += $(WINDOWED)
tests_videocore_board_SOURCES = tests/videocore/board.c tests/videocore/window.c
tests_videocore_board_LDADD = libcore.la
tests_videocore_board_LDFLAGS = $(WINDOW_WRAPS)
tests_videocore_emitters_SOURCES = tests/videocore/emitters.c tests/videocore/window.c
tests_videocore_emitters_LDADD = libcore.la
tests_videocore_emitters_LDFLAGS = $(WINDOW_WRAPS)
tests_videocore_points_SOURCES = examples/points.c tests/videocore/window.c
tests_videocore_points_LDADD = libcore.la
tests_videocore_points_LDFLAGS = $(WINDOW_WRAPS)
tests_videocore_turn_SOURCES = tests/videocore/turn.c tests/videocore/window.c
tests_videocore_turn_LDADD = libcore.la
tests_videocore_turn_LDFLAGS = $(WINDOW_WRAPS)

VIDEOCORE_NATIVE_TESTS = tests/videocore/allocations tests/videocore/on-llvmpipe
if WITH_PROGRAM
TESTS += $(VIDEOCORE_NATIVE_TESTS)
endif
EXTRA_DIST += $(VIDEOCORE_NATIVE_TESTS) \
	tests/videocore/check \
	tests/videocore/count \
	tests/videocore/on-videocore \
	tests/videocore/tally.c \
	tests/videocore/tap.c

PHONY += check-videocore check-videocore-long count-instructions
check-videocore: all-am tests/videocore/variants tests/videocore/oversize $(WINDOWED)
	@$(srcdir)/tests/videocore/check tests/videocore

check-videocore-long: all-am tests/videocore/variants tests/videocore/oversize $(WINDOWED)
	@$(srcdir)/tests/videocore/check tests/videocore long

count-instructions: all-am tests/videocore/variants
	@$(srcdir)/tests/videocore/count tests/videocore/variants

EXTRA_DIST += tests/fidelity/compare.py

# Debian's own Python, which is the one that has python3-pil. SCENES names a few, for a quick run.
PHONY += fidelity
fidelity: all-am
	@/usr/bin/python3 $(srcdir)/tests/fidelity/compare.py ./vitrine \
		"$${VITRINE_SHARED:-$(abs_top_srcdir)/../shared}/data" fidelity-page $(SCENES)
