dist_man_MANS = board/manual/libvitrine.3

if WITH_PROGRAM
dist_man_MANS += board/manual/vitrine.1

zshcompletiondir = $(datadir)/zsh/site-functions
dist_zshcompletion_DATA = board/manual/_vitrine
bashcompletiondir = $(datadir)/bash-completion/completions
bashcompletion_DATA = board/manual/vitrine

bootsettingsdir = $(pkgdatadir)/boot
dist_bootsettings_DATA = \
	board/boot/cmdline.txt \
	board/boot/config-pi2-pi3.txt \
	board/boot/config-pi4.txt \
	board/boot/config-pi5.txt \
	board/boot/config-zero.txt

# systemd and udev look under /usr/local too. The service is installed, but not enabled.
systemdunitdir = $(prefix)/lib/systemd/system
systemdunit_DATA = board/systemd/vitrine.service
sysusersdir = $(prefix)/lib/sysusers.d
dist_sysusers_DATA = board/systemd/sysusers/vitrine.conf
tmpfilesdir = $(prefix)/lib/tmpfiles.d
dist_tmpfiles_DATA = board/systemd/tmpfiles/vitrine.conf
udevrulesdir = $(prefix)/lib/udev/rules.d
dist_udevrules_DATA = board/systemd/60-vitrine.rules
endif

board/manual/vitrine: board/manual/vitrine.bash
	$(AM_V_GEN)$(MKDIR_P) $(@D) && cp $< $@

board/systemd/vitrine.service: board/systemd/vitrine.service.in Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
		sed -e 's|@bindir[@]|$(bindir)|' -e 's|@pkgdatadir[@]|$(pkgdatadir)|' $< >$@

CLEANFILES += board/manual/vitrine board/systemd/vitrine.service
EXTRA_DIST += \
	board/common.sh \
	board/cross-build \
	board/debian \
	board/manual/vitrine.bash \
	board/package \
	board/packages.txt \
	board/systemd/default \
	board/systemd/vitrine.service.in
