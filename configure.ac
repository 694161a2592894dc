AC_PREREQ([2.69])
AC_INIT([Vitrine], [0.1.0], [], [vitrine])
AC_CONFIG_SRCDIR([include/vitrine/vitrine.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects dist-xz no-dist-gzip tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_CXX
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AM_PROG_AR
LT_INIT([disable-static])

AC_ARG_VAR([CC_FOR_BUILD], [C compiler for the tools that run during the build])
AC_ARG_VAR([CFLAGS_FOR_BUILD], [flags for CC_FOR_BUILD])
: "${CC_FOR_BUILD=cc}" "${CFLAGS_FOR_BUILD=-O2}"
AC_ARG_VAR([GLSLANG], [the GLSL validator that checks the shaders])
AC_CHECK_PROGS([GLSLANG], [glslangValidator])
AM_CONDITIONAL([HAVE_GLSLANG], [test -n "$GLSLANG"])
AS_IF([test -z "$GLSLANG"],
	[AC_MSG_WARN([glslangValidator is missing (package glslang-tools); make will not check the shaders])])

PKG_CHECK_MODULES([GRAPHICS], [libdrm gbm egl glesv2])
PKG_CHECK_MODULES([INPUT], [libinput >= 1.19 libudev xkbcommon])
PKG_CHECK_MODULES([JANSSON], [jansson])
PKG_CHECK_MODULES([PNG], [libpng])
PKG_CHECK_MODULES([JPEG], [libjpeg])
PKG_CHECK_MODULES([PICTURE], [libwebp libwebpdemux lcms2 libexif expat])
AC_CHECK_LIB([gif], [DGifGetImageHeader], [PICTURE_LIBS="$PICTURE_LIBS -lgif"],
	[AC_MSG_ERROR([giflib 5.2 is missing; install libgif-dev])])
AC_SEARCH_LIBS([dladdr], [dl])
AC_ARG_WITH([svg], [AS_HELP_STRING([--without-svg], [leave out the module that draws SVG])],
	[], [with_svg=auto])
AS_IF([test "$with_svg" != no],
	[PKG_CHECK_MODULES([SVG], [librsvg-2.0 >= 2.52], [with_svg=yes],
		[AS_IF([test "$with_svg" = yes],
			[AC_MSG_ERROR([librsvg is missing; install librsvg2-dev])],
			[AC_MSG_WARN([librsvg is missing (package librsvg2-dev); SVG will be refused])])])])
# The headers of librsvg and GLib do not pass our warnings.
SVG_CFLAGS=$(echo " $SVG_CFLAGS" | sed 's/ -I/ -isystem /g')
AM_CONDITIONAL([HAVE_SVG], [test "$with_svg" = yes])
AM_COND_IF([HAVE_SVG], [AC_DEFINE([HAVE_SVG], [1], [The module that draws SVG is built.])])
AC_CHECK_HEADER([xxhash.h], [], [AC_MSG_ERROR([xxHash is missing; install libxxhash-dev])])
AC_CHECK_LIB([meshoptimizer], [meshopt_optimizeVertexCache],
	[AC_SUBST([MESHOPT_LIBS], [-lmeshoptimizer])],
	[AC_MSG_ERROR([meshoptimizer is missing; install libmeshoptimizer-dev])])
PKG_CHECK_MODULES([TEXT], [freetype2 harfbuzz fribidi fontconfig])
AC_CHECK_LIB([unistring], [uc_is_property_emoji_presentation],
	[AC_SUBST([UNISTRING_LIBS], [-lunistring])],
	[AC_MSG_ERROR([libunistring 1.0 or later is missing; install libunistring-dev])])
VITR_IMPORTERS
PKG_CHECK_MODULES([DATA], [libcurl libmosquitto sqlite3])
# Those three are loaded when a screen first needs them.
AC_CHECK_LIB([csv], [csv_parse], [DATA_LIBS="-lcsv -lunistring"],
	[AC_MSG_ERROR([libcsv is missing; install libcsv-dev])])
PKG_CHECK_MODULES([SCREEN], [yaml-0.1 libqrencode])
PKG_CHECK_MODULES([PANGO], [pangocairo], [have_pango=yes], [have_pango=no
	AC_MSG_WARN([Pango is missing (package libpango1.0-dev); no test will compare text with it])])
AM_CONDITIONAL([HAVE_PANGO], [test "$have_pango" = yes])
PKG_CHECK_MODULES([CAIRO], [cairo], [have_cairo=yes], [have_cairo=no
	AC_MSG_WARN([Cairo is missing (package libcairo2-dev); paths will not be tested])])
AM_CONDITIONAL([HAVE_CAIRO], [test "$have_cairo" = yes])
PKG_CHECK_MODULES([CHECK], [check], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

AM_CONDITIONAL([WITH_PROGRAM], [true])
# Plain ARMv6 has no instruction for it.
AC_LINK_IFELSE([AC_LANG_PROGRAM([[_Atomic long long n;]], [[return (int)n++;]])], [],
	[LIBS="$LIBS -latomic"])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AM_CONDITIONAL([WERROR], [test "$enable_werror" = yes])

AC_CONFIG_FILES([Makefile vitrine.pc])
AC_OUTPUT
