EXTRA_PROGRAMS += tests/kms/puppet
CLEANFILES += tests/kms/puppet
tests_kms_puppet_LDADD = libcore.la
tests_kms_puppet_LDFLAGS = -Wl,--wrap=calloc,--wrap=drmSetClientCap

EXTRA_DIST += \
	tests/kms/check \
	tests/kms/guest \
	tests/kms/guest-init \
	tests/kms/record \
	tests/kms/run-in-guest \
	tests/kms/triangle.gltf

# The guest runs an installed copy, because libtool's wrappers write to the build tree.
kms_stage = $(abs_top_builddir)/tests/kms/stage

PHONY += check-kms soak-kms
check-kms soak-kms: all-am tests/kms/puppet
	$(AM_V_at)$(MAKE) -s install-exec DESTDIR='$(kms_stage)' >/dev/null
	$(AM_V_at)$(srcdir)/tests/kms/check '$(kms_stage)$(bindir)' '$(kms_stage)$(libdir)' \
		tests/kms/puppet tests/kms/results $@

PHONY += clean-kms
CLEAN_TARGETS += clean-kms
clean-kms:
	rm -rf tests/kms/stage tests/kms/results
