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

# The screens name their files by relative paths, so the folders are kept.
nobase_dist_pkgdata_DATA = \
	examples/demo.glb \
	examples/demo.yaml \
	examples/factory.yaml \
	examples/factory/line.glb \
	examples/factory/line.json \
	examples/factory/orders.csv \
	examples/home.yaml \
	examples/home/flat.glb \
	examples/home/home.json \
	examples/showroom.yaml \
	examples/showroom/kettle.glb \
	examples/showroom/kettle.json

PHONY += example-pictures
example-pictures: vitrine$(EXEEXT)
	$(srcdir)/examples/make-pictures ./vitrine $(srcdir)/docs/examples

EXTRA_DIST += \
	examples/make-pictures \
	examples/demo/flat.py \
	examples/demo/kettle.py \
	examples/demo/line.py \
	examples/demo/make_models.py \
	examples/demo/solids.py \
	examples/demo/atlas.py \
	examples/demo/dials.py \
	examples/demo/glb.py \
	examples/demo/lathe.py \
	examples/demo/make_demo.py \
	examples/demo/paint.py \
	examples/demo/parts.py \
	examples/demo/stars.py \
	examples/demo/wood.py
