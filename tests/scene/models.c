/* Public models, drawn at rest and set beside the Khronos sample viewer's pictures of them. */
#include <glob.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "asset/image.h"
#include "base/file.h"
#include "scene/props.h"

static bool is_compressed(const char *path)
{
	return strstr(path, "-Draco/") || strstr(path, "-Meshopt/") || strstr(path, "-WebP/");
}

static void assert_framed(picture image, const char *path)
{
	ck_assert_msg(covered_pixels(image) > SIDE, "%s is not seen", path);
	for (int i = 0; i < SIDE; i++)
		if (pixel_at(image, i, 0).a || pixel_at(image, i, SIDE - 1).a ||
		    pixel_at(image, 0, i).a || pixel_at(image, SIDE - 1, i).a)
			ck_abort_msg("%s touches the edge", path);
}

START_TEST(every_sample_is_drawn_and_framed_on_gles2)
{
	open_renderer((vitr_renderer_desc){ .gles2_only = true });
	glob_t files;
	ck_assert_int_eq(glob(shared_path("data/gltf/*/*.gl[tb]*"), 0, NULL, &files), 0);
	ck_assert_uint_ge(files.gl_pathc, 57);
	for (size_t i = 0; i < files.gl_pathc; i++) {
		const char *path = files.gl_pathv[i];
		if (is_compressed(path))
			continue;
		clear_scene();
		assert_ok(vitr_model_load(scene, path, &last_error));
		assert_framed(take_picture(), path);
	}
	globfree(&files);
}
END_TEST

/* These show lights, clear coat, sheen, transmission or specular colour. */
static bool needs_an_extension(const char *name)
{
	return strstr("ToyCar SheenChair LightsPunctualLamp TransmissionTest SpecularTest "
		      "TransmissionRoughnessTest ClearCoatTest",
		      name) != NULL;
}

/* Returns pixels to free, with alpha not premultiplied. */
static vitr_image read_reference(const char *name, vitr_size size)
{
	char webp[4096], png[4096];
	snprintf(webp, sizeof(webp), "%s",
		 shared_path("data/fidelity/%s/gltf-sample-viewer.webp", name));
	snprintf(png, sizeof(png), "%s", scratch_path("reference.png"));
	char *command[] = {
		(char[]){ "dwebp" }, (char[]){ "-quiet" }, webp, (char[]){ "-o" }, png, NULL
	};
	pid_t child;
	int status;
	ck_assert_msg(posix_spawnp(&child, *command, NULL, NULL, command, environ) == 0,
		      "this test needs dwebp, from the package 'webp'");
	ck_assert(waitpid(child, &status, 0) == child && status == 0);

	vitr_bytes bytes;
	vitr_image image;
	assert_ok(vitr_file_read(png, VITR_MAX_IMAGE_FILE_BYTES, &bytes, &last_error));
	assert_ok(vitr_image_decode(bytes.data, bytes.size, size, false, &image, &last_error));
	free(bytes.data);
	return image;
}

typedef struct likeness {
	double overlap; /* of the outlines */
	double rmse;	/* of the colours over grey, as scenes.tsv gives it for other renderers */
} likeness;

static likeness compare(picture ours, const uint8_t *theirs)
{
	double both = 0, either = 0, squares = 0;
	int count = ours.width * ours.height;
	for (int i = 0; i < count; i++, theirs += 4) {
		pixel at = ours.pixels[i];
		both += VITR_MIN(at.a, theirs[3]);
		either += VITR_MAX(at.a, theirs[3]);
		for (int k = 0; k < 3; k++) {
			double over_grey =
				(int[]){ at.r, at.g, at.b }[k] + 128 * (1 - at.a / 255.0);
			squares += pow(over_grey - 128 - (theirs[k] - 128) * theirs[3] / 255.0, 2);
		}
	}
	return (likeness){ both / either, sqrt(squares / (3 * count)) };
}

static void read_numbers(const char *text, double *numbers, int count)
{
	for (int i = 0; i < count; i++) {
		char *end;
		numbers[i] = strtod(text, &end);
		text = end + 1;
	}
}

enum { NAME, MODEL, SIZE, EYE, TARGET, FOV, ENVIRONMENT, TONEMAP, BACKGROUND, OTHERS, COLUMNS };

/* One square renderer serves all, as baking the light is slow. Each takes its middle. */
enum { STAGE = 256 };

