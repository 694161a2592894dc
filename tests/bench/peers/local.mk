EXTRA_DIST += \
	tests/bench/peers/race.py \
	tests/bench/peers/contestants.py \
	tests/bench/peers/plot.py \
	tests/bench/peers/verdict.py

# Both use the shared library, as an installed program does.
CONTESTANTS = tests/bench/peers/dashboard tests/bench/peers/screen
EXTRA_PROGRAMS += $(CONTESTANTS)
CLEANFILES += $(CONTESTANTS) peers.json peers.svg
tests_bench_peers_dashboard_SOURCES = tests/bench/dashboard.c
tests_bench_peers_dashboard_LDADD = libvitrine.la $(PNG_LIBS) -lm
tests_bench_peers_screen_LDADD = libscreen.la libvitrine.la

# It needs the "peers" of board/packages.txt. PEERS=--help lists the ways to run a part.
BENCH_TARGETS += bench-peers
bench-peers: $(CONTESTANTS)
	@VITRINE_SHARED="$${VITRINE_SHARED:-$(abs_top_srcdir)/../shared}" CC='$(CC)' \
		PYTHONDONTWRITEBYTECODE=1 $(srcdir)/tests/bench/peers/race.py $(PEERS)
