libscreen_la_SOURCES += \
	src/screen/kiosk.h
