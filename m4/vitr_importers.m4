# The libraries that read Draco and the formats other than glTF.
AC_DEFUN([VITR_IMPORTERS], [])
