#include "base/digest.h"

#include <link.h>
#include <xxhash.h>

#include "base/file.h"

void vitr_digest_mix(vitr_digest *digest, const void *data, size_t size)
{
	XXH128_hash_t hash = XXH3_128bits(data, data ? size : 0);
	const uint64_t chain[] = { digest->halves[0], digest->halves[1], hash.low64, hash.high64 };
	hash = XXH3_128bits(chain, sizeof(chain));
	*digest = (vitr_digest){ { hash.low64, hash.high64 } };
}

bool vitr_digest_mix_file(vitr_digest *digest, int fd, uint64_t size, const atomic_bool *cancelled)
{
	uint8_t block[32 << 10];
	for (uint64_t done = 0; done < size; done += sizeof(block)) {
		vitr_bytes part = { block, (size_t)VITR_MIN(size - done, sizeof(block)) };
		if (!vitr_file_read_at(fd, done, part, NULL) ||
		    (cancelled && atomic_load(cancelled)))
			return false;
		vitr_digest_mix(digest, part.data, part.size);
	}
	return true;
}

static bool holds_this_code(const struct dl_phdr_info *object)
{
	uintptr_t place = (uintptr_t)holds_this_code - object->dlpi_addr;
	for (size_t i = 0; i < object->dlpi_phnum; i++) {
		const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
		if (segment->p_type == PT_LOAD && place - segment->p_vaddr < segment->p_memsz)
			return true;
	}
	return false;
}

static bool mix_build_id(vitr_digest *digest, const uint8_t *notes, size_t size, size_t alignment)
{
	ElfW(Nhdr) note;
	for (size_t at = 0; at + sizeof(note) <= size; at += note.n_descsz) {
		at += -at % alignment;
		memcpy(&note, notes + at, sizeof(note));
		const uint8_t *name = notes + at + sizeof(note);
		at += sizeof(note) + note.n_namesz;
		at += -at % alignment;
		if (note.n_type == NT_GNU_BUILD_ID && note.n_namesz == sizeof(ELF_NOTE_GNU) &&
		    memcmp(name, ELF_NOTE_GNU, sizeof(ELF_NOTE_GNU)) == 0) {
			vitr_digest_mix(digest, notes + at, note.n_descsz);
			return true;
		}
	}
	return false;
}

static int try_object(struct dl_phdr_info *object, size_t size, void *digest)
{
	(void)size;
	for (size_t i = 0; holds_this_code(object) && i < object->dlpi_phnum; i++) {
		const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
		if (segment->p_type == PT_NOTE &&
		    mix_build_id(digest, (const uint8_t *)(object->dlpi_addr + segment->p_vaddr),
				 segment->p_memsz, VITR_MAX(segment->p_align, 4U)))
			return true;
	}
	return false;
}

bool vitr_digest_of_build(vitr_digest *digest)
{
	*digest = (vitr_digest){ 0 };
	return dl_iterate_phdr(try_object, digest);
}

int vitr_digest_compare(const void *left, const void *right)
{
	const vitr_digest *a = left, *b = right;
	int half = a->halves[0] == b->halves[0];
	return (a->halves[half] > b->halves[half]) - (a->halves[half] < b->halves[half]);
}
