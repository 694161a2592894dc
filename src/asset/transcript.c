#include "asset/transcript.h"

#include <sys/stat.h>

#include "asset/beside.h"
#include "asset/record.h"

static void mix_text(vitr_digest *digest, const char *text)
{
	vitr_digest_mix(digest, text, text ? strlen(text) : 0);
}

/* The model's name counts, since its parts may be named after it, but its folder does not. */
static bool digest_question(vitr_digest *digest, const vitr_transcript_desc *desc)
{
	struct stat module;
	if (!vitr_digest_of_build(digest) || stat(desc->module_path, &module) != 0)
		return false;
	const int64_t version[] = { module.st_size, module.st_mtime };
	vitr_digest_mix(digest, version, sizeof(version));
	mix_text(digest, desc->format);
	mix_text(digest, desc->model_path ? vitr_last_part(desc->model_path) : NULL);
	return true;
}

static bool make_key(vitr_digest *key, const vitr_transcript *transcript,
		     const atomic_bool *cancelled)
{
	struct stat input;
	*key = transcript->question;
	return fstat(transcript->input, &input) == 0 &&
	       vitr_digest_mix_file(key, transcript->input, (uint64_t)input.st_size, cancelled);
}

static bool is_unchanged(vitr_disk_reader *reader, uint64_t size, const char *model_path)
{
	vitr_beside_note note = { 0 };
	vitr_beside beside;
	vitr_error error;
	if (!model_path || size >= sizeof(note) || !vitr_disk_take(reader, &note, size) ||
	    !vitr_beside_init(&beside, model_path, NULL))
		return false;
	vitr_bytes bytes;
	vitr_digest now;
	if (vitr_beside_read(&beside, note.name, &bytes, &now, &error))
		free(bytes.data);
	return vitr_digest_compare(&now, &note.digest) == 0;
}

/* Whether every other file that the module asked for would give it the same again. */
static bool still_holds(vitr_disk_reader *reader, const char *model_path)
{
	bool holds = true;
	for (vitr_record record; holds && reader->left > 0;)
		holds = vitr_disk_take(reader, &record, sizeof(record)) &&
			(record.kind == VITR_RECORD_BESIDE
				 ? is_unchanged(reader, record.size, model_path)
				 : vitr_disk_take(reader, NULL, record.size));
	vitr_disk_rewind(reader);
	return holds;
}

bool vitr_transcript_begin(vitr_transcript *transcript, const vitr_disk_cache *cache,
			   const vitr_transcript_desc *desc)
{
	vitr_digest key;
	*transcript = (vitr_transcript){ .input = desc->input };
	if (!vitr_disk_cache_is_on(cache) || !digest_question(&transcript->question, desc) ||
	    !make_key(&key, transcript, desc->cancelled))
		return false;
	if (vitr_disk_open(&transcript->reader, cache, VITR_CACHED_CONVERSION, key)) {
		transcript->replaying = still_holds(&transcript->reader, desc->model_path);
		if (transcript->replaying)
			return true;
		vitr_disk_close(&transcript->reader);
	}
	transcript->recording =
		vitr_disk_begin(&transcript->writer, cache, VITR_CACHED_CONVERSION, key, NULL);
	return false;
}

void vitr_transcript_end(vitr_transcript *transcript, bool keep)
{
	if (transcript->replaying)
		vitr_disk_close(&transcript->reader);
	if (!transcript->recording)
		return;
	/* The model may have been written to while the module read it. */
	vitr_digest key;
	if (keep && transcript->writer.draft.file && make_key(&key, transcript, NULL) &&
	    vitr_digest_compare(&key, &transcript->writer.key) == 0)
		vitr_disk_commit(&transcript->writer, NULL);
	else
		vitr_new_file_discard(&transcript->writer.draft);
}
