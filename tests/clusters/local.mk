CLUSTER_TESTS = tests/clusters/holes tests/clusters/looks tests/clusters/parts tests/clusters/storage
check_PROGRAMS += $(CLUSTER_TESTS)
TESTS += $(CLUSTER_TESTS)

check_LTLIBRARIES += tests/clusters/libshop.la
tests_clusters_libshop_la_SOURCES = \
	tests/clusters/machined.c \
	tests/clusters/machined.h \
	tests/clusters/shop.c \
	tests/clusters/shop.h
SHOP_LDADD = tests/clusters/libshop.la tests/asset/libsamples.la $(PROPS_LDADD)

tests_clusters_holes_LDADD = $(SHOP_LDADD)
tests_clusters_looks_LDADD = $(SHOP_LDADD)
tests_clusters_parts_LDADD = $(SHOP_LDADD)
tests_clusters_parts_LDFLAGS = $(WRAP_ALLOCATIONS)
tests_clusters_storage_SOURCES = tests/clusters/storage.c tests/cli/program.c
tests_clusters_storage_LDADD = $(SHOP_LDADD)
