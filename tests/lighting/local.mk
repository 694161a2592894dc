check_PROGRAMS += tests/lighting/light tests/lighting/radiance
TESTS += tests/lighting/light tests/lighting/radiance

tests_lighting_light_SOURCES = \
	tests/lighting/light.c \
	tests/lighting/probe.c \
	tests/lighting/probe.h
