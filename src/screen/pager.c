/* Which page is in front, and how it gets there. */
#include <math.h>
#include <strings.h>

#include "screen/pages.h"

static const double MOVE_SECONDS = 0.45;
/* The timer leaves a page to whoever is using it for this long, unless there is `reset_after`. */
static const double READING_SECONDS = 30;
/* A page behind a PIN closes after this long untouched, unless it has a duration. */
static const double GUARDED_SECONDS = 120;
/* A swipe turns the page if this long at its speed would take it past the middle. */
static const float COAST_SECONDS = 0.4F;

static void set_other(vitr_pager *p, vitr_part *other)
{
	if (p->other && p->other != other && p->other != p->page)
		vitr_parts_visit(&p->other->children, vitr_widget_hide);
	p->other = other;
}

static void leave_guarded(vitr_pager *p)
{
	if (p->guarded)
		p->trail_length = VITR_MIN(p->trail_length, p->public_length);
	p->guarded = false;
}

/* It comes in from `offset` widths to the right. */
static void turn_to(vitr_kiosk *k, vitr_part *page, float offset, double since)
{
	vitr_pager *p = &k->pager;
	vitr_part *old = p->page;
	p->since = since;
	if (page == old)
		return;
	if (!page || !vitr_page_is_hidden(page) || page->called ||
	    p->trail_length < p->public_length)
		leave_guarded(p);
	int transition = p->dragged ? VITR_SLIDE : vitr_spec_word(k->edition->root, "transition");
	p->page = page;
	set_other(p, old);
	p->fading = transition == VITR_FADE;
	p->offset = p->start_offset = transition == VITR_CUT || !old ? 0 : offset;
	p->moving_since = since;
	p->dragged = false;
	k->dirty = true;
	/* A finger that is down meant the page that has gone. */
	if (k->touch.surface == VITR_ON_PAGE)
		k->touch.surface = VITR_ON_NOTHING;
}

/* Keeps the name and the place, by which the page is found again after an edit. */
static void note_page(vitr_kiosk *k)
{
	char name[VITR_MAX_PAGE_NAME];
	if (!k->pager.page)
		return;
	vitr_page_name(k, k->pager.page, name);
	k->pager.position = vitr_page_position(k, k->pager.page);
	k->changed |= strcmp(name, k->pager.name) != 0 ? VITR_PAGE : 0;
	memcpy(k->pager.name, name, strlen(name) + 1);
}

static void open_page(vitr_kiosk *k, vitr_part *page)
{
	vitr_pager *p = &k->pager;
	if (p->page && p->page != page) {
		if (p->trail_length == VITR_MAX_TRAIL) {
			memmove(p->trail, p->trail + 1, --p->trail_length * sizeof(p->trail[0]));
			p->public_length -= p->public_length > 0;
		}
		vitr_page_name(k, p->page, p->trail[p->trail_length++]);
	}
	bool forward = vitr_page_is_hidden(page) ||
		       vitr_page_position(k, page) > vitr_page_position(k, p->page);
	turn_to(k, page, forward ? 1 : -1, k->seconds);
}

static void go_back(vitr_kiosk *k, float offset)
{
	size_t length;
	vitr_part *page = vitr_page_behind(k, &length);
	k->pager.trail_length = length;
	turn_to(k, page, offset, k->seconds);
}

bool vitr_pager_go(vitr_kiosk *k, const char *name, vitr_error *error)
{
	vitr_suggestion suggestion = { .word = name };
	vitr_part *page = vitr_page_find(k, &suggestion);
	bool next = strcmp(name, "next") == 0;
	if (page) {
		open_page(k, page);
	} else if (next || strcmp(name, "previous") == 0) {
		turn_to(k, vitr_page_neighbour(k, k->pager.page, next), next ? 1 : -1, k->seconds);
	} else if (strcmp(name, "back") == 0) {
		go_back(k, -1);
	} else if (strcmp(name, "home") == 0) {
		k->pager.trail_length = 0;
		turn_to(k, vitr_page_home(k), -1, k->seconds);
	} else {
		const char *best = suggestion.best;
		return vitr_fail(error, VITR_ERROR_INPUT, "there is no page '%.100s'%s%.100s%s",
				 name, best ? "; did you mean '" : "", best ? best : "",
				 best ? "'?" : "");
	}
	note_page(k);
	return true;
}

