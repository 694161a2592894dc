/*
 * For a program that draws with Pango: it keeps fontconfig patterns that the leak checker cannot
 * trace. The suites without Pango check our own.
 */
#ifndef TESTS_SUPPORT_PANGO_LEAKS_H
#define TESTS_SUPPORT_PANGO_LEAKS_H

__attribute__((visibility("default"))) const char *
known_leaks(void) __asm__("__lsan_default_suppressions");

const char *known_leaks(void)
{
	return "leak:libfontconfig";
}

#endif
