/* One draw for each emitter in view. */
#include <vitrine/support.h>

#include "gpu/feed.h"
#include "scene/particle_emitter.h"
#include "vertex/vector.h"

#define LEAST_PIXELS 3 /* a smaller sprite would flicker, so it is drawn this wide and fainter */
#define GREY 0.2F

static unsigned traits_of(const vitr_emitter *emitter, vitr_features look)
{
	unsigned path = emitter->desc.path.count > 1 ? VITR_PARTICLE_PATH : 0;
	if (emitter->shape.texture)
		return path;
	return path | VITR_PARTICLE_MESH | (look & VITR_FEATURE_LAMP ? VITR_PARTICLE_LAMP : 0U) |
	       (look & VITR_FEATURE_NEUTRAL ? VITR_PARTICLE_NEUTRAL : 0U) |
	       (look & VITR_FEATURE_ACES ? VITR_PARTICLE_ACES : 0U);
}

bool vitr_emitters_prepare(vitr_emitters *emitters, const vitr_pass *pass, vitr_error *error)
{
	bool rehearsing = pass->gpu->videocore && !pass->list->rehearsed;
	for (size_t i = 0; i < emitters->count; i++) {
		vitr_emitter *emitter = emitters->all[i];
		vitr_texture *texture = emitter->shape.texture;
		unsigned traits = traits_of(emitter, pass->light->features);
		vitr_program_desc variant = vitr_variant_particle(traits);
		if (!vitr_program_ensure(pass->gpu, &emitters->programs[traits], &variant, error) ||
		    ((emitter->in_view || rehearsing) &&
		     (!vitr_particle_ring_upload(&emitter->ring, pass->gpu, &emitter->births,
						 emitter->seed, error) ||
		      (texture && !vitr_texture_upload(texture, VITR_USE_PREMULTIPLIED, error)))))
			return vitr_fail_in(error, "particles");
	}
	return true;
}

static void set4(const vitr_program *program, const char *name, const double values[4])
{
	float floats[4] = { [3] = (float)values[3] };
	vitr_to_floats(floats, values);
	vitr_uniform_set(vitr_program_find(program, name), floats, 4);
}
#define SET4(name, ...) set4(program, name, (const double[4]){ __VA_ARGS__ })

static void set_motion(const vitr_program *program, const vitr_emitter *emitter)
{
	const vitr_emitter_desc *desc = &emitter->desc;
	vitr_matrix aim = { { 0 } };
	double *ahead = &aim.m[8];
	memcpy(ahead, desc->velocity, sizeof(desc->velocity));
	double speed = vitr_normalize(ahead);
	vitr_perpendicular(aim.m, ahead);
	vitr_cross(&aim.m[4], ahead, aim.m);
	vitr_uniform_set_matrix(vitr_program_find(program, "u_aim"), &aim);
	SET4("u_launch", speed, 1 - cos(desc->spread_degrees * (M_PI / 180)), desc->radius,
	     desc->drag);
	SET4("u_life", emitter->births.now - emitter->ring.epoch, desc->life_seconds, desc->variety,
	     desc->sway);
	vitr_uniform_set(vitr_program_find(program, "u_path"), (const float *)emitter->path,
			 sizeof(emitter->path) / sizeof(float));
	vitr_uniform_set_float(vitr_program_find(program, "u_direction"),
			       signbit(emitter->speed) ? -1 : 1);
}

static void set_stops(const vitr_program *program, const vitr_emitter *emitter, double scale)
{
	const vitr_emitter_desc *desc = &emitter->desc;
	const vitr_node *node = emitter->node;
	float colors[VITR_MAX_LIFE_STOPS][4];
	double sizes[VITR_MAX_LIFE_STOPS];
	for (size_t stop = 0; stop < VITR_MAX_LIFE_STOPS; stop++) {
		sizes[stop] = stop < desc->size_count ? scale * desc->sizes[stop] : 0;
		for (int i = 0; i < 4; i++)
			colors[stop][i] = stop < desc->color_count ? desc->colors[stop][i] : 1;
		for (int i = 0; i < 3; i++)
			colors[stop][i] = node->greyed ? GREY : colors[stop][i] * node->tint[i];
	}
	vitr_uniform_set(vitr_program_find(program, "u_colors"), (const float *)colors, 16);
	set4(program, "u_sizes", sizes);
	SET4("u_stops", (double)VITR_MAX(desc->color_count, 1) - 1, (double)desc->size_count - 1,
	     fmax(desc->fade_in, 1e-9), fmax(desc->fade_out, 1e-9));
	SET4("u_style", desc->spin_degrees / 360, desc->streak_seconds,
	     node->greyed ? 0 : desc->glow, node->greyed);
}

