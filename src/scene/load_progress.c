/* An estimate of how far a load has come. */
#include <vitrine/support.h>

#include "scene/load.h"

static const double reading_share = 0.3, work_share = 0.6, upload_share = 0.1;

/* Packing a vertex or an index takes about as long as decoding this many pixels. */
static const double pixels_an_element = 12;

/* For a job that cannot say how far it is: half after this long, and never all. */
static const double half_way_s = 1.5;

void vitr_load_weigh(vitr_load *load)
{
	load->stage_start_ns = vitr_now_ns();
	load->packing_work = 1;
	for (size_t i = 0; i < load->asset.primitive_count; i++) {
		const vitr_mesh_desc *mesh = &load->asset.primitives[i].mesh;
		load->packing_work +=
			pixels_an_element * (double)(mesh->positions.count + mesh->indices.count);
	}
	for (size_t i = 0; i < load->map_count; i++)
		load->map_work += vitr_load_map_work(&load->maps[i]);
}

static double estimate(const vitr_load *load)
{
	double seconds = (double)(vitr_now_ns() - load->stage_start_ns) / VITR_NS_PER_S;
	double creep = seconds / (seconds + half_way_s);
	if (!load->packing.load)
		return reading_share * creep;
	/* Levels, if they have to be built, take most of the time, and say how far they are. */
	double levels = atomic_load(&load->levels_permille) / 1000.0;
	double packed = load->packing.finished ? 1 : levels > 0 ? 0.2 + 0.75 * levels : creep;
	double done = load->map_work_done + load->packing_work * packed;
	return reading_share + work_share * done / (load->map_work + load->packing_work) +
	       upload_share * vitr_rehearsal_progress(&load->rehearsal);
}

void vitr_load_tell_progress(vitr_load *load)
{
	double fraction = estimate(load);
	if (!load->desc.progress || fraction <= load->fraction)
		return;
	load->fraction = fraction;
	load->desc.progress(load->desc.user, fraction);
}
