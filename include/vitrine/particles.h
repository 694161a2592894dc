/*
 * Emitters of sprites or meshes. Nothing here reads a clock: `now` is in seconds on any clock of
 * the caller's, and the same calls with the same times give the same picture.
 */
#ifndef VITRINE_PARTICLES_H
#define VITRINE_PARTICLES_H

#include <vitrine/node.h>

enum {
	VITR_MAX_LIFE_STOPS = 4,
	VITR_MAX_COURSE_POINTS = 128,
	VITR_MAX_PARTICLE_VERTICES = 600000, /* alive in one emitter; a sprite counts six */
};

typedef struct vitr_emitter vitr_emitter;

typedef enum vitr_sprite { VITR_SPRITE_DOT, VITR_SPRITE_PUFF } vitr_sprite;

/* A line through points. Fewer than two is none. */
typedef struct vitr_course {
	double points[VITR_MAX_COURSE_POINTS][3];
	size_t count;
} vitr_course;

/*
 * Places and lengths are the world's, as the node stands when the emitter is made. From then on the
 * particles move with the node, but gravity does not turn. Zero turns an effect off.
 */
typedef struct vitr_emitter_desc {
	double rate;	     /* births a second */
	double life_seconds; /* required */
	double variety;	     /* up to 1: the most that chance takes off speed, life and size */

	double origin[3];
	vitr_course path; /* in place of `origin`: each goes from end to end in its life */
	double radius;	  /* they are born up to this far from there */
	double velocity[3];
	double spread_degrees; /* up to 180, from the velocity's direction */
	double gravity[3];
	double drag; /* divides the way that each has come by 1 + drag * age */
	double sway; /* how far eddies have carried it by its end */

	/* Stops, evenly spaced over a life. Colours are linear, with alpha. */
	double sizes[VITR_MAX_LIFE_STOPS]; /* a sprite's width, or a mesh's longest side */
	size_t size_count;		   /* required */
	float colors[VITR_MAX_LIFE_STOPS][4];
	size_t color_count;	  /* default: white */
	double fade_in, fade_out; /* shares of a life. A mesh shrinks where a sprite would fade. */
	double spin_degrees;	  /* the most in a second, from a random start */
	double lift; /* shows them through this much in front of them, such as a pipe's wall */

	vitr_sprite sprite;
	vitr_texture *texture; /* in place of `sprite` */
	double glow;	       /* up to 1: whitens a sprite's middle */
	double streak_seconds; /* draws a sprite out over the way that it comes in this time */

	/* In place of sprites: copies of the triangles from this node down, shown or not. */
	vitr_node *mesh;
} vitr_emitter_desc;

typedef enum vitr_preset { VITR_PRESET_STEAM, VITR_PRESET_SPARKS, VITR_PRESET_FLOW } vitr_preset;

/* A field left at zero takes its default. */
typedef struct vitr_preset_desc {
	vitr_preset preset;
	double scale;		 /* multiplies the size that the node and its scene suggest */
	const vitr_course *path; /* default: none; for a flow, the middle of the node's pipe */
	vitr_node *mesh;	 /* as above, at its own size and in its own colours */
} vitr_preset_desc;

/* Fills in `desc` to suit `node`: steam and sparks leave its top, and a flow runs through it. */
VITR_API bool vitr_emitter_preset(vitr_node *node, const vitr_preset_desc *preset,
				  vitr_emitter_desc *desc, vitr_error *error);

/*
 * It starts as if it had always run; to start from nothing, give no rate and set one later. It
 * hides, is tinted and greyed with its node, and is destroyed with it. Returns NULL on failure.
 */
VITR_API vitr_emitter *vitr_emitter_create(vitr_node *node, const vitr_emitter_desc *desc,
					   vitr_error *error);
VITR_API void vitr_emitter_destroy(vitr_emitter *emitter); /* accepts NULL */

/* Changes births from `now` on, and no live particle. On failure the old rate stays. */
VITR_API bool vitr_emitter_set_rate(vitr_emitter *emitter, double rate, double now,
				    vitr_error *error);

/*
 * Runs its clock faster or slower from `now` on, with no jump; zero holds it still. A negative
 * speed runs a path from its far end. It ignores what is not finite.
 */
VITR_API void vitr_emitter_set_speed(vitr_emitter *emitter, double speed, double now);

/* As in the desc, for live particles too. It ignores what that would refuse. */
VITR_API void vitr_emitter_set_colors(vitr_emitter *emitter, const float *colors, size_t count);

/*
 * Moves the particles to `now`; call it before each frame. Returns when they next change: `now`
 * while any is on show, else the next birth, or INFINITY if no more calls are needed.
 */
VITR_API double vitr_emitter_animate(vitr_emitter *emitter, double now);

/* Those born less than `life_seconds` ago. */
VITR_API size_t vitr_emitter_count_particles(const vitr_emitter *emitter);

#endif
