/* Putting a reading of the file on the screen, at the start and after each edit. */
#include <malloc.h>
#include <stdio.h>

#include "data/shortage.h"
#include "screen/proof.h"
#include "screen/region.h"
#include "screen/spec/sources.h"
#include "screen/state.h"

static const double FAULT_NOTICE_SECONDS = 20;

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
	/* The new edition lies above the old in the heap, so free() alone gives nothing back. */
	malloc_trim(0);
}

static bool refuse(vitr_kiosk *k, const char *fault)
{
	vitr_error_set(&k->fault, VITR_ERROR_INPUT, "%s", fault);
	if (!k->edition)
		return false;
	vitr_recovery_hear(k, fault);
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

static bool show(vitr_kiosk *k, vitr_document *document)
{
	vitr_error error;
	unsigned shortages = vitr_count_shortages();
	vitr_edition *edition = vitr_edition_create(k, document, &error);
	if (edition)
		set_zone(k, edition);
	if (!edition || vitr_ran_short(shortages, NULL) ||
	    !connect_sources(k, edition->root, &error)) {
		vitr_ran_short(shortages, &error);
		vitr_edition_destroy(edition);
		set_zone(k, k->edition);
		return refuse_error(k, &error);
	}
	take_over(k, edition);
	return true;
}

bool vitr_kiosk_adopt(vitr_kiosk *k, vitr_document *document, const vitr_error *error)
{
	vitr_kiosk_catch_up(k);
	vitr_kiosk_request(k);
	vitr_document_destroy(k->refused);
	k->refused = NULL;
	if (!document)
		return refuse_error(k, error);
	bool sound = vitr_document_root(document) && error->code == VITR_OK;
	/* A broken edit may be mended in a file that only it names, or only the last good one does.
	 */
	vitr_editor_watch(k->editor, document, k->edition && !sound ? k->edition->document : NULL);
	if (sound)
		return show(k, document);
	if (vitr_proof_report(document, k->desc.fault, k->desc.user)) {
		vitr_document_destroy(document);
		return refuse_error(k, error);
	}
	k->refused = document;
	return refuse(k, vitr_document_fault(document, 0));
}

bool vitr_kiosk_reload(vitr_kiosk *k)
{
	vitr_error error = { 0 };
	vitr_editor_cancel(k->editor);
	return vitr_kiosk_adopt(k, vitr_proof_load(k->desc.path, &error), &error);
}
