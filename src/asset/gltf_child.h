/* Runs a module for the reader, under limits, and takes its records. Failures become faults. */
#ifndef VITR_ASSET_GLTF_CHILD_H
#define VITR_ASSET_GLTF_CHILD_H

#include "asset/gltf.h"
#include "asset/transcript.h"
#include "base/module.h"

typedef struct vitr_gltf_child {
	vitr_gltf *gltf;
	const char *module_name;
	const char *library;	  /* that it is built with */
	const char *subject;	  /* what it reads: "STL" */
	const char *arguments[2]; /* its own; unused ones are NULL */

	vitr_module module; /* not started if its answer is in the cache */
	vitr_transcript transcript;
	uint64_t memory_bytes;
	int timeout_s;
} vitr_gltf_child;

/*
 * `input` is a regular file, whose size sets the time limit. After success, keep it open until the
 * child is ended.
 */
bool vitr_gltf_child_start(vitr_gltf_child *child, vitr_json place, int input);

/* The next data, after any warnings. It is spent as `cost`, and lasts as long as the asset. */
bool vitr_gltf_child_receive(vitr_gltf_child *child, vitr_json place, vitr_gltf_cost cost,
			     vitr_bytes *bytes);

/* Only a `whole` answer is kept in the cache. */
void vitr_gltf_child_end(vitr_gltf_child *child, bool whole);

#endif
