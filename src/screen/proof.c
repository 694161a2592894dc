#include "screen/proof.h"

#include <vitrine/light.h>

#include "data/shortage.h"
#include "screen/grammar.h"
#include "screen/kiosk.h"
#include "screen/widgets/model.h"

/* The grammar reads only a model's names, so that starting need not wait for all of it twice. */
typedef struct trial {
	json_t *done;
	vitr_report_fn *fault;
	void *user;
	const vitr_spec *file;
	bool failed;
} trial;

static void on_model_fault(void *user, const char *message)
{
	const trial *t = user;
	vitr_error error;
	vitr_error_set(&error, VITR_ERROR_INPUT, "%s", message);
	vitr_spec_blame(t->file, &error);
	t->fault(t->user, error.message);
}

static void try_environment(trial *t, const vitr_spec *model)
{
	if (!vitr_spec_has(model, "environment") || vitr_spec_word(model, "environment") >= 0)
		return;
	const char *path = vitr_spec_path(model, "environment");
	vitr_error error;
	if (json_object_get(t->done, path))
		return;
	json_object_set_nocheck(t->done, path, json_true());
	if (vitr_environment_check(path, &error))
		return;
	t->file = vitr_spec_child(model, "environment");
	t->failed = true;
	on_model_fault(t, error.message);
}

static void try_models(trial *t, const vitr_spec *spec)
{
	for (const char *const *list = VITR_WORDS("pages", "alerts", "widgets"); *list; list++)
		for (size_t i = 0; i < vitr_spec_count(spec, *list); i++)
			try_models(t, vitr_spec_item(spec, *list, i));
	if (vitr_spec_table(spec) != &vitr_model_class.table)
		return;
	try_environment(t, spec);
	const char *path = vitr_spec_path(spec, "file");
	if (!vitr_binding_is_constant(vitr_spec_binding(spec, "file")) ||
	    json_object_get(t->done, path))
		return;
	json_object_set_nocheck(t->done, path, json_true());
	vitr_load_desc desc = vitr_model_widget_desc(spec, path);
	desc.user = t;
	t->file = vitr_spec_child(spec, "file");
	t->failed |= !vitr_model_check_with(&desc, on_model_fault, NULL);
}

vitr_document *vitr_proof_load(const char *path, vitr_error *error)
{
	unsigned shortages = vitr_count_shortages();
	vitr_document *document = vitr_document_load(path, &vitr_screen_grammar, error);
	if (!vitr_ran_short(shortages, error))
		return document;
	vitr_document_destroy(document);
	vitr_error_prefix(error, "%s", path);
	return NULL;
}

bool vitr_proof_report(const vitr_document *document, vitr_report_fn *fault, void *user)
{
	const char *message;
	for (size_t i = 0; fault && (message = vitr_document_fault(document, i)); i++)
		fault(user, message);
	return vitr_document_root(document) != NULL;
}

bool vitr_kiosk_check(const char *path, vitr_report_fn *fault, void *user)
{
	vitr_error error;
	vitr_document *document = vitr_proof_load(path, &error);
	if (!document) {
		fault(user, error.message);
		return false;
	}
	trial t = { json_object(), fault, user,
		    .failed = !vitr_proof_report(document, fault, user) };
	try_models(&t, vitr_document_root(document));
	json_decref(t.done);
	vitr_document_destroy(document);
	return !t.failed;
}

static bool are_sound_pictures(json_t *paths)
{
	for (void *at = json_object_iter(paths); at; at = json_object_iter_next(paths, at)) {
		vitr_picture_desc desc = { .path = json_object_iter_key(at) };
		if (!vitr_picture_recognize(desc.path) || !vitr_picture_check(&desc, NULL, NULL))
			return false;
	}
	return paths != NULL;
}

static void keep_first(void *user, const char *message)
{
	vitr_error *error = user;
	if (error->code == VITR_OK)
		vitr_error_set(error, VITR_ERROR_INPUT, "%s", message);
}

void vitr_proof_read(vitr_proof *proof)
{
	proof->only_pictures = are_sound_pictures(proof->pictures);
	if (proof->only_pictures)
		return;
	proof->document = vitr_proof_load(proof->path, &proof->error);
	if (proof->document)
		try_models(&(trial){ proof->trusted, keep_first, .user = &proof->error },
			   vitr_document_root(proof->document));
}

void vitr_proof_destroy(vitr_proof *proof)
{
	if (!proof)
		return;
	vitr_document_destroy(proof->document);
	json_decref(proof->pictures);
	json_decref(proof->trusted);
	free(proof->path);
	free(proof);
}
