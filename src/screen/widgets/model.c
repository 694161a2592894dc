#include "screen/widgets/model.h"

#include <vitrine/animation.h>
#include <vitrine/light.h>
#include <vitrine/pick.h>

#include "screen/widgets/model_particles.h"

#define CLIP_FADE_SECONDS 0.3

static const vitr_key keys[] = {
	{ "file", VITR_KEY_PATH, VITR_KEY_LIVE | VITR_KEY_REQUIRED, .help = "The model." },
	{ "scene", VITR_KEY_TEXT, .help = "Which of the file's scenes, by name or index." },
	{ "up", VITR_KEY_WORD, 0, "auto", "The file's axis that points up.",
	  .words = VITR_WORDS("auto", "x", "y", "z", "-x", "-y", "-z") },
	{ "nodes", VITR_KEY_TABLE, VITR_KEY_MAP, .table = &vitr_node_table,
	  .help = "For each part, by its name, how it follows the data." },
	{ "ease", VITR_KEY_DURATION, 0, "0s",
	  .help = "How long a part takes to reach a new pose." },
	{ "variant", VITR_KEY_TEXT, VITR_KEY_LIVE, .help = "A material variant's name, or none." },
	{ "animation", VITR_KEY_TEXT, VITR_KEY_LIVE,
	  .help = "A clip's name or index, all, or none." },
	{ "speed", VITR_KEY_NUMBER, VITR_KEY_LIVE, "1", .help = "Of the clip; 0 holds it still." },
	{ "position", VITR_KEY_NUMBER, VITR_KEY_LIVE,
	  .help = "Holds the clip at this share of its length, from 0 to 1." },
	{ "loop", VITR_KEY_BOOL, 0, "true", .help = "Whether the clip repeats." },
	{ "turn", VITR_KEY_NUMBER, .help = "Turns the view by this many degrees." },
	{ "tilt", VITR_KEY_NUMBER, .min = -90, .max = 90, .help = "Raises it by this many." },
	{ "zoom", VITR_KEY_NUMBER, 0, "1", "Brings it closer.", .min = 0.05, .max = 100 },
	{ "camera", VITR_KEY_TEXT, VITR_KEY_LIVE, .help = "One of the file's cameras instead." },
	{ "eye", VITR_KEY_NUMBER, VITR_KEY_LIST, .help = "Where the camera stands, as [x, y, z]." },
	{ "target", VITR_KEY_NUMBER, VITR_KEY_LIST, .help = "What it looks at." },
	{ "fov", VITR_KEY_NUMBER, .min = 1, .max = 170, .help = "Its vertical angle, in degrees." },
	{ "spin", VITR_KEY_BOOL, .help = "Turns it slowly while nobody touches it." },
	{ "orbit", VITR_KEY_BOOL, 0, "true",
	  .help = "Whether dragging and pinching move the view." },
	{ "shadow", VITR_KEY_BOOL, 0, "true", .help = "Whether it casts one." },
	{ "environment", VITR_KEY_PATH, .words = VITR_WORDS("studio", "none"),
	  .help = "The light: studio, none, or an .hdr file." },
	{ "tonemap", VITR_KEY_WORD, 0, "neutral", "The curve from light to colour.",
	  .words = VITR_WORDS("neutral", "aces", "none") },
	{ "exposure", VITR_KEY_NUMBER, 0, "1", "Multiplies the light.", .min = 0.001, .max = 1000 },
	{ "background", VITR_KEY_COLOR, .words = VITR_WORDS("environment"),
	  .help = "A colour, or environment; by default the card shows through." },
	{ 0 },
};

