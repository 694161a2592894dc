#include "canvas/damage.h"

#include "canvas/rewording.h"

enum {
	FREE_PIXELS = 256, /* painting this much more is cheaper than another patch */
	CROWDED_AREAS = 16,
	LOOKAHEAD = 32,
};

/* A join with anything outside this would add more than `free_pixels`. */
static vitr_area reach_of(vitr_area area, int free_pixels)
{
	int across = free_pixels / area.height + 1, down = free_pixels / area.width + 1;
	return (vitr_area){ area.x - across, area.y - down, area.width + 2 * across,
			    area.height + 2 * down };
}

void vitr_areas_add(vitr_areas *areas, vitr_area area, unsigned most, int free_pixels)
{
	while (!vitr_area_empty(area)) {
		unsigned best = 0;
		int least_waste = INT32_MAX;
		bool has_room = areas->count < most;
		vitr_area reach = reach_of(area, free_pixels);
		/* Things that are drawn in turn lie together, so the latest is the likeliest. */
		for (unsigned i = areas->count; least_waste > 0 && i-- > 0;) {
			vitr_area other = areas->list[i];
			if (has_room && !vitr_areas_overlap(reach, other))
				continue;
			if (vitr_area_holds(other, area))
				return;
			int waste = vitr_areas_overlap(area, other)
					    ? 0
					    : vitr_area_pixels(vitr_area_join(area, other)) -
						      vitr_area_pixels(area) -
						      vitr_area_pixels(other);
			if (waste < least_waste)
				best = i, least_waste = waste;
		}
		if (least_waste > free_pixels && has_room) {
			areas->list[areas->count++] = area;
			return;
		}
		area = vitr_area_join(area, areas->list[best]);
		areas->list[best] = areas->list[--areas->count];
	}
}

void vitr_damage_add(vitr_areas *damage, vitr_area area)
{
	/* Each addition reads the whole list, which no longer pays once it has overflowed. */
	if (damage->count == VITR_MOST_AREAS) {
		damage->crowded = true;
		damage->count = 0;
		for (unsigned i = 0; i < VITR_MOST_AREAS; i++)
			vitr_areas_add(damage, damage->list[i], CROWDED_AREAS, FREE_PIXELS);
	}
	vitr_areas_add(damage, area, damage->crowded ? CROWDED_AREAS : VITR_MOST_AREAS,
		       FREE_PIXELS);
}

static bool same(const vitr_command *a, const vitr_command *b)
{
	return a->hash == b->hash && a->revision == b->revision;
}

static void add_commands(vitr_areas *damage, const vitr_command *commands, size_t count)
{
	for (size_t i = 0; i < count; i++)
		vitr_damage_add(damage, commands[i].bounds);
}

/* How far ahead `wanted` is, if it is near. */
static size_t distance_to(const vitr_command *wanted, const vitr_command *at, size_t left)
{
	for (size_t ahead = 1; ahead < VITR_MIN(left, LOOKAHEAD); ahead++)
		if (same(wanted, &at[ahead]))
			return ahead;
	return SIZE_MAX;
}

/*
 * A pixel is unchanged if the same commands touch it in the same order. So any common subsequence
 * may be spared, and a quick one will do.
 */
void vitr_frames_compare(const vitr_frame *before, const vitr_frame *after, vitr_areas *damage)
{
	if (!vitr_same_bytes(&before->background, &after->background, sizeof(vitr_rgba8))) {
		vitr_damage_add(damage, VITR_EVERYWHERE);
		return;
	}
	const vitr_command *old = before->commands, *now = after->commands;
	size_t old_left = before->count, now_left = after->count;
	while (old_left > 0 && now_left > 0 && same(&old[old_left - 1], &now[now_left - 1]))
		old_left--, now_left--;
	for (size_t misses = 0; old_left > 0 && now_left > 0;) {
		size_t gone = 1, come = 1;
		misses = same(old, now) ? 0 : misses + 1;
		if (misses > 0) {
			/* Where everything has changed, looking ahead each time would cost the
			 * most. */
			bool looks = misses < LOOKAHEAD || misses % 8 == 0;
			size_t removed = distance_to(now, old, looks ? old_left : 0);
			size_t inserted = distance_to(old, now, looks ? now_left : 0);
			if (removed < inserted)
				gone = removed, come = 0;
			else if (inserted < removed)
				gone = 0, come = inserted;
			vitr_area changed;
			if (gone == come && vitr_is_rewording(before, old, after, now, &changed)) {
				vitr_damage_add(damage, changed);
			} else {
				add_commands(damage, old, gone);
				add_commands(damage, now, come);
			}
		}
		old += gone;
		now += come;
		old_left -= gone;
		now_left -= come;
	}
	add_commands(damage, old, old_left);
	add_commands(damage, now, now_left);
}

void vitr_damage_log_add(vitr_damage_log *history, uint64_t revision, const vitr_areas *damage)
{
	struct vitr_change *change = &history->changes[history->next];
	history->next = (history->next + 1) % VITR_REMEMBERED_CHANGES;
	history->forgotten = change->revision;
	*change = (struct vitr_change){ revision, *damage };
}

vitr_areas vitr_damage_log_since(const vitr_damage_log *history, uint64_t since, vitr_size size)
{
	vitr_area whole = { 0, 0, size.width, size.height };
	if (since == 0 || since < history->forgotten)
		return (vitr_areas){ { whole }, .count = 1 };
	vitr_areas damage = { .count = 0 };
	for (int i = 0; i < VITR_REMEMBERED_CHANGES; i++) {
		const struct vitr_change *change = &history->changes[i];
		bool first = damage.count == 0; /* so its areas are apart already */
		for (unsigned k = 0; change->revision > since && k < change->damage.count; k++) {
			vitr_area area = vitr_area_meet(change->damage.list[k], whole);
			if (!first)
				vitr_damage_add(&damage, area);
			else if (!vitr_area_empty(area))
				damage.list[damage.count++] = area;
		}
	}
	return damage;
}
