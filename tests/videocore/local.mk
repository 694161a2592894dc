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

WINDOWED += tests/videocore/acts
tests_videocore_acts_SOURCES = tests/videocore/acts.c tests/videocore/need.h \
	tests/videocore/window.c $(BASELINE)
tests_videocore_acts_LDADD = libcore.la
tests_videocore_acts_LDFLAGS = $(WINDOW_WRAPS)

# The examples, on a display of 1920x1080.
WINDOWED += tests/videocore/hd-model tests/videocore/hd-panel tests/videocore/hd-points \
	tests/videocore/tour
FULL_HD = tests/videocore/full_hd.c tests/videocore/window.c tests/videocore/window.h
FULL_HD_WRAPS = $(WINDOW_WRAPS) -Wl,--wrap=vitr_renderer_create,--wrap=vitr_gpu_end_pass
tests_videocore_hd_model_SOURCES = examples/model.c $(FULL_HD)
tests_videocore_hd_model_LDADD = libcore.la
tests_videocore_hd_model_LDFLAGS = $(FULL_HD_WRAPS)
tests_videocore_hd_panel_SOURCES = examples/panel.c $(FULL_HD)
tests_videocore_hd_panel_LDADD = libcore.la
tests_videocore_hd_panel_LDFLAGS = $(FULL_HD_WRAPS)
tests_videocore_hd_points_SOURCES = examples/points.c $(FULL_HD)
tests_videocore_hd_points_LDADD = libcore.la
tests_videocore_hd_points_LDFLAGS = $(FULL_HD_WRAPS)
tests_videocore_tour_SOURCES = tests/videocore/tour.c tests/videocore/need.h $(FULL_HD)
tests_videocore_tour_LDADD = libscreen.la libcore.la
tests_videocore_tour_LDFLAGS = $(FULL_HD_WRAPS)

VIDEOCORE_NATIVE_TESTS = tests/videocore/allocations tests/videocore/on-llvmpipe
if WITH_PROGRAM
TESTS += $(VIDEOCORE_NATIVE_TESTS)
endif
EXTRA_DIST += $(VIDEOCORE_NATIVE_TESTS) \
	tests/videocore/check \
	tests/videocore/clip.gltf \
	tests/videocore/count \
	tests/videocore/instructions.txt \
	tests/videocore/judges.sh \
	tests/videocore/on-videocore \
	tests/videocore/tally.c \
	tests/videocore/tap.c

PHONY += check-videocore check-videocore-long record-instructions
check-videocore: all-am tests/videocore/variants tests/videocore/oversize $(WINDOWED)
	@$(srcdir)/tests/videocore/check tests/videocore

check-videocore-long: all-am tests/videocore/variants tests/videocore/oversize $(WINDOWED)
	@$(srcdir)/tests/videocore/check tests/videocore long

record-instructions: all-am tests/videocore/variants
	@{ echo '# Made by `make record-instructions`; tests/videocore/count names the columns.' && \
		for gpu in vc4 v3d42 v3d71; do \
			$(srcdir)/tests/videocore/count tests/videocore/variants $$gpu recorded \
				2>/dev/null || exit; \
		done; } >instructions.new
	@mv instructions.new $(srcdir)/tests/videocore/instructions.txt

EXTRA_DIST += tests/fidelity/compare.py

# Debian's own Python, which is the one that has python3-pil. SCENES names a few, for a quick run.
PHONY += fidelity
fidelity: all-am
	@/usr/bin/python3 $(srcdir)/tests/fidelity/compare.py ./vitrine \
		"$${VITRINE_SHARED:-$(abs_top_srcdir)/../shared}/data" fidelity-page $(SCENES)
