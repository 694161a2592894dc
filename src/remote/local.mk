if WITH_PROGRAM
noinst_LTLIBRARIES += libremote.la
endif
libremote_la_LIBADD = libscreen.la $(PNG_LIBS)
libremote_la_SOURCES = \
	src/remote/address.c \
	src/remote/address.h \
	src/remote/barred.c \
	src/remote/barred.h \
	src/remote/command.c \
	src/remote/command.h \
	src/remote/desk.c \
	src/remote/desk.h \
	src/remote/discovery.c \
	src/remote/discovery.h \
	src/remote/encode.c \
	src/remote/encode.h \
	src/remote/fleet.c \
	src/remote/fleet.h \
	src/remote/guard.c \
	src/remote/guard.h \
	src/remote/hands.c \
	src/remote/hands.h \
	src/remote/link.c \
	src/remote/link.h \
	src/remote/metrics.c \
	src/remote/screen_id.c \
	src/remote/screen_id.h \
	src/remote/server.c \
	src/remote/server.h \
	src/remote/status.c \
	src/remote/status.h \
	src/remote/viewfinder.c \
	src/remote/viewfinder.h \
	src/remote/web.c \
	src/remote/web.h

# The page is part of the program: each of its files becomes a list of bytes.
page_files = src/remote/page/page.css src/remote/page/page.html src/remote/page/page.js
page_bytes = $(page_files:=.inc)
EXTRA_DIST += $(page_files)
BUILT_SOURCES += $(page_bytes)
CLEANFILES += $(page_bytes)
$(page_bytes): $(page_files)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && od -An -v -tu1 $(top_srcdir)/$(@:.inc=) >$@.new
	$(AM_V_at)sed 's/[0-9][0-9]*/&,/g' $@.new >$@ && rm $@.new
src/remote/server.lo: $(page_bytes)
