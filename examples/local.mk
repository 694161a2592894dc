noinst_PROGRAMS += examples/model
examples_model_CPPFLAGS = $(PUBLIC_CPPFLAGS)
examples_model_LDADD = libvitrine.la

noinst_PROGRAMS += examples/panel
examples_panel_CPPFLAGS = $(PUBLIC_CPPFLAGS)
examples_panel_LDADD = libvitrine.la -lm

noinst_PROGRAMS += examples/points
examples_points_CPPFLAGS = $(PUBLIC_CPPFLAGS)
examples_points_LDADD = libvitrine.la -lm

dist_pkgdata_DATA = examples/demo.glb
EXTRA_DIST += \
	examples/demo/atlas.py \
	examples/demo/dials.py \
	examples/demo/glb.py \
	examples/demo/lathe.py \
	examples/demo/make_demo.py \
	examples/demo/paint.py \
	examples/demo/parts.py \
	examples/demo/stars.py \
	examples/demo/wood.py
