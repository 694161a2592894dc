DOCTOR_CHECKS = \
	src/cli/doctor/black.c \
	src/cli/doctor/checks.h \
	src/cli/doctor/evidence.c \
	src/cli/doctor/slow.c
vitrine_SOURCES += $(DOCTOR_CHECKS) src/cli/doctor/doctor.c
