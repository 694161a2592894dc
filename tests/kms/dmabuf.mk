EXTRA_PROGRAMS += tests/kms/dmabuf
CLEANFILES += tests/kms/dmabuf
tests_kms_dmabuf_LDADD = libcore.la

PHONY += check-dmabuf
check-kms: check-dmabuf
check-dmabuf: tests/kms/dmabuf
	@$(srcdir)/tests/kms/run-in-guest -- tests/kms/dmabuf
