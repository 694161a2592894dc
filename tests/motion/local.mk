MOTION_TESTS = tests/motion/clips tests/motion/command tests/motion/pick tests/motion/poses
check_PROGRAMS += $(MOTION_TESTS)
TESTS += $(MOTION_TESTS)

check_LTLIBRARIES += tests/motion/libcast.la
tests_motion_libcast_la_SOURCES = tests/motion/cast.c tests/motion/cast.h
CAST_LDADD = tests/motion/libcast.la tests/asset/libsamples.la $(PROPS_LDADD)

tests_motion_clips_LDADD = $(CAST_LDADD)
tests_motion_command_SOURCES = tests/motion/command.c tests/cli/program.c
tests_motion_command_LDADD = $(CAST_LDADD)
tests_motion_pick_LDADD = $(CAST_LDADD)
tests_motion_poses_LDADD = $(CAST_LDADD)
tests_motion_poses_LDFLAGS = $(WRAP_ALLOCATIONS)
