/* SVG, and the module that draws it. */
#include <errno.h>
#include <signal.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "asset/svg_module.h"
#include "base/module.h"
#include "samples.h"

#define SVG(attributes, body) \
	"<svg xmlns='http://www.w3.org/2000/svg' " attributes ">" body "</svg>"

static vitr_picture_desc desc_of_text(const char *text)
{
	return (vitr_picture_desc){ .encoded = text, .encoded_size = strlen(text) };
}

static bool check(const char *text, size_t memory_limit, vitr_picture_info *info)
{
	vitr_picture_desc desc = desc_of_text(text);
	desc.memory_limit_bytes = memory_limit;
	return vitr_picture_check(&desc, info, &last_error);
}

static const struct {
	const char *text;
	vitr_size size;
} sizes[] = {
	{ SVG("width='40' height='30px' viewBox='0 0 1 1'", ""), { 40, 30 } },
	{ SVG("width='210mm' height='11in'", ""), { 794, 1056 } },
	{ SVG("width='100%' height='100%' viewBox='-5,-5, 24,12'", ""), { 24, 12 } },
	{ SVG("height='72pt' viewBox='0 0 3 2'", ""), { 144, 96 } },
	{ SVG("width='1e2' viewBox='0 0 4 1'", ""), { 100, 25 } },
	{ SVG("viewBox='0 0 1.5 0.5'", ""), { 300, 100 } },
	{ SVG("viewBox='0 0 200000 100000'", ""), { 16384, 8192 } },
	{ SVG("", ""), { 300, 150 } },
	{ "\xef\xbb\xbf<?xml version='1.0'?>\r\n<!-- <svg width='1'> -->\r\n"
	  "<!DOCTYPE svg [<!ENTITY w '50'>]>" SVG("width='&w;' height='9'", ""),
	  { 50, 9 } },
	{ "<?xml version='1.0' encoding='windows-1252'?><!-- \x80 -->" SVG("width='7' height='9'",
									   ""),
	  { 7, 9 } },
	{ "\n  <?xml version='1.0'?>" SVG("width='7' height='9'", ""), { 0 } },
	{ "<s:svg xmlns:s='http://www.w3.org/2000/svg' width='7' height='9'/>", { 7, 9 } },
};

START_TEST(the_root_gives_the_size)
{
	vitr_picture_info info;
	if (sizes[_i].size.width == 0) {
		assert_refused(check(sizes[_i].text, 0, NULL), "damaged SVG: line 2, column 3");
		return;
	}
	assert_ok(check(sizes[_i].text, 0, &info));
	ck_assert_int_eq(info.width, sizes[_i].size.width);
	ck_assert_int_eq(info.height, sizes[_i].size.height);
}
END_TEST

START_TEST(it_is_drawn_sharp_at_any_size_and_shape)
{
	static const char *const texts[] = {
		SVG("width='4' height='2'",
		    "<rect x='1' width='2' height='1' fill='#f80' opacity='.4'/>"),
		SVG("viewBox='8 0 40 20'",
		    "<rect x='18' width='20' height='10' fill='#f80' opacity='.4'/>"),
	};
	picture image =
		as_picture(decode_picture(desc_of_text(texts[_i]), (vitr_size){ 400, 600 }));
	assert_pixel(image, 100, 299, ((pixel){ 102, 54, 0, 102 }), 1);
	ck_assert_int_eq(covered_pixels(image), 200 * 300);
	free(image.pixels);
}
END_TEST

START_TEST(it_opens_no_other_file)
{
	vitr_bytes red =
		plain_png(flat_image((vitr_size){ 4, 4 }, sample_colors[1]), PNG_COLOR_TYPE_RGB);
	const char *other = save_file("other.png", red);
	char text[4 * PATH_MAX];
	snprintf(text, sizeof(text),
		 "<?xml-stylesheet type='text/css' href='other.png'?>"
		 "<!DOCTYPE svg [<!ENTITY other SYSTEM 'file://%s'>]>" SVG(
			 "width='4' height='4'",
			 "<style>@import 'other.png';</style>"
			 "<image href='other.png' width='4' height='4'/>"
			 "<image href='file://%s' width='4' height='4'/><use href='other.png#a'/>"),
		 other, other);
	const char *path = save_file("links.svg", (vitr_bytes){ (uint8_t *)text, strlen(text) });
	ck_assert_int_eq(chdir(scratch_path(".")), 0);
	int watch = inotify_init1(IN_NONBLOCK);
	ck_assert_int_ge(inotify_add_watch(watch, other, IN_OPEN), 0);
	vitr_image image = decode_picture((vitr_picture_desc){ .path = path }, (vitr_size){ 0 });
	ck_assert_int_eq(covered_pixels(as_picture(image)), 0);
	ck_assert(read(watch, text, sizeof(text)) < 0 && errno == EAGAIN);
	free(image.pixels);
	free(red.data);
}
END_TEST

