/* assimp calls a 3MF's objects "Object_ID", so their own names are read here. */
#include <expat.h>
#include <minizip/unzip.h>
#include <strings.h>

#include "asset/import/convert.h"

static void note_object(void *user, const char *element, const char **attributes)
{
	const char *id = NULL, *name = NULL;
	for (; strcmp(element, "object") == 0 && *attributes; attributes += 2) {
		id = strcmp(attributes[0], "id") == 0 ? attributes[1] : id;
		name = strcmp(attributes[0], "name") == 0 ? attributes[1] : name;
	}
	if (!id || !name || !*name)
		return;
	char key[32];
	snprintf(key, sizeof(key), "Object_%ld", strtol(id, NULL, 10));
	json_object_set_new(user, key, text_of(name));
}

static void read_part(unzFile archive, json_t *names)
{
	XML_Parser parser = XML_ParserCreate(NULL);
	if (!parser)
		fail_for_memory();
	XML_SetUserData(parser, names);
	XML_SetStartElementHandler(parser, note_object);
	char text[16384];
	int size;
	do
		size = unzReadCurrentFile(archive, text, sizeof(text));
	while (size > 0 && XML_Parse(parser, text, size, false) == XML_STATUS_OK);
	XML_ParserFree(parser);
}

/* assimp has read the same archive, so a failure here only leaves its names as they are. */
json_t *names_in_3mf(void)
{
	json_t *names = json_object();
	unzFile archive = unzOpen64("/dev/stdin");
	if (!archive)
		return names;
	for (int status = unzGoToFirstFile(archive); status == UNZ_OK;
	     status = unzGoToNextFile(archive)) {
		char path[256] = "";
		unzGetCurrentFileInfo64(archive, NULL, path, sizeof(path) - 1, NULL, 0, NULL, 0);
		if (strcasecmp(strrchr(path, '.') ?: "", ".model") == 0 &&
		    unzOpenCurrentFile(archive) == UNZ_OK)
			read_part(archive, names);
	}
	unzClose(archive);
	return names;
}
