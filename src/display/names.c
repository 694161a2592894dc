#include "display/names.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool is_listed(const char *list, const char *name)
{
	size_t length = strlen(name);
	for (const char *at = list; *at && (at = strstr(at, name)); at++)
		if ((at == list || at[-1] == ' ') && (at[length] == ',' || at[length] == '\0'))
			return true;
	return false;
}

void vitr_names_add(vitr_names *names, const char *format, ...)
{
	char name[sizeof(names->text)];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(name, sizeof(name), format, arguments);
	va_end(arguments);
	if (names->full || is_listed(names->text, name))
		return;

	size_t used = strlen(names->text), room = sizeof(names->text) - used;
	names->full = strlen(name) + sizeof(", , ...") > room;
	char *end = stpcpy(names->text + used, used ? ", " : "");
	stpcpy(end, names->full ? "..." : name);
}
