/* All that assimp may read: the model, and regular files in its folder or below. */
#include <dirent.h>
#include <strings.h>
#include <unistd.h>

#include "asset/import/convert.h"
#include "asset/uri.h"

enum { MAX_MODEL_BYTES = 2000 << 20, MAX_OTHER_BYTES = 256 << 20 };

typedef struct open_file {
	struct aiFile calls;
	vitr_bytes bytes;
	size_t offset;
	bool owned;
} open_file;

const char *last_part(const char *path)
{
	const char *part = path;
	for (; *path; path++)
		if (*path == '/' || *path == '\\')
			part = path + 1;
	return part;
}

void read_model(converter *c, const char *path)
{
	vitr_error error;
	if (!vitr_uri_find_folder(path, c->folder, &error) ||
	    !vitr_file_read_open(STDIN_FILENO, MAX_MODEL_BYTES, &c->file, &error))
		fail("%s", error.message);
	mend_model(c);
	/* assimp picks its reader by the extension. */
	const char *name = last_part(path), *dot = strrchr(name, '.');
	snprintf(c->name, sizeof(c->name), "%.*s.%s", dot ? (int)(dot - name) : NAME_MAX, name,
		 c->format);
}

/* Looks in one subfolder, or "", for the name in any letter case. The least of several wins. */
static bool find_loosely(const converter *c, const char *subfolder, const char *name,
			 char path[PATH_MAX])
{
	char relative[PATH_MAX], found[NAME_MAX + 1] = "";
	snprintf(relative, sizeof(relative), "./%s", subfolder);
	DIR *folder = vitr_uri_resolve(relative, c->folder, path, NULL) ? opendir(path) : NULL;
	if (!folder)
		return false;
	for (const struct dirent *entry; (entry = readdir(folder));)
		if (strcasecmp(entry->d_name, name) == 0 &&
		    (!*found || strcmp(entry->d_name, found) < 0))
			snprintf(found, sizeof(found), "%s", entry->d_name);
	closedir(folder);
	snprintf(relative, sizeof(relative), "./%s/%s", subfolder, found);
	return *found && vitr_uri_resolve(relative, c->folder, path, NULL);
}

/* These formats often name a file by where it lay on its author's computer. */
bool read_beside(const converter *c, const char *name, vitr_bytes *bytes, vitr_error *error)
{
	char path[PATH_MAX], media[NAME_MAX + 8];
	snprintf(media, sizeof(media), "%.*s.fbm", (int)VITR_MIN(strlen(c->name) - 4, NAME_MAX),
		 c->name);
	const char *const subfolders[] = { "", "textures", "Textures", media };
	bool found = vitr_uri_resolve(name, c->folder, path, error);
	for (size_t i = 0; !found && i < VITR_COUNT(subfolders); i++)
		found = find_loosely(c, subfolders[i], last_part(name), path);
	return found && vitr_file_read(path, MAX_OTHER_BYTES, bytes, error);
}

static size_t read_items(struct aiFile *calls, char *data, size_t size, size_t count)
{
	open_file *file = (open_file *)calls;
	count = size ? VITR_MIN(count, (file->bytes.size - file->offset) / size) : 0;
	memcpy(data, file->bytes.data + file->offset, count * size);
	file->offset += count * size;
	return count;
}

static size_t tell_offset(struct aiFile *calls)
{
	return ((open_file *)calls)->offset;
}

static size_t tell_size(struct aiFile *calls)
{
	return ((open_file *)calls)->bytes.size;
}

/* A step backward comes as a number that wraps around. */
static enum aiReturn seek(struct aiFile *calls, size_t step, enum aiOrigin origin)
{
	open_file *file = (open_file *)calls;
	size_t from = origin == aiOrigin_CUR   ? file->offset
		      : origin == aiOrigin_END ? file->bytes.size
					       : 0;
	if (from + step > file->bytes.size)
		return aiReturn_FAILURE;
	file->offset = from + step;
	return aiReturn_SUCCESS;
}

static struct aiFile *open_named(struct aiFileIO *reads, const char *name, const char *mode)
{
	converter *c = (converter *)(void *)reads->UserData;
	if (mode[0] != 'r')
		return NULL;
	vitr_bytes bytes = c->file;
	bool beside = strcmp(name, c->name) != 0;
	vitr_error error;
	if (beside && !read_beside(c, name, &bytes, &error)) {
		/* assimp tries other spellings after the file's own. */
		if (!c->missed.code) {
			vitr_error_prefix(&error, "\"%.160s\"", name);
			c->missed = error;
		}
		return NULL;
	}
	if (beside)
		mend_library(c, &bytes, name);
	c->found_any |= beside;
	open_file *file = allocate(1, sizeof(*file));
	*file = (open_file){
		{ .ReadProc = read_items,
		  .TellProc = tell_offset,
		  .FileSizeProc = tell_size,
		  .SeekProc = seek },
		.bytes = bytes,
		.owned = beside,
	};
	return &file->calls;
}

static void close_file(struct aiFileIO *reads, struct aiFile *calls)
{
	(void)reads;
	open_file *file = (open_file *)calls;
	if (file && file->owned)
		free(file->bytes.data);
	free(file);
}

struct aiFileIO confined_reads(converter *c)
{
	return (struct aiFileIO){ open_named, close_file, (char *)c };
}
