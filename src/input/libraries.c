#include "input/libraries.h"

struct vitr_libinput vitr_libinput;
struct vitr_udev vitr_udev;
struct vitr_xkb vitr_xkb;

bool vitr_libinput_load(vitr_error *error)
{
	static vitr_library libinput = VITR_LIBRARY("libinput.so.10", "libinput10",
						    VITR_LIBINPUT_FUNCTIONS, &vitr_libinput, NULL);
	static vitr_library udev =
		VITR_LIBRARY("libudev.so.1", "libudev1", VITR_UDEV_FUNCTIONS, &vitr_udev, NULL);
	return vitr_library_load(&udev, error) && vitr_library_load(&libinput, error);
}

bool vitr_xkb_load(vitr_error *error)
{
	static vitr_library xkb = VITR_LIBRARY("libxkbcommon.so.0", "libxkbcommon0",
					       VITR_XKB_FUNCTIONS, &vitr_xkb, NULL);
	return vitr_library_load(&xkb, error);
}
