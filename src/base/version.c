#include <vitrine/api.h>

const char *vitr_version(void)
{
	return PACKAGE_VERSION;
}
