libcore_la_SOURCES += \
	src/scene/mesh_live.c \
	src/scene/model_names.c \
	src/scene/model_plan.c \
	src/scene/model_plan.h \
	src/scene/morphs.c \
	src/scene/morphs.h \
	src/scene/node_settings.c \
	src/scene/pick.c \
	src/scene/animator.c \
	src/scene/animator.h \
	src/scene/rig.c \
	src/scene/rig.h \
	src/scene/skin.c \
	src/scene/sweep.c
