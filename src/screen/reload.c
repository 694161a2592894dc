/* Reading the file, at the start and after each edit. */
#include <stdio.h>

#include "screen/region.h"
#include "screen/spec/sources.h"
#include "screen/state.h"

static const double FAULT_NOTICE_SECONDS = 20;

static void report_faults(const vitr_document *document, vitr_report_fn *report, void *user)
{
	const char *fault;
	for (size_t i = 0; report && (fault = vitr_document_fault(document, i)); i++)
		report(user, fault);
}

bool vitr_kiosk_check(const char *path, vitr_report_fn *fault, void *user)
{
	vitr_error error;
	vitr_document *document = vitr_document_load(path, &vitr_screen_grammar, &error);
	if (!document) {
		fault(user, error.message);
		return false;
	}
	report_faults(document, fault, user);
	bool ok = vitr_document_root(document) != NULL;
	vitr_document_destroy(document);
	return ok;
}

static void watch_files(vitr_kiosk *k, const vitr_document *document)
{
	const char *path;
	vitr_error error;
	for (size_t i = 0; (path = vitr_document_file(document, i)); i++)
		if (!vitr_edits_add(k->edits, path, &error))
			vitr_kiosk_complain(k, error.message);
}

/* A broken edit may be mended in a file that only it names, or only the last good one does. */
static void watch(vitr_kiosk *k, const vitr_document *document)
{
	if (!k->edits)
		return;
	vitr_edits_clear(k->edits);
	watch_files(k, document);
	if (k->edition && !vitr_document_root(document))
		watch_files(k, k->edition->document);
}

static void set_zone(const vitr_kiosk *k, const vitr_edition *edition)
{
	const char *zone = edition ? vitr_spec_text(edition->root, "time_zone") : NULL;
	vitr_zone_set(zone ? zone : k->machine_zone);
}

static bool connect_sources(vitr_kiosk *k, const vitr_spec *root, vitr_error *error)
{
	size_t count;
	vitr_source_desc *sources = vitr_spec_sources(vitr_spec_child(root, "data"), &count, error);
	bool ok = sources && (k->edition || vitr_variables_apply_sets(k, root, error)) &&
		  vitr_hub_configure(k->hub, sources, count, error);
	free(sources);
	return ok;
}

static void take_over(vitr_kiosk *k, vitr_edition *edition)
{
	vitr_edition *old = k->edition;
	k->edition = edition;
	k->editions++;
	k->fault = k->complaint = (vitr_error){ 0 };
	k->dirty = true;
	vitr_variables_reset(k, old ? old->root : NULL);
	if (!old)
		return;
	/* What was asked about may no longer be what the file says. */
	vitr_dialog_cancel(k);
	if (k->notice.bad)
		vitr_notice_show(k, NULL, false, 0);
	k->pager.page = k->pager.other = k->alert = NULL;
	vitr_kiosk_advance(k, k->seconds);
	vitr_alerts_carry(old, edition);
	vitr_edition_destroy(old);
}

static bool refuse(vitr_kiosk *k, const char *fault)
{
	vitr_error_set(&k->fault, VITR_ERROR_INPUT, "%s", fault);
	if (!k->edition)
		return false;
	/* Whoever made the edit is likely to be looking at the screen, and not at the log. */
	char text[sizeof(k->fault.message) + 32];
	size_t folder = strlen(vitr_spec_folder(k->edition->root));
	bool beside = strncmp(fault, vitr_spec_folder(k->edition->root), folder) == 0 &&
		      fault[folder] == '/';
	snprintf(text, sizeof(text), "The edit was not taken: %s",
		 k->fault.message + (beside && folder < strlen(k->fault.message) ? folder + 1 : 0));
	vitr_notice_show(k, text, true, FAULT_NOTICE_SECONDS);
	return false;
}

static bool refuse_error(vitr_kiosk *k, const vitr_error *error)
{
	if (k->desc.fault)
		k->desc.fault(k->desc.user, error->message);
	return refuse(k, error->message);
}

static bool load(vitr_kiosk *k)
{
	vitr_error error;
	vitr_document_destroy(k->refused);
	k->refused = NULL;
	vitr_document *document = vitr_document_load(k->desc.path, &vitr_screen_grammar, &error);
	if (!document)
		return refuse_error(k, &error);
	watch(k, document);
	if (!vitr_document_root(document)) {
		report_faults(document, k->desc.fault, k->desc.user);
		k->refused = document;
		return refuse(k, vitr_document_fault(document, 0));
	}
	vitr_edition *edition = vitr_edition_create(k, document, &error);
	if (edition)
		set_zone(k, edition);
	if (!edition || !connect_sources(k, edition->root, &error)) {
		vitr_edition_destroy(edition);
		set_zone(k, k->edition);
		return refuse_error(k, &error);
	}
	take_over(k, edition);
	return true;
}

bool vitr_kiosk_reload(vitr_kiosk *k)
{
	vitr_kiosk_catch_up(k);
	bool ok = load(k);
	vitr_kiosk_request(k);
	return ok;
}

/* A program may write a picture again and again, which must not disturb the rest of the screen. */
static bool renew_pictures(vitr_kiosk *k)
{
	vitr_edition *e = k->edition;
	const char *path, *backdrop = vitr_spec_path(vitr_spec_child(e->root, "theme"), "image");
	for (size_t i = 0; (path = vitr_document_file(e->document, i)); i++) {
		if (!vitr_edits_touched(k->edits, path))
			continue;
		if (!vitr_picture_recognize(path) || (backdrop && strcmp(path, backdrop) == 0) ||
		    !vitr_picture_check(&(vitr_picture_desc){ .path = path }, NULL, NULL) ||
		    vitr_parts_renew(e, &e->pages, path) <= 0 ||
		    vitr_parts_renew(e, &e->alerts, path) < 0)
			return false;
	}
	watch(k, e->document);
	vitr_kiosk_request(k);
	return true;
}

void vitr_kiosk_on_edit(void *kiosk)
{
	vitr_kiosk *k = kiosk;
	if (k->fault.code != VITR_OK || !renew_pictures(k))
		vitr_kiosk_reload(k);
}
