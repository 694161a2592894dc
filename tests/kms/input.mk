input_tools = tests/kms/input-device tests/kms/input-probe tests/kms/input-spot
EXTRA_PROGRAMS += $(input_tools)
CLEANFILES += $(input_tools)
tests_kms_input_device_LDADD =
tests_kms_input_probe_LDADD = libcore.la
tests_kms_input_spot_LDADD =
EXTRA_DIST += tests/kms/input-check tests/kms/input-mark.gltf

# Follow it with the parts of input-check to run.
input_guest = $(srcdir)/tests/kms/run-in-guest --timeout 900 --input --heads 4 \
	--append 'video=Virtual-2:panel_orientation=upside_down video=Virtual-3:panel_orientation=left_side_up video=Virtual-4:panel_orientation=right_side_up' \
	--share '$(abs_top_srcdir)' --env LD_LIBRARY_PATH='$(kms_stage)$(libdir)' \
	--out tests/kms/results/$@ -- '$(abs_top_srcdir)/tests/kms/input-check' \
	'$(kms_stage)$(bindir)/vitrine' '$(abs_top_builddir)/tests/kms'

PHONY += check-kms-input check-kms-input-turns stage-input
check-kms: check-kms-input
stage-input: all-am $(input_tools)
	$(AM_V_at)rm -rf tests/kms/results/check-kms-input*
	$(AM_V_at)$(MAKE) -s install-exec DESTDIR='$(kms_stage)' >/dev/null
check-kms-input: stage-input
	$(AM_V_at)$(input_guest) library show locked no_access
check-kms-input-turns: stage-input
	$(AM_V_at)$(input_guest) every_turn