static picture stage_scene(char *const fields[COLUMNS])
{
	double size[2];
	vitr_camera camera = { 0 };
	read_numbers(fields[SIZE], size, 2);
	read_numbers(fields[EYE], camera.eye, 3);
	read_numbers(fields[TARGET], camera.target, 3);
	read_numbers(fields[FOV], &camera.fov_degrees, 1);
	double half_side = STAGE / 2.0 / fmax(size[0], size[1]);
	int width = 2 * (int)lround(size[0] * half_side),
	    height = 2 * (int)lround(size[1] * half_side);
	camera.fov_degrees =
		atan(tan(camera.fov_degrees * M_PI / 360) * STAGE / height) * 360 / M_PI;
	set_camera(camera);
	set_look((vitr_look){ VITR_ENVIRONMENT_FILE, shared_path("data/%s", fields[ENVIRONMENT]),
			      VITR_TONEMAP_ACES, 1,
			      .background = strcmp(fields[BACKGROUND], "environment") == 0
						    ? VITR_BACKGROUND_ENVIRONMENT
						    : VITR_BACKGROUND_COLOR });
	vitr_model *model =
		vitr_model_load(scene, shared_path("data/%s", fields[MODEL]), &last_error);
	assert_ok(model);
	picture image = take_picture();
	vitr_model_destroy(model);
	for (int i = 0; i < width * height; i++)
		image.pixels[i] = pixel_at(image, (STAGE - width) / 2 + i % width,
					   (STAGE - height) / 2 + i / width);
	return (picture){ width, height, image.pixels };
}

START_TEST(scenes_match_the_reference_as_other_renderers_do)
{
	open_renderer((vitr_renderer_desc){ .output = { .width = STAGE, .height = STAGE },
					    .quality = VITR_QUALITY_MEDIUM });
	FILE *table = fopen(shared_path("data/fidelity/scenes.tsv"), "r");
	char line[1024];
	ck_assert(table && fgets(line, sizeof(line), table));
	int compared = 0;
	double our_total = 0, totals[3] = { 0 };
	while (fgets(line, sizeof(line), table)) {
		char *fields[COLUMNS], *rest = line;
		for (int i = 0; i < COLUMNS; i++)
			fields[i] = i < OTHERS ? strsep(&rest, "\t") : rest;
		if (needs_an_extension(fields[NAME]))
			continue;
		double others[3];
		read_numbers(fields[OTHERS], others, 3);
		picture ours = stage_scene(fields);
		vitr_image theirs =
			read_reference(fields[NAME], (vitr_size){ ours.width, ours.height });
		likeness found = compare(ours, theirs.pixels);
		free(theirs.pixels);
		ck_assert_msg(found.overlap >= 0.97 && found.rmse < 15,
			      "%s: overlap %.3f, RMSE %.1f", fields[NAME], found.overlap,
			      found.rmse);
		our_total += found.rmse;
		for (int i = 0; i < 3; i++)
			totals[i] += others[i];
		compared++;
	}
	fclose(table);
	ck_assert_int_eq(compared, 28);
	ck_assert_double_le(our_total, fmax(totals[0], fmax(totals[1], totals[2])));
}
END_TEST

START_TEST(a_files_cameras_are_found_by_index)
{
	open_renderer((vitr_renderer_desc){ 0 });
	vitr_model *model =
		vitr_model_load(scene, shared_path("data/gltf/Cameras/Cameras.gltf"), &last_error);
	assert_ok(model);
	vitr_camera camera;
	assert_refused(vitr_model_find_camera(model, "2", &camera, &last_error), "no camera \"2\"");
	assert_ok(vitr_model_find_camera(model, "1", &camera, &last_error));
	set_camera(camera);
	/* It sees two units around (0.5, 0.5). The unit square leans back by 45 degrees. */
	ck_assert_int_eq(covered_pixels(take_picture()), 32 * (int)lround(32 * sqrt(0.5)));
}
END_TEST

Suite *test_suite(void)
{
	require_shared_data();
	TCase *tests;
	Suite *suite = suite_with_case("models", &tests);
	tcase_set_timeout(tests, 600);
	tcase_add_checked_fixture(tests, NULL, close_renderer);
	tcase_add_test(tests, every_sample_is_drawn_and_framed_on_gles2);
	tcase_add_test(tests, scenes_match_the_reference_as_other_renderers_do);
	tcase_add_test(tests, a_files_cameras_are_found_by_index);
	return suite;
}
