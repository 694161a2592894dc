/* Makes a model's nodes follow the data. */
#include "screen/widgets/model_particles.h"

#define LARGEST 1e12

static const char *const move_keys[VITR_MOVES] = { "translate", "rotate", "scale" };

static const vitr_key keys[] = {
	VITR_COLOR_KEY("Paints it; transparent leaves its own colour."),
	{ "visible", VITR_KEY_BOOL, VITR_KEY_LIVE, .help = "Whether it shows." },
	{ "translate", VITR_KEY_NUMBER, VITR_KEY_LIVE | VITR_KEY_LIST,
	  .help = "Moves it by [x, y, z], in the model's units." },
	{ "rotate", VITR_KEY_NUMBER, VITR_KEY_LIVE | VITR_KEY_LIST,
	  .help = "Turns it by [x, y, z] degrees, or by one angle about its axis." },
	{ "scale", VITR_KEY_NUMBER, VITR_KEY_LIVE | VITR_KEY_LIST,
	  .help = "Scales it by one factor, or by [x, y, z]." },
	{ "spin", VITR_KEY_NUMBER, VITR_KEY_LIVE, .help = "Turns a minute, about its axis." },
	{ "axis", VITR_KEY_WORD, 0, "y", "The axis for spin, and for one angle or distance.",
	  .words = VITR_WORDS("x", "y", "z") },
	{ "morphs", VITR_KEY_NUMBER, VITR_KEY_LIVE | VITR_KEY_MAP,
	  .help = "A weight for each morph target, by its name." },
	{ "particles", VITR_KEY_TABLE, VITR_KEY_LIST, .table = &vitr_particles_table,
	  .help = "Steam, sparks or a flow that comes from it." },
	{ "label", VITR_KEY_TEXT, VITR_KEY_LIVE, .help = "Text that points at it." },
	{ "on_tap", VITR_KEY_ACTION,
	  .help = "What a tap on it or its label does; value is its name." },
	{ 0 },
};

static void check(const vitr_spec *spec, vitr_spec_faults *faults)
{
	for (size_t i = 0; i < VITR_MOVES; i++) {
		size_t count = vitr_spec_count(spec, move_keys[i]);
		if (count == 2 || count > 3)
			vitr_spec_fault(faults, vitr_spec_child(spec, move_keys[i]),
					"'%s' needs one number, or [x, y, z]", move_keys[i]);
	}
}

const vitr_table vitr_node_table = { "node", "How one part of a model follows the data.", keys,
				     .check = check };

bool vitr_nodes_create(vitr_model_widget *m, vitr_error *error)
{
	vitr_widget *widget = &m->widget;
	size_t count = vitr_spec_count(widget->spec, "nodes");
	m->nodes = vitr_alloc(count, sizeof(*m->nodes), error);
	m->labels = vitr_alloc(count, sizeof(vitr_bound_node *), error);
	if (!m->nodes || !m->labels)
		return false;
	while (m->node_count < count) {
		const vitr_spec *spec = vitr_spec_item(widget->spec, "nodes", m->node_count);
		vitr_bound_node *n = &m->nodes[m->node_count++];
		n->spec = spec;
		n->spin_axis = vitr_spec_word(spec, "axis");
		vitr_widget_bind(widget, &n->tint, spec, "color");
		vitr_widget_bind(widget, &n->visible, spec, "visible");
		vitr_widget_bind(widget, &n->spin, spec, "spin");
		vitr_widget_bind(widget, &n->label, spec, "label");
		for (size_t i = 0; i < VITR_MOVES; i++)
			vitr_widget_bind(widget, &n->moves[i], spec, move_keys[i]);
		for (size_t axis = 0; axis < 3; axis++)
			n->eased[VITR_SCALE][axis] = (vitr_eased){ 1, 1, 0 };
		n->morphs = vitr_alloc(vitr_spec_count(spec, "morphs"), sizeof(*n->morphs), error);
		if (!n->morphs)
			return false;
		n->morph_count = vitr_spec_count(spec, "morphs");
		for (size_t i = 0; i < n->morph_count; i++)
			vitr_widget_bind(widget, &n->morphs[i].weight,
					 vitr_spec_item(spec, "morphs", i), NULL);
	}
	return true;
}

void vitr_nodes_destroy(vitr_model_widget *m)
{
	for (size_t i = 0; i < m->node_count; i++) {
		free(m->nodes[i].morphs);
		free(m->nodes[i].emitters);
	}
	free(m->nodes);
	free((void *)m->labels);
}

void vitr_nodes_find(vitr_model_widget *m)
{
	for (vitr_bound_node *n = m->nodes; n < m->nodes + m->node_count; n++) {
		const char *name = vitr_spec_name(n->spec);
		n->node = m->model ? vitr_model_find_node(m->model, name) : NULL;
		n->box = (vitr_rect){ 0 };
		if (m->model && !n->node)
			vitr_widget_warn(&m->widget, n->spec, "the model has no node '%s'", name);
		vitr_particles_find(m, n);
		for (size_t i = 0; n->node && i < n->morph_count; i++) {
			vitr_bound_morph *morph = &n->morphs[i];
			vitr_error error;
			if (vitr_node_find_morph(n->node, vitr_spec_name(morph->weight.spec),
						 &morph->target, &error))
				continue;
			morph->target = SIZE_MAX;
			vitr_widget_warn(&m->widget, morph->weight.spec, "%s", error.message);
		}
	}
}

static double value_now(const vitr_model_widget *m, const vitr_eased *eased)
{
	double since = m->widget.host->seconds - eased->start;
	if (since >= m->ease || m->widget.host->still)
		return eased->to;
	return eased->from + (eased->to - eased->from) * vitr_ease(since / m->ease);
}

