/* The emitters on a model's nodes, and how they follow the data. */
#include "screen/widgets/model_particles.h"

#define LATE_SECONDS 0.25

static bool bind_emitters(vitr_model_widget *m, vitr_bound_node *n, vitr_error *error)
{
	size_t count = vitr_spec_count(n->spec, "particles");
	n->emitters = vitr_alloc(count, sizeof(*n->emitters), error);
	while (n->emitters && n->emitter_count < count) {
		const vitr_spec *spec = vitr_spec_item(n->spec, "particles", n->emitter_count);
		vitr_bound_emitter *e = &n->emitters[n->emitter_count++];
		e->spec = spec;
		vitr_widget_bind(&m->widget, &e->rate, spec, "rate");
		vitr_widget_bind(&m->widget, &e->speed, spec, "speed");
		vitr_widget_bind(&m->widget, &e->running, spec, "running");
		e->color_count = vitr_spec_count(spec, "color");
		for (size_t i = 0; i < e->color_count; i++)
			vitr_widget_bind(&m->widget, &e->tints[i], vitr_spec_item(spec, "color", i),
					 NULL);
	}
	return n->emitters != NULL;
}

bool vitr_particles_create(vitr_model_widget *m, vitr_error *error)
{
	for (vitr_bound_node *n = m->nodes; n < m->nodes + m->node_count; n++)
		if (!bind_emitters(m, n, error))
			return false;
	return true;
}

/* NAN if the data does not say. */
static double rate_of(const vitr_bound_emitter *e)
{
	vitr_truth running =
		e->running.binding ? vitr_reading_truth(e->running.reading) : VITR_TRUE;
	double rate = vitr_live_number(&e->rate, e->usual_rate);
	if (running != VITR_TRUE)
		return running == VITR_FALSE ? 0 : NAN;
	return rate < 0 ? 0 : rate;
}

/* The user's colours are spread over the preset's stops, whose thinning they keep. */
static bool paint(vitr_model_widget *m, vitr_bound_emitter *e)
{
	vitr_color given[VITR_MAX_LIFE_STOPS + 1] = { 0 };
	for (size_t i = 0; i < e->color_count; i++)
		if (!vitr_widget_parse_color(&m->widget, e->tints[i].spec, e->tints[i].reading,
					     &given[i]))
			return false;
	float stops[VITR_MAX_LIFE_STOPS][4];
	size_t count = e->thins ? VITR_MAX_LIFE_STOPS : e->color_count;
	for (size_t stop = 0; e->color_count > 0 && stop < count; stop++) {
		float at = (float)(stop * (e->color_count - 1)) / (float)VITR_MAX(count - 1, 1);
		size_t before = (size_t)at;
		vitr_color_to_linear(
			vitr_color_mix(given[before], given[before + 1], at - floorf(at)),
			stops[stop]);
		stops[stop][3] *= e->thins ? e->alphas[stop] : 1;
	}
	if (e->color_count > 0)
		vitr_emitter_set_colors(e->emitter, stops[0], count);
	return true;
}

/* White steam and white-hot sparks would not show on a white card. */
static void deepen(vitr_emitter_desc *desc)
{
	desc->glow *= 0.3;
	for (size_t stop = 0; stop < desc->color_count; stop++)
		for (int i = 0; i < 3; i++)
			desc->colors[stop][i] *=
				desc->sprite == VITR_SPRITE_PUFF ? 0.5F : desc->colors[stop][i];
}

static void start(vitr_model_widget *m, const vitr_bound_node *n, vitr_bound_emitter *e)
{
	vitr_error error;
	vitr_emitter_desc desc;
	if (!vitr_particles_describe(m, n->node, e->spec, &desc, &error)) {
		vitr_widget_warn(&m->widget, e->spec, "%s", error.message);
		return;
	}
	e->usual_rate = desc.rate;
	e->thins = desc.sprite == VITR_SPRITE_PUFF && desc.color_count == VITR_MAX_LIFE_STOPS;
	for (size_t stop = 0; e->thins && stop < VITR_MAX_LIFE_STOPS; stop++)
		e->alphas[stop] = desc.colors[stop][3];
	if (!m->widget.theme->dark)
		deepen(&desc);
	desc.rate = fmax(rate_of(e), 0);
	e->emitter = vitr_emitter_create(n->node, &desc, &error);
	if (!e->emitter) {
		vitr_widget_warn(&m->widget, e->spec, "%s", error.message);
		/* The data may yet give a rate that fits. */
		desc.rate = 0;
		e->emitter = vitr_emitter_create(n->node, &desc, NULL);
	}
	vitr_texture_destroy(desc.texture);
	/* From the start of time, so that a still picture shows what the display would. */
	e->due = 0;
	if (e->emitter)
		vitr_emitter_set_speed(e->emitter, vitr_live_number(&e->speed, 1), 0);
}

void vitr_particles_find(vitr_model_widget *m, vitr_bound_node *n)
{
	for (vitr_bound_emitter *e = n->emitters; e < n->emitters + n->emitter_count; e++) {
		e->emitter = NULL;
		if (n->node)
			start(m, n, e);
	}
}

/* What changed while its page was away has long been so by the time that it shows. */
static double time_of_change(const vitr_model_widget *m, const vitr_bound_emitter *e)
{
	const vitr_host *host = m->widget.host;
	return host->still ? 0 : host->seconds > e->due + LATE_SECONDS ? e->due : host->seconds;
}

void vitr_particles_update(vitr_model_widget *m, vitr_bound_node *n)
{
	for (vitr_bound_emitter *e = n->emitters; e < n->emitters + n->emitter_count; e++) {
		if (!e->emitter)
			continue;
		n->stale |=
			e->rate.reading.stale || e->speed.reading.stale || e->running.reading.stale;
		for (size_t i = 0; i < e->color_count; i++)
			n->stale |= e->tints[i].reading.stale;
		double rate = rate_of(e);
		n->missing |= !paint(m, e) || isnan(rate + vitr_live_number(&e->speed, 1));
		vitr_error error;
		if (!isnan(rate) &&
		    !vitr_emitter_set_rate(e->emitter, rate, time_of_change(m, e), &error)) {
			vitr_widget_warn(&m->widget, e->spec, "%s", error.message);
			n->missing = true;
		}
	}
}

double vitr_particles_animate(vitr_model_widget *m)
{
	double due = INFINITY;
	for (vitr_bound_node *n = m->nodes; n < m->nodes + m->node_count; n++) {
		/* Particles that still moved would look alive. */
		bool holds = n->stale || n->missing || m->greyed;
		for (vitr_bound_emitter *e = n->emitters; e < n->emitters + n->emitter_count; e++) {
			if (!e->emitter)
				continue;
			vitr_emitter_set_speed(e->emitter,
					       holds ? 0 : vitr_live_number(&e->speed, 1),
					       time_of_change(m, e));
			e->due = vitr_emitter_animate(e->emitter, m->widget.host->seconds);
			due = fmin(due, e->due);
		}
	}
	return due;
}
