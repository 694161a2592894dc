EXTRA_DIST += tests/bench/second_start.py

BENCH_TARGETS += bench-second-start
bench-second-start: all-am
	@VITRINE_SHARED="$${VITRINE_SHARED:-$(abs_top_srcdir)/../shared}" \
		$(srcdir)/tests/bench/second_start.py
