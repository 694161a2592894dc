/*
 * Labels stand in a column on each side of the model, or in a row over and under it, whichever
 * leaves it larger. So they cover neither it nor each other.
 */
#include <vitrine/pick.h>

#include "screen/widgets/model.h"

#define MOST_YIELD 0.4F

struct look {
	vitr_pen pen;
	float height, gap, padding, mark;
	vitr_rect room;
};

static bool is_doubtful(const vitr_bound_node *n)
{
	return n->stale || n->missing;
}

static bool is_hidden(const vitr_model_widget *m, const vitr_node *node)
{
	for (; node; node = vitr_node_get_parent(node))
		for (size_t i = 0; i < m->node_count; i++)
			if (m->nodes[i].node == node && !m->nodes[i].shown)
				return true;
	return false;
}

/* False if it is out of sight. */
static bool find_anchor(const vitr_model_widget *m, vitr_bound_node *n, vitr_rect view)
{
	vitr_projection at;
	if (!vitr_node_project(n->node, (int)view.width, (int)view.height, &at) ||
	    !vitr_rect_holds(view, view.x + at.x, view.y + at.y) || is_hidden(m, n->node))
		return false;
	n->anchor_x = view.x + (float)at.x;
	n->anchor_y = view.y + (float)at.y;
	return true;
}

static int compare(const vitr_bound_node *a, float a_value, const vitr_bound_node *b, float b_value)
{
	if (a_value != b_value)
		return a_value < b_value ? -1 : 1;
	return (a > b) - (a < b);
}

static int by_lean(const void *a, const void *b)
{
	const vitr_bound_node *p = *(vitr_bound_node *const *)a, *q = *(vitr_bound_node *const *)b;
	return compare(p, p->lean, q, q->lean);
}

static int by_y(const void *a, const void *b)
{
	const vitr_bound_node *p = *(vitr_bound_node *const *)a, *q = *(vitr_bound_node *const *)b;
	return compare(p, p->anchor_y, q, q->anchor_y);
}

/* Rows are laid out as columns are, with x and y changed over. */
static void transpose(vitr_rect *r)
{
	*r = (vitr_rect){ r->y, r->x, r->height, r->width };
}

static void transpose_labels(vitr_bound_node **labels, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		float x = labels[i]->anchor_x;
		labels[i]->anchor_x = labels[i]->anchor_y;
		labels[i]->anchor_y = x;
		transpose(&labels[i]->box);
	}
}

static float length_of(vitr_bound_node **column, size_t count, float gap)
{
	float length = -gap;
	for (size_t i = 0; i < count; i++)
		length += column[i]->box.height + gap;
	return length;
}

/* Each as near its own place as the others allow: pushed down in turn, then back up. */
static void stack(vitr_bound_node **column, size_t count, vitr_rect room, float gap, float lead)
{
	qsort((void *)column, count, sizeof(vitr_bound_node *), by_y);
	float y = room.y, gaps = gap * ((float)count - 1), length = length_of(column, count, gap);
	for (size_t i = 0; i < count; i++) {
		vitr_rect *box = &column[i]->box;
		if (length > room.height)
			box->height = floorf(box->height * (room.height - gaps) / (length - gaps));
		box->y = fmaxf(y, rintf(column[i]->anchor_y - lead * box->height));
		y = box->y + box->height + gap;
	}
	y = room.y + room.height;
	for (size_t i = count; i-- > 0;) {
		column[i]->box.y = fminf(y - column[i]->box.height, column[i]->box.y);
		y = column[i]->box.y - gap;
	}
}

/* How many go on the first side: those that lean that way, as far as both sides have room. */
static size_t split(vitr_bound_node **labels, size_t count, const vitr_rect rooms[2], float gap)
{
	qsort((void *)labels, count, sizeof(vitr_bound_node *), by_lean);
	size_t best = 0;
	float least = INFINITY;
	for (size_t first = 0; first <= count; first++) {
		float cost =
			fmaxf(length_of(labels, first, gap) - rooms[0].height, 0) +
			fmaxf(length_of(labels + first, count - first, gap) - rooms[1].height, 0);
		if (cost < least || (cost == least && labels[first - 1]->lean < 0))
			best = first;
		least = fminf(least, cost);
	}
	return best;
}

