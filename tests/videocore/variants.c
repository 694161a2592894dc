/*
 * usage: variants LIST
 * Draws each shader in one of the lists below, which come from the feature table, and prints a
 * line "draw: NAME" for each. A driver that then skips the draw says so only on stderr.
 */
#include <GLES3/gl32.h>
#include <string.h>
#include <vitrine/support.h>

#include "bench/baseline.h"
#include "canvas/variant.h"
#include "renderer/renderer.h"
#include "scene/ground_variant.h"
#include "scene/material_features.h"
#include "scene/particle_variant.h"
#include "scene/variant.h"
#include "support/random.h"
#include "videocore/easel.h"

enum { MAX_PAIRS = VITR_FEATURE_COUNT * VITR_FEATURE_COUNT };

static const char *const tier_names[] = { "auto", "low", "medium", "high" };
static const char plain_fragment[] =
	"varying vec3 v_world, v_normal; varying vec2 v_uv; varying vec4 v_color;\n"
	"void main() { gl_FragColor = v_color + vec4(v_world * v_normal + v_uv.xyx, 0.0); }";

static vitr_renderer *renderer;
static int failures;

static void use_tier(vitr_quality quality)
{
	vitr_error error;
	vitr_renderer_destroy(renderer);
	renderer = easel_open(quality, &error);
	if (!renderer) {
		fprintf(stderr, "%s\n", error.message);
		exit(EXIT_FAILURE);
	}
}

static void draw_with(vitr_program_desc desc, const vitr_pipeline *pipeline)
{
	vitr_renderer_info info = vitr_renderer_get_info(renderer);
	if (desc.instanced && info.gles_version < 3)
		return;
	const vitr_format *const *streams = desc.layout.streams;
	char line[1024];
	char *at = line + sprintf(line, "draw: %s %s %s%s%s", tier_names[info.quality], desc.name,
				  streams[0]->name, streams[1] ? "+" : "",
				  streams[1] ? streams[1]->name : "");
	for (int bit = 0; bit < VITR_FEATURE_COUNT; bit++)
		if (desc.macro_mask >> bit & 1)
			at += sprintf(at, " %s", desc.macros[bit] + strlen("VITR_"));
	vitr_error error;
	if (!easel_draw(renderer, &desc, pipeline, line, &error)) {
		fprintf(stderr, "%s: %s\n", line, error.message);
		failures++;
	}
}

static void draw(vitr_program_desc desc)
{
	draw_with(desc, NULL);
}

static vitr_features offered_by(const vitr_layout *layout)
{
	return vitr_features_of_vertices(vitr_layout_contents(layout));
}

static vitr_features fitted(vitr_features features)
{
	return vitr_features_fit(features, &renderer->gpu);
}

static void draw_features(vitr_features features)
{
	vitr_layout_id id =
		features & VITR_FEATURE_SKIN ? VITR_LAYOUT_SKINNED_PAINT : VITR_LAYOUT_SURFACE;
	if (features & VITR_FEATURE_MORE_UVS)
		id = VITR_LAYOUT_SURFACE_MORE_UVS;
	draw(vitr_variant_surface(&vitr_layouts[id], fitted(features)));
}

static void draw_singles(void)
{
	draw_features(0);
	for (int bit = 0; bit < VITR_FEATURE_COUNT; bit++)
		draw_features(vitr_features_complete(1ULL << bit));
	const vitr_features tonemaps[] = { 0, VITR_FEATURE_NEUTRAL, VITR_FEATURE_ACES };
	for (size_t i = 0; i < VITR_COUNT(tonemaps); i++)
		draw(vitr_variant_sky(tonemaps[i]));
}

/* Many pairs settle to the same variant, or to a single feature's. Each is drawn once. */
static void draw_pairs(void)
{
	vitr_features seen[MAX_PAIRS];
	size_t count = 0;
	for (int gap = 0; gap < VITR_FEATURE_COUNT; gap++) {
		for (int bit = 0; bit + gap < VITR_FEATURE_COUNT; bit++) {
			seen[count] =
				fitted(vitr_features_complete(1ULL << bit | 1ULL << (bit + gap)));
			size_t first = 0;
			while (seen[first] != seen[count])
				first++;
			if (first == count && gap > 0)
				draw_features(seen[count]);
			count += first == count;
		}
	}
}

/* Whether some variant can have both features, and none in `met` had. */
static bool is_unmet(const vitr_features met[], int a, int b)
{
	vitr_features pair = 1ULL << a | 1ULL << b;
	return !(met[a] >> b & 1) && (fitted(vitr_features_complete(pair)) & pair) == pair;
}

/* Takes in each pair that it can hold without losing a feature. */
static vitr_features gather_pairs(const vitr_features met[])
{
	vitr_features all = 0;
	for (int a = 0; a < VITR_FEATURE_COUNT; a++) {
		for (int b = 0; b < a; b++) {
			vitr_features wanted = all | 1ULL << a | 1ULL << b;
			vitr_features got = fitted(vitr_features_complete(wanted));
			if (is_unmet(met, a, b) && (got & wanted) == wanted)
				all = got;
		}
	}
	return all;
}

