UNPACK = tests/vertex/unpack.c tests/vertex/unpack.h

check_PROGRAMS += tests/vertex/pack
TESTS += tests/vertex/pack
tests_vertex_pack_SOURCES = tests/vertex/pack.c $(UNPACK)

check_PROGRAMS += tests/vertex/quantize
TESTS += tests/vertex/quantize
tests_vertex_quantize_SOURCES = tests/vertex/quantize.c $(UNPACK)