/* With no number it stays where it was, since rest would read as 0. */
static void aim(vitr_model_widget *m, vitr_bound_node *n, vitr_eased *eased, double to,
		bool at_once)
{
	if (!(fabs(to) < LARGEST)) {
		n->missing = true;
	} else if (to != eased->to || at_once) {
		*eased = (vitr_eased){ at_once ? to : value_now(m, eased), to,
				       m->widget.host->seconds };
		n->settles_at = m->widget.host->seconds + (at_once ? 0 : m->ease);
		n->posed = false;
	}
}

static double number_at(json_t *list, size_t index)
{
	double number;
	json_t *item = json_is_array(list) ? json_array_get(list, index) : list;
	return vitr_reading_number((vitr_reading){ .value = item }, &number) ? number : NAN;
}

static void aim_move(vitr_model_widget *m, vitr_bound_node *n, size_t move, bool at_once)
{
	json_t *list = n->moves[move].reading.value;
	/* A lone {{ }} that gives a list comes as a list of that list. */
	if (json_array_size(list) == 1)
		list = json_array_get(list, 0);
	for (size_t axis = 0; axis < 3; axis++)
		if (json_is_array(list) || move == VITR_SCALE || (int)axis == n->spin_axis)
			aim(m, n, &n->eased[move][axis], number_at(list, axis), at_once);
}

static void heed(vitr_bound_node *n, const vitr_live *live)
{
	n->stale |= live->reading.stale;
	n->missing |= vitr_live_is_missing(live);
}

static double spin_now(const vitr_model_widget *m, const vitr_bound_node *n)
{
	double since = m->widget.host->seconds - (m->widget.host->still ? 0 : n->spun_at);
	return fmod(n->degrees + 6 * n->rpm * since, 360);
}

static float to_linear(float encoded)
{
	return encoded <= 0.04045F ? encoded / 12.92F : powf((encoded + 0.055F) / 1.055F, 2.4F);
}

void vitr_color_to_linear(vitr_color color, float linear[4])
{
	const float all[] = { to_linear(color.red), to_linear(color.green), to_linear(color.blue),
			      color.alpha };
	memcpy(linear, all, sizeof(all));
}

static void read_node(vitr_model_widget *m, vitr_bound_node *n, bool at_once)
{
	n->stale = n->missing = false;
	const vitr_live *const lives[] = { &n->tint, &n->visible, &n->spin, &n->label };
	for (size_t i = 0; i < VITR_COUNT(lives); i++)
		heed(n, lives[i]);
	for (size_t move = 0; move < VITR_MOVES; move++) {
		heed(n, &n->moves[move]);
		if (n->moves[move].binding)
			aim_move(m, n, move, at_once);
	}
	for (vitr_bound_morph *morph = n->morphs; morph < n->morphs + n->morph_count; morph++) {
		heed(n, &morph->weight);
		aim(m, n, &morph->eased, vitr_live_number(&morph->weight, 0), at_once);
	}
	double rpm = vitr_live_number(&n->spin, 0);
	n->missing |= !(fabs(rpm) < LARGEST);
	/* A part that still turned would look alive. */
	rpm = fabs(rpm) < LARGEST && !n->spin.reading.stale ? rpm : 0;
	if (rpm != n->rpm) {
		n->degrees = m->widget.host->still ? 0 : spin_now(m, n);
		n->spun_at = m->widget.host->seconds;
		n->rpm = rpm;
		n->posed = false;
	}
	n->colored = vitr_widget_parse_color(&m->widget, n->tint.spec, n->tint.reading, &n->color);
	n->missing |= n->tint.binding && !n->colored;
	n->colored &= n->color.alpha > 0;
	/* Nor may a warning part vanish on an old word. */
	n->shown = vitr_reading_truth(n->visible.reading) != VITR_FALSE || n->visible.reading.stale;
}

void vitr_nodes_follow(vitr_model_widget *m, bool at_once)
{
	for (vitr_bound_node *n = m->nodes; n < m->nodes + m->node_count; n++) {
		read_node(m, n, at_once);
		if (!n->node)
			continue;
		vitr_particles_update(m, n);
		bool doubtful = n->stale || n->missing;
		float paint[4];
		vitr_color_to_linear(doubtful ? m->widget.theme->faint : n->color, paint);
		vitr_node_set_paint(n->node,
				    n->colored || (doubtful && n->tint.binding) ? paint : NULL);
		vitr_node_set_greyed(n->node, doubtful);
		if (n->visible.binding)
			vitr_node_set_visible(n->node, n->shown);
	}
}

static void pose(const vitr_model_widget *m, vitr_bound_node *n)
{
	double values[VITR_MOVES][3];
	for (size_t move = 0; move < VITR_MOVES; move++)
		for (size_t axis = 0; axis < 3; axis++)
			values[move][axis] = value_now(m, &n->eased[move][axis]);
	values[VITR_ROTATE][n->spin_axis] += spin_now(m, n);
	vitr_node_set_translation(n->node, values[VITR_TRANSLATE]);
	vitr_node_set_rotation(n->node, values[VITR_ROTATE]);
	vitr_node_set_scale(n->node, values[VITR_SCALE]);
	for (size_t i = 0; i < n->morph_count; i++)
		vitr_node_set_morph_weight(n->node, n->morphs[i].target,
					   value_now(m, &n->morphs[i].eased));
}

bool vitr_nodes_pose(vitr_model_widget *m)
{
	bool moving = false;
	for (vitr_bound_node *n = m->nodes; n < m->nodes + m->node_count; n++) {
		if (!n->node || n->posed || !n->shown)
			continue;
		pose(m, n);
		n->posed = n->rpm == 0 && m->widget.host->seconds >= n->settles_at;
		moving |= !n->posed;
	}
	return moving;
}
