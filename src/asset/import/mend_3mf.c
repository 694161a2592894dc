/* A 3MF's archive, written anew with one model part. */
#include <expat.h>
#include <minizip/unzip.h>
#include <minizip/zip.h>
#include <stdio_ext.h>
#include <strings.h>
#include <vitrine/stream.h>

#include "asset/import/3mf.h"

/* Expat 2.9 has new calls for line numbers, which Debian 12's lacks. */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

enum { BLOCK_BYTES = 1 << 15, MAX_UNPACKED_MIB = 2000 };

typedef struct package {
	unzFile in;
	zipFile out;
	char path[512]; /* of the present entry */
	char *root;
	joiner joiner;
	vitr_bytes text; /* what the joiner has written since the last block */
} package;

static bool ends_with(const char *path, const char *end)
{
	return strlen(path) >= strlen(end) &&
	       strcasecmp(path + strlen(path) - strlen(end), end) == 0;
}

static bool open_entry(package *p, int status)
{
	if (status == UNZ_END_OF_LIST_OF_FILE)
		return false;
	if (status != UNZ_OK ||
	    unzGetCurrentFileInfo64(p->in, NULL, p->path, sizeof(p->path) - 1, NULL, 0, NULL, 0) ||
	    unzOpenCurrentFile(p->in) != UNZ_OK)
		fail("cannot be read as 3MF: its ZIP archive is damaged");
	return true;
}

/* minizip unpacks no more than an entry states. */
static void check_size(package *p)
{
	uint64_t left = (uint64_t)MAX_UNPACKED_MIB << 20;
	unz_file_info64 entry;
	for (int status = unzGoToFirstFile(p->in);
	     status == UNZ_OK &&
	     unzGetCurrentFileInfo64(p->in, &entry, p->path, sizeof(p->path) - 1, NULL, 0, NULL,
				     0) == UNZ_OK;
	     status = unzGoToNextFile(p->in)) {
		if (entry.uncompressed_size > left)
			fail("%.160s: takes the archive past the limit of %d MiB, unpacked",
			     p->path, MAX_UNPACKED_MIB);
		left -= entry.uncompressed_size;
	}
}

static bool try_entry(package *p, const char *path)
{
	return open_entry(p, unzLocateFile(p->in, path, 2 /* in any letter case */));
}

static void find_entry(package *p, const char *path)
{
	if (!try_entry(p, path))
		fail("cannot be read as 3MF: it holds no \"%.160s\"", path);
}

static size_t read_block(package *p, char block[BLOCK_BYTES])
{
	int size = unzReadCurrentFile(p->in, block, BLOCK_BYTES);
	if (size < 0)
		fail("%.160s: is damaged", p->path);
	return (size_t)size;
}

static void begin_entry(package *p, const char *path)
{
	if (zipOpenNewFileInZip(p->out, path, NULL, NULL, 0, NULL, 0, NULL, Z_DEFLATED,
				Z_BEST_SPEED) != ZIP_OK)
		fail_for_memory();
}

static void write_block(package *p, const void *block, size_t size)
{
	if (size > 0 && zipWriteInFileInZip(p->out, block, (unsigned)size) != ZIP_OK)
		fail_for_memory();
}

static void write_joined(package *p)
{
	if (fflush(p->joiner.out) != 0 || ferror(p->joiner.out))
		fail_for_memory();
	write_block(p, p->text.data, p->text.size);
	p->text.size = 0;
}

static void parse(package *p, void *user, XML_StartElementHandler start, XML_EndElementHandler end)
{
	XML_Parser parser = XML_ParserCreate(NULL);
	if (!parser)
		fail_for_memory();
	XML_SetUserData(parser, user);
	XML_SetElementHandler(parser, start, end);
	char block[BLOCK_BYTES];
	size_t size;
	do {
		size = read_block(p, block);
		if (XML_Parse(parser, block, (int)size, size == 0) != XML_STATUS_OK)
			fail("%.160s: line %lu: %s", p->path, XML_GetCurrentLineNumber(parser),
			     XML_ErrorString(XML_GetErrorCode(parser)));
		write_joined(p);
	} while (size > 0);
	XML_ParserFree(parser);
}

