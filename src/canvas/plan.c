#include "canvas/plan.h"

#include "canvas/contact.h"

enum {
	FREE_PIXELS = 64 * 64,	   /* a tile: a zone this much larger is cheaper than another */
	DRAW_PIXELS = 8 * 64 * 64, /* wiping this much with a plainer shader pays for its draws */
	MOST_GROWTHS = 4,	   /* of one patch: things are then too entangled to follow */
};

/* Finds its first command, and returns the area that the shapes from there on need. */
static vitr_area survey(const vitr_finder *finder, vitr_repaint_patch *patch, vitr_area zone)
{
	const vitr_frame *frame = finder->frame;
	const vitr_area area = patch->area;
	vitr_area needed = area;
	size_t first = vitr_finder_back(finder, frame->count, area);
	for (; first > 0; first = vitr_finder_back(finder, first - 1, area)) {
		const vitr_command *command = &frame->commands[first - 1];
		vitr_area covered = area;
		vitr_contact contact = vitr_command_contact(frame, command, &covered);
		if (contact == VITR_CONTACT_SHAPED)
			needed = vitr_area_join(needed, vitr_area_meet(command->bounds, zone));
		else if (contact == VITR_CONTACT_FLAT && command->figure.color.bytes[3] == 255 &&
			 vitr_area_holds(covered, area))
			break;
	}
	patch->first = first;
	return needed;
}

/* Takes out the zone's patches that overlap `area`, which grows to hold them. */
static vitr_area absorb(vitr_repaint_plan *plan, vitr_zone *zone, vitr_area area)
{
	for (unsigned i = zone->first; i < zone->end;) {
		if (vitr_areas_overlap(plan->patches[i].area, area)) {
			area = vitr_area_join(area, plan->patches[i].area);
			plan->patches[i] = plan->patches[--zone->end];
			i = zone->first;
		} else {
			i++;
		}
	}
	return area;
}

static void add_patch(vitr_repaint_plan *plan, vitr_zone *zone, vitr_area area)
{
	for (unsigned i = zone->first; i < zone->end; i++)
		if (vitr_area_holds(plan->patches[i].area, area))
			return;
	for (int growths = 0;; growths++) {
		vitr_repaint_patch patch = {
			.area = absorb(plan, zone, growths > MOST_GROWTHS ? zone->area : area)
		};
		area = survey(&plan->finder, &patch, zone->area);
		if (vitr_area_holds(patch.area, area)) {
			plan->patches[zone->end++] = patch;
			return;
		}
	}
}

/* Returns the pixels of all the patches. */
static int plan_patches(vitr_repaint_plan *plan, const vitr_frame *frame, const vitr_areas *damage)
{
	unsigned most_zones = plan->wipes_apart ? VITR_ZONES / 2 : VITR_ZONES;
	vitr_areas zones;
	zones.count = 0;
	for (unsigned i = 0; i < damage->count; i++)
		vitr_areas_add(&zones, damage->list[i], most_zones, FREE_PIXELS);
	vitr_finder_make(&plan->finder, frame);
	unsigned end = 0;
	for (plan->zone_count = 0; plan->zone_count < zones.count; plan->zone_count++) {
		vitr_zone *zone = &plan->zones[plan->zone_count];
		*zone = (vitr_zone){ zones.list[plan->zone_count], end, end };
		for (unsigned i = 0; i < damage->count; i++)
			if (vitr_area_holds(zone->area, damage->list[i]))
				add_patch(plan, zone, damage->list[i]);
		end = zone->end;
	}
	int pixels = 0;
	for (unsigned i = 0; i < end; i++)
		pixels += vitr_area_pixels(plan->patches[i].area);
	return pixels;
}

void vitr_repaint_plan_make(vitr_repaint_plan *plan, const vitr_frame *frame, vitr_size size,
			    const vitr_areas *damage, bool plain_wipes_pay)
{
	vitr_area whole = { 0, 0, size.width, size.height };
	/* A clear spares a tiler from loading the old picture, so most of it is worth all of it. */
	int most = vitr_area_pixels(whole) / 3 * 2, damaged = 0;
	for (unsigned i = 0; i < damage->count; i++)
		damaged += vitr_area_pixels(damage->list[i]);
	/* A translucent background cannot be blended over the old picture. */
	plan->wipes_apart =
		(plain_wipes_pay && damaged > DRAW_PIXELS) || frame->background.bytes[3] < 255;
	plan->clears = damaged > most || plan_patches(plan, frame, damage) > most;
	if (!plan->clears)
		return;
	plan->zone_count = 1;
	plan->zones[0] = (vitr_zone){ whole, 0, 1 };
	plan->patches[0] = (vitr_repaint_patch){ whole, 0 };
}