static void arrange(vitr_model_widget *m, size_t count, vitr_rect extent, const struct look *look)
{
	vitr_bound_node **labels = m->labels;
	bool in_rows = m->plan.in_rows;
	vitr_rect rooms[] = { look->room, look->room };
	/* With no heading, the widget's own mark is in the top right corner. */
	if ((m->widget.stale || m->widget.missing) && m->widget.mark.width == 0 &&
	    m->widget.aside.width == 0)
		(in_rows ? vitr_cut_right : vitr_cut_top)(
			&rooms[!in_rows], rintf((in_rows ? 90 : 22) * m->widget.unit));
	if (in_rows) {
		transpose_labels(labels, count);
		transpose(&extent);
		transpose(&rooms[0]);
		transpose(&rooms[1]);
	}
	size_t first = split(labels, count, rooms, look->gap);
	for (size_t i = 0; i < count; i++) {
		vitr_rect *box = &labels[i]->box, room = rooms[0];
		float middle = vitr_middle_x(room);
		labels[i]->second = i >= first;
		box->width = floorf(fminf(box->width, room.width / 2 - look->gap));
		float reach = look->gap +
			      (i >= first ? extent.x + extent.width - middle : middle - extent.x);
		reach = fminf(fmaxf(reach, look->height), room.width / 2 - box->width);
		box->x = rintf(middle + (i >= first ? reach : -reach - box->width));
	}
	stack(labels, first, rooms[0], look->gap, in_rows ? 0.5F : 1.3F);
	stack(labels + first, count - first, rooms[1], look->gap, in_rows ? 0.5F : 1.3F);
	if (in_rows)
		transpose_labels(labels, count);
}

/* Straight out of the label, and then at 45 degrees. */
static void draw_leader(const vitr_model_widget *m, const vitr_bound_node *n)
{
	const vitr_host *host = m->widget.host;
	size_t out = m->plan.in_rows, along = !out;
	float unit = m->widget.unit, side = n->second ? -1 : 1;
	float points[3][2] = { { vitr_middle_x(n->box), vitr_middle_y(n->box) },
			       { 0 },
			       { n->anchor_x, n->anchor_y } };
	points[0][out] += side * (out ? n->box.height : n->box.width) / 2;
	float run = side * (points[2][out] - points[0][out]) -
		    fabsf(points[2][along] - points[0][along]);
	points[1][along] = points[0][along];
	points[1][out] = points[0][out] + side * fmaxf(run, 6 * unit);
	vitr_draw_line(host, (const float *)points, 3, 1.3F * unit,
		       vitr_color_fade(host->theme->muted, 0.8F));
	vitr_canvas_circle(host->canvas, n->anchor_x, n->anchor_y, 5 * unit,
			   vitr_solid(host->theme->card));
	vitr_canvas_circle(host->canvas, n->anchor_x, n->anchor_y, 3.2F * unit,
			   vitr_solid(host->theme->text));
}

static void draw_label(const vitr_model_widget *m, vitr_bound_node *n, struct look look)
{
	const vitr_host *host = m->widget.host;
	const vitr_theme *theme = host->theme;
	vitr_color fill = vitr_color_mix(theme->card, theme->track, theme->dark ? 0.6F : 0.25F);
	vitr_box box = { vitr_solid(vitr_color_fade(fill, 0.94F)), 0.3F * look.height,
			 .border_width = fmaxf(floorf(host->scale), 1),
			 .border = vitr_solid(vitr_color_mix(theme->track, theme->faint, 0.25F)) };
	vitr_canvas_box(host->canvas, n->box, &box);
	float x = n->box.x + look.padding, y = vitr_middle_y(n->box);
	if (is_doubtful(n))
		vitr_draw_doubt(host, x + 0.35F * look.mark, y, 0.38F * look.mark, n->stale);
	else if (n->colored)
		vitr_canvas_circle(host->canvas, x + 0.35F * look.mark, y, 0.28F * look.mark,
				   vitr_solid(n->color));
	look.pen.color = is_doubtful(n) ? theme->faint : theme->text;
	x += is_doubtful(n) || n->colored ? look.mark : 0;
	look.pen.room = fmaxf(n->box.x + n->box.width - look.padding - x + 1, 1);
	vitr_pen_write_middle(host, x, y, vitr_live_text(&n->label), &look.pen);
}

