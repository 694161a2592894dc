EXTRA_DIST += \
	tests/board/boot \
	tests/board/boot-inside \
	tests/board/fresh \
	tests/board/release

PHONY += check-boot check-fresh check-packages check-release

check-packages:
	for suite in bookworm trixie; do for architecture in amd64 arm64 armhf; do \
		$(srcdir)/board/package $$suite $$architecture || exit; \
	done; done

check-boot: all-am
	$(srcdir)/board/package
	$(srcdir)/tests/board/boot

check-fresh:
	$(srcdir)/tests/board/fresh bookworm
	$(srcdir)/tests/board/fresh trixie

check-release: dist
	$(srcdir)/tests/board/release $(abs_builddir)/$(distdir).tar.xz
