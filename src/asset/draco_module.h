/*
 * The module that decodes Draco. Its standard input holds jobs: a vitr_draco_job, its attributes,
 * then the compressed bytes. For each it answers with records (record.h): 32-bit indices if they
 * are wanted, then each attribute, tightly packed.
 */
#ifndef VITR_ASSET_DRACO_MODULE_H
#define VITR_ASSET_DRACO_MODULE_H

#include <stdint.h>

#define VITR_DRACO_MODULE "vitrine-draco"

typedef struct vitr_draco_job {
	uint32_t indexed; /* or else each corner gets its own vertex */
	uint32_t attribute_count;
	uint32_t size;
} vitr_draco_job;

typedef struct vitr_draco_attribute {
	uint32_t id;
	uint32_t type; /* a vitr_type */
	uint32_t components;
} vitr_draco_attribute;

#endif
