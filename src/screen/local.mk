libscreen_la_SOURCES += \
	src/screen/action.c \
	src/screen/action_keys.c \
	src/screen/alert_view.c \
	src/screen/alerts.c \
	src/screen/dialog.c \
	src/screen/dialog_view.c \
	src/screen/edition.c \
	src/screen/editor.c \
	src/screen/edits.c \
	src/screen/edits.h \
	src/screen/fleet_keys.c \
	src/screen/fleet_keys.h \
	src/screen/grammar.c \
	src/screen/grammar.h \
	src/screen/grid.c \
	src/screen/grid.h \
	src/screen/kiosk.c \
	src/screen/kiosk.h \
	src/screen/layout.c \
	src/screen/notice.c \
	src/screen/pager.c \
	src/screen/pages.c \
	src/screen/pages.h \
	src/screen/part.c \
	src/screen/part.h \
	src/screen/plan.c \
	src/screen/play.c \
	src/screen/power.c \
	src/screen/proof.c \
	src/screen/proof.h \
	src/screen/recovery.c \
	src/screen/region.c \
	src/screen/region.h \
	src/screen/reload.c \
	src/screen/repeat.c \
	src/screen/schedule.c \
	src/screen/schedule.h \
	src/screen/state.h \
	src/screen/ticks.c \
	src/screen/touch.c \
	src/screen/variables.c \
	src/screen/view.c \
	src/screen/view.h \
	src/screen/words.c

EXTRA_PROGRAMS += tests/bench/screen_file
CLEANFILES += tests/bench/screen_file
EXTRA_DIST += tests/bench/dashboard.yaml
tests_bench_screen_file_SOURCES = tests/bench/screen_file.c tests/bench/clock.h
tests_bench_screen_file_LDADD = libscreen.la libvitrine.la -lm

# MODE=quiet or MODE=busy runs one half.
BENCH_TARGETS += bench-screen
bench-screen: tests/bench/screen_file tests/bench/dashboard
	@folder=$$(mktemp -d) && trap 'rm -rf "$$folder"' EXIT && \
		cp $(srcdir)/tests/bench/dashboard.yaml "$$folder" && cd "$$folder" && \
		'$(abs_builddir)/tests/bench/screen_file' '$(abs_builddir)/tests/bench/dashboard' $(MODE)
