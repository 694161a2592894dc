/* A file of levels, as far as packed vertices. The checksum and the key are put right first. */
#include <xxhash.h>

#include "fuzz.h"
#include "hill.h"
#include "packed.h"
#include "vertex/clusters/archive.h"
#include "vertex/clusters/layers.h"

enum { CHECKSUM_AT = 16, BODY_AT = 24 };

const char fuzz_name[] = "cache";

static void seal(vitr_bytes file, vitr_digest key)
{
	if (file.size < BODY_AT + sizeof(key))
		return;
	memcpy(file.data + BODY_AT, &key, sizeof(key));
	uint64_t checksum = XXH3_64bits(file.data + BODY_AT, file.size - BODY_AT);
	memcpy(file.data + CHECKSUM_AT, &checksum, sizeof(checksum));
}

/* With a second copy just over the first, as a label lies on a pipe. */
static void use(vitr_geometry *geometry, vitr_hierarchy *hierarchy)
{
	REQUIRE(vitr_geometry_adopt(geometry, hierarchy, NULL));
	vitr_matrix still = VITR_IDENTITY, up = VITR_IDENTITY, down;
	up.m[14] = 0.01;
	REQUIRE(vitr_matrix_invert(&down, &up));
	if (vitr_hierarchy_has_levels(hierarchy)) {
		vitr_layer_survey survey;
		vitr_layer_survey_init(&survey, geometry, hierarchy);
		vitr_stratum lower = vitr_layer_survey_place(&survey, &still, &still, true);
		vitr_stratum upper = vitr_layer_survey_place(&survey, &up, &down, true);
		vitr_layers_keep_apart(&lower, &upper);
		REQUIRE(vitr_hierarchy_sort_groups(hierarchy, NULL));
	}
	vitr_pack pack;
	vitr_piece piece = { .geometry = geometry, .transform = still };
	REQUIRE(vitr_pack_create(&pack, &piece, 1, VITR_MEETS_ITSELF, NULL));
	require_sound_pack(&pack);
	vitr_pack_release(&pack);
}

bool fuzz_one(vitr_bytes input)
{
	/* Most inputs are refused, and leave these as they were. */
	static vitr_geometry *hill;
	static vitr_hierarchy empty;
	if (!hill) {
		REQUIRE(hill = make_hill());
		vitr_hierarchy_init(&empty, &(vitr_subject){ .geometry = hill });
	}
	vitr_hierarchy hierarchy = empty;
	seal(input, hierarchy.key);
	vitr_subject subject = { .geometry = hill };
	bool ok = vitr_archive_decode(&hierarchy, &subject, 1, input, NULL) && hierarchy.indices;
	if (hierarchy.indices) {
		use(hill, &hierarchy);
		vitr_geometry_destroy(hill);
		hill = NULL;
	}
	vitr_hierarchy_release(&hierarchy);
	return ok;
}
