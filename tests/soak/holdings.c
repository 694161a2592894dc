#include "soak/holdings.h"

#include <GLES2/gl2.h>
#include <dirent.h>
#include <malloc.h>
#include <stdio.h>

#include "data/servers.h"
#include "support/player.h"
#include "support/stand_in.h"

/* A thread, with its descriptors and stack, may be caught just before it ends. */
const holding holdings[HOLDINGS] = {
	{ "heap KiB", 512 },  { "resident KiB", 2048 }, { "GPU KiB", 64 }, { "GL objects", 4 },
	{ "descriptors", 4 }, { "threads", 1 },		{ "mappings", 8 },
};

static long gl_objects;

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
#define COUNT_MANY(kind) \
	STAND_IN void glGen##kind(GLsizei count, GLuint *names) \
	{ \
		gl_objects += count; \
		REAL(glGen##kind)(count, names); \
	} \
	STAND_IN void glDelete##kind(GLsizei count, const GLuint *names) \
	{ \
		for (GLsizei i = 0; i < count; i++) \
			gl_objects -= names[i] != 0; \
		REAL(glDelete##kind)(count, names); \
	}

#define COUNT_ONE(kind, parameters, arguments) \
	STAND_IN GLuint glCreate##kind parameters \
	{ \
		gl_objects++; \
		return REAL(glCreate##kind) arguments; \
	} \
	STAND_IN void glDelete##kind(GLuint name) \
	{ \
		gl_objects -= name != 0; \
		REAL(glDelete##kind)(name); \
	}

COUNT_MANY(Buffers)
COUNT_MANY(Textures)
COUNT_MANY(Framebuffers)
COUNT_MANY(Renderbuffers)
COUNT_ONE(Program, (void), ())
COUNT_ONE(Shader, (GLenum type), (type))
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

static long count_entries(const char *path)
{
	long count = -2;
	DIR *folder = opendir(path);
	if (!folder)
		abort();
	while (readdir(folder))
		count++;
	closedir(folder);
	return count;
}

static long count_lines(const char *path)
{
	long count = 0;
	FILE *file = fopen(path, "re");
	if (!file)
		abort();
	for (int c; (c = getc_unlocked(file)) != EOF;)
		count += c == '\n';
	fclose(file);
	return count;
}

void note_holdings(long peaks[HOLDINGS])
{
	struct mallinfo2 heap = mallinfo2();
	const long now[HOLDINGS] = {
		(long)((heap.uordblks + heap.hblkhd) >> 10),
		(long)proc_number("/proc/self/status", "RssAnon:"),
		(long)(vitr_renderer_get_info(gpu).gpu_bytes >> 10),
		gl_objects,
		count_entries("/proc/self/fd"),
		count_entries("/proc/self/task"),
		count_lines("/proc/self/maps"),
	};
	for (int i = 0; i < HOLDINGS; i++)
		peaks[i] = VITR_MAX(peaks[i], now[i]);
}