static bool set_look(vitr_model_widget *m, vitr_error *error)
{
	const vitr_spec *spec = m->widget.spec;
	vitr_look look = vitr_look_defaults();
	if (vitr_spec_has(spec, "environment")) {
		int word = vitr_spec_word(spec, "environment");
		look.environment = word < 0 ? VITR_ENVIRONMENT_FILE : (vitr_environment)word;
		look.environment_path = word < 0 ? vitr_spec_path(spec, "environment") : NULL;
	}
	look.tonemap = (vitr_tonemap)vitr_spec_word(spec, "tonemap");
	look.exposure *= (float)vitr_spec_number(spec, "exposure");
	bool surrounded = vitr_spec_word(spec, "background") == 0;
	look.background = surrounded ? VITR_BACKGROUND_ENVIRONMENT : VITR_BACKGROUND_COLOR;
	vitr_color color = { 0 };
	vitr_theme_color(m->widget.theme, vitr_spec_text(spec, "background"), &color);
	memcpy(look.background_color, &color, sizeof(look.background_color));
	bool shadow = vitr_spec_bool(spec, "shadow");
	vitr_shadows shadows = { .sun = shadow, .ground = shadow };
	return (vitr_scene_set_look(m->scene, &look, error) &&
		vitr_scene_set_shadows(m->scene, &shadows, error)) ||
	       vitr_spec_blame(spec, error);
}

static bool create(vitr_widget *widget, vitr_error *error)
{
	vitr_model_widget *m = (vitr_model_widget *)widget;
	const vitr_spec *spec = widget->spec;
	vitr_widget_bind(widget, &m->file, spec, "file");
	vitr_widget_bind(widget, &m->camera, spec, "camera");
	vitr_widget_bind(widget, &m->variant, spec, "variant");
	vitr_widget_bind(widget, &m->animation, spec, "animation");
	vitr_widget_bind(widget, &m->speed, spec, "speed");
	vitr_widget_bind(widget, &m->position, spec, "position");
	m->ease = vitr_spec_number(spec, "ease");
	m->scene = vitr_scene_create(widget->host->renderer, error);
	return m->scene && set_look(m, error) && vitr_nodes_create(m, error) &&
	       vitr_particles_create(m, error);
}

static void destroy(vitr_widget *widget)
{
	vitr_model_widget *m = (vitr_model_widget *)widget;
	vitr_load_cancel(m->load);
	vitr_scene_destroy(m->scene);
	vitr_nodes_destroy(m);
	free(m->path);
}

static void set_variant(vitr_model_widget *m)
{
	const char *name = m->variant.reading.value ? vitr_live_text(&m->variant) : "none";
	vitr_error error;
	m->bad_variant =
		!vitr_model_set_variant(m->model, strcmp(name, "none") == 0 ? NULL : name, &error);
	if (m->bad_variant)
		vitr_widget_warn(&m->widget, m->variant.spec, "%s", error.message);
}

/* A clip that ran on while its data is stale would look alive. */
static void set_pace(vitr_model_widget *m, double now)
{
	double speed = vitr_live_number(&m->speed, 1), share = vitr_live_number(&m->position, NAN);
	bool holds = isnan(speed) || m->position.binding || m->speed.reading.stale ||
		     m->animation.reading.stale || !m->animation.reading.value;
	vitr_model_set_speed(m->model, holds ? 0 : speed, now);
	if (!isnan(share))
		vitr_model_seek(m->model,
				fmin(fmax(share, 0), 1) *
					vitr_model_get_clip(m->model, m->clip).seconds,
				now);
	m->animating = true;
}

static void set_clip(vitr_model_widget *m, bool first)
{
	const vitr_host *host = m->widget.host;
	vitr_playback playback = vitr_playback_defaults();
	playback.loop = vitr_spec_bool(m->widget.spec, "loop") && !m->position.binding;
	playback.fade_seconds = first || host->still ? 0 : CLIP_FADE_SECONDS;
	double now = host->still && first ? 0 : host->seconds;
	vitr_error error;
	if (m->animation.reading.value && (first || m->animation.changed)) {
		bool found = vitr_model_find_clip(m->model, vitr_live_text(&m->animation),
						  &playback.clip, &error);
		m->bad_clip = !found || (playback.clip != m->clip &&
					 !vitr_model_play(m->model, &playback, now, &error));
		if (m->bad_clip)
			vitr_widget_warn(&m->widget, m->animation.spec, "%s", error.message);
		else
			m->clip = playback.clip;
	}
	set_pace(m, now);
}

