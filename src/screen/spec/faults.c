/* Collects faults, and keeps secrets out of them. */
#include <dirent.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

#include "screen/spec/node.h"

enum { CAUSE_SIZE = 512, SHORTEST_SOUGHT = 4, MAX_MISHAPS = 500 };

/* Shorter than "***" would grow the text, so the mark shrinks with the secret. */
static void blot_out(char *text, const char *secret)
{
	size_t size = strlen(secret), mark = VITR_MIN(size, 3);
	for (char *found = text; size > 0 && (found = strstr(found, secret)); found += mark) {
		memset(found, '*', mark);
		memmove(found + mark, found + size, strlen(found + size) + 1);
	}
}

static void blot_out_all(const vitr_document *document, char *text)
{
	for (void *entry = json_object_iter(document->secrets); entry;
	     entry = json_object_iter_next(document->secrets, entry))
		if (json_object_iter_key_len(entry) >= SHORTEST_SOUGHT)
			blot_out(text, json_object_iter_key(entry));
	for (; *text; text++)
		if ((unsigned char)*text < ' ')
			*text = ' ';
}

static int compare_faults(const void *first, const void *second)
{
	const vitr_fault *a = first, *b = second;
	if (a->spot.file != b->spot.file)
		return a->spot.file->order < b->spot.file->order ? -1 : 1;
	if (a->spot.line != b->spot.line)
		return a->spot.line < b->spot.line ? -1 : 1;
	if (a->spot.column != b->spot.column)
		return a->spot.column < b->spot.column ? -1 : 1;
	return strcmp(a->cause, b->cause);
}

bool vitr_document_is_swamped(const vitr_document *document)
{
	return document->fault_count > VITR_SPEC_MAX_FAULTS || document->mishaps > MAX_MISHAPS;
}

__attribute__((format(printf, 4, 0))) static void report(vitr_document *document,
							 vitr_file_spot spot, const char *secret,
							 const char *format, va_list arguments)
{
	bool swamped = vitr_document_is_swamped(document);
	document->mishaps++;
	if (swamped || document->out_of_memory)
		return;
	/* Secrets go before the text is cut, which could leave half of one. */
	char *cause;
	if (vasprintf(&cause, format, arguments) < 0) {
		document->out_of_memory = true;
		return;
	}
	blot_out(cause, secret ? secret : "");
	blot_out_all(document, cause);
	vitr_fault fault = { .spot = spot, .cause = cause };
	bool known = false;
	for (size_t i = 0; i < document->fault_count; i++)
		known |= compare_faults(&fault, &document->faults[i]) == 0;
	if (!known && (fault.cause = vitr_document_print(document, "%.*s", CAUSE_SIZE, cause)))
		document->faults[document->fault_count++] = fault;
	free(cause);
}

void *vitr_document_report(vitr_document *document, vitr_file_spot spot, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	report(document, spot, NULL, format, arguments);
	va_end(arguments);
	return NULL;
}

void vitr_spec_fault(vitr_spec_faults *faults, const vitr_spec *spec, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	report(faults->document, spec->node->spot, spec->secret ? spec->text : NULL, format,
	       arguments);
	va_end(arguments);
}

void vitr_spec_name_fault(vitr_spec_faults *faults, const vitr_spec *spec, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	report(faults->document, spec->name_spot, spec->secret ? spec->text : NULL, format,
	       arguments);
	va_end(arguments);
}

void *vitr_document_unknown(vitr_document *document, vitr_file_spot spot, const char *what,
			    vitr_suggestion suggestion)
{
	if (!suggestion.best)
		return vitr_document_report(document, spot, "unknown %s \"%s\"", what,
					    suggestion.word);
	return vitr_document_report(document, spot, "unknown %s \"%s\"; did you mean \"%s\"?", what,
				    suggestion.word, suggestion.best);
}

static bool holds_secret(const vitr_document *document, const char *path)
{
	char copy[PATH_MAX];
	snprintf(copy, sizeof(copy), "%s", path);
	blot_out_all(document, copy);
	return strcmp(copy, path) != 0;
}

void *vitr_document_no_file(vitr_document *document, vitr_file_spot spot, const char *path,
			    const char *cause)
{
	if (strchr(path, '\\'))
		return vitr_document_report(document, spot, "%s: %s; write / between folders", path,
					    cause);
	const char *slash = strrchr(path, '/');
	char folder[PATH_MAX], best[NAME_MAX + 1] = "";
	snprintf(folder, sizeof(folder), "%.*s", slash ? (int)(slash - path) + 1 : 1,
		 slash ? path : ".");
	vitr_suggestion suggestion = { .word = slash ? slash + 1 : path };
	DIR *listing = vitr_document_is_swamped(document) ? NULL : opendir(folder);
	for (struct dirent *entry; listing && (entry = readdir(listing));) {
		vitr_suggest(&suggestion, entry->d_name);
		if (suggestion.best == entry->d_name)
			suggestion.best = strncpy(best, entry->d_name, sizeof(best));
	}
	if (listing)
		closedir(listing);
	if (!*best || suggestion.distance > 2 || strcmp(best, suggestion.word) == 0 ||
	    holds_secret(document, path))
		return vitr_document_report(document, spot, "%s: %s", path, cause);
	return vitr_document_report(document, spot, "%s: %s; did you mean \"%s\"?", path, cause,
				    best);
}

void vitr_document_finish_faults(vitr_document *document)
{
	size_t count = VITR_MIN(document->fault_count, VITR_SPEC_MAX_FAULTS);
	qsort(document->faults, count, sizeof(*document->faults), compare_faults);
	if (vitr_document_is_swamped(document)) {
		document->faults[count].spot = (vitr_file_spot){ .file = document->files };
		document->fault_count = count + 1;
	}
	for (size_t i = 0; i < document->fault_count; i++) {
		vitr_fault *fault = &document->faults[i];
		char cause[CAUSE_SIZE + 1];
		snprintf(cause, sizeof(cause), "%s",
			 i < count ? fault->cause : "the list stops here; mend these faults first");
		blot_out_all(document, cause);
		const char *path = fault->spot.file->path;
		fault->message =
			fault->spot.line
				? vitr_document_print(document, "%s:%zu:%zu: %s", path,
						      fault->spot.line, fault->spot.column, cause)
				: vitr_document_print(document, "%s: %s", path, cause);
	}
}

void vitr_spec_hide(const vitr_spec *spec, char *text)
{
	blot_out_all(spec->document, text);
}

bool vitr_spec_blame(const vitr_spec *spec, vitr_error *error)
{
	if (!spec || !error)
		return false;
	blot_out(error->message, spec->secret && spec->text ? spec->text : "");
	blot_out_all(spec->document, error->message);
	vitr_file_spot spot = spec->node->spot;
	return vitr_fail_in(error, "%s:%zu:%zu", spot.file->path, spot.line, spot.column);
}
