/* The program's --animation and --time, beside files that stand still in the same pose. */
#include <stdio.h>

#include "cli/program.h"
#include "motion/cast.h"

#define CLIP(name, output) \
	"{'name':'" name "','samplers':[{'input':1,'output':" #output "}]," \
	"'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}"

static void render(const char *place, const char *clips, const char *options)
{
	start_model();
	add_tile();
	ADD_FLOATS("SCALAR", 0, 2);
	ADD_FLOATS("VEC3", 0, 0, 0, 1, 0, 0);
	ADD_FLOATS("VEC3", 0, 0, 0, 0, 1, 0);
	const char *path = write_model(
		"'materials':[" UNLIT(1, 0, 0) "],'meshes':[{'primitives':"
					       "[{'material':0,'attributes':{'POSITION':0}}]}],"
					       "'nodes':[{'mesh':0,'translation':[%s]}]%s",
		place, clips);
	char arguments[1024];
	snprintf(arguments, sizeof(arguments),
		 "render '%s' --size 32x32 --quality low --eye 0,0,1 --target 0,0,0 --fov 90 %s",
		 path, options);
	run_vitrine_cleanly(arguments);
}

static const struct {
	const char *options, *place;
} poses[] = {
	{ "-o played.png --time 1", "0.5,0,0" },
	{ "-o played.png --time 3.5 --animation up", "0,0.75,0" },
	{ "-o played.png --time 0.5 --animation 1", "0,0.25,0" },
	{ "-o played.png --time 1 --animation none", "-0.5,0,0" },
};

START_TEST(the_chosen_clip_is_drawn_at_the_time_given)
{
	render("-0.5,0,0", ",'animations':[" CLIP("right", 2) "," CLIP("up", 3) "]",
	       poses[_i].options);
	render(poses[_i].place, "", "-o still.png");
	render("0,0,0", "", "-o start.png");
	ck_assert_int_eq(run_shell("cmp -s played.png still.png"), 0);
	ck_assert_int_eq(run_shell("cmp -s played.png start.png"), 1);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("command", &tests);
	tcase_add_checked_fixture(tests, enter_new_folder, NULL);
	tcase_add_loop_test(tests, the_chosen_clip_is_drawn_at_the_time_given, 0,
			    VITR_COUNT(poses));
	return suite;
}
