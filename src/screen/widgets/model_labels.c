/* Labels stand in a column on each side of the model, so that they can cover neither it nor each
 * other. */
#include <vitrine/pick.h>

#include "screen/widgets/model.h"

struct look {
	vitr_pen pen;
	float height, pitch, padding, mark;
	float reach[2]; /* from the middle to the left column, and to the right */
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

static int by_x(const void *a, const void *b)
{
	const vitr_bound_node *first = *(vitr_bound_node *const *)a,
			      *second = *(vitr_bound_node *const *)b;
	if (first->lean != second->lean)
		return first->lean < second->lean ? -1 : 1;
	return (first > second) - (first < second);
}

static int by_y(const void *a, const void *b)
{
	const vitr_bound_node *first = *(vitr_bound_node *const *)a,
			      *second = *(vitr_bound_node *const *)b;
	if (first->anchor_y != second->anchor_y)
		return first->anchor_y < second->anchor_y ? -1 : 1;
	return (first > second) - (first < second);
}

/* Each as near its own height as the others allow: pushed down in turn, then back up. */
static void stack(vitr_bound_node **column, size_t count, vitr_rect room, const struct look *look)
{
	qsort((void *)column, count, sizeof(vitr_bound_node *), by_y);
	float y = room.y;
	for (size_t i = 0; i < count; i++) {
		column[i]->box.y = fmaxf(y, rintf(column[i]->anchor_y - 1.3F * look->height));
		y = column[i]->box.y + look->pitch;
	}
	y = room.y + room.height - look->height;
	for (size_t i = count; i-- > 0;) {
		column[i]->box.y = fminf(y, column[i]->box.y);
		y = column[i]->box.y - look->pitch;
	}
}

static void draw_leader(const vitr_model_widget *m, const vitr_bound_node *n, vitr_color color)
{
	const vitr_host *host = m->widget.host;
	float unit = m->widget.unit, side = n->on_right ? -1 : 1, y = vitr_middle_y(n->box);
	float x = n->on_right ? n->box.x : n->box.x + n->box.width;
	float run = side * (n->anchor_x - x) - fabsf(n->anchor_y - y);
	float elbow = x + side * fmaxf(run, 6 * unit);
	vitr_draw_line(host, (float[]){ x, y, elbow, y, n->anchor_x, n->anchor_y }, 3, 1.3F * unit,
		       vitr_color_fade(host->theme->muted, 0.8F));
	vitr_canvas_circle(host->canvas, n->anchor_x, n->anchor_y, 5 * unit,
			   vitr_solid(host->theme->card));
	vitr_canvas_circle(host->canvas, n->anchor_x, n->anchor_y, 3.2F * unit, vitr_solid(color));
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

static void find_reach(const vitr_model_widget *m, vitr_rect view, struct look *look)
{
	look->reach[0] = look->reach[1] = look->height;
	for (int corner = 0; corner < 8; corner++) {
		double point[3];
		vitr_projection at;
		for (int axis = 0; axis < 3; axis++)
			point[axis] = (corner >> axis & 1 ? m->bounds.max : m->bounds.min)[axis];
		if (!vitr_scene_project(m->scene, (int)view.width, (int)view.height, point, &at))
			at.x = corner & 1 ? view.width : 0;
		float out = (float)at.x - view.width / 2;
		look->reach[out > 0] = fmaxf(look->reach[out > 0], fabsf(out) + look->padding);
	}
}

static void place(vitr_model_widget *m, vitr_bound_node *n, vitr_rect room, const struct look *look)
{
	float words = vitr_pen_width(m->widget.host, vitr_live_text(&n->label), &look->pen);
	float width = words + 2 * look->padding + (is_doubtful(n) || n->colored ? look->mark : 0);
	n->box.width = floorf(fminf(width + 1, room.width / 2 - look->padding));
	n->box.height = look->height;
	float reach = fminf(look->reach[n->on_right], room.width / 2 - n->box.width);
	n->box.x = rintf(vitr_middle_x(room) + (n->on_right ? reach : -reach - n->box.width));
}

/* A grey part of a grey model would not stand out, so one with no label has a mark on it. */
static void draw_mark(const vitr_model_widget *m, const vitr_bound_node *n)
{
	const vitr_host *host = m->widget.host;
	vitr_canvas_circle(host->canvas, n->anchor_x, n->anchor_y, 11 * m->widget.unit,
			   vitr_solid(host->theme->card));
	vitr_draw_doubt(host, n->anchor_x, n->anchor_y, 7 * m->widget.unit, n->stale);
}

/* Collects up to `most` labels in sight. Those written first win. */
static size_t gather(vitr_model_widget *m, vitr_rect view, size_t most)
{
	size_t count = 0;
	for (vitr_bound_node *n = m->nodes; n < m->nodes + m->node_count; n++) {
		/* It keeps its side until it is well past the middle. */
		float habit = n->box.width == 0 ? 0 : (n->on_right ? 0.04F : -0.04F) * view.height;
		n->box = (vitr_rect){ 0 };
		if (!n->node || !(n->label.binding || is_doubtful(n)) || !find_anchor(m, n, view))
			continue;
		n->lean = n->anchor_x - vitr_middle_x(view) + habit;
		if (n->label.binding && count < most)
			m->labels[count++] = n;
		else if (is_doubtful(n))
			draw_mark(m, n);
	}
	return count;
}

void vitr_labels_draw(vitr_model_widget *m, vitr_rect view)
{
	float unit = m->widget.unit, size = vitr_clamp(view.height / 28, 15 * unit, 20 * unit);
	struct look look = { { floorf(size), VITR_MEDIUM, .tabular = true },
			     rintf(1.9F * size),
			     rintf(2.25F * size),
			     rintf(0.65F * size),
			     .mark = 1.1F * size };
	float margin = view.width == m->widget.rect.width ? rintf(12 * unit) : 0;
	vitr_rect room = vitr_rect_inset(view, margin, margin);
	size_t rows = room.width > 8 * size ? (size_t)fmaxf(room.height / look.pitch, 0) : 0;
	size_t count = gather(m, view, 2 * rows), left = 0;
	if (count == 0)
		return;
	find_reach(m, view, &look);
	qsort((void *)m->labels, count, sizeof(vitr_bound_node *), by_x);
	while (left < count && left < rows && (m->labels[left]->lean < 0 || count - left > rows))
		left++;
	for (size_t i = 0; i < count; i++) {
		m->labels[i]->on_right = i >= left;
		place(m, m->labels[i], room, &look);
	}
	stack(m->labels, left, room, &look);
	stack(m->labels + left, count - left, room, &look);
	for (size_t i = 0; i < count; i++)
		draw_leader(m, m->labels[i], m->widget.theme->text);
	for (size_t i = 0; i < count; i++)
		draw_label(m, m->labels[i], look);
}
