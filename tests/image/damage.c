/* Files that are cut, garbled, too large or changing, and memory that runs out. */
#include <unistd.h>

#include "samples.h"
#include "support/allocations.h"
#include "support/random.h"

static bool check(vitr_bytes file, size_t memory_limit, vitr_picture_info *info)
{
	vitr_picture_desc desc = desc_of(file);
	desc.memory_limit_bytes = memory_limit;
	last_error = (vitr_error){ 0 };
	return vitr_picture_check(&desc, info, &last_error);
}

START_TEST(a_truncated_file_is_refused)
{
	vitr_bytes file = sample_file(_i);
	vitr_picture_info whole, info;
	assert_ok(check(file, 0, &whole));
	/* The last bytes of a JPEG or GIF hold no pixels. */
	for (size_t size = 0; size < file.size - 2; size += _i == SVG_SAMPLE ? 9 : 1 + size / 64) {
		if (check((vitr_bytes){ file.data, size }, 0, &info))
			ck_assert_msg(strcmp(info.format, "GIF") == 0 && info.frames < whole.frames,
				      "%zu of %zu bytes pass", size, file.size);
		else
			ck_assert_msg(last_error.code == VITR_ERROR_INPUT, "%s",
				      last_error.message);
	}
	free(file.data);
}
END_TEST

START_TEST(a_garbled_file_decodes_or_is_named)
{
	vitr_bytes file = sample_file(_i);
	uint64_t seed = 7;
	int refused = 0;
	for (int round = 0; round < (_i == SVG_SAMPLE ? 20 : 200); round++) {
		uint8_t *byte = file.data + random_bits(&seed) % file.size, original = *byte;
		*byte = (uint8_t)random_bits(&seed);
		if (!check(file, 4 << 20 << (_i == SVG_SAMPLE ? 4 : 0), NULL)) {
			ck_assert_msg(last_error.code == VITR_ERROR_INPUT, "%s",
				      last_error.message);
			assert_contains(last_error.message, "picture: ");
			refused++;
		}
		*byte = original;
	}
	ck_assert_int_gt(refused, 5);
	free(file.data);
}
END_TEST

START_TEST(every_failed_allocation_is_reported)
{
	vitr_bytes file = sample_file(_i);
	long failures = 0;
	for (;; failures++) {
		allocations_left = failures;
		bool ok = check(file, 0, NULL), reached = allocations_left < 0;
		allocations_left = -1;
		if (!reached)
			break;
		ck_assert_msg(!ok && last_error.code == VITR_ERROR_MEMORY, "allocation %ld: %s",
			      failures, last_error.message);
	}
	ck_assert_int_gt(failures, 1);
	free(file.data);
}
END_TEST

START_TEST(what_cannot_fit_is_refused_by_its_header)
{
	vitr_bytes bytes = sample_file(_i);
	vitr_picture_desc desc = desc_of(bytes);
	vitr_picture_file file;
	desc.memory_limit_bytes = 70 * 66 * 2;
	if (_i == 1) /* a baseline JPEG holds nothing */
		assert_ok(vitr_picture_file_open(&file, &desc, &last_error));
	else
		assert_refused(vitr_picture_file_open(&file, &desc, &last_error),
			       "decoding 70x66 pixels would pass the limit");
	vitr_picture_file_close(&file);
	free(bytes.data);
}
END_TEST

START_TEST(huge_gifs_are_refused)
{
	sample_frame dots[100];
	for (size_t i = 0; i < VITR_COUNT(dots); i++)
		dots[i] = (sample_frame){ .width = 1, .height = 1 };
	vitr_bytes wide = encode_gif((vitr_size){ 65535, 65535 }, dots, 1, 0);
	vitr_bytes endless = encode_gif((vitr_size){ 16000, 16000 }, dots, VITR_COUNT(dots), 0);
	assert_refused(check(wide, 0, NULL), "65535x65535 pixels is past the limit");
	assert_refused(check(endless, 128 << 20, NULL), "limit of 128 MiB, as it takes 976.6");
	assert_refused(check(endless, SIZE_MAX, NULL), "16 gigapixels");
	free(wide.data);
	free(endless.data);
}
END_TEST

START_TEST(endless_jpeg_metadata_is_refused)
{
	vitr_bytes file = { malloc(1 << 20), 1 << 20 };
	for (size_t i = 0; i < file.size; i++)
		file.data[i] = i < 2 ? (uint8_t) "\xff\xd8"[i] : (uint8_t) "\0\2\xff\xe1"[i % 4];
	assert_refused(check(file, 0, NULL), "blocks of metadata");
	free(file.data);
}
END_TEST

