/* Arguments, help, exit statuses and messages. */
#include <stdio.h>
#include <unistd.h>

#include "cli/program.h"

typedef struct refusal {
	const char *arguments, *message;
} refusal;

#define RENDER "render square.gltf -o out.png "
/* No test may take the screen of the machine that it runs on. */
#define SHOW "show --device no-such-card "

static const refusal bad_usage[] = {
	{ "", "Usage: vitrine COMMAND" },
	{ "draw square.gltf", "unknown command 'draw'" },
	{ "rendre square.gltf", "Try 'vitrine render'." },
	{ "square.gltf", "Try 'vitrine show square.gltf'." },
	{ "check", "vitrine check: FILE is missing" },
	{ "check ''", "FILE is empty" },
	{ "check square.gltf other.gltf", "unexpected argument 'other.gltf'" },
	{ "check square.gltf --json", "unknown option '--json'" },
	{ "check -x square.gltf", "unknown option '-x'" },
	{ "displays square.gltf", "unexpected argument 'square.gltf'" },
	{ "displays --json=yes", "--json takes no value" },
	{ "render square.gltf", "-o OUT.png is missing" },
	{ "render square.gltf -o", "--output needs a file name" },
	{ RENDER "--size", "--size needs a size" },
	{ RENDER "--size 640", "--size: '640' is not a size" },
	{ RENDER "--size 0x480", "--size: '0x480'" },
	{ RENDER "--size 640x-480", "--size: '640x-480'" },
	{ RENDER "--size 640x480px", "--size: '640x480px'" },
	{ RENDER "--size 640x480@60", "--size: '640x480@60'" },
	{ RENDER "--size 4294967936x480", "from 1 to 16384" },
	{ RENDER "--time -1", "--time: '-1'" },
	{ RENDER "--time 1,5", "--time: '1,5'" },
	{ RENDER "--time ''", "--time: ''" },
	{ RENDER "--eye 1,2", "--eye: '1,2' is not three numbers" },
	{ RENDER "--eye 1,2,3,", "--eye: '1,2,3,'" },
	{ RENDER "--eye 1,,3", "--eye: '1,,3'" },
	{ RENDER "--eye 1,nan,3", "--eye: '1,nan,3'" },
	{ RENDER "--eye 1,1e999,3", "--eye: '1,1e999,3'" },
	{ RENDER "--target 0x10,0,0", "--target: '0x10,0,0'" },
	{ RENDER "--eye 1,2,3 --target 1,2,3", "are the same point" },
	{ RENDER "--fov 0", "--fov: '0'" },
	{ RENDER "--fov 180", "--fov: '180'" },
	{ RENDER "--tonemap filmic", "'filmic' is not neutral, aces or none" },
	{ RENDER "--quality ultra", "'ultra' is not low, medium, high or auto" },
	{ RENDER "--background '#12345'", "--background: '#12345'" },
	{ RENDER "--background reddish", "--background: 'reddish'" },
	{ RENDER "--page one", "--page is for screen files" },
	{ RENDER "--now 2030-01-01", "--now is for screen files" },
	{ RENDER "--set a=1", "--set is for screen files" },
	{ "bench square.gltf --frames 0", "--frames: '0'" },
	{ "bench square.gltf --frames 1.5", "--frames: '1.5'" },
	{ SHOW "square.gltf --rotate 45", "'45' is not 0, 90, 180 or 270" },
	{ SHOW "square.gltf --calibrate 1,0,0", "--calibrate: '1,0,0' is not an invertible" },
	{ SHOW "square.gltf --calibrate a=1,1,0,1,1,0", "is not an invertible matrix" },
	{ SHOW "square.gltf --touch panel=", "--touch: 'panel=' is not a connector" },
	{ SHOW "square.gltf --keyboard =de", "--keyboard: '=de' is not a layout" },
	{ SHOW "square.gltf --listen 65536", "--listen: '65536' is not a port" },
	{ SHOW "square.gltf --token-file token", "--token-file needs --listen" },
	{ SHOW "square.gltf --host-name a:80", "--host-name: 'a:80' is not a name" },
	{ SHOW "square.gltf --listen 0 --frames 1", "cannot go with --listen" },
	{ SHOW "square.gltf --wait-for-file --frames 1", "cannot go with --wait-for-file" },
	{ SHOW "square.gltf --mode 1920x1080@", "--mode: '1920x1080@'" },
	{ SHOW "square.gltf --size 64x64", "unknown option '--size'" },
};

