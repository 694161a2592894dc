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
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [AC_MSG_ERROR([pkg-config is missing; install pkgconf])])

AC_ARG_ENABLE([minimal], [AS_HELP_STRING([--enable-minimal],
	[leave out the program, and every part that no --with-PART names])])
AS_IF([test "$enable_minimal" = yes], [vitr_default=no], [vitr_default=yes])

VITR_MODULES([GRAPHICS], [libdrm], [libdrm-dev], [gbm], [libgbm-dev], [egl], [libegl-dev],
	[glesv2], [libgles-dev])
AC_SEARCH_LIBS([dlopen], [dl])
AC_CHECK_HEADER([xxhash.h], [], [VITR_MISSING([xxhash.h], [libxxhash-dev])])
AC_DEFINE([XXH_INLINE_ALL], [1], [xxHash is inlined, not linked.])
# On 32-bit ARM, xxHash 0.8.1 would read memory in a way that breaks the aliasing rules.
AC_DEFINE([XXH_FORCE_MEMORY_ACCESS], [0], [xxHash reads by memcpy().])

VITR_PART([files], [models and images], [
	VITR_MODULES([JANSSON], [jansson], [libjansson-dev])
	VITR_MODULES([PNG], [libpng], [libpng-dev])
	VITR_MODULES([EXPAT], [expat], [libexpat1-dev])
	VITR_LOADED_LATE([
		VITR_MODULES([PICTURE], [libjpeg], [libjpeg-dev], [libwebpdemux], [libwebp-dev],
			[libwebp], [libwebp-dev], [lcms2], [liblcms2-dev], [libexif], [libexif-dev])
		VITR_LIBRARY([PICTURE], [gif], [DGifGetImageHeader], [libgif-dev])])])
VITR_PART([text], [fonts and text], [
	VITR_MODULES([TEXT], [freetype2], [libfreetype-dev], [harfbuzz], [libharfbuzz-dev],
		[fribidi], [libfribidi-dev], [fontconfig], [libfontconfig-dev])
	VITR_LIBRARY([TEXT], [unistring], [uc_is_property_emoji_presentation], [libunistring-dev])])
VITR_PART([input], [touch, mouse and keyboard], [
	VITR_LOADED_LATE([
		VITR_MODULES([INPUT], [libinput >= 1.19], [libinput-dev], [libudev], [libudev-dev],
			[xkbcommon], [libxkbcommon-dev])])])
VITR_PART([meshoptimizer], [faster meshes, and EXT_meshopt_compression], [
	VITR_LIBRARY([MESHOPT], [meshoptimizer], [meshopt_optimizeVertexCache],
		[libmeshoptimizer-dev])])
# All that the library links has now been found.
AC_SUBST([REQUIRES_PRIVATE], [$vitr_modules])
AC_SUBST([LIBS_PRIVATE], [$vitr_libraries])

VITR_MODULE([svg], [SVG], [librsvg2-dev], [files], [
	PKG_CHECK_MODULES([SVG], [librsvg-2.0 >= 2.52], [vitr_found=yes], [:])
	# The headers of librsvg and GLib do not pass our warnings.
	SVG_CFLAGS=$(echo " $SVG_CFLAGS" | sed 's/ -I/ -isystem /g')])
# Draco's pkg-config file is broken in Debian 13.
VITR_MODULE([draco], [Draco meshes], [libdraco-dev], [files], [
	AC_LANG_PUSH([C++])
	AC_CHECK_HEADER([draco/compression/decode.h], [vitr_found=yes], [], [/* alone */])
	AC_LANG_POP([C++])])
VITR_MODULE([assimp], [STL, OBJ, PLY, FBX and 3MF], [libassimp-dev libminizip-dev],
	[files meshoptimizer], [
	AC_CHECK_HEADER([assimp/cimport.h],
		[AC_CHECK_HEADER([minizip/unzip.h], [vitr_found=yes], [], [/* alone */])],
		[], [/* alone */])])

AC_ARG_ENABLE([program], [AS_HELP_STRING([--disable-program], [build only the library])],
	[], [AS_IF([test -z "$vitr_left_out"], [enable_program=$vitr_default], [enable_program=no])])
vitr_switch=--disable-program
AS_IF([test "$enable_program" = yes], [
	AS_IF([test -n "$vitr_left_out"], [AC_MSG_ERROR([the program needs$vitr_left_out])])
	VITR_MODULES([SCREEN], [yaml-0.1], [libyaml-dev])
	VITR_LOADED_LATE([
		VITR_MODULES([DATA], [libcurl], [libcurl4-openssl-dev], [libmosquitto],
			[libmosquitto-dev], [sqlite3], [libsqlite3-dev])
		VITR_LIBRARY([DATA], [csv], [csv_parse], [libcsv-dev])
		VITR_MODULES([QR], [libqrencode], [libqrencode-dev])
		VITR_MODULES([REMOTE], [libmicrohttpd], [libmicrohttpd-dev])])])
AM_CONDITIONAL([WITH_PROGRAM], [test "$enable_program" = yes])
VITR_SUMMARIZE([program], [$enable_program],
	[the vitrine command${vitr_left_out:+ (needs$vitr_left_out)}])
VITR_STOP_IF_MISSING

AS_IF([test -z "$GLSLANG"],
	[VITR_SUMMARIZE([glslang], [no], [the check of the shaders (install glslang-tools)])])
VITR_FOR_TESTS([CHECK], [check], [check], [the tests])
VITR_FOR_TESTS([PANGO], [pangocairo], [libpango1.0-dev], [the tests that compare text])
VITR_FOR_TESTS([CAIRO], [cairo], [libcairo2-dev], [the tests that compare paths])

# Plain ARMv6 has no instruction for it.
AC_LINK_IFELSE([AC_LANG_PROGRAM([[_Atomic long long n;]], [[return (int)n++;]])], [],
	[LIBS="$LIBS -latomic"])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AM_CONDITIONAL([WERROR], [test "$enable_werror" = yes])

AC_CONFIG_FILES([Makefile vitrine.pc])
AC_OUTPUT

AS_IF([test "$silent" != yes], [AS_ECHO(["
$PACKAGE_STRING for $host, to be installed in $prefix
Compiler: $CC $CFLAGS
$vitr_summary"])])
