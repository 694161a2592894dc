/*
 * A galaxy of 100,000 stars, moved on the CPU each frame, in a format and shaders of its own.
 *	cc points.c $(pkg-config --cflags --libs vitrine) -lm
 *	points                                   shows it on the screen
 *	points --headless FRAMES [PICTURE.pam]   draws it with no display
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vitrine/vitrine.h>

enum { STARS = 100000 };

/* Heat, brightness and size. The vertex shader reads it with vitr_glow(). */
VITR_DEFINE_ATTRIBUTE(glow, 1, vec3);
#define STAR(X, T) X(T, position, float, 3, false) X(T, glow, uint8_t, 3, true)
VITR_DEFINE_FORMAT(star, STAR, 16);

static const char vertex_shader[] =
	"varying vec3 v_light;\n"
	"void main() {\n"
	"	vec3 glow = vitr_glow();\n"
	"	vec3 tint = mix(vec3(1.0, 0.62, 0.36), vec3(0.36, 0.55, 1.0), glow.x);\n"
	"	v_light = tint * glow.y;\n"
	"	gl_Position = vitr_to_clip * vitr_position();\n"
	"	gl_PointSize = (2.0 + 14.0 * glow.z) * vitr_viewport.y / 720.0;\n"
	"}\n";

/* Alpha is premultiplied, so light with none adds to what is behind it. */
static const char fragment_shader[] =
	"varying vec3 v_light;\n"
	"void main() {\n"
	"	vec2 offset = 2.0 * gl_PointCoord - 1.0;\n"
	"	float falloff = max(1.0 - dot(offset, offset), 0.0);\n"
	"	gl_FragColor = vec4(v_light * (falloff * falloff), 0.0);\n"
	"}\n";

static star stars[STARS];
static struct orbit {
	float major[2], minor[2], phase, speed;
} orbits[STARS];

static double bell(void)
{
	return drand48() + drand48() + drand48() - 1.5;
}

/* Each star follows an ellipse. Wider ones are turned further, and crowd into two arms. */
static void make_galaxy(void)
{
	for (int i = 0; i < STARS; i++) {
		double radius = 1.3 * drand48() * (1 - 0.5 * drand48());
		double turn = 6.5 * radius + 0.4 * bell(), width = 0.7 * radius;
		orbits[i] = (struct orbit){
			.major = { (float)(radius * cos(turn)), (float)(radius * sin(turn)) },
			.minor = { (float)(-width * sin(turn)), (float)(width * cos(turn)) },
			.phase = (float)(2 * M_PI * drand48()),
			.speed = (float)(-0.05 / (radius + 0.15)),
		};
		bool haze = i % 4 == 0;
		stars[i].position[1] = (float)(bell() * (0.015 + 0.9 * radius * exp(-7 * radius)));
		stars[i].glow[0] =
			(uint8_t)(255 * fmin(fmax(2 * radius + 0.4 * bell() - 0.2, 0), 1));
		stars[i].glow[1] = (uint8_t)(haze ? 7 : 30 + 225 * pow(drand48(), 14));
		stars[i].glow[2] = (uint8_t)(haze ? 255 : 30 * pow(drand48(), 8));
	}
}

static void move_stars(double seconds)
{
	for (int i = 0; i < STARS; i++) {
		const struct orbit *orbit = &orbits[i];
		double turns = (orbit->phase + orbit->speed * seconds) / (2 * M_PI);
		float angle = (float)(2 * M_PI * (turns - (double)(long)turns));
		float along = cosf(angle), across = sinf(angle);
		stars[i].position[0] = along * orbit->major[0] + across * orbit->minor[0];
		stars[i].position[2] = along * orbit->major[1] + across * orbit->minor[1];
	}
}

static bool stage(vitr_renderer *renderer, vitr_scene *scene, vitr_mesh *mesh, vitr_error *error)
{
	vitr_material_desc desc = vitr_material_defaults();
	desc.vertex_shader = vertex_shader;
	desc.fragment_shader = fragment_shader;
	desc.alpha = VITR_ALPHA_BLEND;
	vitr_node_desc node = { .mesh = mesh,
				.material = vitr_material_create(renderer, &desc, error) };
	vitr_look look = { VITR_ENVIRONMENT_NONE, .exposure = 1,
			   .background_color = { 0.01F, 0.01F, 0.03F, 1 } };
	vitr_camera camera = { .eye = { 0, 1.3, 1.8 },
			       .target = { 0, -0.08, 0 },
			       .up = { 0.3, 1, 0 } };
	bool ok = node.material && vitr_node_create(scene, &node, error) &&
		  vitr_scene_set_look(scene, &look, error) &&
		  vitr_scene_set_camera(scene, &camera, error);
	vitr_material_destroy(node.material);
	return ok;
}

static bool save(vitr_renderer *renderer, const char *path, vitr_error *error)
{
	enum { WIDTH = 1280, HEIGHT = 720 }; /* a headless output's default */
	static uint8_t pixels[4 * WIDTH * HEIGHT];
	if (!vitr_renderer_read_pixels(renderer, pixels, error))
		return false;
	snprintf(error->message, sizeof(error->message), "%s: cannot be written", path);
	FILE *file = fopen(path, "wb");
	if (!file)
		return false;
	fprintf(file, "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n",
		WIDTH, HEIGHT);
	bool written = fwrite(pixels, sizeof(pixels), 1, file) == 1;
	return fclose(file) == 0 && written;
}

int main(int argc, char **argv)
{
	bool headless = argc > 2 && strcmp(argv[1], "--headless") == 0;
	long frames = headless ? strtol(argv[2], NULL, 10) : 0;
	if (argc > 4 || (argc > 1 && frames < 1)) {
		fputs("usage: points [--headless FRAMES [PICTURE.pam]]\n", stderr);
		return 2;
	}
	make_galaxy();

	/* Soft points gain nothing from multisampling. */
	vitr_renderer_desc desc = { .output.headless = headless, .quality = VITR_QUALITY_LOW };
	vitr_dynamic_mesh_desc points = { &star_format, STARS, .primitive = VITR_POINTS };
	vitr_error error;
	vitr_renderer *renderer = vitr_renderer_create(&desc, &error);
	vitr_scene *scene = renderer ? vitr_scene_create(renderer, &error) : NULL;
	vitr_mesh *mesh = scene ? vitr_mesh_create_dynamic(renderer, &points, &error) : NULL;
	bool ok = mesh && stage(renderer, scene, mesh, &error);

	while (ok && (!headless || frames-- > 0)) {
		move_stars(vitr_renderer_get_time(renderer));
		ok = vitr_mesh_update(mesh, 0, STARS, stars, &error) &&
		     vitr_renderer_draw(renderer, scene, &error);
	}
	ok = ok && (argc < 4 || save(renderer, argv[3], &error));

	if (!ok)
		fprintf(stderr, "%s\n", error.message);
	vitr_scene_destroy(scene);
	vitr_mesh_destroy(mesh);
	vitr_renderer_destroy(renderer);
	return !ok;
}
