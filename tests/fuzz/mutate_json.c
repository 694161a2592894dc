#include <math.h>

#include "asset/uri.h"
#include "fuzz.h"
#include "mutate.h"

#define DATA_URI "data:;base64,"

/* A member of an object, or an item of an array. */
typedef struct place {
	json_t *parent, *value;
	const char *key;
	size_t index;
} place;

static place pick_child(json_t *parent, uint64_t *seed)
{
	size_t index = roll(seed, json_array_size(parent) + json_object_size(parent));
	void *member = json_object_iter(parent);
	if (!member)
		return (place){ parent, json_array_get(parent, index), NULL, index };
	for (size_t i = 0; i < index; i++)
		member = json_object_iter_next(parent, member);
	return (place){ parent, json_object_iter_value(member), json_object_iter_key(member), 0 };
}

static place pick_place(json_t *root, uint64_t *seed)
{
	place at = pick_child(root, seed);
	for (place below; roll(seed, 12) && (below = pick_child(at.value, seed)).value;)
		at = below;
	return at;
}

static void put(place at, json_t *value)
{
	if (at.key)
		json_object_set_new(at.parent, at.key, value);
	else
		json_array_set_new(at.parent, at.index, value);
}

static json_t *encode(const uint8_t *data, size_t size)
{
	static const char digits[] =
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
	char *text = vitr_alloc(sizeof(DATA_URI) + 2 * size, 1, NULL);
	REQUIRE(text);
	char *end = stpcpy(text, DATA_URI);
	for (size_t bit = 0; bit < 8 * size; bit += 6) {
		size_t at = bit / 8,
		       pair = (size_t)data[at] << 8 | (at + 1 < size ? data[at + 1] : 0);
		*end++ = digits[pair >> (10 - bit % 8) & 63];
	}
	json_t *string = json_string(text);
	free(text);
	return string;
}

/* A buffer keeps its length, since views count on that. */
static json_t *change_data(const char *uri, uint64_t *seed)
{
	vitr_bytes bytes;
	if (!vitr_uri_decode_data(uri, &bytes, NULL))
		return json_string(DATA_URI);
	size_t at = roll(seed, bytes.size / 4) * 4, size = VITR_MIN(bytes.size - at, 16);
	float number = roll(seed, 20) ? strtof(pick_number(seed), NULL) : NAN;
	if (size >= sizeof(number) && roll(seed, 2))
		memcpy(bytes.data + at, &number, sizeof(number));
	else if (size > 0)
		LLVMFuzzerMutate(bytes.data + at, size, size);
	json_t *string = encode(bytes.data, bytes.size);
	free(bytes.data);
	return string;
}

static json_t *any_number(uint64_t *seed)
{
	return json_loads(pick_number(seed), JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
}

static json_t *any_value(json_t *root, uint64_t *seed)
{
	switch (roll(seed, 6)) {
	case 0:
		return json_string(pick_word(seed));
	case 1:
		return json_boolean(roll(seed, 2));
	case 2:
		return json_deep_copy(pick_place(root, seed).value);
	case 3:
		return any_number(seed);
	default:
		return json_integer((json_int_t)roll(seed, 4));
	}
}

static json_t *like(json_t *value, json_t *root, uint64_t *seed)
{
	const char *text = json_string_value(value);
	if (text)
		return vitr_uri_is_data(text) ? change_data(text, seed)
					      : json_string(pick_word(seed));
	if (!json_is_number(value))
		return any_value(root, seed);
	return roll(seed, 2) ? any_number(seed)
			     : json_real(json_number_value(value) + (double)roll(seed, 7) - 3);
}

void mutate_json(json_t *root, uint64_t *seed)
{
	/* Most of what a model means is in one string. */
	json_t *buffer = json_array_get(json_object_get(root, "buffers"), 0);
	place at = { buffer, json_object_get(buffer, "uri"), "uri", 0 };
	size_t kind = roll(seed, 10);
	if (kind < 8 || !at.value)
		at = pick_place(root, seed);
	if (!at.value)
		return;
	if (kind == 0 && at.key)
		json_object_del(at.parent, at.key);
	else if (kind == 0)
		json_array_remove(at.parent, at.index);
	else if (kind == 1 && at.key)
		json_object_set_new(at.parent, pick_word(seed), any_value(root, seed));
	else if (kind == 1)
		json_array_append_new(at.parent, json_deep_copy(at.value));
	else
		put(at, like(at.value, root, seed));
}

/* Walks down both, and copies a part of the donor to the same place. */
void graft_json(json_t *root, json_t *donor, uint64_t *seed)
{
	for (place from; (from = pick_child(donor, seed)).value; donor = from.value) {
		place to = from.key ? (place){ root, json_object_get(root, from.key), from.key, 0 }
				    : pick_child(root, seed);
		if (!pick_child(to.value, seed).value || roll(seed, 8) == 0) {
			put(to, json_deep_copy(from.value));
			return;
		}
		root = to.value;
	}
}
