SHADING_TESTS = \
	tests/shading/fit \
	tests/shading/glass \
	tests/shading/lobes \
	tests/shading/maps
check_PROGRAMS += $(SHADING_TESTS)
TESTS += $(SHADING_TESTS)

tests_scene_libprops_la_SOURCES += tests/shading/rig.c tests/shading/rig.h
tests_shading_glass_LDADD = $(PROPS_LDADD)
tests_shading_lobes_LDADD = $(PROPS_LDADD)
tests_shading_maps_LDADD = $(PROPS_LDADD)
