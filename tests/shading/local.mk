EXTRA_DIST += tests/fidelity/compare.py

# Debian's own Python, which is the one that has python3-pil. SCENES names a few, for a quick run.
.PHONY: fidelity
fidelity: all-am
	@/usr/bin/python3 $(srcdir)/tests/fidelity/compare.py ./vitrine \
		"$${VITRINE_SHARED:-$(abs_top_srcdir)/../shared}/data" fidelity-page $(SCENES)