/* Its variant, or the pose of its clip, would otherwise pass for the present one. */
static void show_doubt(vitr_model_widget *m)
{
	const vitr_live *const lives[] = { &m->variant, &m->animation, &m->speed, &m->position };
	bool doubtful = m->bad_clip || m->bad_variant ||
			isnan(vitr_live_number(&m->speed, 0) + vitr_live_number(&m->position, 0));
	for (size_t i = 0; i < VITR_COUNT(lives); i++)
		doubtful |= lives[i]->reading.stale || vitr_live_is_missing(lives[i]);
	m->greyed = doubtful;
	vitr_node_set_greyed(vitr_model_get_root(m->model), doubtful);
}

/* Brings the model in line with the keys that have changed, or with all. */
static void follow(vitr_model_widget *m, bool all)
{
	if (m->variant.binding && (all || m->variant.changed))
		set_variant(m);
	if (m->animation.binding &&
	    (all || m->animation.changed || m->speed.changed || m->position.changed))
		set_clip(m, all);
	if (all || m->camera.changed)
		vitr_model_view_set_home(m);
	vitr_nodes_follow(m, all);
	show_doubt(m);
}

static void arrive(vitr_model_widget *m, vitr_model *model, const vitr_error *error)
{
	m->load = NULL;
	m->model = model;
	m->failed = !model;
	m->clip = VITR_REST_POSE;
	free(m->path);
	m->path = NULL;
	if (!model)
		vitr_widget_warn(&m->widget, m->file.spec, "%s", error->message);
}

static void on_loaded(void *user, vitr_model *model, const vitr_error *error)
{
	vitr_model_widget *m = user;
	arrive(m, model, error);
	m->widget.host->request_frame(m->widget.host->user, &m->widget);
}

static void on_progress(void *user, double fraction)
{
	vitr_model_widget *m = user;
	if (fraction < m->progress + 0.02)
		return;
	m->progress = (float)fraction;
	m->widget.host->request_frame(m->widget.host->user, &m->widget);
}

static void load_now(vitr_model_widget *m)
{
	vitr_error error;
	vitr_load_desc desc = vitr_model_widget_desc(m->widget.spec, m->path);
	vitr_load_cancel(m->load);
	arrive(m, vitr_model_load_with(m->scene, &desc, &error), &error);
}

static void change_file(vitr_model_widget *m)
{
	vitr_load_cancel(m->load);
	vitr_model_destroy(m->model);
	free(m->path);
	m->load = NULL;
	m->model = NULL;
	m->progress = 0;
	m->follows = m->animating = false;
	vitr_nodes_find(m);
	bool named = m->file.reading.value && !m->file.reading.incomplete;
	m->path = named ? vitr_live_path(&m->widget, &m->file) : NULL;
	m->failed = !m->path;
	if (!m->path || m->widget.host->still)
		return;
	vitr_error error;
	vitr_load_desc desc = vitr_model_widget_desc(m->widget.spec, m->path);
	desc.progress = on_progress;
	desc.user = m;
	m->load = vitr_load_start(m->scene, &desc, on_loaded, &error);
	if (!m->load)
		arrive(m, NULL, &error);
}

static bool update(vitr_widget *widget, bool changed)
{
	vitr_model_widget *m = (vitr_model_widget *)widget;
	if (m->file.replaced)
		change_file(m);
	else if (changed && m->follows)
		follow(m, false);
	return changed;
}

static void draw_progress(const vitr_model_widget *m, vitr_rect view)
{
	const vitr_host *host = m->widget.host;
	float radius = fminf(26 * m->widget.unit, fminf(view.width, view.height) / 3);
	float x = vitr_middle_x(view), y = vitr_middle_y(view), width = radius / 5;
	vitr_draw_ring(host, x, y, radius + width / 2, width, host->theme->track);
	vitr_canvas_arc(host->canvas, x, y, radius, -(float)M_PI_2,
			2 * (float)M_PI * fmaxf(m->progress, 0.02F),
			&(vitr_stroke){ width, .cap = VITR_CAP_ROUND },
			vitr_solid(host->theme->accent));
}

