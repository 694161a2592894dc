#include <vitrine/stream.h>

typedef struct gathering {
	vitr_bytes *bytes;
	size_t capacity;
	bool lost;
} gathering;

static ssize_t append(void *cookie, const char *data, size_t size)
{
	gathering *g = cookie;
	vitr_bytes *bytes = g->bytes;
	g->lost = g->lost ||
		  !vitr_reserve(&bytes->data, &g->capacity, bytes->size + size + 1, 1, NULL);
	if (g->lost)
		return 0;
	memcpy(bytes->data + bytes->size, data, size);
	bytes->size += size;
	bytes->data[bytes->size] = 0;
	return (ssize_t)size;
}

static int finish(void *cookie)
{
	gathering *g = cookie;
	append(g, "", 0);
	bool lost = g->lost;
	if (lost) {
		free(g->bytes->data);
		*g->bytes = (vitr_bytes){ 0 };
	}
	free(g);
	return lost ? EOF : 0;
}

FILE *vitr_stream_open(vitr_bytes *bytes)
{
	*bytes = (vitr_bytes){ 0 };
	gathering *g = vitr_copy(&(gathering){ .bytes = bytes }, 1, sizeof(*g), NULL);
	cookie_io_functions_t calls = { .write = append, .close = finish };
	FILE *stream = g ? fopencookie(g, "w", calls) : NULL;
	if (!stream)
		free(g);
	return stream;
}
