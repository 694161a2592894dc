fault_tests = tests/faults/boards tests/faults/controls tests/faults/pacing tests/faults/recovery \
	tests/faults/sweep tests/faults/capturing
check_PROGRAMS += $(fault_tests)
TESTS += $(fault_tests)

# Not a library: the linker would leave out the fakes that only libcore calls.
fault_sources = \
	tests/faults/fake/clock.c \
	tests/faults/fake/commit.c \
	tests/faults/fake/device.c \
	tests/faults/fake/egl.c \
	tests/faults/fake/files.c \
	tests/faults/fake/gbm.c \
	tests/faults/fake/gl.c \
	tests/faults/fake/graphics.h \
	tests/faults/fake/ioctl.c \
	tests/faults/fake/kernel.h \
	tests/faults/fake/machine.c \
	tests/faults/fake/machine.h \
	tests/faults/fake/notices.c \
	tests/faults/fake/objects.c \
	tests/faults/fake/scanout.c \
	tests/faults/kiosk.c \
	tests/faults/kiosk.h

tests_faults_boards_SOURCES = tests/faults/boards.c $(fault_sources)
tests_faults_boards_LDADD = $(PROPS_LDADD)
tests_faults_capturing_SOURCES = tests/faults/capturing.c $(fault_sources)
tests_faults_capturing_LDADD = $(PROPS_LDADD)
tests_faults_controls_SOURCES = tests/faults/controls.c $(fault_sources)
tests_faults_controls_LDADD = $(PROPS_LDADD)
tests_faults_pacing_SOURCES = tests/faults/pacing.c $(fault_sources)
tests_faults_pacing_LDADD = $(PROPS_LDADD)
tests_faults_recovery_SOURCES = tests/faults/recovery.c $(fault_sources)
tests_faults_recovery_LDADD = $(PROPS_LDADD)
tests_faults_sweep_SOURCES = tests/faults/sweep.c $(fault_sources)
tests_faults_sweep_LDADD = $(PROPS_LDADD)