START_TEST(a_large_file_is_read_from_disk_until_it_is_written_to)
{
	vitr_image noise = noise_image((vitr_size){ 700, 500 }, 3);
	vitr_bytes bytes = _i == 0   ? encode_png(&noise, PNG_COLOR_TYPE_RGBA, 8, false)
			   : _i == 1 ? encode_jpeg(&noise, JPEG_COLOR)
				     : encode_webp(&noise, false);
	vitr_picture_desc desc = { .path = save_file("large", bytes) };
	vitr_picture_file file;
	vitr_player *player = NULL;
	assert_ok(vitr_picture_file_open(&file, &desc, &last_error));
	ck_assert_ptr_null(file.source.data);
	ck_assert_int_eq(rename(desc.path, scratch_path("moved")), 0);
	vitr_image from_disk = decode_frame(&file, noise.size, 0, &player);
	vitr_image from_memory = decode_picture(desc_of(bytes), noise.size);
	ck_assert_int_eq(largest_difference(&from_disk, &from_memory), 0);

	ck_assert_int_eq(truncate(scratch_path("moved"), 1000), 0);
	vitr_frame_request request = { 0, noise.pixels, 4, { 1, 1 }, &player, NULL };
	assert_refused(vitr_picture_file_decode(&file, &request, &last_error),
		       "has been written to");
	vitr_picture_file_close(&file);
	free(from_disk.pixels);
	free(from_memory.pixels);
	free(noise.pixels);
	free(bytes.data);
}
END_TEST

START_TEST(pictures_are_told_by_content)
{
	for (int kind = 0; kind < SAMPLE_KINDS; kind++) {
		vitr_bytes file = sample_file(kind);
		ck_assert(vitr_picture_recognize(save_file("picture.glb", file)));
		free(file.data);
	}
	static const char *const others[][2] = {
		{ "{\"asset\": {}, \"x\": \"<svg\"}", "not a PNG, JPEG, WebP, GIF or SVG image" },
		{ "title: <svg>", "not a PNG, JPEG, WebP, GIF or SVG image" },
		{ "<!DOCTYPE html><html><svg/></html>", "it is an HTML page" },
		{ "....ftypheic", "it is a HEIC image" },
		{ "", "it is empty" },
	};
	for (size_t i = 0; i < VITR_COUNT(others); i++) {
		vitr_bytes file = text_file(others[i][0]);
		ck_assert_msg(!vitr_picture_recognize(save_file("other.png", file)), "%s",
			      others[i][0]);
		assert_refused(check(file, 0, NULL), others[i][1]);
		free(file.data);
	}
	ck_assert(!vitr_picture_recognize(scratch_path("absent.png")));
	assert_refused(
		vitr_picture_check(&(vitr_picture_desc){ .path = scratch_path("absent.png") }, NULL,
				   &last_error),
		"absent.png: No such file");
	assert_refused(vitr_picture_check(&(vitr_picture_desc){ 0 }, NULL, &last_error),
		       "give one of path and encoded");
}
END_TEST

#ifndef HAVE_SVG
START_TEST(svg_says_what_it_lacks)
{
	vitr_bytes file = sample_file(SVG_SAMPLE);
	assert_refused(check(file, 0, NULL), "vitrine-svg is missing");
	free(file.data);
}
END_TEST
#endif

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("damaged pictures", &tests);
#ifdef HAVE_SVG
	int kinds = SAMPLE_KINDS;
#else
	int kinds = SVG_SAMPLE;
	tcase_add_test(tests, svg_says_what_it_lacks);
#endif
	tcase_add_loop_test(tests, a_truncated_file_is_refused, 0, kinds);
	tcase_add_loop_test(tests, a_garbled_file_decodes_or_is_named, 0, kinds);
	tcase_add_loop_test(tests, every_failed_allocation_is_reported, 0, kinds);
	tcase_add_loop_test(tests, what_cannot_fit_is_refused_by_its_header, 0, kinds);
	tcase_add_loop_test(tests, a_large_file_is_read_from_disk_until_it_is_written_to, 0, 3);
	tcase_add_test(tests, huge_gifs_are_refused);
	tcase_add_test(tests, endless_jpeg_metadata_is_refused);
	tcase_add_test(tests, pictures_are_told_by_content);
	return suite;
}
