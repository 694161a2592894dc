/* For text: swaps whole words, numbers and lines. JSON is changed as a tree. */
#include "mutate.h"

#include <ctype.h>
#include <stdio.h>

#include "fuzz.h"
#include "support/random.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned start);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
				 size_t other_size, uint8_t *out, size_t room, unsigned start);

size_t roll(uint64_t *seed, size_t sides)
{
	return sides ? (size_t)(random_bits(seed) % sides) : 0;
}

const char *pick_word(uint64_t *seed)
{
	static char words[4096][48];
	static size_t count;
	if (count == 0) {
		FILE *file = fopen(getenv("FUZZ_DICTIONARY") ?: "", "re");
		while (file && count < VITR_COUNT(words) &&
		       fscanf(file, " \"%47[^\"]\"", words[count]) == 1)
			count++;
		if (file)
			fclose(file);
		count += count == 0;
	}
	return words[roll(seed, count)];
}

const char *pick_number(uint64_t *seed)
{
	/* clang-format off */
	static const char *const numbers[] = {
		"0", "1", "2", "3", "4", "5", "6", "7", "8", "12", "16", "24", "64", "255", "256",
		"-1", "-2", "0.5", "-0.5", "0.999999", "1e-7", "1e-30", "1e-44", "5e-324", "65535",
		"65536", "2147483647", "2147483648", "-2147483649", "4294967296", "1e10", "1e15",
		"1e19", "-1e19", "1e30", "3e38", "-3e38", "1e39", "1e154", "1.7e308", "-1.7e308",
	};
	/* clang-format on */
	return numbers[roll(seed, VITR_COUNT(numbers))];
}

typedef struct span {
	size_t start, end;
} span;

static bool is_in_word(uint8_t c)
{
	return isalnum(c) || c == '_';
}

static bool is_in_number(uint8_t c)
{
	return isdigit(c) || c == '.' || c == '-';
}

static bool is_in_line(uint8_t c)
{
	return c != '\n';
}

/* Such as "max: 120" in YAML, or "round(1)" between two bars. */
static bool is_in_phrase(uint8_t c)
{
	return !strchr(",|{}\n", c);
}

static span pick_span(const uint8_t *data, size_t size, bool (*belongs)(uint8_t), uint64_t *seed)
{
	size_t start = roll(seed, size);
	while (start < size && !belongs(data[start]))
		start++;
	size_t end = start;
	while (start > 0 && belongs(data[start - 1]))
		start--;
	while (end < size && belongs(data[end]))
		end++;
	return (span){ start, end };
}

static size_t replace(uint8_t *data, size_t size, size_t room, span old, const void *text,
		      size_t length)
{
	size_t tail = size - old.end;
	if (old.start + length + tail > room)
		return size;
	memmove(data + old.start + length, data + old.end, tail);
	memcpy(data + old.start, text, length);
	return old.start + length + tail;
}

/* Takes `root`. Zero if it does not fit. */
static size_t write_json(json_t *root, uint8_t *out, size_t room)
{
	size_t size = json_dumpb(root, (char *)out, room, JSON_COMPACT | JSON_REAL_PRECISION(11));
	json_decref(root);
	return size <= room ? size : 0;
}

static json_t *read_json(const uint8_t *data, size_t size)
{
	return size > 1 && data[0] == '{' && data[1] != '{'
		       ? json_loadb((const char *)data, size, 0, NULL)
		       : NULL;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned start)
{
	uint64_t seed = start + 1ULL;
	json_t *root = roll(&seed, 16) ? read_json(data, size) : NULL;
	if (root) {
		mutate_json(root, &seed);
		return write_json(root, data, room) ?: LLVMFuzzerMutate(data, size, room);
	}
	size_t kind = roll(&seed, 5);
	if (kind > 2)
		return LLVMFuzzerMutate(data, size, room);
	const char *text = kind == 0 ? pick_word(&seed) : pick_number(&seed);
	span old = pick_span(data, size, kind == 1 ? is_in_number : is_in_word, &seed);
	return replace(data, size, room, old, text, strlen(text));
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
				 size_t other_size, uint8_t *out, size_t room, unsigned start)
{
	uint64_t seed = start + 1ULL;
	/* libFuzzer would call this as often as all else together. */
	if (size > room || roll(&seed, 3))
		return 0;
	json_t *root = read_json(data, size);
	if (root) {
		json_t *donor = read_json(other, other_size);
		graft_json(root, donor, &seed);
		json_decref(donor);
		return write_json(root, out, room);
	}
	bool (*belongs)(uint8_t) = roll(&seed, 2) ? is_in_line : is_in_phrase;
	span old = pick_span(data, size, belongs, &seed);
	span given = pick_span(other, other_size, belongs, &seed);
	/* With the mark that ends it, it goes before the old one. */
	if (given.end < other_size && roll(&seed, 2)) {
		given.end++;
		old.end = old.start;
	}
	memcpy(out, data, size);
	return replace(out, size, room, old, other + given.start, given.end - given.start);
}
