# VITR_IMPORTER(name, NAME, what it reads, language, header): one optional module.
# Sets with_name to yes or no. Draco's pkg-config file is broken in Debian 13, so none is used.
AC_DEFUN([VITR_IMPORTER], [
AC_ARG_WITH([$1], [AS_HELP_STRING([--without-$1], [leave out the module that reads $3])],
	[], [with_$1=auto])
AS_IF([test "$with_$1" != no], [
	AC_LANG_PUSH([$4])
	AC_CHECK_HEADER([$5], [with_$1=yes], [
		AS_IF([test "$with_$1" = yes], [AC_MSG_ERROR([$1 is missing; install lib$1-dev])])
		AC_MSG_WARN([$1 is missing (package lib$1-dev); $3 will be refused])
		with_$1=no], [/* no other header */])
	AC_LANG_POP([$4])])
AM_CONDITIONAL([HAVE_$2], [test "$with_$1" = yes])
AM_COND_IF([HAVE_$2], [AC_DEFINE([HAVE_$2], [1], [The module that reads $3 is built.])])
])

# The libraries that read Draco and the formats other than glTF.
AC_DEFUN([VITR_IMPORTERS], [
VITR_IMPORTER([draco], [DRACO], [Draco meshes], [C++], [draco/compression/decode.h])
VITR_IMPORTER([assimp], [ASSIMP], [STL OBJ PLY FBX and 3MF], [C], [assimp/cimport.h])
])
