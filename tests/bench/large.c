/*
 * What large models cost, in the process's CPU time, which on llvmpipe takes in all of drawing.
 * Fails if a target is missed. Given a folder, it saves there the pictures that it compares.
 */
#include <png.h>
#include <stdio.h>
#include <unistd.h>

#include "asset/asset.h"
#include "bench/baseline.h"
#include "bench/clock.h"
#include "clusters/machined.h"

enum { WIDTH = 1280, HEIGHT = 720, BYTES = 4 * WIDTH * HEIGHT, FRAMES = 7 };
enum { SPHERE_TRIANGLES = 10600 };

typedef enum manner { FULL, MOVING, STILL, MANNERS } manner;
static const char *const manners[] = { "full", "moving", "still" };

typedef struct subject {
	const char *name;
	vitr_camera camera;
	vitr_scene *scene;
	size_t triangles;
	double ms[MANNERS];
	vitr_frame_stats stats[MANNERS];
} subject;

static vitr_error error;
static vitr_renderer *renderer;
static uint8_t pixels[MANNERS][BYTES];
static const char *picture_folder;
static char spheres_path[4096];

static double cpu_seconds(void)
{
	return seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

static subject begin(const char *name, vitr_camera camera)
{
	subject s = { name, camera, .scene = vitr_scene_create(renderer, &error) };
	require(s.scene, &error);
	return s;
}

static void count_in(subject *s, vitr_model *model, double start_s)
{
	require(model, &error);
	vitr_model_info info = vitr_model_get_info(model);
	s->triangles += info.geometry.triangles;
	printf("large: %s: %zu triangles made in %.1f s; %zu KiB, and %zu KiB of levels\n", s->name,
	       info.geometry.triangles, cpu_seconds() - start_s,
	       (info.geometry.vertex_bytes + info.geometry.index_bytes) >> 10,
	       info.level_bytes >> 10);
}

/* The eye comes in from the side, and is at its own place with no `steps_left`. */
static double frame_ms(const subject *s, int steps_left)
{
	vitr_camera camera = s->camera;
	camera.eye[0] += 0.004 * steps_left * camera.eye[2];
	double start = cpu_seconds();
	require(vitr_scene_set_camera(s->scene, &camera, &error) &&
			vitr_renderer_draw(renderer, s->scene, &error) &&
			vitr_renderer_finish(renderer, &error),
		&error);
	return 1e3 * (cpu_seconds() - start);
}

static void measure(subject *s, manner way)
{
	vitr_detail detail = way == FULL ? (vitr_detail){ 0 } : vitr_detail_defaults();
	require(vitr_scene_set_detail(s->scene, &detail, &error), &error);
	int frames = way == FULL ? 3 : FRAMES;
	double ms[FRAMES];
	for (int left = frames + 1; left >= 0; left--)
		ms[VITR_MIN(left, frames - 1)] = frame_ms(s, way == MOVING ? left : 0);
	s->ms[way] = median_of(ms, (size_t)frames);
	s->stats[way] = vitr_renderer_get_stats(renderer);
	require(vitr_renderer_read_pixels(renderer, pixels[way], &error), &error);
}

static void save(const subject *s, manner way)
{
	char name[4096];
	snprintf(name, sizeof(name), "%s/%s-%s.png", picture_folder, s->name, manners[way]);
	png_image image = { NULL, PNG_IMAGE_VERSION, WIDTH, HEIGHT, .format = PNG_FORMAT_RGBA };
	if (!png_image_write_to_file(&image, name, 0, pixels[way], 0, NULL))
		fprintf(stderr, "%s: %s\n", name, image.message);
}

static double psnr(manner way)
{
	double squares = 0;
	for (size_t i = 0; i < BYTES; i++)
		squares += i % 4 < 3 ? pow(pixels[way][i] - pixels[FULL][i], 2) : 0;
	return 10 * log10(255.0 * 255 * 3 * WIDTH * HEIGHT / squares);
}

static const char *verdict(bool met)
{
	return met ? "ok" : "MISSED";
}

static bool bench_speed(subject *s)
{
	static const double speeds[] = { [MOVING] = 10, [STILL] = 5 };
	static const double decibels[] = { [MOVING] = 30, [STILL] = 35 };
	bool all = true;
	for (manner way = FULL; way < MANNERS; way++) {
		measure(s, way);
		if (picture_folder)
			save(s, way);
		printf("large: %s, %s: %.0f ms, %zu triangles in %zu draws", s->name, manners[way],
		       s->ms[way], s->stats[way].triangles, s->stats[way].draws);
		if (way != FULL) {
			double speed = s->ms[FULL] / s->ms[way];
			bool met = speed >= speeds[way] && psnr(way) >= decibels[way];
			printf("; %.1f times as fast (target %.0f) at %.1f dB (target %.0f): %s",
			       speed, speeds[way], psnr(way), decibels[way], verdict(met));
			all = all && met;
		}
		putchar('\n');
	}
	return all;
}

/* Also destroys both. */
static bool bench_growth(subject *small, subject *large)
{
	bool all = true;
	for (manner way = MOVING; way < MANNERS; way++) {
		measure(small, way);
		measure(large, way);
		double growth = large->ms[way] / small->ms[way];
		printf("large: %s, %s: %.1f times the triangles take %.2f times as long "
		       "(target 1.5), %.0f ms against %.0f: %s\n",
		       small->name, manners[way],
		       (double)large->triangles / (double)small->triangles, growth, large->ms[way],
		       small->ms[way], verdict(growth <= 1.5));
		all = all && growth <= 1.5;
	}
	vitr_scene_destroy(small->scene);
	vitr_scene_destroy(large->scene);
	return all;
}

static subject assembly(double triangles)
{
	subject s = begin("assembly", (vitr_camera){ { 2, 9, 12 }, .target = { 0, 0.3, -0.6 } });
	double start = cpu_seconds();
	vitr_model *model = add_assembly(renderer, s.scene, triangles, &error);
	count_in(&s, model, start);
	return s;
}

/* Side by side, two of them fill the frame. */
static subject spheres(int copies)
{
	double middle = 0.003 + 0.004 * (copies - 1);
	subject s = begin("spheres", (vitr_camera){ { middle + 0.001, 0.004, 0.0135 },
						    .target = { middle, 0.003, -0.001 } });
	for (int i = 0; i < copies; i++) {
		double start = cpu_seconds();
		vitr_model *model = vitr_model_load(s.scene, spheres_path, &error);
		count_in(&s, model, start);
		vitr_matrix shift = vitr_matrix_translation((double[]){ 0.0076 * i, 0, 0 });
		vitr_node_set_transform(vitr_model_get_root(model), shift.m);
	}
	return s;
}

/* The file's nodes and materials, with each sphere made ten times as fine. */
static subject fine_spheres(const subject *plain)
{
	enum { MOST_PARTS = 256 };
	static vitr_matrix worlds[MOST_PARTS];
	static vitr_part_desc parts[MOST_PARTS];
	subject s = begin(plain->name, plain->camera);
	vitr_asset asset;
	require(vitr_asset_load(&asset, spheres_path, NULL, NULL, NULL, &error), &error);
	solid ball = solid_ball((int)sqrt(10 * SPHERE_TRIANGLES) + 2);
	for (size_t i = 0; i < 3 * ball.vertex_count; i++)
		ball.vertices[i / 3].position[i % 3] *= 0.00035F;
	vitr_mesh_desc fine = solid_desc(&ball);
	size_t count = 0;
	for (size_t i = 0; i < VITR_MIN(asset.node_count, MOST_PARTS); i++) {
		const vitr_asset_node *node = &asset.nodes[i];
		worlds[i] = vitr_matrix_multiply(node->parent == VITR_NONE ? &VITR_IDENTITY
									   : &worlds[node->parent],
						 &node->transform);
		for (size_t k = 0; k < node->primitive_count && count < MOST_PARTS; k++) {
			const vitr_asset_primitive *at =
				&asset.primitives[node->first_primitive + k];
			bool round = at->mesh.indices.count == 3 * (size_t)SPHERE_TRIANGLES;
			vitr_material *material = vitr_material_create(
				renderer, &asset.materials[at->material].desc, &error);
			require(material, &error);
			parts[count++] = (vitr_part_desc){ NULL, round ? &fine : &at->mesh,
							   material, worlds[i].m };
		}
	}
	double start = cpu_seconds();
	count_in(&s, vitr_model_create(s.scene, parts, count, &error), start);
	while (count > 0)
		vitr_material_destroy(parts[--count].material);
	solid_release(&ball);
	vitr_asset_release(&asset);
	return s;
}

static bool bench_spheres(void)
{
	snprintf(spheres_path, sizeof(spheres_path), "%s/data/gltf/%s/%s.glb",
		 getenv("VITRINE_SHARED") ?: "../shared", "MetalRoughSpheresNoTextures",
		 "MetalRoughSpheresNoTextures");
	if (access(spheres_path, R_OK) != 0) {
		printf("large: spheres: skipped, as there is no %s\n", spheres_path);
		return true;
	}
	subject two = spheres(2);
	bool met = bench_speed(&two);
	vitr_scene_destroy(two.scene);
	subject one = spheres(1), ten = fine_spheres(&one);
	return bench_growth(&one, &ten) && met;
}

int main(int argc, char **argv)
{
	setvbuf(stdout, NULL, _IOLBF, 0);
	picture_folder = argc > 1 ? argv[1] : NULL;
	vitr_renderer_desc desc = {
		.output = { .headless = true, .width = WIDTH, .height = HEIGHT },
		.quality = VITR_QUALITY_HIGH
	};
	renderer = vitr_renderer_create(&desc, &error);
	require(renderer, &error);
	vitr_renderer_info info = vitr_renderer_get_info(renderer);
	printf("large: %dx%d with %d samples on %s\n", info.width, info.height, info.samples,
	       info.gpu);
	subject large = assembly(2e6);
	bool met = bench_speed(&large);
	vitr_scene_destroy(large.scene);
	subject small = assembly(2e5);
	large = assembly(10.2 * (double)small.triangles); /* the count is approximate */
	met = bench_growth(&small, &large) && met;
	met = bench_spheres() && met;
	vitr_renderer_destroy(renderer);
	return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
