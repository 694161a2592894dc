/* A view of the caller's numbers. */
#ifndef VITRINE_ARRAY_H
#define VITRINE_ARRAY_H

#include <vitrine/api.h>

typedef enum vitr_type {
	VITR_TYPE_DEFAULT, /* float; for indices uint32_t, and for joints uint16_t */
	VITR_TYPE_FLOAT,
	VITR_TYPE_DOUBLE,
	VITR_TYPE_HALF,
	VITR_TYPE_INT8,
	VITR_TYPE_UINT8,
	VITR_TYPE_INT16,
	VITR_TYPE_UINT16,
	VITR_TYPE_UINT32,
} vitr_type;

/* An array whose `data` is NULL is absent. */
typedef struct vitr_array {
	const void *data;
	vitr_type type;
	size_t count;  /* elements, not numbers: one position is one element */
	size_t stride; /* bytes from one element to the next; default: tightly packed */
} vitr_array;

#endif
