DATA_SUITES = tests/data/history tests/data/http tests/data/mqtt tests/data/payloads \
	tests/data/sources
check_PROGRAMS += $(DATA_SUITES)
TESTS += $(DATA_SUITES)
EXTRA_DIST += tests/data/store-v1.sql

DATA_RIG = tests/data/rig.c tests/data/rig.h
DATA_SERVERS = tests/data/servers.c tests/data/servers.h
DATA_TEST_LIBS = tests/libsupport.la libdata.la $(CHECK_LIBS)
# The rig's resolver and clock must also reach the libraries that are loaded late.
DATA_RIG_FLAGS = -export-dynamic -Wl,--wrap=vitr_wall_s

tests_data_payloads_LDADD = $(DATA_TEST_LIBS)
tests_data_history_SOURCES = tests/data/history.c $(DATA_RIG)
tests_data_history_LDADD = $(DATA_TEST_LIBS)
tests_data_history_LDFLAGS = $(DATA_RIG_FLAGS)
tests_data_http_SOURCES = tests/data/http.c $(DATA_RIG) $(DATA_SERVERS)
tests_data_http_LDADD = $(DATA_TEST_LIBS)
tests_data_http_LDFLAGS = $(DATA_RIG_FLAGS)
tests_data_mqtt_SOURCES = tests/data/mqtt.c $(DATA_RIG) $(DATA_SERVERS)
tests_data_mqtt_LDADD = $(DATA_TEST_LIBS)
tests_data_mqtt_LDFLAGS = $(DATA_RIG_FLAGS)
tests_data_sources_SOURCES = tests/data/sources.c $(DATA_RIG)
tests_data_sources_LDADD = $(DATA_TEST_LIBS)
tests_data_sources_LDFLAGS = $(DATA_RIG_FLAGS)

DATA_BENCHMARKS = tests/data/flood tests/data/wear
EXTRA_PROGRAMS += $(DATA_BENCHMARKS)
CLEANFILES += $(DATA_BENCHMARKS)
tests_data_flood_SOURCES = tests/data/flood.c tests/data/servers.c
tests_data_flood_LDADD = libscreen.la
tests_data_wear_SOURCES = tests/data/wear.c tests/data/servers.c
tests_data_wear_LDADD = libdata.la

BENCH_TARGETS += bench-data
bench-data: $(DATA_BENCHMARKS)
	@met=yes; for program in $(DATA_BENCHMARKS); do $$program || met=no; done; test $$met = yes
