#include <vitrine/support.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void vitr_error_set(vitr_error *error, vitr_code code, const char *format, ...)
{
	if (!error)
		return;
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(error->message, sizeof(error->message), format, arguments);
	va_end(arguments);
	error->code = code;
}

void vitr_error_prefix(vitr_error *error, const char *format, ...)
{
	if (!error)
		return;
	/* A long place must leave room for the cause. */
	char place[sizeof(error->message) / 2], cause[sizeof(error->message)];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(place, sizeof(place), format, arguments);
	va_end(arguments);
	memcpy(cause, error->message, sizeof(cause));
	vitr_error_set(error, error->code, "%s: %s", place, cause);
}
