/* Asking for a confirmation or a PIN. */
#include "screen/state.h"

enum { FREE_GUESSES = 3 };
static const double PATIENCE_SECONDS = 30;
static const double FIRST_WAIT_SECONDS = 5, LONGEST_WAIT_SECONDS = 300;
/* A right PIN forgives nothing: it may be another button's, which the guesser knows. */
static const double FORGIVEN_AFTER_SECONDS = 900;

static vitr_job *close_dialog(vitr_kiosk *k)
{
	vitr_dialog *d = &k->dialog;
	vitr_job *job = d->job;
	*d = (vitr_dialog){ .misses = d->misses, .locked_until = d->locked_until };
	if (k->touch.surface == VITR_ON_DIALOG)
		k->touch.surface = VITR_ON_NOTHING;
	k->dirty = true;
	return job;
}

void vitr_dialog_cancel(vitr_kiosk *k)
{
	if (k->dialog.job)
		vitr_job_end(k, close_dialog(k));
}

void vitr_dialog_open(vitr_kiosk *k, vitr_job *job, const char *question, const char *pin)
{
	vitr_dialog *d = &k->dialog;
	vitr_dialog_cancel(k);
	d->job = job;
	d->question = question;
	d->pin = pin;
	d->closes_at = k->seconds + PATIENCE_SECONDS;
	if (k->seconds > d->locked_until + FORGIVEN_AFTER_SECONDS)
		d->misses = 0;
	vitr_pager_drop(k, 0, true);
	k->touch.surface = VITR_ON_NOTHING;
	k->dirty = true;
}

void vitr_dialog_advance(vitr_kiosk *k)
{
	if (k->dialog.job && vitr_kiosk_reached(k, k->dialog.closes_at))
		vitr_dialog_cancel(k);
}

static void submit(vitr_kiosk *k)
{
	vitr_dialog *d = &k->dialog;
	if (!d->pin || strcmp(d->typed, d->pin) == 0) {
		vitr_job_resume(k, close_dialog(k));
	} else if (*d->typed) {
		int beyond = ++d->misses - FREE_GUESSES;
		double wait = fmin(ldexp(FIRST_WAIT_SECONDS, beyond), LONGEST_WAIT_SECONDS);
		d->locked_until = k->seconds + (beyond < 0 ? 0 : wait);
		d->wrong = true;
		memset(d->typed, 0, sizeof(d->typed));
		if (beyond >= 0)
			vitr_kiosk_complain(k, "a wrong PIN has been tried several times");
	}
}

static void strike(vitr_kiosk *k, char key)
{
	vitr_dialog *d = &k->dialog;
	size_t length = strlen(d->typed);
	k->dirty = true;
	d->closes_at = k->seconds + PATIENCE_SECONDS;
	if (key == VITR_PAD_CANCEL)
		vitr_dialog_cancel(k);
	else if (d->pin && k->seconds < d->locked_until)
		return;
	else if (key == VITR_PAD_ENTER)
		submit(k);
	else if (key == VITR_PAD_ERASE)
		d->typed[length - (length > 0)] = '\0';
	else if (key && length < VITR_MAX_PIN_DIGITS)
		d->typed[length] = key;
	d->wrong &= !*d->typed;
}

static char key_named(const char *name)
{
	name += strncmp(name, "KP_", 3) == 0 ? 3 : 0;
	if (*name >= '0' && *name <= '9' && !name[1])
		return *name;
	if (strcmp(name, "Return") == 0 || strcmp(name, "Enter") == 0)
		return VITR_PAD_ENTER;
	if (strcmp(name, "BackSpace") == 0)
		return VITR_PAD_ERASE;
	return strcmp(name, "Escape") == 0 ? VITR_PAD_CANCEL : '\0';
}

static char key_at(const vitr_dialog *d, const vitr_event *event)
{
	for (size_t i = 0; i < d->key_count; i++)
		if (vitr_rect_holds(d->keys[i].rect, event->x, event->y))
			return d->keys[i].code;
	return '\0';
}

/* A key counts when the finger lifts from it, however long it was held. */
void vitr_dialog_handle(vitr_kiosk *k, const vitr_event *event)
{
	vitr_dialog *d = &k->dialog;
	char held = d->held;
	if (event->type == VITR_EVENT_KEY_DOWN && !event->repeat) {
		strike(k, key_named(event->key));
	} else if (event->type == VITR_EVENT_DOWN) {
		d->held = key_at(d, event);
		k->dirty = true;
	} else if (event->type == VITR_EVENT_UP || event->type == VITR_EVENT_CANCEL) {
		d->held = '\0';
		strike(k, event->type == VITR_EVENT_UP && key_at(d, event) == held ? held : '\0');
	}
}
