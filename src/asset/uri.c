#include "asset/uri.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <vitrine/support.h>

#define ONLY_OWN_FOLDER "; a model may read only files in its own folder or below"

/* Works in place, and returns the new size. A stray percent sign stands for itself. */
static size_t decode_percents(char *text)
{
	char *first = strchr(text, '%'), *out = first;
	if (!first)
		return strlen(text);
	for (const char *in = first; *in; in++) {
		if (*in == '%' && isxdigit((uint8_t)in[1]) && isxdigit((uint8_t)in[2])) {
			*out++ = (char)strtol((char[]){ in[1], in[2], 0 }, NULL, 16);
			in += 2;
		} else {
			*out++ = *in;
		}
	}
	*out = 0;
	return (size_t)(out - text);
}

/* Works in place. Takes the URL-safe alphabet too, line breaks, and any padding. */
static bool decode_base64(vitr_bytes *bytes, vitr_error *error)
{
	static const char alphabet[] =
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
	uint8_t values[256];
	memset(values, 0xff, sizeof(values));
	for (uint8_t i = 0; i < 64; i++)
		values[(uint8_t)alphabet[i]] = i;
	values['-'] = 62;
	values['_'] = 63;

	uint8_t *text = bytes->data, *out = text;
	uint32_t bits = 0, held = 0;
	for (size_t i = 0, size = bytes->size; i < size; i++) {
		if (values[text[i]] < 64) {
			bits = bits << 6 | values[text[i]];
			held += 6;
		} else if (text[i] == '=') {
			held = 0;
		} else if (!isspace(text[i])) {
			return vitr_fail(error, VITR_ERROR_INPUT,
					 "character %zu of the data is not base64", i + 1);
		}
		if (held >= 8) {
			held -= 8;
			*out++ = (uint8_t)(bits >> held);
		}
	}
	bytes->size = (size_t)(out - text);
	return true;
}

bool vitr_uri_is_data(const char *uri)
{
	return strncasecmp(uri, "data:", 5) == 0;
}

bool vitr_uri_decode_data(const char *uri, vitr_bytes *bytes, vitr_error *error)
{
	const char *comma = strchr(uri, ',');
	if (!comma)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "a data URI needs a comma before its data");
	char *text = vitr_copy_string(comma + 1, error);
	if (!text)
		return false;
	*bytes = (vitr_bytes){ (uint8_t *)text, decode_percents(text) };
	bool base64 = comma - uri >= 7 && strncasecmp(comma - 7, ";base64", 7) == 0;
	if (!base64 || decode_base64(bytes, error))
		return true;
	free(text);
	return false;
}

bool vitr_uri_find_folder(const char *model_path, char folder[PATH_MAX], vitr_error *error)
{
	if (!realpath(model_path, folder))
		return vitr_fail(error, VITR_ERROR_INPUT, "%m");
	strrchr(folder, '/')[1] = 0;
	return true;
}

static bool is_absolute(const char *name)
{
	return name[0] == '/' || strncasecmp(name, "file:", 5) == 0 ||
	       (isalpha((uint8_t)name[0]) && name[1] == ':' && name[2] == '/');
}

static bool climbs_out(const char *name)
{
	for (int depth = 0; *name; name += strspn(name, "/")) {
		size_t length = strcspn(name, "/");
		if (length == 2 && strncmp(name, "..", 2) == 0)
			depth--;
		else if (length != 1 || *name != '.')
			depth++;
		if (depth < 0)
			return true;
		name += length;
	}
	return false;
}

/* Judges the words alone, so that nothing outside the folder is even looked for. */
static bool check_name(const char *name, vitr_error *error)
{
	if (is_absolute(name))
		return vitr_fail(error, VITR_ERROR_INPUT, "is an absolute path" ONLY_OWN_FOLDER);
	if (strstr(name, "://"))
		return vitr_fail(error, VITR_ERROR_INPUT, "is on the network" ONLY_OWN_FOLDER);
	if (climbs_out(name))
		return vitr_fail(error, VITR_ERROR_INPUT, "leaves the folder" ONLY_OWN_FOLDER);
	return true;
}

static bool join_spelling(const char *uri, bool encoded, const char *folder, char joined[PATH_MAX],
			  vitr_error *error)
{
	size_t folder_length = strlen(folder), uri_length = strlen(uri);
	if (folder_length + uri_length >= PATH_MAX)
		return vitr_fail(error, VITR_ERROR_INPUT, "is too long for a path");
	char *name = mempcpy(joined, folder, folder_length);
	memcpy(name, uri, uri_length + 1);
	size_t length = encoded ? decode_percents(name) : uri_length;
	if (length != strlen(name))
		return vitr_fail(error, VITR_ERROR_INPUT, "holds a null character");
	for (char *slash = name; (slash = strchr(slash, '\\'));)
		*slash = '/';
	return check_name(name, error);
}

static bool resolve_spelling(const char *uri, bool encoded, const char *folder, char *path,
			     vitr_error *error)
{
	char joined[PATH_MAX];
	size_t folder_length = strlen(folder);
	if (!join_spelling(uri, encoded, folder, joined, error))
		return false;
	if (!realpath(joined, path))
		return vitr_fail(error, errno == ENOMEM ? VITR_ERROR_MEMORY : VITR_ERROR_INPUT,
				 "%m");
	/* One less than the folder's length, for the folder itself has no slash at its end. */
	if (strncmp(path, folder, folder_length - 1) != 0 ||
	    (path[folder_length - 1] != '/' && path[folder_length - 1] != 0))
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "leaves the folder by a symbolic link" ONLY_OWN_FOLDER);
	return true;
}

bool vitr_uri_resolve(const char *uri, const char *folder, char path[PATH_MAX], vitr_error *error)
{
	/* Exporters that encode nothing also write names such as "50%25.png" as they are. */
	return resolve_spelling(uri, true, folder, path, error) ||
	       resolve_spelling(uri, false, folder, path, NULL);
}

bool vitr_uri_locate(const char *uri, const char *folder, char path[PATH_MAX])
{
	bool literal = strchr(uri, '%') && !resolve_spelling(uri, true, folder, path, NULL) &&
		       resolve_spelling(uri, false, folder, path, NULL);
	return join_spelling(uri, !literal, folder, path, NULL);
}
