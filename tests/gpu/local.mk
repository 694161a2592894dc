GPU_TESTS = tests/gpu/extents tests/gpu/far_uvs tests/gpu/resources tests/gpu/state
GPU_SHELL_TESTS = tests/gpu/formats tests/gpu/mismatch
check_PROGRAMS += $(GPU_TESTS)
TESTS += $(GPU_TESTS) $(GPU_SHELL_TESTS)
EXTRA_DIST += $(GPU_SHELL_TESTS)

tests_gpu_far_uvs_LDADD = $(PROPS_LDADD)
tests_gpu_resources_LDADD = $(PROPS_LDADD)
tests_gpu_state_LDADD = $(PROPS_LDADD)
tests_gpu_state_LDFLAGS = \
	-Wl,--wrap=glEnable,--wrap=glDisable,--wrap=glDepthMask,--wrap=glDepthFunc \
	-Wl,--wrap=glCullFace,--wrap=glFrontFace,--wrap=glUseProgram,--wrap=glActiveTexture \
	-Wl,--wrap=glBindTexture,--wrap=glBindBuffer,--wrap=glViewport,--wrap=glClearColor \
	-Wl,--wrap=glEnableVertexAttribArray,--wrap=glDisableVertexAttribArray \
	-Wl,--wrap=glVertexAttribPointer,--wrap=glUniform1fv,--wrap=glUniform2fv \
	-Wl,--wrap=glUniform3fv,--wrap=glUniform4fv,--wrap=glUniformMatrix2fv \
	-Wl,--wrap=glUniformMatrix3fv,--wrap=glUniformMatrix4fv
