libscreen_la_SOURCES += \
	src/screen/spec/build.c \
	src/screen/spec/convert.c \
	src/screen/spec/document.c \
	src/screen/spec/document.h \
	src/screen/spec/expand.c \
	src/screen/spec/expand.h \
	src/screen/spec/faults.c \
	src/screen/spec/key.h \
	src/screen/spec/names.c \
	src/screen/spec/node.h \
	src/screen/spec/pieces.c \
	src/screen/spec/schema.c \
	src/screen/spec/schema.h \
	src/screen/spec/secrets.c \
	src/screen/spec/sources.c \
	src/screen/spec/sources.h \
	src/screen/spec/spec.c \
	src/screen/spec/spec.h \
	src/screen/spec/tables.c \
	src/screen/spec/tables.h \
	src/screen/spec/yaml_file.c \
	src/screen/spec/yaml_hints.c \
	src/screen/spec/yaml_parse.c \
	src/screen/spec/yaml_tree.h

# A cross build cannot run the program, so the schema is kept in the tree, and a test watches it.
screenschemadir = $(pkgdatadir)
if WITH_PROGRAM
screenschema_DATA = docs/vitrine.schema.json
endif
PHONY += update-schema
update-schema: vitrine$(EXEEXT)
	./vitrine schema >$(top_srcdir)/docs/vitrine.schema.json

EXTRA_PROGRAMS += tests/spec/speed
CLEANFILES += tests/spec/speed
tests_spec_speed_LDADD = libdata.la
BENCH_TARGETS += bench-expressions
bench-expressions: tests/spec/speed$(EXEEXT)
	tests/spec/speed
