libcore_la_SOURCES += \
	src/gpu/texture_levels.c \
	src/gpu/texture_levels.h \
	src/scene/load.c \
	src/scene/load.h \
	src/scene/load_maps.c \
	src/scene/load_progress.c \
	src/scene/load_read.c \
	src/scene/load_rehearsal.c

if HAVE_DRACO
moduleexec_PROGRAMS += modules/vitrine-draco
modules_vitrine_draco_SOURCES = src/asset/draco_module.cc
modules_vitrine_draco_CPPFLAGS = $(PUBLIC_CPPFLAGS) -I$(top_srcdir)/src
modules_vitrine_draco_CXXFLAGS = -Wall -Wextra
modules_vitrine_draco_LDADD = -ldraco
endif

if HAVE_ASSIMP
moduleexec_PROGRAMS += modules/vitrine-import
modules_vitrine_import_SOURCES = \
	src/asset/import/clips.c \
	src/asset/import/convert.h \
	src/asset/import/document.c \
	src/asset/import/main.c \
	src/asset/import/materials.c \
	src/asset/import/mend.c \
	src/asset/import/mend_ply.c \
	src/asset/import/meshes.c \
	src/asset/import/names_3mf.c \
	src/asset/import/nodes.c \
	src/asset/import/normals.c \
	src/asset/import/reads.c \
	src/asset/import/skins.c \
	src/asset/sniff.c \
	src/asset/uri.c \
	src/base/error.c \
	src/base/file.c \
	src/base/memory.c
modules_vitrine_import_CPPFLAGS = $(PUBLIC_CPPFLAGS) -I$(top_srcdir)/src $(JANSSON_CFLAGS)
modules_vitrine_import_LDADD = -lassimp -lminizip -lexpat $(JANSSON_LIBS) $(MESHOPT_LIBS) -lm
endif
