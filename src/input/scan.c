#include "input/scan.h"

#include <vitrine/support.h>

/* A quick typist rolls two or three keys together. */
enum { MIN_CHARACTERS = 4 };

void vitr_scan_add(vitr_scan *scan, const char *text)
{
	size_t length = scan->length + strlen(text);
	scan->keys++;
	if (length > VITR_SCAN_MAX_BYTES ||
	    !vitr_reserve(&scan->text, &scan->capacity, length + 1, 1, NULL)) {
		scan->spoilt = true;
		return;
	}
	for (; *text; text++)
		scan->text[scan->length++] = (char)(*text == '\r' ? '\n' : *text);
}

bool vitr_scan_finish(vitr_scan *scan, const vitr_sink *sink, int64_t time_ns)
{
	while (scan->length > 0 && strchr("\n\t", scan->text[scan->length - 1]))
		scan->length--;
	size_t characters = 0;
	for (size_t i = 0; i < scan->length; i++)
		characters += ((unsigned char)scan->text[i] & 0xc0) != 0x80;
	bool whole = !scan->spoilt;
	if (whole && characters >= MIN_CHARACTERS) {
		scan->text[scan->length] = '\0';
		vitr_sink_send(sink, time_ns,
			       (vitr_event){ .type = VITR_EVENT_SCAN, .text = scan->text });
	}
	vitr_scan_reset(scan);
	return whole;
}

void vitr_scan_reset(vitr_scan *scan)
{
	free(scan->text);
	*scan = (vitr_scan){ 0 };
}
