# It needs Chromium and promtool: see "browser" in board/packages.txt.
EXTRA_DIST += tests/remote/browser.py tests/remote/promtool
PHONY += check-browser clean-browser
check-browser: all-am
	$(AM_V_at)promtool=$$($(srcdir)/tests/remote/promtool) && /usr/bin/python3 -B \
		$(srcdir)/tests/remote/browser.py ./vitrine "$$promtool" tests/remote/screenshots
CLEAN_TARGETS += clean-browser
clean-browser:
	rm -rf tests/remote/screenshots
