#include "support/player.h"

#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "data/servers.h"
#include "remote/fleet.h"
#include "remote/server.h"
#include "support/suite.h"

vitr_renderer *gpu;
vitr_output *output;
vitr_kiosk *kiosk;
int player_port;
static vitr_fleet *fleet;
static vitr_server *server;
static vitr_report_fn *hear;

void enter_player_folder(void)
{
	char folder[PATH_MAX];
	snprintf(folder, sizeof(folder), "%s", scratch_path("XXXXXX"));
	enter_new_folder(folder);
	setenv("STATE_DIRECTORY", "state", true);
	setenv("no_proxy", "*", true);
	setenv("TZ", "UTC", true);
}

void save_bytes(const char *path, const void *bytes, size_t size)
{
	char draft[32];
	snprintf(draft, sizeof(draft), ".draft-%d", (int)gettid());
	int fd = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
	if (fd < 0 || write(fd, bytes, size) != (ssize_t)size || close(fd) != 0 ||
	    rename(draft, path) != 0) {
		perror(path);
		abort();
	}
}

void save_text(const char *path, const char *format, ...)
{
	char text[16384];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	save_bytes(path, text, strlen(text));
}

static bool tell(const vitr_error *error)
{
	hear(NULL, error->message);
	return false;
}

static void on_event(void *user, const vitr_event *event)
{
	(void)user;
	vitr_kiosk_handle(kiosk, event);
}

static bool listen_to(vitr_showing subject, vitr_error *error)
{
	vitr_server_desc desc = { subject, .handle = on_event, .warn = hear };
	vitr_address_parse("127.0.0.1:0", &desc.address);
	server = vitr_server_start(&desc, error);
	if (!server)
		return false;
	char address[VITR_ADDRESS_SIZE];
	vitr_address_print(vitr_server_get_address(server), address);
	player_port = (int)strtol(strrchr(address, ':') + 1, NULL, 10);
	return true;
}

bool player_open(const player_desc *desc)
{
	hear = desc->hear;
	vitr_error error;
	vitr_output_desc headless = { .headless = true,
				      .width = desc->width,
				      .height = desc->height };
	gpu = vitr_renderer_create(
		&(vitr_renderer_desc){ headless, VITR_QUALITY_LOW, desc->gles2_only, .warn = hear },
		&error);
	if (!gpu)
		return tell(&error);
	output = vitr_renderer_get_output(gpu);
	kiosk = vitr_kiosk_open(gpu,
				&(vitr_kiosk_desc){ "screen.yaml", .fault = hear, .warn = hear });
	if (!kiosk)
		return false;
	vitr_showing subject = { gpu, kiosk, "screen.yaml", .started_ns = vitr_now_ns() };
	if (desc->listens && !listen_to(subject, &error))
		return tell(&error);
	fleet = vitr_fleet_open(&(vitr_fleet_desc){ subject, .warn = hear }, &error);
	if (!fleet)
		return tell(&error);
	vitr_kiosk_play(kiosk);
	return true;
}

void player_close(void)
{
	vitr_fleet_close(fleet);
	vitr_server_stop(server);
	vitr_kiosk_close(kiosk);
	vitr_renderer_destroy(gpu);
	fleet = NULL;
	server = NULL;
	kiosk = NULL;
	gpu = NULL;
}

bool player_step(void)
{
	vitr_error error;
	uint64_t shown = vitr_output_get_info(output).frames_shown;
	if (!vitr_renderer_dispatch(gpu, 0, &error))
		tell(&error);
	vitr_fleet_update(fleet);
	return vitr_output_get_info(output).frames_shown != shown;
}

bool player_next_frame(int64_t until_ns)
{
	while (!player_step()) {
		if (vitr_now_ns() >= until_ns)
			return false;
		sim_move_to(VITR_MIN(sim_alarm_ns(), until_ns));
	}
	return true;
}