bool vitr_pager_admit(vitr_kiosk *k, const char *name, vitr_error *error)
{
	vitr_pager *p = &k->pager;
	if (!vitr_pager_go(k, name, error))
		return false;
	if (!p->guarded && p->page && vitr_page_is_hidden(p->page)) {
		p->guarded = true;
		p->public_length = p->trail_length;
	}
	return true;
}

bool vitr_pager_start_at(vitr_kiosk *k, const char *name, vitr_error *error)
{
	k->pager.awaited = vitr_pager_go(k, name, error) ? NULL : name;
	k->pager.offset = k->pager.start_offset = 0;
	k->pager.trail_length = 0;
	return !k->pager.awaited;
}

bool vitr_pager_press(vitr_kiosk *k, const char *key)
{
	static const char *const keys[][2] = {
		{ "Right", "next" },	 { "Next", "next" },	  { "Left", "previous" },
		{ "Prior", "previous" }, { "BackSpace", "back" }, { "Escape", "back" },
		{ "Home", "home" },
	};
	for (size_t i = 0; i < vitr_pages(k)->count; i++) {
		const char *own = vitr_spec_text(vitr_pages(k)->at[i]->spec, "key");
		if (own && strcasecmp(own, key) == 0) {
			open_page(k, vitr_pages(k)->at[i]);
			return true;
		}
	}
	for (size_t i = 0; i < VITR_COUNT(keys) && vitr_spec_bool(k->edition->root, "swipe"); i++)
		if (strcmp(key, keys[i][0]) == 0)
			return vitr_pager_go(k, keys[i][1], NULL);
	return false;
}

void vitr_pager_drag(vitr_kiosk *k, float offset)
{
	vitr_pager *p = &k->pager;
	if (!p->page || !vitr_spec_bool(k->edition->root, "swipe"))
		return;
	size_t length;
	vitr_part *beside = p->page;
	if (!vitr_page_is_hidden(p->page))
		beside = vitr_page_neighbour(k, p->page, offset < 0);
	else if (offset > 0)
		beside = vitr_page_behind(k, &length);
	set_other(p, beside == p->page ? NULL : beside);
	p->offset = p->other ? fmaxf(fminf(offset, 1), -1) : 0;
	p->dragged = k->dirty = true;
	p->fading = false;
}

void vitr_pager_drop(vitr_kiosk *k, float velocity, bool cancelled)
{
	vitr_pager *p = &k->pager;
	if (!p->dragged)
		return;
	float side = p->offset < 0 ? -1 : 1;
	p->start_offset = p->offset;
	p->moving_since = k->seconds;
	if (p->other && !cancelled && (p->offset + velocity * COAST_SECONDS) * side > 0.3F) {
		if (vitr_page_is_hidden(p->page))
			go_back(k, p->offset - side);
		else
			turn_to(k, p->other, p->offset - side, k->seconds);
	}
	p->dragged = false;
}

/* After an edit, or once data has taken the page away. */
static void recover(vitr_kiosk *k)
{
	vitr_pager *p = &k->pager;
	const vitr_part_array *pages = vitr_pages(k);
	if (p->page) {
		go_back(k, 0);
		return;
	}
	vitr_part *same = p->position < pages->count ? pages->at[p->position] : NULL;
	vitr_part *named = vitr_page_find(k, &(vitr_suggestion){ .word = p->name });
	/* With its title edited it is still in its place; but a hidden page may be behind a PIN. */
	vitr_part *page = named ? named : same && !vitr_page_is_hidden(same) ? same : NULL;
	turn_to(k, *p->name && page ? page : vitr_page_home(k), 0,
		*p->name ? p->since : k->seconds);
	for (size_t i = 0; i < pages->count; i++)
		pages->at[i]->was_called = pages->at[i]->called;
}

