# The parts that can be left out. Each leaves with_NAME at yes or no, and a line in the summary.

# VITR_SUMMARIZE(name, state, what it gives)
AC_DEFUN([VITR_SUMMARIZE], [
vitr_summary="$vitr_summary
$(printf '  %-14s %-4s %s' "$1" "$2" "$3")"])

# VITR_PART(name, what it gives, checks): a part of the library, built unless it is switched off.
AC_DEFUN([VITR_PART], [
AC_ARG_WITH([$1], [AS_HELP_STRING([--without-$1], [leave out $2])], [], [with_$1=$vitr_default])
vitr_switch=--without-$1
AS_CASE([$with_$1], [yes], [$3], [no], [vitr_left_out="$vitr_left_out --with-$1"],
	[AC_MSG_ERROR([--with-$1 takes no value; set PKG_CONFIG_PATH, CPPFLAGS or LDFLAGS])])
AM_CONDITIONAL(m4_toupper([WITH_$1]), [test "$with_$1" = yes])
VITR_SUMMARIZE([$1], [$with_$1], [$2])])

# VITR_MODULE(name, what it reads, Debian package, parts that it needs, check that sets vitr_found):
# a helper program, built if its library is found.
AC_DEFUN([VITR_MODULE], [
AC_ARG_WITH([$1], [AS_HELP_STRING([--without-$1], [leave out the module that reads $2])],
	[], [with_$1=auto; test "$vitr_default" = yes || with_$1=no])
vitr_switch=--without-$1 vitr_note= vitr_found=no
m4_foreach_w([vitr_part], [$4], [
AS_IF([test "$with_[]vitr_part" = no && test "$with_$1" != no], [
	AS_IF([test "$with_$1" != auto], [AC_MSG_ERROR([--with-$1 needs --with-vitr_part])])
	with_$1=no vitr_note=" (needs --with-vitr_part)"])])
AS_IF([test "$with_$1" != no], [
	$5
	AS_IF([test "$vitr_found" = no], [
		vitr_note=" (install $3)"
		AS_IF([test "$with_$1" != auto], [VITR_MISSING([$1], [$3])])])])
with_$1=$vitr_found
AM_CONDITIONAL(m4_toupper([HAVE_$1]), [test "$with_$1" = yes])
AS_IF([test "$with_$1" = yes],
	[AC_DEFINE(m4_toupper([HAVE_$1]), [1], [The module that reads $2 is built.])])
VITR_SUMMARIZE([$1], [$with_$1], [$2$vitr_note])])

# VITR_FOR_TESTS(PREFIX, pkg-config module, Debian package, what needs it)
AC_DEFUN([VITR_FOR_TESTS], [
vitr_found=no
AS_IF([test "$enable_program" = yes], [
	PKG_CHECK_MODULES([$1], [$2], [vitr_found=yes],
		[VITR_SUMMARIZE([$2], [no], [$4 (install $3)])])])
AM_CONDITIONAL([HAVE_$1], [test "$vitr_found" = yes])])