/* A few large variants, in one of which each pair of features meets. */
static void draw_covers(void)
{
	vitr_features met[VITR_FEATURE_COUNT] = { 0 }, all;
	while ((all = gather_pairs(met))) {
		draw_features(all);
		for (int bit = 0; bit < VITR_FEATURE_COUNT; bit++)
			met[bit] |= all >> bit & 1 ? all : 0;
	}
}

static void draw_layouts(void)
{
	for (int id = 0; id < VITR_LAYOUT_COUNT; id++) {
		const vitr_layout *layout = &vitr_layouts[id];
		draw(vitr_variant_user(layout, offered_by(layout), true, "plain", NULL,
				       plain_fragment));
	}
}

/* Each layout's vertex shader at its largest, under a small fragment shader. */
static void draw_vertices(void)
{
	const vitr_features of_vertex_stage = VITR_VERTEX_FEATURES | VITR_FEATURE_SPLIT_UVS |
					      VITR_FEATURE_BASE_MAP |
					      vitr_features_complete(VITR_FEATURE_SHADOW);
	for (int id = 0; id < VITR_LAYOUT_COUNT; id++) {
		const vitr_layout *layout = &vitr_layouts[id];
		draw(vitr_variant_surface(layout, fitted(vitr_features_largest(offered_by(layout)) &
							 of_vertex_stage)));
	}
}

/* With multisampling, vc4 blends each sample in the shader, so a tier's state is compiled in. */
static void draw_largest(void)
{
	for (vitr_quality tier = VITR_QUALITY_LOW; tier <= VITR_QUALITY_HIGH; tier++) {
		use_tier(tier);
		vitr_features largest = vitr_features_largest(VITR_VERTEX_FEATURES);
		draw_features(largest);
		/* Skinning gives way to instancing, and four UV sets to more varyings. */
		draw_features((largest & ~(VITR_FEATURE_SKIN | VITR_FEATURE_MORE_UVS)) |
			      VITR_FEATURE_INSTANCED);
	}
}

static void draw_fallbacks(void)
{
	vitr_features features = fitted(vitr_features_largest(VITR_VERTEX_FEATURES));
	while (vitr_features_simpler(features) != features) {
		features = vitr_features_simpler(features);
		draw_features(features);
	}
}

/* The largest again with each feature that it lacks, in place of those that exclude it. */
static void draw_rivals(void)
{
#define FEATURE(name) (1ULL << VITR_FEATURE_BIT_##name)
#define AS_RIVALS(name, needs, yields_to) yields_to,
	static const vitr_features rivals[] = { VITR_FEATURES(AS_RIVALS, FEATURE) };
	vitr_features largest = vitr_features_largest(VITR_VERTEX_FEATURES);
	use_tier(VITR_QUALITY_MEDIUM);
	for (int bit = 0; bit < VITR_FEATURE_COUNT; bit++)
		if (!(largest >> bit & 1))
			draw_features(vitr_features_settle((largest & ~rivals[bit]) | 1ULL << bit));
}

/* Nearly everything, but half of the time without each of the features that the fit turns on. */
static vitr_features pick_crowd(uint64_t *seed)
{
	const vitr_features halved = VITR_FEATURE_NEAR_LAMPS | VITR_FEATURE_COAT |
				     VITR_FEATURE_SHEEN | VITR_FEATURE_TRANSMISSION |
				     VITR_FEATURE_MORE_UVS;
	const vitr_features rare = VITR_FEATURE_GLOSS | VITR_FEATURE_LAMP;
	const vitr_features never =
		VITR_FEATURE_CASTER | VITR_FEATURE_POINTS | VITR_FEATURE_PLAIN_HIGHLIGHTS;
	vitr_features half = random_bits(seed), eighth = half & random_bits(seed);
	eighth &= random_bits(seed);
	vitr_features picked = (half & halved) | (eighth & rare) | (~eighth & ~(halved | rare));
	return (picked & ~never) | VITR_FEATURE_LIT | VITR_FEATURE_UV;
}

/* That one shader fits in the registers does not prove that a smaller one will. */
static void draw_crowds(int count)
{
	uint64_t seed = (uint64_t)count;
	for (int i = 0; i < count; i++) {
		if (i == count / 2)
			use_tier(VITR_QUALITY_MEDIUM);
		draw_features(pick_crowd(&seed));
	}
}

static void draw_some_crowds(void)
{
	draw_crowds(24);
}

static void draw_many_crowds(void)
{
	draw_crowds(1000);
}

static void print_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
			  const GLchar *text, const void *user)
{
	(void)source, (void)type, (void)id, (void)severity, (void)user;
	printf("%.*s\n", length, text);
}

/* For tests/videocore/count. vc4 gives its statistics only to a debug callback. */
static void print_statistics(void)
{
	glDebugMessageCallback(print_message, NULL);
	glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
	glEnable(GL_DEBUG_OUTPUT);
	glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
}