static void answer_calls(vitr_kiosk *k)
{
	for (size_t i = vitr_pages(k)->count; i-- > 0;) {
		vitr_part *page = vitr_pages(k)->at[i];
		if (page->called && !page->was_called)
			open_page(k, page);
		else if (!page->called && page->was_called && page == k->pager.page)
			go_back(k, -1);
		page->was_called = page->called;
	}
}

static double duration_of(const vitr_kiosk *k, const vitr_part *page)
{
	double own = vitr_spec_number(page->spec, "duration");
	double all = vitr_spec_number(k->edition->root, "turn_every");
	if (vitr_page_is_hidden(page))
		all = k->pager.guarded ? GUARDED_SECONDS : 0;
	return page->called || own + all == 0 ? INFINITY : own > 0 ? own : all;
}

/* Each turn is timed from when the last was due, so lateness does not add up. */
static void run_timer(vitr_kiosk *k)
{
	vitr_pager *p = &k->pager;
	double reset = vitr_spec_number(k->edition->root, "reset_after"), round = 0;
	double free_at = k->touch.last_at + (reset > 0 ? reset : READING_SECONDS);
	if (k->touch.contacts > 0 || k->dialog.job)
		return;
	for (size_t i = 0; i < vitr_pages(k)->count; i++)
		if (!vitr_page_is_hidden(vitr_pages(k)->at[i]))
			round += duration_of(k, vitr_pages(k)->at[i]);
	while (p->page) {
		bool hidden = vitr_page_is_hidden(p->page);
		vitr_part *next = vitr_page_neighbour(k, p->page, true);
		double duration = duration_of(k, p->page);
		double due = hidden ? fmax(p->since, k->touch.last_at) + duration
				    : fmax(p->since + duration, free_at);
		if (next == p->page || !vitr_kiosk_reached(k, due))
			return;
		if (hidden) {
			leave_guarded(p);
			go_back(k, -1);
			k->due = k->seconds; /* to time the page that is back */
			return;
		}
		turn_to(k, next, 1, k->seconds - fmod(fmax(k->seconds - due, 0), round));
	}
}

static void move(vitr_kiosk *k)
{
	vitr_pager *p = &k->pager;
	if (p->dragged)
		return;
	double left = 1 - fmin(fmax(k->seconds - p->moving_since, 0) / MOVE_SECONDS, 1);
	float offset = p->start_offset * (float)(p->fading ? left : left * left * left);
	k->dirty |= offset != p->offset;
	p->offset = offset;
	if (offset != 0)
		k->due = k->seconds;
	else
		set_other(p, NULL);
}

void vitr_pager_advance(vitr_kiosk *k)
{
	vitr_pager *p = &k->pager;
	if (p->other && !p->other->present)
		p->other = NULL;
	if (!p->page || !p->page->present)
		recover(k);
	if (p->awaited && k->touch.last_at < 0 &&
	    vitr_page_find(k, &(vitr_suggestion){ .word = p->awaited }))
		vitr_pager_start_at(k, p->awaited, NULL);
	answer_calls(k);
	if (p->homing && !(k->desc.page && vitr_pager_go(k, k->desc.page, NULL)))
		vitr_pager_go(k, "home", NULL);
	p->trail_length = p->homing ? 0 : p->trail_length;
	p->homing = false;
	/* Nobody sees a page turn behind an alert or on a dark display, but a PIN runs out. */
	if ((k->alert || k->power.state == VITR_ASLEEP) && !p->guarded)
		p->since = k->seconds;
	else
		run_timer(k);
	move(k);
	note_page(k);
}

bool vitr_kiosk_go(vitr_kiosk *k, const char *page, vitr_error *error)
{
	vitr_kiosk_catch_up(k);
	vitr_kiosk_request(k);
	return vitr_pager_go(k, page, error);
}
