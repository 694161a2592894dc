DATA_BENCHMARKS = tests/data/flood tests/data/wear
EXTRA_PROGRAMS += $(DATA_BENCHMARKS)
CLEANFILES += $(DATA_BENCHMARKS)
tests_data_flood_SOURCES = tests/data/flood.c tests/data/servers.c
tests_data_flood_LDADD = libscreen.la
tests_data_wear_SOURCES = tests/data/wear.c tests/data/servers.c
tests_data_wear_LDADD = libdata.la

.PHONY: bench-data
bench: bench-data
bench-data: $(DATA_BENCHMARKS)
	@met=yes; for program in $(DATA_BENCHMARKS); do $$program || met=no; done; test $$met = yes
