/* Tells a barcode from typing by its speed, and collects it. */
#ifndef VITR_INPUT_SCAN_H
#define VITR_INPUT_SCAN_H

#include "input/sink.h"

/* The largest QR code holds 7,089 digits. */
enum { VITR_SCAN_MAX_BYTES = 16384 };

/* Start with zeros. */
typedef struct vitr_scan {
	char *text;
	size_t length, capacity;
	size_t keys; /* in this burst; zero between bursts */
	bool spoilt; /* too long, or out of memory */
} vitr_scan;

/* Adds what one key typed, which may be nothing. */
void vitr_scan_add(vitr_scan *scan, const char *text);

/* Ends the burst, and sends it if it is long enough for a barcode. False if one was lost. */
bool vitr_scan_finish(vitr_scan *scan, const vitr_sink *sink, int64_t time_ns);

/* Forgets the burst, and frees the memory. */
void vitr_scan_reset(vitr_scan *scan);

#endif