static void draw_typical(void)
{
	vitr_features textured = VITR_FEATURE_UV | VITR_FEATURE_BASE_MAP | VITR_FEATURE_DECODE_SRGB;
	vitr_features lit = VITR_FEATURE_LIT | VITR_FEATURE_NEUTRAL;
	vitr_features full = lit | textured | VITR_FEATURE_METAL_MAP | VITR_FEATURE_NORMAL_MAP |
			     VITR_FEATURE_PACKED_OCCLUSION | VITR_FEATURE_EMISSIVE_MAP;
	draw_features(textured);
	draw_features(lit);
	draw_features(lit | textured);
	draw_features(full);
	draw(vitr_variant_surface(&(vitr_layout){ { &float_vertex_format } }, fitted(full)));
	draw(vitr_variant_surface(&vitr_layouts[VITR_LAYOUT_WIDE], fitted(full)));
	draw_features(lit | VITR_FEATURE_SPECULAR);
	draw_features(lit | VITR_FEATURE_COAT);
	draw_features(lit | VITR_FEATURE_SHEEN);
	draw_features(lit | VITR_FEATURE_TRANSMISSION);
	draw_features(lit | VITR_FEATURE_TRANSMISSION | VITR_FEATURE_VOLUME);
	draw_features(full | vitr_features_complete(VITR_FEATURE_SHADOW));
	draw_features(full | vitr_features_complete(VITR_FEATURE_NEAR_LAMPS));
	draw_features(vitr_features_largest(VITR_VERTEX_FEATURES));
}

/* All that are not a surface's or the sky's. */
static void draw_others(void)
{
	static const vitr_pipeline copied = { .depth = VITR_DEPTH_OFF },
				   blended = { .blend = true, .depth = VITR_DEPTH_OFF },
				   veiling = { .blend = true, .depth = VITR_DEPTH_TEST },
				   solid = { .depth = VITR_DEPTH_WRITE };
	draw_with(vitr_canvas_variant, &blended);
	draw_with(vitr_wipe_variant, &copied);
	draw_with(vitr_variant_shade(), &blended);
	draw_with(vitr_variant_copy(0), &copied);
	draw_with(vitr_variant_copy(VITR_COPY_FLIP | VITR_COPY_UNMULTIPLY |
				    VITR_COPY_TO_SRGB_TEXTURE),
		  &copied);
	draw_with(vitr_variant_import(true), &copied);
	for (vitr_ground_step step = 0; step < VITR_GROUND_STEPS; step++)
		draw_with(vitr_variant_ground_step(step), &copied);
	draw_with(vitr_variant_ground(), &veiling);
	for (size_t i = 0; i < VITR_COUNT(vitr_particle_kinds); i++)
		draw_with(vitr_variant_particle(vitr_particle_kinds[i]),
			  vitr_particle_kinds[i] & VITR_PARTICLE_MESH ? &solid : &veiling);
}

static void draw_recorded(void)
{
	print_statistics();
	draw_others();
	draw_singles();
	draw_layouts();
	draw_typical();
}

static void draw_too_big(void)
{
	const vitr_layout *layout = &vitr_layouts[VITR_LAYOUT_SURFACE];
	draw(vitr_variant_user(layout, offered_by(layout), true, "too big", NULL, easel_too_big));
}

#define HALVES(X, T) X(T, position, float, 3, false) X(T, normal, vitr_half, 3, false)
VITR_DEFINE_FORMAT(halves, HALVES, 20);

/* Every VideoCore converts three half floats on the CPU. */
static void draw_halves(void)
{
	draw(vitr_variant_surface(&(vitr_layout){ { &halves_format } }, VITR_FEATURE_LIT));
}

int main(int argc, char **argv)
{
	static const struct {
		const char *name;
		void (*draw)(void);
	} lists[] = {
		{ "singles", draw_singles },	 { "pairs", draw_pairs },
		{ "layouts", draw_layouts },	 { "largest", draw_largest },
		{ "rivals", draw_rivals },	 { "recorded", draw_recorded },
		{ "crowds", draw_some_crowds },	 { "many-crowds", draw_many_crowds },
		{ "covers", draw_covers },	 { "vertices", draw_vertices },
		{ "fallbacks", draw_fallbacks }, { "too-big", draw_too_big },
		{ "halves", draw_halves },
	};
	for (size_t i = 0; argc == 2 && i < VITR_COUNT(lists); i++) {
		if (strcmp(argv[1], lists[i].name) != 0)
			continue;
		/* So that a driver's complaint follows the name of its shader. */
		setvbuf(stdout, NULL, _IOLBF, 0);
		use_tier(VITR_QUALITY_AUTO);
		lists[i].draw();
		vitr_renderer_destroy(renderer);
		return failures ? EXIT_FAILURE : EXIT_SUCCESS;
	}
	fputs("usage: variants LIST\n", stderr);
	return 2;
}