START_TEST(an_embedded_picture_is_drawn)
{
	vitr_image image = decode_picture(
		desc_of_text(SVG("width='4' height='4'",
				 "<image width='4' height='4' href='data:image/png;base64,"
				 "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAA"
				 "DElEQVQI12P4z8AAAAMBAQAY3Y2wAAAAAElFTkSuQmCC'/>")),
		(vitr_size){ 0 });
	assert_pixel(as_picture(image), 2, 2, sample_colors[1], 0);
	free(image.pixels);
}
END_TEST

START_TEST(a_fault_is_placed)
{
	assert_refused(check(SVG("", "\n\n<g>"), 0, NULL), "on line 3");
	assert_refused(check("<svg width=4/>", 0, NULL), "damaged SVG: line 1, column 12");
}
END_TEST

/* Each group needs a surface of its own. */
START_TEST(running_out_of_memory_ends_only_the_module)
{
	char text[2048], *end = stpcpy(text, "<svg xmlns='http://www.w3.org/2000/svg'>");
	for (int i = 0; i < 20; i++)
		end = stpcpy(end, "<g opacity='.9'><rect width='300' height='150'/>");
	for (int i = 0; i < 20; i++)
		end = stpcpy(end, "</g>");
	stpcpy(end, "</svg>");
	vitr_picture_desc desc = desc_of_text(text);
	vitr_image image = decode_picture(desc, (vitr_size){ 1000, 1000 });

	vitr_picture_file file;
	vitr_player *player = NULL;
	desc.memory_limit_bytes = 30 << 20;
	assert_ok(vitr_picture_file_open(&file, &desc, &last_error));
	vitr_frame_request request = { 0, image.pixels, 4000, image.size, &player, NULL };
	assert_refused(vitr_picture_file_decode(&file, &request, &last_error), "memory");
	ck_assert(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
	vitr_picture_file_close(&file);
	free(image.pixels);
}
END_TEST

START_TEST(a_slow_module_is_stopped_on_time_or_when_cancelled)
{
	static const char slow[] = SVG(
		"viewBox='0 0 1 1'",
		"<filter id='f'><feTurbulence baseFrequency='9' numOctaves='9'/>"
		"<feMorphology radius='.1'/></filter><rect width='1' height='1' filter='url(#f)'/>");
	atomic_bool cancelled = _i;
	vitr_module_desc desc = {
		VITR_SVG_MODULE,
		(const char *[]){ VITR_SVG_MODULE, "4000", "4000", "1000", "1000", "1000000000",
				  NULL },
		memfd_create("svg", 0),
		_i ? 1000 : 1,
		&cancelled,
	};
	ck_assert_int_eq(write(desc.input, slow, strlen(slow)), (ssize_t)strlen(slow));
	vitr_module module;
	assert_ok(vitr_module_start(&module, &desc, &last_error));
	ck_assert_int_eq(vitr_module_read(&module, &(char){ 0 }, 1), VITR_MODULE_STOPPED);
	vitr_module_end(&module);
	ck_assert(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
}
END_TEST

START_TEST(it_works_where_the_application_ignores_its_children)
{
	signal(SIGCHLD, SIG_IGN);
	assert_ok(check(SVG("", ""), 0, NULL));
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("svg", &tests);
	tcase_add_loop_test(tests, the_root_gives_the_size, 0, VITR_COUNT(sizes));
	tcase_add_loop_test(tests, it_is_drawn_sharp_at_any_size_and_shape, 0, 2);
	tcase_add_loop_test(tests, a_slow_module_is_stopped_on_time_or_when_cancelled, 0, 2);
	tcase_add_test(tests, it_opens_no_other_file);
	tcase_add_test(tests, an_embedded_picture_is_drawn);
	tcase_add_test(tests, a_fault_is_placed);
	if (runs_natively(running_out_of_memory_ends_only_the_module, "RLIMIT_DATA"))
		tcase_add_test(tests, running_out_of_memory_ends_only_the_module);
	tcase_add_test(tests, it_works_where_the_application_ignores_its_children);
	return suite;
}
