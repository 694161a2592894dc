#include "canvas/path/sort.h"

#include <stdbool.h>
#include <string.h>

/* False if it gave up, having done about as much work as the other way needs. */
static bool sort_by_insertion(vitr_ranked *items, size_t count)
{
	size_t moves = 0;
	for (size_t i = 1; i < count; i++) {
		vitr_ranked item = items[i];
		size_t place = i;
		for (; place > 0 && items[place - 1].key > item.key; place--)
			items[place] = items[place - 1];
		items[place] = item;
		moves += i - place;
		if (moves > 512 + 2 * i)
			return false;
	}
	return true;
}

static void sort_by_byte(vitr_ranked *to, const vitr_ranked *from, size_t count, unsigned shift)
{
	uint32_t starts[257] = { 0 };
	for (size_t i = 0; i < count; i++)
		starts[(from[i].key >> shift & 255) + 1]++;
	for (size_t i = 1; i < 256; i++)
		starts[i] += starts[i - 1];
	for (size_t i = 0; i < count; i++)
		to[starts[from[i].key >> shift & 255]++] = from[i];
}

void vitr_rank(vitr_ranked *items, vitr_ranked *spare, size_t count)
{
	if (sort_by_insertion(items, count))
		return;
	sort_by_byte(spare, items, count, 0);
	sort_by_byte(items, spare, count, 8);
	sort_by_byte(spare, items, count, 16);
	memcpy(items, spare, count * sizeof(*items));
}
