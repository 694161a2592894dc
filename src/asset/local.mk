libcore_la_SOURCES += \
	src/asset/asset.h \
	src/asset/channels.h \
	src/asset/image.h \
	src/asset/motion.c \
	src/asset/motion.h \
	src/asset/pixels.c \
	src/asset/shrinker.c \
	src/asset/shrinker.h

if WITH_FILES
libcore_la_SOURCES += \
	src/asset/asset.c \
	src/asset/beside.c \
	src/asset/beside.h \
	src/asset/codec.c \
	src/asset/codec.h \
	src/asset/developer.c \
	src/asset/developer.h \
	src/asset/draco_module.h \
	src/asset/faults.c \
	src/asset/faults.h \
	src/asset/gif.c \
	src/asset/gltf.c \
	src/asset/gltf.h \
	src/asset/gltf_accessor.c \
	src/asset/gltf_accessor.h \
	src/asset/gltf_animation.c \
	src/asset/gltf_buffer.c \
	src/asset/gltf_buffer.h \
	src/asset/gltf_camera.c \
	src/asset/gltf_census.c \
	src/asset/gltf_census.h \
	src/asset/gltf_child.c \
	src/asset/gltf_child.h \
	src/asset/gltf_choice.c \
	src/asset/gltf_choice.h \
	src/asset/gltf_compression.h \
	src/asset/gltf_container.c \
	src/asset/gltf_draco.c \
	src/asset/gltf_light.c \
	src/asset/gltf_light.h \
	src/asset/gltf_material.c \
	src/asset/gltf_material.h \
	src/asset/gltf_mesh.c \
	src/asset/gltf_mesh.h \
	src/asset/gltf_morph.c \
	src/asset/gltf_outline.c \
	src/asset/gltf_pose.h \
	src/asset/gltf_scene.c \
	src/asset/gltf_scene.h \
	src/asset/gltf_skin.c \
	src/asset/gltf_texture.c \
	src/asset/gltf_texture.h \
	src/asset/gltf_topology.c \
	src/asset/gltf_topology.h \
	src/asset/gltf_tree.c \
	src/asset/gltf_tree.h \
	src/asset/gltf_variants.c \
	src/asset/gltf_variants.h \
	src/asset/image.c \
	src/asset/import.c \
	src/asset/import.h \
	src/asset/jpeg.c \
	src/asset/json.c \
	src/asset/json.h \
	src/asset/json_survey.c \
	src/asset/json_survey.h \
	src/asset/lookup.c \
	src/asset/lookup.h \
	src/asset/picture_file.c \
	src/asset/picture_file.h \
	src/asset/png.c \
	src/asset/profile.c \
	src/asset/profile.h \
	src/asset/record.h \
	src/asset/request.h \
	src/asset/resampler.c \
	src/asset/resampler.h \
	src/asset/sniff.c \
	src/asset/sniff.h \
	src/asset/source.c \
	src/asset/source.h \
	src/asset/storage.c \
	src/asset/storage.h \
	src/asset/svg.c \
	src/asset/svg_module.h \
	src/asset/svg_size.c \
	src/asset/svg_size.h \
	src/asset/timeline.c \
	src/asset/timeline.h \
	src/asset/transcript.c \
	src/asset/transcript.h \
	src/asset/uri.c \
	src/asset/uri.h \
	src/asset/webp.c
if WITH_MESHOPTIMIZER
libcore_la_SOURCES += src/asset/gltf_meshopt.c
else
libcore_la_SOURCES += src/asset/gltf_meshopt_absent.c
endif
endif

# src/base/module.c looks for modules here, and in modules/ of the build tree.
moduleexecdir = $(pkglibdir)
moduleexec_PROGRAMS =

if HAVE_SVG
moduleexec_PROGRAMS += modules/vitrine-svg
modules_vitrine_svg_SOURCES = src/asset/svg_census.c src/asset/svg_census.h src/asset/svg_module.c
modules_vitrine_svg_CPPFLAGS = $(PUBLIC_CPPFLAGS) -I$(top_srcdir)/src $(SVG_CFLAGS)
modules_vitrine_svg_LDADD = $(SVG_LIBS) -lexpat
endif

if HAVE_DRACO
moduleexec_PROGRAMS += modules/vitrine-draco
modules_vitrine_draco_SOURCES = src/asset/draco_module.cc
modules_vitrine_draco_CPPFLAGS = $(PUBLIC_CPPFLAGS) -I$(top_srcdir)/src
modules_vitrine_draco_CXXFLAGS = -Wall -Wextra
modules_vitrine_draco_LDADD = -ldraco
endif

# What reads a file before assimp does.
IMPORT_MENDERS = \
	src/asset/import/document.c \
	src/asset/import/lines.c \
	src/asset/import/mend.c \
	src/asset/import/mend_3mf.c \
	src/asset/import/mend_3mf_xml.c \
	src/asset/import/mend_mtl.c \
	src/asset/import/mend_obj.c \
	src/asset/import/mend_ply.c \
	src/asset/import/mend_stl.c \
	src/asset/import/origin.c

if HAVE_ASSIMP
moduleexec_PROGRAMS += modules/vitrine-import
modules_vitrine_import_SOURCES = \
	$(IMPORT_MENDERS) \
	src/asset/beside.c \
	src/asset/import/3mf.h \
	src/asset/import/clips.c \
	src/asset/import/convert.h \
	src/asset/import/main.c \
	src/asset/import/materials.c \
	src/asset/import/meshes.c \
	src/asset/import/nodes.c \
	src/asset/import/normals.c \
	src/asset/import/paint_3mf.c \
	src/asset/import/reads.c \
	src/asset/import/skins.c \
	src/asset/sniff.c \
	src/asset/uri.c \
	src/base/digest.c \
	src/base/error.c \
	src/base/file.c \
	src/base/memory.c \
	src/base/stream.c
modules_vitrine_import_CPPFLAGS = $(PUBLIC_CPPFLAGS) -I$(top_srcdir)/src $(JANSSON_CFLAGS)
modules_vitrine_import_LDADD = -lassimp -lminizip -lexpat $(JANSSON_LIBS) $(MESHOPT_LIBS) -lm
endif
