/* Stands in for gltf_meshopt.c in a library that reads files but has no meshoptimizer. */
#include "asset/gltf_compression.h"

void vitr_gltf_unpack_meshopt(vitr_gltf *gltf, const vitr_json *extension, vitr_bytes packed,
			      vitr_bytes *bytes)
{
	(void)gltf, (void)packed, (void)bytes;
	vitr_json_fault(*extension, "this libvitrine cannot unpack it: it was configured "
				    "--without-meshoptimizer");
}
