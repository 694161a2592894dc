ASSET_TESTS = \
	tests/asset/image \
	tests/asset/image_corpus \
	tests/asset/files \
	tests/asset/geometry \
	tests/asset/materials \
	tests/asset/nodes \
	tests/asset/pose \
	tests/asset/faults \
	tests/asset/limits \
	tests/asset/damage \
	tests/asset/model_corpus
check_PROGRAMS += $(ASSET_TESTS)
TESTS += $(ASSET_TESTS)

check_LTLIBRARIES += tests/asset/libsamples.la
tests_asset_libsamples_la_SOURCES = \
	tests/asset/sample_image.c \
	tests/asset/sample_image.h \
	tests/asset/sample_model.c \
	tests/asset/sample_model.h
tests_asset_libsamples_la_LIBADD = $(PICTURE_LIBS)
ASSET_LDADD = tests/asset/libsamples.la $(LDADD)

tests_asset_image_LDADD = $(ASSET_LDADD)
tests_asset_image_corpus_LDADD = $(ASSET_LDADD)
tests_asset_files_LDADD = $(ASSET_LDADD)
tests_asset_geometry_LDADD = $(ASSET_LDADD)
tests_asset_materials_LDADD = $(ASSET_LDADD)
tests_asset_nodes_LDADD = $(ASSET_LDADD)
tests_asset_pose_LDADD = $(ASSET_LDADD)
tests_asset_faults_LDADD = $(ASSET_LDADD)
tests_asset_limits_LDADD = $(ASSET_LDADD)
tests_asset_damage_LDADD = $(ASSET_LDADD)
tests_asset_model_corpus_LDADD = $(ASSET_LDADD)
tests_asset_damage_LDFLAGS = $(WRAP_ALLOCATIONS)
