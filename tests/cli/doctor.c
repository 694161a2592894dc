/* The doctor's checks, on machines made of files. */
#include <stdio.h>
#include <unistd.h>

#include "cli/doctor/checks.h"
#include "cli/program.h"

static vitr_mode_info full_hd = { 1920, 1080, 60, .chosen = true };
static vitr_connector_info hdmi;
static vitr_device_info card;
static vitr_displays displays;
static patient pi;

static void put(const char *path, const char *text)
{
	char command[256];
	snprintf(command, sizeof(command), "mkdir -p \"$(dirname %s)\"", path);
	ck_assert_int_eq(run_shell(command), 0);
	write_text(path, text);
}

#define CONFIG "boot/firmware/config.txt"
#define ALARM "sys/class/hwmon/hwmon1/in0_lcrit_alarm"
#define MEMINFO(total, available, cma, free) \
	"MemTotal: " #total " kB\nMemAvailable: " #available " kB\nCmaTotal: " #cma \
	" kB\nCmaFree: " #free " kB\n"

static void make_healthy_pi(void)
{
	enter_new_folder();
	unsetenv("LIBGL_ALWAYS_SOFTWARE");
	unsetenv("GALLIUM_DRIVER");
	put("proc/device-tree/model", "Raspberry Pi 3 Model B Plus Rev 1.3");
	put("proc/meminfo", MEMINFO(929000, 700000, 262144, 200000));
	put(CONFIG, "#dtoverlay=vc4-fkms-v3d\r\n[all]\r\ndtoverlay=vc4-kms-v3d,cma-256\r\n");
	put("dev/dri/card0", "");
	put("dev/dri/renderD128", "");
	put("sys/class/hwmon/hwmon1/name", "rpi_volt\n");
	put(ALARM, "0\n");
	put("sys/class/thermal/thermal_zone0/temp", "46160\n");
	hdmi = (vitr_connector_info){ "HDMI-A-1", VITR_CONNECTION_CONNECTED, .chosen = true,
				      .modes = &full_hd, .mode_count = 1 };
	card = (vitr_device_info){ "/dev/dri/card0", "vc4", "", &hdmi, .connector_count = 1 };
	displays = (vitr_displays){ &card, .device_count = 1 };
	pi = (patient){ .root = ".", .displays = &displays, .gpu = "VC4 V3D 2.1" };
}

static void assert_fault(check_fn *examine, const char *seen, const char *fix)
{
	finding found = examine(&pi);
	ck_assert_msg(found.fault, "no fault: %s", found.seen);
	assert_contains(found.seen, seen);
	assert_contains(found.fix, fix);
}

static void assert_healthy(check_fn *examine, const char *seen)
{
	finding found = examine(&pi);
	ck_assert_msg(!found.fault, "a fault: %s", found.seen);
	assert_contains(found.seen, seen);
}

START_TEST(a_healthy_pi_has_no_fault)
{
	assert_healthy(vitr_cli_examine_driver, "/dev/dri/card0 is vc4");
	assert_healthy(vitr_cli_examine_access, "may open");
	assert_healthy(vitr_cli_examine_holder, "no other program");
	assert_healthy(vitr_cli_examine_screen, "HDMI-A-1 at 1920x1080, 60 Hz");
	assert_healthy(vitr_cli_examine_gpu, "VC4");
	assert_healthy(vitr_cli_examine_cma, "256 MiB");
	assert_healthy(vitr_cli_examine_power, "no under-voltage");
	assert_healthy(vitr_cli_examine_heat, "46 °C");
}
END_TEST

START_TEST(the_overlay_is_missing_fake_or_filtered)
{
	put(CONFIG, "\n dtoverlay=vc4-fkms-v3d\n");
	assert_fault(vitr_cli_examine_driver, "firmware", "line 2 of /boot/firmware/config.txt");
	strcpy(card.driver, "simpledrm");
	put(CONFIG, "# dtoverlay=vc4-kms-v3d\n");
	assert_fault(vitr_cli_examine_driver, "not loaded", "add the lines");
	displays.device_count = 0;
	unlink(CONFIG);
	put("boot/config.txt", "[pi4]\ndtoverlay=vc4-kms-v3d");
	assert_fault(vitr_cli_examine_driver, "not loaded", "line 2 of /boot/config.txt has not");
	put("proc/cmdline", "quiet nomodeset\n");
	assert_fault(vitr_cli_examine_driver, "turned off", "nomodeset");
}
END_TEST

START_TEST(a_closed_device_is_named)
{
	put("dev/input/event3", "");
	ck_assert_int_eq(run_shell("chmod 0 dev/input/event3 && chmod 666 dev/dri/* && chmod 755 ."
				   " && { chgrp 65534 dev/input/event3 2>/dev/null || true; }"),
			 0);
	/* Root may open anything. access() goes by the real user. */
	bool root = getuid() == 0;
	ck_assert(!root || setresuid(65534, 0, 0) == 0);
	assert_fault(vitr_cli_examine_access, "/dev/input/event3",
		     "usermod -aG video,render,input");
	ck_assert(!root || setresuid(0, 0, 0) == 0);
}
END_TEST

