UNPACK = tests/vertex/unpack.c tests/vertex/unpack.h

check_PROGRAMS += tests/vertex/geometry
TESTS += tests/vertex/geometry
tests_vertex_geometry_SOURCES = tests/vertex/geometry.c $(UNPACK)

check_PROGRAMS += tests/vertex/models
TESTS += tests/vertex/models
tests_vertex_models_SOURCES = tests/vertex/models.c $(UNPACK)

check_PROGRAMS += tests/vertex/pack
TESTS += tests/vertex/pack
tests_vertex_pack_SOURCES = tests/vertex/pack.c $(UNPACK)

check_PROGRAMS += tests/vertex/quantize
TESTS += tests/vertex/quantize
tests_vertex_quantize_SOURCES = tests/vertex/quantize.c $(UNPACK)

check_PROGRAMS += tests/vertex/widening
TESTS += tests/vertex/widening
tests_vertex_widening_SOURCES = tests/vertex/widening.c $(UNPACK)

check_PROGRAMS += tests/vertex/memory
TESTS += tests/vertex/memory
tests_vertex_memory_SOURCES = tests/vertex/memory.c $(UNPACK)
tests_vertex_memory_LDFLAGS = $(WRAP_ALLOCATIONS)
