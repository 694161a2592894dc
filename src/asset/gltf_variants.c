#include "asset/gltf_variants.h"

#include <vitrine/support.h>

#include "asset/motion.h"

#define EXTENSION "KHR_materials_variants"

void vitr_gltf_read_variant_names(vitr_gltf *gltf)
{
	vitr_motion *motion = gltf->motion;
	vitr_json extensions, extension = vitr_gltf_extension(&gltf->root, EXTENSION, &extensions);
	vitr_json list = vitr_json_array(vitr_json_get(&extension, "variants"));
	motion->variant_names = vitr_gltf_alloc(gltf, list, &motion->storage,
						vitr_json_length(list), sizeof(char *));
	motion->variant_count = motion->variant_names ? vitr_json_length(list) : 0;
	for (size_t i = 0; i < motion->variant_count && !gltf->faults->stopped; i++) {
		vitr_json variant = vitr_json_object(vitr_json_item(list, i));
		const char *name = vitr_json_string(vitr_json_get(&variant, "name"));
		motion->variant_names[i] =
			vitr_storage_copy_string(&motion->storage, name ? name : "");
	}
}

static void read_mapping(vitr_gltf *gltf, const vitr_json *mapping, vitr_gltf_material *materials)
{
	vitr_gltf_material material =
		vitr_gltf_follow_material(gltf, vitr_json_need(mapping, "material"));
	vitr_json variants = vitr_json_array(vitr_json_need(mapping, "variants"));
	for (size_t i = 0; i < vitr_json_length(variants) && !gltf->faults->stopped; i++) {
		vitr_json reference = vitr_json_item(variants, i);
		size_t variant = vitr_json_size(reference, VITR_NONE);
		if (variant < gltf->motion->variant_count)
			materials[1 + variant] = material;
		else if (variant != VITR_NONE)
			vitr_json_fault(reference, "there is no variants[%zu]; the file has %zu",
					variant, gltf->motion->variant_count);
	}
}

vitr_gltf_wardrobe vitr_gltf_read_wardrobe(vitr_gltf *gltf, const vitr_json *primitive)
{
	vitr_gltf_wardrobe wardrobe = {
		.place = *primitive,
		.usual = vitr_gltf_follow_material(gltf, vitr_json_get(primitive, "material")),
	};
	vitr_json extensions, extension = vitr_gltf_extension(primitive, EXTENSION, &extensions);
	vitr_json mappings = vitr_json_array(vitr_json_get(&extension, "mappings"));
	size_t count = 1 + gltf->motion->variant_count;
	if (vitr_json_length(mappings) == 0 || count == 1)
		return wardrobe;
	wardrobe.materials =
		vitr_gltf_alloc(gltf, mappings, &gltf->scratch, count, sizeof(vitr_gltf_material));
	if (!wardrobe.materials)
		return wardrobe;
	for (size_t i = 0; i < count; i++)
		wardrobe.materials[i] = wardrobe.usual;
	for (size_t i = 0; i < vitr_json_length(mappings) && !gltf->faults->stopped; i++) {
		vitr_json mapping = vitr_json_object(vitr_json_item(mappings, i));
		read_mapping(gltf, &mapping, wardrobe.materials);
	}
	return wardrobe;
}

static bool try_to_share(vitr_gltf_material *together, const vitr_gltf_material *material)
{
	vitr_gltf_material both = *together;
	for (size_t set = 0; set < VITR_COUNT(both.texcoords); set++) {
		size_t wanted = material->texcoords[set];
		if (both.texcoords[set] == VITR_NONE)
			both.texcoords[set] = wanted;
		else if (wanted != VITR_NONE && wanted != both.texcoords[set])
			return false;
	}
	both.needs_tangents |= material->needs_tangents;
	*together = both;
	return true;
}

bool vitr_gltf_next_outfit(vitr_gltf *gltf, vitr_gltf_wardrobe *wardrobe,
			   vitr_gltf_material *together, const size_t **choices)
{
	vitr_gltf_material *materials = wardrobe->materials;
	if (!materials) {
		*together = wardrobe->usual;
		return wardrobe->next++ == 0;
	}
	size_t count = 1 + gltf->motion->variant_count;
	while (wardrobe->next < count && materials[wardrobe->next].index == VITR_NONE)
		wardrobe->next++;
	if (wardrobe->next == count)
		return false;
	size_t *taken = vitr_gltf_alloc(gltf, wardrobe->place, &gltf->motion->storage, count,
					sizeof(size_t));
	*together = materials[wardrobe->next];
	for (size_t i = 0; taken && i < count; i++) {
		taken[i] = VITR_NONE;
		if (materials[i].index != VITR_NONE && try_to_share(together, &materials[i])) {
			taken[i] = materials[i].index;
			materials[i].index = VITR_NONE;
		}
	}
	*choices = taken;
	return taken != NULL;
}
