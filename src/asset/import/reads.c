/* All that assimp may read: the model, and regular files in its folder or below. */
#include <unistd.h>

#include "asset/import/convert.h"
#include "asset/record.h"
#include "base/file.h"

enum { MAX_MODEL_BYTES = 2000 << 20 };

typedef struct open_file {
	struct aiFile calls;
	vitr_bytes bytes;
	size_t offset;
	bool owned;
} open_file;

void read_model(converter *c, const char *path)
{
	vitr_error error;
	if (!vitr_beside_init(&c->beside, path, &error) ||
	    !vitr_file_read_open(STDIN_FILENO, MAX_MODEL_BYTES, &c->file, &error))
		fail("%s", error.message);
	mend_model(c);
	/* assimp picks its reader by the extension. */
	snprintf(c->name, sizeof(c->name), "%s.%s", c->beside.stem, c->format);
}

bool read_beside(const converter *c, const char *name, vitr_bytes *bytes, vitr_error *error)
{
	vitr_beside_note note;
	bool found = vitr_beside_read(&c->beside, name, bytes, &note.digest, error);
	snprintf(note.name, sizeof(note.name), "%s", name);
	vitr_record_send(VITR_RECORD_BESIDE, &note, sizeof(note.digest) + strlen(note.name));
	return found;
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