START_TEST(the_holder_is_named)
{
	card.held = true;
	assert_fault(vitr_cli_examine_holder, "another program holds /dev/dri/card0", "fuser");
	put("proc/1/comm", "vitrine\n");
	assert_healthy(vitr_cli_examine_holder, "vitrine is running");
	put("proc/2/comm", "labwc\n");
	assert_fault(vitr_cli_examine_holder, "labwc holds", "stop display-manager");
}
END_TEST

START_TEST(an_undetected_screen_can_be_forced)
{
	hdmi = (vitr_connector_info){ .name = "HDMI-A-2" };
	assert_fault(vitr_cli_examine_screen, "no display", "video=HDMI-A-2:1920x1080@60D");
}
END_TEST

START_TEST(software_rendering_is_traced_to_its_cause)
{
	pi.gpu = "llvmpipe (LLVM 15.0.6, 128 bits)";
	assert_fault(vitr_cli_examine_gpu, "the CPU does the drawing", "libgl1-mesa-dri");
	unlink("dev/dri/renderD128");
	assert_fault(vitr_cli_examine_gpu, "llvmpipe", "dtoverlay=vc4-kms-v3d");
	unlink("proc/device-tree/model");
	assert_healthy(vitr_cli_examine_gpu, "has no GPU");
	setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
	assert_fault(vitr_cli_examine_gpu, "llvmpipe", "LIBGL_ALWAYS_SOFTWARE");
}
END_TEST

START_TEST(too_little_cma_is_raised_to_suit_the_board)
{
	put("proc/meminfo", MEMINFO(929000, 700000, 262144, 1000));
	assert_healthy(vitr_cli_examine_cma, "256 MiB");
	put("proc/meminfo", MEMINFO(929000, 20000, 262144, 1000));
	assert_fault(vitr_cli_examine_cma, "0 free", "stop other programs");
	put("proc/meminfo", MEMINFO(929000, 700000, 65536, 50000));
	assert_fault(vitr_cli_examine_cma, "64 MiB", "vc4-kms-v3d,cma-256");
	put("proc/meminfo", MEMINFO(440000, 300000, 65536, 50000));
	put("proc/cmdline", "cma=64M quiet\n");
	assert_fault(vitr_cli_examine_cma, "64 MiB", "cmdline.txt, make it cma=128M");
	put("proc/device-tree/model", "Raspberry Pi 5 Model B Rev 1.0");
	assert_healthy(vitr_cli_examine_cma, "64 MiB");
}
END_TEST

START_TEST(under_voltage_and_heat_are_found)
{
	put("sys/class/hwmon/hwmon0/name", "other\n");
	put("sys/class/hwmon/hwmon0/in0_lcrit_alarm", "1\n");
	assert_healthy(vitr_cli_examine_power, "only root can see");
	put("dev/kmsg", "3,9,0,-;rtc-pcf8563 1-0051: low voltage detected\n");
	assert_healthy(vitr_cli_examine_power, "no under-voltage");
	put("dev/kmsg", "6,1,0,-;Booting Linux\n2,412,9,-;hwmon hwmon1: Undervoltage detected!\n");
	assert_fault(vitr_cli_examine_power, "since the boot", "5.1 V");
	put(ALARM, "1\n");
	assert_fault(vitr_cli_examine_power, "is slowing", "5.1 V");
	put("sys/class/thermal/thermal_zone0/temp", "83000\n");
	assert_fault(vitr_cli_examine_heat, "83 °C", "heat sink");
}
END_TEST

START_TEST(the_command_fails_on_a_fault_and_gives_its_fix)
{
	setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
	const outcome *result = run_vitrine("doctor");
	ck_assert_int_eq(result->status, 1);
	assert_contains(result->out, "fix:    take LIBGL_ALWAYS_SOFTWARE out");
	assert_contains(run_vitrine("doctor --json")->out, "\"fix\": \"take LIBGL_ALWAYS_SOFTWARE");
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("doctor", &tests);
	tcase_add_checked_fixture(tests, make_healthy_pi, NULL);
	tcase_add_test(tests, a_healthy_pi_has_no_fault);
	tcase_add_test(tests, the_overlay_is_missing_fake_or_filtered);
	if (runs_natively(a_closed_device_is_named, "a user other than root"))
		tcase_add_test(tests, a_closed_device_is_named);
	tcase_add_test(tests, the_holder_is_named);
	tcase_add_test(tests, an_undetected_screen_can_be_forced);
	tcase_add_test(tests, software_rendering_is_traced_to_its_cause);
	tcase_add_test(tests, too_little_cma_is_raised_to_suit_the_board);
	tcase_add_test(tests, under_voltage_and_heat_are_found);
	tcase_add_test(tests, the_command_fails_on_a_fault_and_gives_its_fix);
	return suite;
}