static void note_root(void *user, const char *element, const char **attributes)
{
	(void)element;
	package *p = user;
	const char *type = attribute_named(attributes, "Type");
	const char *target = attribute_named(attributes, "Target");
	if (p->root || !type || !target || !ends_with(type, "/3dmodel"))
		return;
	target += *target == '/';
	p->root = memcpy(allocate(strlen(target) + 1, 1), target, strlen(target));
}

static bool is_other_model(const package *p)
{
	return ends_with(p->path, ".model") && strcasecmp(p->path, p->root) != 0;
}

/* The root comes last, as it alone brings its build. */
static void join_models(package *p)
{
	begin_entry(p, p->root);
	p->joiner.root = p->root;
	p->joiner.part = p->path;
	fputs("<model><resources>", p->joiner.out);
	for (int status = unzGoToFirstFile(p->in); open_entry(p, status);
	     status = unzGoToNextFile(p->in))
		if (is_other_model(p))
			parse(p, &p->joiner, join_start, join_end);
	find_entry(p, p->root);
	parse(p, &p->joiner, join_start, join_end);
}

static void copy_links(package *p)
{
	find_entry(p, "_rels/.rels");
	begin_entry(p, "_rels/.rels");
	char block[BLOCK_BYTES];
	for (size_t size; (size = read_block(p, block)) > 0;)
		write_block(p, block, size);
}

/* assimp names an image "*PATH", but does not always read it. */
static void keep_images(package *p)
{
	const char *name;
	json_t *image;
	json_object_foreach(p->joiner.converter->packed_images, name, image)
	{
		if (!try_entry(p, name + strspn(name, "*/")))
			continue;
		char block[BLOCK_BYTES];
		for (size_t size; (size = read_block(p, block)) > 0;)
			fwrite(block, 1, size, p->joiner.out);
		if (fflush(p->joiner.out) != 0 || ferror(p->joiner.out))
			fail_for_memory();
		json_string_setn_nocheck(image, (char *)p->text.data, p->text.size);
		p->text.size = 0;
	}
}

static void *use_stream(void *stream, const char *name, int mode)
{
	(void)name, (void)mode;
	return stream;
}

static zlib_filefunc_def calls_on(FILE *stream)
{
	if (!stream)
		fail_for_memory();
	zlib_filefunc_def calls;
	fill_fopen_filefunc(&calls);
	calls.zopen_file = use_stream;
	calls.opaque = stream;
	return calls;
}

void mend_3mf(converter *c)
{
	package p = { .joiner = { c, .ids = json_object(), .palettes = json_object(),
				  .uv_groups = json_object() } };
	char *data;
	size_t size;
	zlib_filefunc_def reads = calls_on(fmemopen(c->file.data, c->file.size, "r"));
	zlib_filefunc_def writes = calls_on(open_memstream(&data, &size));
	p.in = unzOpen2("", &reads);
	if (!p.in)
		fail("cannot be read as 3MF: it is not a whole ZIP archive");
	check_size(&p);
	p.out = zipOpen2("", APPEND_STATUS_CREATE, NULL, &writes);
	p.joiner.out = vitr_stream_open(&p.text);
	if (!p.out || !p.joiner.out)
		fail_for_memory();
	__fsetlocking(p.joiner.out, FSETLOCKING_BYCALLER);

	find_entry(&p, "_rels/.rels");
	parse(&p, &p, note_root, NULL);
	if (!p.root)
		fail("cannot be read as 3MF: _rels/.rels names no model");
	join_models(&p);
	copy_links(&p);
	keep_images(&p);
	unzClose(p.in);
	if (zipClose(p.out, NULL) != ZIP_OK)
		fail_for_memory();
	fclose(p.joiner.out);
	free(p.text.data);
	free(p.root);
	free(c->file.data);
	c->file = (vitr_bytes){ (uint8_t *)data, size };
}