/* In doubles, so that floats only ever hold distances from the eye. */
static void set_view(const vitr_program *program, const vitr_emitter *emitter,
		     const vitr_view *view, vitr_matrix placement)
{
	double gravity[4] = { 0 }, flat = view->orthographic;
	vitr_matrix_direction(gravity, &view->rotation, emitter->desc.gravity);
	set4(program, "u_gravity", gravity);
	vitr_subtract(&placement.m[12], &placement.m[12], view->eye);
	vitr_uniform_set_product(vitr_program_find(program, "u_to_view"), &view->rotation,
				 &placement);
	vitr_uniform_set_matrix(vitr_program_find(program, "u_projection"), &view->projection);
	SET4("u_lens", 1 - flat, flat, LEAST_PIXELS * 2 * view->half_height / view->size.height,
	     emitter->desc.lift * vitr_matrix_stretch(&placement));
}

static void set_light(const vitr_program *program, const vitr_pass *pass)
{
	const vitr_light_texture *map = &pass->light->lighting;
	vitr_matrix from_view = VITR_IDENTITY;
	for (int i = 0; i < 9; i++)
		from_view.m[4 * (i / 3) + i % 3] = pass->view->rotation.m[4 * (i % 3) + i / 3];
	vitr_uniform_set_product(vitr_program_find(program, "u_to_light"), &pass->view->to_light,
				 &from_view);
	vitr_uniform_bind(pass->gpu, vitr_program_find(program, "u_light_map"), map->texture,
			  VITR_USE_DATA);
	vitr_uniform_set_float(vitr_program_find(program, "u_light_scale"),
			       pass->light->exposure * (map->texture ? map->scale : 1));
}

static void draw_emitter(const vitr_program *program, const vitr_emitter *emitter, vitr_pass *pass,
			 bool unseen)
{
	const vitr_texture *texture = emitter->shape.texture;
	vitr_matrix placement = vitr_emitter_placement(emitter);
	vitr_program_use(pass->gpu, program);
	set_motion(program, emitter);
	set_stops(program, emitter, vitr_matrix_stretch(&placement));
	set_view(program, emitter, pass->view, placement);
	vitr_draw_call call = { program, .pipeline = { VITR_CULL_NONE, .blend = texture != NULL } };
	if (texture) {
		call.pipeline.depth = VITR_DEPTH_TEST;
		vitr_uniform_bind(pass->gpu, vitr_program_find(program, "u_sprite"), texture,
				  VITR_USE_PREMULTIPLIED);
	} else {
		set_light(program, pass);
	}
	if (unseen)
		call.pipeline.depth = VITR_DEPTH_FAIL;
	vitr_particle_ring_draw(&emitter->ring, pass->gpu, &emitter->births,
				emitter->shape.index_count, call);
	pass->last = NULL;
}

void vitr_emitters_draw(const vitr_emitters *emitters, vitr_pass *pass, bool meshes)
{
	for (size_t i = 0; i < emitters->count; i++) {
		const vitr_emitter *emitter = emitters->all[i];
		if (emitter->in_view && !emitter->shape.texture == meshes)
			draw_emitter(&emitters->programs[traits_of(emitter, pass->light->features)],
				     emitter, pass, false);
	}
}

void vitr_emitters_rehearse(vitr_emitters *emitters, vitr_pass *pass)
{
	for (size_t i = 0; i < emitters->count; i++) {
		const vitr_emitter *emitter = emitters->all[i];
		const vitr_texture *sprite = emitter->shape.texture;
		vitr_program *program =
			&emitters->programs[traits_of(emitter, pass->light->features)];
		uint64_t wraps = sprite ? 4 * sprite->sampler.wrap_u + sprite->sampler.wrap_v : 0;
		if (vitr_program_debut(program, 8 * wraps + vitr_pass_venue(pass)))
			draw_emitter(program, emitter, pass, true);
	}
}

uint64_t vitr_emitters_revision(const vitr_emitters *emitters)
{
	uint64_t latest = 0;
	for (size_t i = 0; i < emitters->count; i++)
		if (emitters->all[i]->in_view && emitters->all[i]->shape.texture)
			latest = VITR_MAX(latest,
					  vitr_texture_revision(emitters->all[i]->shape.texture));
	return latest;
}

void vitr_emitters_release(vitr_emitters *emitters, vitr_gpu *gpu)
{
	for (size_t i = 0; i < VITR_COUNT(emitters->programs); i++)
		vitr_program_release(gpu, &emitters->programs[i]);
	free((void *)emitters->all);
}
