PARTICLE_TESTS = tests/particles/emitters tests/particles/presets tests/particles/waking
check_PROGRAMS += $(PARTICLE_TESTS)
TESTS += $(PARTICLE_TESTS)

tests_particles_emitters_LDADD = $(PROPS_LDADD)
tests_particles_emitters_LDFLAGS = $(WRAP_ALLOCATIONS)
tests_particles_presets_LDADD = $(PROPS_LDADD)
tests_particles_presets_LDFLAGS = $(WRAP_ALLOCATIONS)
tests_particles_waking_SOURCES = tests/particles/waking.c $(fault_sources)
tests_particles_waking_LDADD = $(PROPS_LDADD)
