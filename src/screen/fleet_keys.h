/* The keys under `fleet:`. src/remote acts on them. */
#ifndef SCREEN_FLEET_KEYS_H
#define SCREEN_FLEET_KEYS_H

#include "data/source_desc.h"
#include "screen/spec/spec.h"

/* Bytes of an id or a group, and of a prefix. */
enum { VITR_FLEET_MAX_NAME = 64, VITR_FLEET_MAX_PREFIX = 256, VITR_FLEET_MAX_GROUPS = 16 };

#define VITR_FLEET_EVERYONE "broadcast"

extern const vitr_table vitr_fleet_table;

/* It borrows from the document. */
vitr_endpoint vitr_fleet_endpoint(const vitr_spec *fleet);

#endif
