/* Reading the machine's files, and wording what was found. */
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

#include "checks.h"

finding vitr_cli_healthy(const char *format, ...)
{
	finding result = { .fault = false };
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(result.seen, sizeof(result.seen), format, arguments);
	va_end(arguments);
	return result;
}

finding vitr_cli_faulty(const char *fix, const char *format, ...)
{
	finding result = { .fault = true };
	snprintf(result.fix, sizeof(result.fix), "%s", fix);
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(result.seen, sizeof(result.seen), format, arguments);
	va_end(arguments);
	return result;
}

file_text vitr_cli_read_text(const patient *p, const char *format, ...)
{
	char path[PATH_MAX];
	size_t start = (size_t)snprintf(path, sizeof(path) / 2, "%.2000s", p->root);
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(path + start, sizeof(path) - start, format, arguments);
	va_end(arguments);

	/* Files in /proc and /sys do not give their size. */
	file_text result = { "" };
	FILE *file = fopen(path, "re");
	if (file) {
		result.text[fread(result.text, 1, sizeof(result.text) - 1, file)] = '\0';
		fclose(file);
	}
	return result;
}

glob_t vitr_cli_find_paths(const patient *p, const char *pattern)
{
	char rooted[PATH_MAX];
	snprintf(rooted, sizeof(rooted), "%s%s", p->root, pattern);
	glob_t found = { 0 };
	glob(rooted, 0, NULL, &found);
	return found;
}

const char *vitr_cli_path_at(const patient *p, const glob_t *found, size_t index)
{
	return found->gl_pathv[index] + strlen(p->root);
}

bool vitr_cli_is_pi(const patient *p)
{
	file_text model = vitr_cli_read_text(p, "/proc/device-tree/model");
	return strstr(model.text, "Raspberry Pi") != NULL;
}

const char *vitr_cli_boot_folder(const patient *p)
{
	/* Where there are both, the second only says that it has moved. */
	file_text config = vitr_cli_read_text(p, "/boot/firmware/config.txt");
	return *config.text ? "/boot/firmware" : "/boot";
}