static struct look look_of(const vitr_model_widget *m, vitr_rect view)
{
	float unit = m->widget.unit;
	float size = vitr_clamp(fminf(view.width, view.height) / 30, 15 * unit, 20 * unit);
	float margin = view.width == m->widget.rect.width ? rintf(12 * unit) : 0;
	return (struct look){ { floorf(size), VITR_MEDIUM, .tabular = true },
			      rintf(1.9F * size),
			      rintf(0.35F * size),
			      rintf(0.65F * size),
			      1.1F * size,
			      vitr_rect_inset(view, margin, margin) };
}

/* 0 if it has none now. */
static float measure(const vitr_model_widget *m, vitr_bound_node *n, const struct look *look)
{
	float words = vitr_pen_width(m->widget.host, vitr_live_text(&n->label), &look->pen);
	float mark = is_doubtful(n) || n->colored ? look->mark : 0;
	return n->node && words > 0 ? floorf(words + 2 * look->padding + mark + 1) : 0;
}

void vitr_labels_plan(vitr_model_widget *m, vitr_rect view)
{
	struct look look = look_of(m, view);
	bool resized = !vitr_same_bytes(&view, &m->plan.view, sizeof(view)), outgrown = false;
	float widest = 0, total = 0;
	for (vitr_bound_node *n = m->nodes; n < m->nodes + m->node_count; n++) {
		float width = measure(m, n, &look);
		if (resized || width > n->widest) {
			/* With room for a further digit, so that the model holds still. */
			n->widest = width > 0 ? width + 0.7F * look.pen.size : 0;
			outgrown = true;
		}
		widest = fmaxf(widest, n->widest);
		total += n->widest;
	}
	m->plan.view = view;
	if (!outgrown || widest == 0)
		return;
	vitr_rect extent = vitr_model_view_home_extent(m, view);
	float beside = (look.room.width - 2 * widest) / fmaxf(extent.width, 1);
	float between = (look.room.height - 2 * look.height) / fmaxf(extent.height, 1);
	m->plan.in_rows = beside < 1 && between > beside && total < 1.8F * look.room.width;
	m->plan.yield = vitr_clamp(1 - (m->plan.in_rows ? between : beside), 0, MOST_YIELD);
}

/* A grey part of a grey model would not stand out, so one with no label has a mark on it. */
static void draw_mark(const vitr_model_widget *m, const vitr_bound_node *n)
{
	const vitr_host *host = m->widget.host;
	vitr_canvas_circle(host->canvas, n->anchor_x, n->anchor_y, 11 * m->widget.unit,
			   vitr_solid(host->theme->card));
	vitr_draw_doubt(host, n->anchor_x, n->anchor_y, 7 * m->widget.unit, n->stale);
}

/* Collects as many labels in sight as two columns hold. Those written first win. */
static size_t gather(vitr_model_widget *m, vitr_rect view, const struct look *look)
{
	float rows = (look->room.height - 22 * m->widget.unit) / (look->height + look->gap);
	size_t count = 0,
	       most = look->room.width > 8 * look->pen.size ? 2 * (size_t)fmaxf(rows, 0) : 0;
	for (vitr_bound_node *n = m->nodes; n < m->nodes + m->node_count; n++) {
		/* It keeps its side until it is well past the middle. */
		float habit = n->box.width == 0 ? 0 : (n->second ? 0.04F : -0.04F) * view.height;
		float width = measure(m, n, look);
		n->box = (vitr_rect){ 0 };
		if (!n->node || !(width > 0 || is_doubtful(n)) || !find_anchor(m, n, view))
			continue;
		n->lean = habit + (m->plan.in_rows ? n->anchor_y - vitr_middle_y(view)
						   : n->anchor_x - vitr_middle_x(view));
		if (width > 0 && count < most) {
			n->box = (vitr_rect){ .width = width, .height = look->height };
			m->labels[count++] = n;
		} else if (is_doubtful(n)) {
			draw_mark(m, n);
		}
	}
	return count;
}

void vitr_labels_draw(vitr_model_widget *m, vitr_rect view)
{
	struct look look = look_of(m, view);
	size_t count = gather(m, view, &look);
	if (count == 0)
		return;
	arrange(m, count, vitr_model_view_extent(m, view), &look);
	for (size_t i = 0; i < count; i++)
		draw_leader(m, m->labels[i]);
	for (size_t i = 0; i < count; i++)
		draw_label(m, m->labels[i], look);
}
