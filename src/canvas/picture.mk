libcore_la_SOURCES += \
	src/asset/gif.c \
	src/asset/picture_file.c \
	src/asset/picture_file.h \
	src/asset/svg.c \
	src/asset/svg_module.h \
	src/asset/svg_size.c \
	src/asset/svg_size.h \
	src/asset/webp.c \
	src/base/module.c \
	src/base/module.h \
	src/canvas/picture.c \
	src/canvas/picture.h \
	src/canvas/picture_gallery.c \
	src/canvas/picture_gallery.h \
	src/canvas/picture_print.c \
	src/canvas/picture_print.h \
	src/canvas/picture_show.c \
	src/renderer/pictures.c

# src/base/module.c looks for modules here, and in modules/ of the build tree.
moduleexecdir = $(pkglibdir)
moduleexec_PROGRAMS =

if HAVE_SVG
moduleexec_PROGRAMS += modules/vitrine-svg
modules_vitrine_svg_SOURCES = src/asset/svg_module.c
modules_vitrine_svg_CPPFLAGS = $(PUBLIC_CPPFLAGS) -I$(top_srcdir)/src $(SVG_CFLAGS)
modules_vitrine_svg_LDADD = $(SVG_LIBS)
endif
