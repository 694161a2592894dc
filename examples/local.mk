noinst_PROGRAMS += examples/model
examples_model_CPPFLAGS = $(PUBLIC_CPPFLAGS)
examples_model_LDADD = libvitrine.la
