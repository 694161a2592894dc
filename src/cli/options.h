/* The command line: what each subcommand takes, and what the user asked for. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include <vitrine/vitrine.h>

#include "input_options.h"
#include "listen.h"

enum { EXIT_USAGE = 2, MAX_SETS = 256 };

/* Each option belongs to one group, and a command names the groups that it takes. */
typedef enum option_group {
	TAKES_FILE = 1 << 0,
	TAKES_DISPLAY = 1 << 1,
	TAKES_PICTURE = 1 << 2,
	TAKES_SIZE = 1 << 3,
	TAKES_FRAMES = 1 << 4,
	TAKES_JSON = 1 << 5,
	TAKES_VIEW = 1 << 6,
	TAKES_QUALITY = 1 << 7,
	TAKES_IMPORT = 1 << 8,
	TAKES_SCREEN = 1 << 9,
} option_group;

typedef struct view_options {
	bool has_eye, has_target;
	double eye[3], target[3];
	double fov_degrees; /* 0 if not given */
	const char *camera;
	const char *animation; /* NULL if not given, or "none" */
	bool rest_pose;
	const char *scene;
	vitr_up_axis up;
} view_options;

/* As typed: only the screen file can say what they mean. */
typedef struct screen_options {
	const char *page, *now;
	const char *sets[MAX_SETS]; /* NAME=JSON */
	size_t set_count;
} screen_options;

typedef struct options {
	const char *file;
	const char *picture_path;
	vitr_output_desc output;
	double brightness; /* negative if not given */
	input_options input;
	listen_options listen;
	vitr_quality quality;
	vitr_look look;
	view_options view;
	screen_options screen;
	double time_seconds;
	int frames; /* 0 if not given */
	bool wait_for_file;
	bool json, help;
} options;

typedef struct subcommand {
	const char *name;
	const char *arguments; /* those that it cannot do without */
	const char *summary;
	unsigned groups;
	bool (*run)(const options *o); /* reports its own failure */
} subcommand;

extern const subcommand vitr_cli_show, vitr_cli_render, vitr_cli_inspect, vitr_cli_check,
	vitr_cli_new, vitr_cli_schema, vitr_cli_displays, vitr_cli_doctor, vitr_cli_bench,
	vitr_cli_prepare;

/* argv[0] is the command's name. Reports bad usage itself. */
bool vitr_cli_parse_options(const subcommand *command, int argc, char **argv, options *o);

void vitr_cli_print_help(const subcommand *command);

/* Whether the name is that of a screen file. */
bool vitr_cli_names_screen(const char *path);

const char *vitr_cli_quality_name(vitr_quality quality);

#endif
