WIDGET_TESTS = tests/widgets/charts tests/widgets/controls tests/widgets/every \
	tests/widgets/model tests/widgets/notation tests/widgets/particles tests/widgets/pictures \
	tests/widgets/slips tests/widgets/values
check_PROGRAMS += $(WIDGET_TESTS)
TESTS += $(WIDGET_TESTS)

check_LTLIBRARIES += tests/widgets/libstand.la
tests_widgets_libstand_la_SOURCES = tests/widgets/stand.c tests/widgets/stand.h $(EASEL)
tests_widgets_libstand_la_CPPFLAGS = $(AM_CPPFLAGS)
WIDGET_LDADD = tests/widgets/libstand.la libscreen.la $(LDADD)
tests_widgets_charts_LDADD = $(WIDGET_LDADD)
tests_widgets_controls_LDADD = $(WIDGET_LDADD)
tests_widgets_every_LDADD = $(WIDGET_LDADD)
tests_widgets_model_LDADD = $(WIDGET_LDADD)
tests_widgets_notation_LDADD = $(WIDGET_LDADD)
tests_widgets_particles_LDADD = $(WIDGET_LDADD)
tests_widgets_pictures_LDADD = $(WIDGET_LDADD)
tests_widgets_slips_LDADD = $(WIDGET_LDADD)
tests_widgets_values_LDADD = $(WIDGET_LDADD)
tests_widgets_pictures_SOURCES = tests/widgets/pictures.c $(DATA_SERVERS)
EXTRA_DIST += tests/widgets/parts.gltf

update-widget-pictures: all
	$(srcdir)/docs/widgets/make_pictures.py ./vitrine $(srcdir)/docs/widgets
