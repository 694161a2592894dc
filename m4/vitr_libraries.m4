# Finding libraries. All that are missing are told at once, by VITR_STOP_IF_MISSING. Set
# vitr_switch to the argument that does without the libraries checked next, or to nothing.

# VITR_MISSING(library, Debian package)
AC_DEFUN([VITR_MISSING], [
vitr_packages="$vitr_packages $2"
vitr_missing="$vitr_missing
  $1: install $2${vitr_switch:+, or configure $vitr_switch}"])

# VITR_MODULES(PREFIX, pkg-config module, Debian package, ...): sets PREFIX_CFLAGS and PREFIX_LIBS.
m4_define([_VITR_MODULE_NAME], [ $1])
m4_define([_VITR_MODULE_BLAME], [PKG_CHECK_EXISTS([$1], [], [VITR_MISSING([$1], [$2])])
])
AC_DEFUN([VITR_MODULES], [
m4_pushdef([vitr_names], m4_normalize(m4_map_args_pair([_VITR_MODULE_NAME], [], m4_shift($@))))
PKG_CHECK_MODULES([$1], vitr_names, [vitr_modules="$vitr_modules vitr_names"], [
	vitr_missing_before=$vitr_missing
	m4_map_args_pair([_VITR_MODULE_BLAME], [], m4_shift($@))
	AS_IF([test "$vitr_missing" = "$vitr_missing_before"], [AC_MSG_ERROR([$$1_PKG_ERRORS])])])
m4_popdef([vitr_names])])

# VITR_LIBRARY(PREFIX, library, function, Debian package): one that has no pkg-config file.
AC_DEFUN([VITR_LIBRARY], [
AC_SUBST([$1_LIBS])
AC_CHECK_LIB([$2], [$3], [$1_LIBS="$$1_LIBS -l$2" vitr_libraries="$vitr_libraries -l$2"],
	[VITR_MISSING([lib$2], [$4])])])

# VITR_LOADED_LATE(checks): libraries that are not linked, and so are left out of vitrine.pc.
AC_DEFUN([VITR_LOADED_LATE], [
vitr_linked_modules=$vitr_modules vitr_linked_libraries=$vitr_libraries
$1
vitr_modules=$vitr_linked_modules vitr_libraries=$vitr_linked_libraries])

AC_DEFUN([VITR_STOP_IF_MISSING], [
AS_IF([test -n "$vitr_missing"], [AC_MSG_ERROR([these libraries are missing, or too old:$vitr_missing
On Debian: sudo apt install$vitr_packages])])])
