#include "screen/widgets/scroller.h"

#define TURN_SECONDS 0.6
#define FLING_SECONDS 0.9
#define READING_SECONDS 20.0 /* from a touch until it turns by itself again */
#define WHEEL_UNITS 60.0

static double within(const vitr_scroller *s, double offset)
{
	return fmax(fmin(offset, s->limit), 0);
}

static void glide(vitr_scroller *s, double to, double start, double duration)
{
	s->from = s->offset;
	s->to = within(s, to);
	s->start = start;
	s->duration = s->to == s->from ? 0 : duration;
}

/* Counts the turns that are due, so that the page does not depend on the frames drawn. */
static void turn(vitr_scroller *s, double now, double page)
{
	double turns = floor((now - s->turn_at) / s->period) + 1;
	double pages = ceil(s->limit / page) + 1;
	double at = s->to >= s->limit ? pages - 1 : floor(s->to / page + 1e-3);
	s->turn_at += turns * s->period;
	glide(s, fmod(at + turns, pages) * page, s->turn_at - s->period,
	      fmin(TURN_SECONDS, s->period / 2));
}

double vitr_scroller_advance(vitr_scroller *s, const vitr_host *host, double content, double view,
			     double page)
{
	double now = host->seconds;
	s->limit = content - view >= 1 ? ceil(content - view) : 0;
	s->to = within(s, s->to);
	bool turns = s->period > 0 && s->limit > 0 && !s->held;
	if (!s->scheduled)
		s->turn_at = (host->still ? 0 : now) + s->period;
	s->scheduled = turns;
	if (turns && now >= s->turn_at)
		turn(s, now, fmax(page, 1));

	double left = s->duration > 0 ? 1 - (now - s->start) / s->duration : 0;
	left = host->still ? 0 : fmax(fmin(left, 1), 0);
	s->offset = within(s, s->to + (s->from - s->to) * left * left * left);
	if (left > 0)
		return now;
	return turns ? s->turn_at : INFINITY;
}

static void touch(vitr_scroller *s, double now)
{
	s->turn_at = now + fmax(s->period, READING_SECONDS);
	s->scheduled = true;
}

static vitr_response drag(vitr_scroller *s, const vitr_event *event, double now)
{
	/* Sideways, it is a swipe to another page. */
	if (event->phase == VITR_PHASE_BEGIN)
		s->held = fabs(event->dy) >= fabs(event->dx);
	if (!s->held)
		return VITR_IGNORED;
	glide(s, s->offset - event->dy, now, 0);
	s->offset = s->to;
	s->held = event->phase <= VITR_PHASE_UPDATE;
	/* A cubic glide starts at three times its mean speed. */
	if (event->phase == VITR_PHASE_END)
		glide(s, s->offset - event->velocity_y * FLING_SECONDS / 3, now, FLING_SECONDS);
	touch(s, now);
	return VITR_CAPTURED;
}

vitr_response vitr_scroller_handle(vitr_scroller *s, const vitr_host *host, const vitr_event *event)
{
	if (s->limit == 0 && !s->held)
		return VITR_IGNORED;
	switch (event->type) {
	case VITR_EVENT_DRAG:
		return drag(s, event, host->seconds);
	case VITR_EVENT_DOWN:
		glide(s, s->offset, host->seconds, 0);
		touch(s, host->seconds);
		return VITR_IGNORED;
	case VITR_EVENT_WHEEL:
		glide(s, s->to + event->dy * WHEEL_UNITS * host->scale, host->seconds, 0.2);
		touch(s, host->seconds);
		return VITR_TAKEN;
	default:
		return VITR_IGNORED;
	}
}

void vitr_scroller_reset(vitr_scroller *s)
{
	*s = (vitr_scroller){ .period = s->period, .limit = s->limit };
}

void vitr_scroller_draw(const vitr_scroller *s, const vitr_widget *widget, vitr_rect view)
{
	if (s->limit == 0)
		return;
	float width = fmaxf(rintf(3 * widget->unit), 2);
	float margin = widget->rect.x + widget->rect.width - view.x - view.width;
	vitr_rect rail = { view.x + view.width + floorf((margin - width) / 2), view.y, width,
			   view.height };
	rail.x = fminf(rail.x, widget->rect.x + widget->rect.width - width);
	vitr_draw_rounded(widget->host, rail, width / 2, widget->theme->border);
	float length = view.height * view.height / (view.height + (float)s->limit);
	rail.height = fminf(fmaxf(length, 6 * width), view.height);
	rail.y += (view.height - rail.height) * (float)(s->offset / s->limit);
	vitr_draw_rounded(widget->host, rail, width / 2, widget->theme->faint);
}
