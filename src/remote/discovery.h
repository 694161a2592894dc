/* A screen as one Home Assistant device, for its MQTT discovery (2024.11 and later). */
#ifndef REMOTE_DISCOVERY_H
#define REMOTE_DISCOVERY_H

#include <jansson.h>

typedef struct vitr_discovery_desc {
	const char *base; /* PREFIX/ID */
	const char *key;  /* stands for the device */
	const char *name;
	json_t *pages;
} vitr_discovery_desc;

/* NULL if memory ran out. */
json_t *vitr_discovery_describe(const vitr_discovery_desc *desc);

#endif