static double draw(vitr_widget *widget, vitr_rect inside)
{
	vitr_model_widget *m = (vitr_model_widget *)widget;
	const vitr_host *host = widget->host;
	if (m->path && (host->still || !m->load))
		load_now(m);
	/* Not as it arrives, when the host's clock may be old. */
	if (m->model && !m->follows) {
		m->bounds = vitr_scene_get_bounds(m->scene);
		vitr_nodes_find(m);
		follow(m, true);
		m->follows = true;
	}
	vitr_widget_doubt(widget, false,
			  m->failed || (m->follows && m->greyed && !widget->data_stale));
	if (!m->model) {
		if (m->failed)
			vitr_draw_absence(widget, inside, VITR_MISSING_TEXT);
		else
			draw_progress(m, inside);
		return INFINITY;
	}
	bool moving = m->animating && vitr_model_animate(m->model, host->seconds);
	vitr_labels_plan(m, inside);
	double due = fmin(vitr_model_view_aim(m), vitr_particles_animate(m));
	m->animating = moving;
	moving |= vitr_nodes_pose(m);
	float radius =
		vitr_spec_has(widget->spec, "background") ? vitr_card_inner_radius(widget) : 0;
	vitr_canvas_scene(host->canvas, inside, m->scene, &(vitr_image_style){ .radius = radius });
	vitr_labels_draw(m, inside);
	return moving ? host->seconds : due;
}

/* The one whose label is there, or else the nearest from the part that is there upwards. */
static const vitr_bound_node *find_tapped(const vitr_model_widget *m, double x, double y)
{
	const vitr_bound_node *end = m->nodes + m->node_count;
	bool any = false;
	for (const vitr_bound_node *n = m->nodes; n < end; n++) {
		any |= vitr_spec_has(n->spec, "on_tap");
		if (vitr_rect_holds(n->box, x, y))
			return vitr_spec_has(n->spec, "on_tap") ? n : NULL;
	}
	vitr_rect view = m->widget.inside;
	vitr_pixel pixel = { x - view.x, y - view.y, (int)view.width, (int)view.height };
	vitr_hit hit;
	if (!any || !vitr_rect_holds(view, x, y) || !vitr_scene_pick(m->scene, pixel, &hit))
		return NULL;
	for (const vitr_node *node = hit.node; node; node = vitr_node_get_parent(node))
		for (const vitr_bound_node *n = m->nodes; n < end; n++)
			if (n->node == node && vitr_spec_has(n->spec, "on_tap"))
				return n;
	return NULL;
}

static vitr_response handle(vitr_widget *widget, const vitr_event *event)
{
	vitr_model_widget *m = (vitr_model_widget *)widget;
	const vitr_host *host = widget->host;
	if (event->type == VITR_EVENT_TAP) {
		const vitr_bound_node *n = m->follows ? find_tapped(m, event->x, event->y) : NULL;
		if (!n)
			return VITR_IGNORED;
		json_t *name = json_string(vitr_spec_name(n->spec));
		host->run_action(host->user, vitr_spec_child(n->spec, "on_tap"),
				 widget->placing.scope, name);
		json_decref(name);
		return VITR_TAKEN;
	}
	if (!vitr_spec_bool(widget->spec, "orbit"))
		return VITR_IGNORED;
	/* Even while it loads, a drag must not turn the page. */
	int side = (int)fminf(widget->inside.width, widget->inside.height);
	if (m->follows && !vitr_orbit_handle(&m->orbit, event, side, host->seconds))
		return VITR_IGNORED;
	m->orbit.contacts = VITR_MAX(m->orbit.contacts, 0);
	return event->type == VITR_EVENT_WHEEL ? VITR_TAKEN : VITR_CAPTURED;
}

static void hide(vitr_widget *widget)
{
	((vitr_model_widget *)widget)->orbit.contacts = 0;
}

static void reset(vitr_widget *widget)
{
	vitr_model_widget *m = (vitr_model_widget *)widget;
	hide(widget);
	if (m->follows)
		vitr_orbit_handle(&m->orbit, &(vitr_event){ .type = VITR_EVENT_DOUBLE_TAP }, 1,
				  widget->host->seconds);
}

const vitr_widget_class vitr_model_class = {
	.table = { "model", "A 3D model whose parts follow the data.", keys, &vitr_heading_table,
		   .check = vitr_model_widget_check },
	.bytes = sizeof(vitr_model_widget),
	.size = { 1, 1, .weight = 1.6F },
	.traits = VITR_TRAIT_FULL_CARD,
	.create = create,
	.destroy = destroy,
	.update = update,
	.draw = draw,
	.handle = handle,
	.reset = reset,
	.hide = hide,
};