static const refusal failures[] = {
	{ "check absent.glb", "absent.glb: No such file" },
	{ "prepare absent.glb", "absent.glb: No such file" },
	{ "inspect absent.glb", "absent.glb: No such file" },
	{ "bench absent.glb", "absent.glb: No such file" },
	{ "render absent.glb -o out.png", "absent.glb: No such file" },
	{ SHOW "absent.glb", "absent.glb: No such file" },
	{ SHOW "square.gltf --mode 1920x1080@59.94 --rotate 270", "vitrine: " },
	{ "check -- --odd.glb", "--odd.glb: No such file" },
	{ "check \"$(printf 'a\\033b\\nc')\"", "a?b?c: No such file" },
	{ RENDER "--environment absent.hdr", "absent.hdr: No such file" },
	{ RENDER "--camera Top", "square.gltf: " },
	{ RENDER "--animation Walk", "square.gltf: no animation \"Walk\": the model has none" },
	{ "render square.gltf --size 8x8 -o absent/out.png",
	  "absent/out.png: cannot write: No such" },
	{ "render square.gltf --size 8x8 -o .", ".: cannot write: Is a directory" },
	{ "--version >/dev/full", "vitrine: standard output: No space left" },
};

static const struct {
	const char *command, *option;
} helps[] = {
	{ "show", "--mode WxH[@HZ]" }, { "render", "-o, --output OUT.png" },
	{ "inspect", "--json" },       { "check", "-h, --help" },
	{ "displays", "--json" },      { "bench", "--eye X,Y,Z" },
};

START_TEST(bad_usage_is_named)
{
	const outcome *result = run_vitrine(bad_usage[_i].arguments);
	ck_assert_int_eq(result->status, 2);
	assert_contains(result->err, bad_usage[_i].message);
	ck_assert_str_eq(result->out, "");
	ck_assert_int_ne(access("out.png", F_OK), 0);
}
END_TEST

START_TEST(failure_starts_with_its_place)
{
	const char *message = failures[_i].message;
	const outcome *result = run_vitrine(failures[_i].arguments);
	ck_assert_int_eq(result->status, 1);
	ck_assert_msg(strncmp(result->err, message, strlen(message)) == 0,
		      "\"%s\" does not start with \"%s\"", result->err, message);
	ck_assert_str_eq(result->out, "");
	ck_assert_int_ne(access("out.png", F_OK), 0);
}
END_TEST

START_TEST(each_command_has_help)
{
	assert_contains(run_vitrine_cleanly("--help")->out, helps[_i].command);

	char arguments[64];
	snprintf(arguments, sizeof(arguments), "%s --help", helps[_i].command);
	assert_contains(run_vitrine_cleanly(arguments)->out, helps[_i].option);
}
END_TEST

START_TEST(version_is_the_librarys)
{
	ck_assert_str_eq(run_vitrine_cleanly("--version")->out, "vitrine " PACKAGE_VERSION "\n");
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("usage", &tests);
	tcase_add_checked_fixture(tests, enter_new_folder, NULL);
	tcase_add_loop_test(tests, bad_usage_is_named, 0, sizeof(bad_usage) / sizeof(*bad_usage));
	tcase_add_loop_test(tests, failure_starts_with_its_place, 0,
			    sizeof(failures) / sizeof(*failures));
	tcase_add_loop_test(tests, each_command_has_help, 0, sizeof(helps) / sizeof(*helps));
	tcase_add_test(tests, version_is_the_librarys);
	return suite;
}
