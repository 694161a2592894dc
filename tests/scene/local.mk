SCENE_TESTS = \
	tests/scene/camera \
	tests/scene/dynamic \
	tests/scene/engine \
	tests/scene/formats \
	tests/scene/light \
	tests/scene/materials \
	tests/scene/memory \
	tests/scene/merging \
	tests/scene/meshes \
	tests/scene/models \
	tests/scene/shaders
check_PROGRAMS += $(SCENE_TESTS)
TESTS += $(SCENE_TESTS)

check_LTLIBRARIES += tests/scene/libprops.la
tests_scene_libprops_la_SOURCES = tests/scene/props.c tests/scene/props.h
PROPS_LDADD = tests/scene/libprops.la $(LDADD)

tests_scene_camera_LDADD = $(PROPS_LDADD)
tests_scene_dynamic_LDADD = $(PROPS_LDADD)
tests_scene_engine_LDADD = $(PROPS_LDADD)
tests_scene_formats_LDADD = $(PROPS_LDADD)
tests_scene_light_LDADD = $(PROPS_LDADD)
tests_scene_materials_LDADD = $(PROPS_LDADD)
tests_scene_memory_LDADD = $(PROPS_LDADD)
tests_scene_merging_LDADD = $(PROPS_LDADD)
tests_scene_meshes_LDADD = $(PROPS_LDADD)
tests_scene_models_LDADD = $(PROPS_LDADD)
tests_scene_shaders_LDADD = $(PROPS_LDADD)
tests_scene_memory_LDFLAGS = -Wl,--wrap=calloc,--wrap=reallocarray,--wrap=free

check_PROGRAMS += tests/scene/update
TESTS += tests/scene/update
