# The program sees only the public headers and the shared library, as any other would.
if WITH_PROGRAM
bin_PROGRAMS += vitrine
endif
vitrine_CPPFLAGS = $(PUBLIC_CPPFLAGS) -I$(top_srcdir)/src -I$(top_builddir)/src $(JANSSON_CFLAGS) \
	$(PNG_CFLAGS)
vitrine_LDADD = libremote.la libvitrine.la $(JANSSON_LIBS) $(PNG_LIBS) -lm
vitrine_SOURCES = \
	src/cli/bench.c \
	src/cli/check.c \
	src/cli/displays.c \
	src/cli/exhibit.c \
	src/cli/exhibit.h \
	src/cli/exhibit_fault.c \
	src/cli/exhibit_image.c \
	src/cli/exhibit_model.c \
	src/cli/exhibit_screen.c \
	src/cli/input_options.c \
	src/cli/input_options.h \
	src/cli/inspect.c \
	src/cli/inspect_screen.c \
	src/cli/listen.c \
	src/cli/listen.h \
	src/cli/main.c \
	src/cli/new.c \
	src/cli/option_table.c \
	src/cli/option_table.h \
	src/cli/options.c \
	src/cli/options.h \
	src/cli/picture.c \
	src/cli/picture.h \
	src/cli/prepare.c \
	src/cli/progress.c \
	src/cli/progress.h \
	src/cli/render.c \
	src/cli/report.c \
	src/cli/report.h \
	src/cli/schema.c \
	src/cli/show.c \
	src/cli/slide.c \
	src/cli/slide.h \
	src/cli/stage.c \
	src/cli/stage.h \
	src/cli/values.c \
	src/cli/values.h \
	src/cli/watchdog.c \
	src/cli/watchdog.h
