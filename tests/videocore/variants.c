/*
 * usage: variants LIST
 * Draws each shader in one of the lists below, which come from the feature table, and prints a
 * line "draw: NAME" for each. A driver that then skips the draw says so only on stderr.
 */
#include <GLES3/gl32.h>
#include <string.h>
#include <vitrine/support.h>

#include "bench/baseline.h"
#include "scene/variant.h"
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

static void draw(vitr_program_desc desc)
{
	vitr_renderer_info info = vitr_renderer_get_info(renderer);
	if (desc.instanced && info.gles_version < 3)
		return;
	const vitr_format *const *streams = desc.layout.streams;
	char line[512];
	char *at = line + sprintf(line, "draw: %s %s %s%s%s", tier_names[info.quality], desc.name,
				  streams[0]->name, streams[1] ? "+" : "",
				  streams[1] ? streams[1]->name : "");
	for (int bit = 0; bit < VITR_FEATURE_COUNT; bit++)
		if (desc.macro_mask >> bit & 1)
			at += sprintf(at, " %s", vitr_feature_macros[bit] + strlen("VITR_"));
	vitr_error error;
	if (!easel_draw(renderer, &desc, line, &error)) {
		fprintf(stderr, "%s: %s\n", line, error.message);
		failures++;
	}
}

static vitr_features offered_by(const vitr_layout *layout)
{
	return vitr_features_of_vertices(vitr_layout_contents(layout));
}

static void draw_features(vitr_features features)
{
	vitr_layout_id id =
		features & VITR_FEATURE_SKIN ? VITR_LAYOUT_SKINNED_PAINT : VITR_LAYOUT_SURFACE;
	draw(vitr_variant_surface(&vitr_layouts[id], features));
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
			seen[count] = vitr_features_complete(1ULL << bit | 1ULL << (bit + gap));
			size_t first = 0;
			while (seen[first] != seen[count])
				first++;
			if (first == count && gap > 0)
				draw_features(seen[count]);
			count += first == count;
		}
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

/* With multisampling, vc4 blends each sample in the shader, so a tier's state is compiled in. */
static void draw_largest(void)
{
	for (vitr_quality tier = VITR_QUALITY_LOW; tier <= VITR_QUALITY_HIGH; tier++) {
		use_tier(tier);
		for (int id = 0; id < VITR_LAYOUT_COUNT; id++) {
			const vitr_layout *layout = &vitr_layouts[id];
			draw(vitr_variant_surface(layout,
						  vitr_features_largest(offered_by(layout))));
		}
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

static void print_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
			  const GLchar *text, const void *user)
{
	(void)source, (void)type, (void)id, (void)severity, (void)user;
	printf("%.*s\n", length, text);
}

/* For tests/videocore/count. vc4 gives its statistics only to a debug callback. */
static void draw_typical(void)
{
	glDebugMessageCallback(print_message, NULL);
	glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
	glEnable(GL_DEBUG_OUTPUT);
	glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
	bool gles3 = vitr_renderer_get_info(renderer).gles_version >= 3;
	vitr_features unused = gles3 ? VITR_FEATURE_DECODE_SRGB : 0U;
	vitr_features textured =
		(VITR_FEATURE_UV | VITR_FEATURE_BASE_MAP | VITR_FEATURE_DECODE_SRGB) & ~unused;
	vitr_features lit = VITR_FEATURE_LIT | VITR_FEATURE_NEUTRAL;
	vitr_features full = lit | textured | VITR_FEATURE_METAL_MAP | VITR_FEATURE_NORMAL_MAP |
			     VITR_FEATURE_PACKED_OCCLUSION | VITR_FEATURE_EMISSIVE_MAP;
	draw_features(textured);
	draw_features(lit);
	draw_features(lit | textured);
	draw_features(full);
	draw(vitr_variant_surface(&(vitr_layout){ { &float_vertex_format } }, full));
	draw(vitr_variant_surface(&vitr_layouts[VITR_LAYOUT_WIDE], full));
	draw_features(vitr_features_largest(VITR_VERTEX_FEATURES) & ~unused);
}

/* The second loop starts from the end of the first, whose 96 results must all be held. */
static void draw_too_big(void)
{
	static const char fragment[] =
		"varying vec4 v_color;\n"
		"void main() {\n"
		"	vec4 held[24], sum = v_color;\n"
		"	for (int i = 0; i < 24; i++) held[i] = sum = sum.yzwx * sum + v_color;\n"
		"	for (int i = 0; i < 24; i++) sum = sum.wxyz * held[23 - i] + held[i];\n"
		"	gl_FragColor = sum;\n"
		"}";
	const vitr_layout *layout = &vitr_layouts[VITR_LAYOUT_SURFACE];
	draw(vitr_variant_user(layout, offered_by(layout), true, "too big", NULL, fragment));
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
		{ "singles", draw_singles }, { "pairs", draw_pairs },	{ "layouts", draw_layouts },
		{ "largest", draw_largest }, { "rivals", draw_rivals }, { "typical", draw_typical },
		{ "too-big", draw_too_big }, { "halves", draw_halves },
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
