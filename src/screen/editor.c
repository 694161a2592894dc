/* Follows edits. The files are read on another thread, as a model can take seconds. */
#include <sys/eventfd.h>
#include <time.h>

#include "data/task.h"
#include "screen/edits.h"
#include "screen/proof.h"
#include "screen/state.h"

static const double CLOSING_SECONDS = 2;

struct vitr_editor {
	vitr_kiosk *kiosk;
	vitr_edits *edits;
	vitr_crew *crew;
	vitr_watch bell;
	vitr_task *task;   /* one at a time: later saves wait for it */
	vitr_proof *proof; /* the task's */
	struct timespec began;
	bool wants_all; /* whatever was saved */
};

static void run(vitr_task *task, void *proof)
{
	(void)task;
	vitr_proof_read(proof);
}

static void release(void *proof)
{
	vitr_proof_destroy(proof);
}

static json_t *files_but(const vitr_document *document, const json_t *saved)
{
	json_t *files = json_object();
	const char *path;
	for (size_t i = 0; document && (path = vitr_document_file(document, i)); i++)
		if (!json_object_get(saved, path))
			json_object_set_nocheck(files, path, json_true());
	return files;
}

/* A model whose own file was not saved must then be read all the same. */
static bool has_a_part(const vitr_document *document, json_t *saved)
{
	for (void *at = json_object_iter(saved); at; at = json_object_iter_next(saved, at))
		if (vitr_document_is_part(document, json_object_iter_key(at)))
			return true;
	return false;
}

static void begin(void *user)
{
	vitr_editor *editor = user;
	vitr_kiosk *k = editor->kiosk;
	json_t *saved = editor->task ? NULL : vitr_edits_take(editor->edits);
	if (editor->task || (!saved && !editor->wants_all))
		return;
	if (!editor->wants_all)
		vitr_recovery_note_edit(k);
	bool all = editor->wants_all || k->fault.code != VITR_OK ||
		   has_a_part(k->edition->document, saved);
	editor->wants_all = false;
	clock_gettime(CLOCK_REALTIME_COARSE, &editor->began);
	vitr_error error;
	vitr_proof *proof = editor->proof = vitr_alloc(1, sizeof(*proof), &error);
	if (proof)
		*proof = (vitr_proof){
			vitr_copy_string(k->desc.path, &error), all ? NULL : json_incref(saved),
			.trusted = files_but(all ? NULL : k->edition->document, saved)
		};
	json_decref(saved);
	if (proof && proof->path)
		editor->task = vitr_task_start(editor->crew,
					       &(vitr_task_desc){ run, release, proof }, &error);
	else
		vitr_proof_destroy(proof);
	if (!editor->task)
		vitr_kiosk_adopt(k, NULL, &error);
}

/* A program may write a picture again and again, which must not disturb the rest of the screen. */
static bool renew_pictures(vitr_edition *e, json_t *paths)
{
	const char *backdrop = vitr_spec_path(vitr_spec_child(e->root, "theme"), "image");
	for (void *at = json_object_iter(paths); at; at = json_object_iter_next(paths, at)) {
		const char *path = json_object_iter_key(at);
		if ((backdrop && strcmp(path, backdrop) == 0) ||
		    vitr_parts_renew(e, &e->pages, path) <= 0 ||
		    vitr_parts_renew(e, &e->alerts, path) < 0)
			return false;
	}
	return true;
}

static void on_bell(void *user)
{
	vitr_editor *editor = user;
	vitr_kiosk *k = editor->kiosk;
	vitr_proof *proof = editor->proof;
	eventfd_t count;
	eventfd_read(editor->bell.fd, &count);
	if (!editor->task || !vitr_task_over(editor->task))
		return;
	if (proof->only_pictures) {
		editor->wants_all |= !renew_pictures(k->edition, proof->pictures);
		vitr_editor_watch(editor, k->edition->document, NULL);
		vitr_kiosk_request(k);
	} else {
		vitr_kiosk_adopt(k, proof->document, &proof->error);
		proof->document = NULL;
		/* A file that this edit is the first to name was not watched while it was read. */
		vitr_edits_look_back(editor->edits, editor->began);
	}
	vitr_task_drop(editor->task);
	editor->task = NULL;
	begin(editor);
}

vitr_editor *vitr_editor_create(vitr_kiosk *k, vitr_error *error)
{
	vitr_editor *editor = vitr_alloc(1, sizeof(*editor), error);
	if (!editor)
		return NULL;
	vitr_loop *loop = vitr_renderer_get_loop(k->renderer);
	editor->kiosk = k;
	editor->edits = vitr_edits_create(loop, begin, editor, error);
	editor->crew = editor->edits ? vitr_crew_create(error) : NULL;
	if (editor->crew) {
		editor->bell = (vitr_watch){ vitr_crew_bell(editor->crew), false, on_bell, editor };
		if (vitr_loop_add(loop, &editor->bell, error))
			return editor;
	}
	vitr_editor_destroy(editor);
	return NULL;
}

void vitr_editor_read_all(vitr_editor *editor)
{
	editor->wants_all = true;
	begin(editor);
}

void vitr_editor_cancel(vitr_editor *editor)
{
	if (!editor)
		return;
	vitr_task_cancel(editor->task);
	editor->task = NULL;
}

void vitr_editor_destroy(vitr_editor *editor)
{
	if (!editor)
		return;
	vitr_editor_cancel(editor);
	if (editor->crew)
		vitr_loop_remove(vitr_renderer_get_loop(editor->kiosk->renderer), &editor->bell);
	vitr_crew_dismiss(editor->crew, CLOSING_SECONDS);
	vitr_edits_destroy(editor->edits);
	free(editor);
}

void vitr_editor_watch(vitr_editor *editor, const vitr_document *latest, const vitr_document *shown)
{
	if (!editor)
		return;
	vitr_edits_clear(editor->edits);
	const vitr_document *const documents[] = { latest, shown };
	const char *path;
	vitr_error error;
	for (size_t d = 0; d < VITR_COUNT(documents); d++)
		for (size_t i = 0; documents[d] && (path = vitr_document_file(documents[d], i));
		     i++)
			if (!vitr_edits_add(editor->edits, path, &error))
				vitr_kiosk_complain(editor->kiosk, error.message);
}
