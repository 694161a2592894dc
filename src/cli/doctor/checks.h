/* The usual causes of a black or slow screen. Each check reads the machine and changes nothing. */
#ifndef CLI_DOCTOR_CHECKS_H
#define CLI_DOCTOR_CHECKS_H

#include <glob.h>
#include <vitrine/displays.h>
#include <vitrine/support.h>

typedef struct patient {
	const char *root; /* goes before every path: "", but in tests */
	const vitr_displays *displays;
	const char *gpu;	 /* the GL driver's name for it, or NULL */
	const char *gpu_problem; /* why there is none */
} patient;

typedef struct finding {
	bool fault;
	char seen[512]; /* empty if the check does not apply to this machine */
	char fix[512];
} finding;

typedef finding check_fn(const patient *p);
check_fn vitr_cli_examine_driver, vitr_cli_examine_access, vitr_cli_examine_holder,
	vitr_cli_examine_screen, vitr_cli_examine_gpu, vitr_cli_examine_cma, vitr_cli_examine_power,
	vitr_cli_examine_heat;

/* What the checks share. */

finding vitr_cli_healthy(const char *format, ...) VITR_PRINTF(1);
finding vitr_cli_faulty(const char *fix, const char *format, ...) VITR_PRINTF(2);

typedef struct file_text {
	char text[16384];
} file_text;

/* The start of the file, or nothing. `path` is under the patient's root. */
file_text vitr_cli_read_text(const patient *p, const char *format, ...) VITR_PRINTF(2);

/* The paths found begin with the root; vitr_cli_path_at() leaves it out. globfree() the result. */
glob_t vitr_cli_find_paths(const patient *p, const char *pattern);
const char *vitr_cli_path_at(const patient *p, const glob_t *found, size_t index);

bool vitr_cli_is_pi(const patient *p);

/* The folder of config.txt and cmdline.txt. */
const char *vitr_cli_boot_folder(const patient *p);

#endif
