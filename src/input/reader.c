#include "input/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <unistd.h>
#include <vitrine/support.h>

#include "input/grab.h"
#include "input/libraries.h"
#include "input/translate.h"

enum {
	/* Past this the thread waits, so an application that never dispatches does not grow. */
	MAX_READS_AHEAD = 32768,
	MAX_KEYBOARDS = 32, /* that can switch consoles; more are still grabbed */
};

struct vitr_reader {
	vitr_loop *loop;
	vitr_watch news; /* an eventfd, readable while events wait */
	int stop_fd;
	pthread_t thread;
	bool has_thread;

	pthread_mutex_t lock; /* over all below, and every call to libinput */
	pthread_cond_t caught_up;
	struct libinput *libinput;
	struct libinput_event *taken;
	size_t reads_ahead, opened, denied;
	bool paused, stopping, has_trouble;
	vitr_error trouble;
	int keyboards[MAX_KEYBOARDS];
	size_t keyboard_count;
};

static void note_trouble(vitr_reader *reader, const char *place, const char *cause)
{
	vitr_error trouble;
	vitr_error_set(&trouble, VITR_ERROR_SYSTEM, "%s: %s", place, cause);
	if (reader->has_trouble || strcmp(trouble.message, reader->trouble.message) == 0)
		return;
	reader->trouble = trouble;
	reader->has_trouble = true;
}

__attribute__((format(printf, 3, 0))) static void hear_log(struct libinput *libinput,
							   enum libinput_log_priority priority,
							   const char *format, va_list list)
{
	(void)priority;
	char line[256];
	vsnprintf(line, sizeof(line), format, list);
	line[strcspn(line, "\n")] = '\0';
	/* That the machine is busy loses nothing, and is no fault. */
	if (!strstr(line, "too slow") && !strstr(line, "rate limit"))
		note_trouble(vitr_libinput.get_user_data(libinput), "libinput", line);
}

static int open_device(const char *path, int flags, void *user)
{
	vitr_reader *reader = user;
	int fd = open(path, flags | O_CLOEXEC);
	if (fd < 0) {
		int cause = errno;
		if (cause == EACCES || cause == EPERM) {
			reader->denied++;
			note_trouble(
				reader, "/dev/input",
				"permission denied; run 'sudo usermod -aG input $USER' and log "
				"in again");
		}
		return -cause;
	}
	reader->opened++;
	if (!vitr_evdev_types(fd))
		return fd;
	if (!vitr_evdev_grab(fd))
		note_trouble(reader, path, "another program holds this keyboard");
	else if (reader->keyboard_count < MAX_KEYBOARDS)
		reader->keyboards[reader->keyboard_count++] = fd;
	return fd;
}

static void close_device(int fd, void *user)
{
	vitr_reader *reader = user;
	for (size_t i = 0; i < reader->keyboard_count; i++)
		if (reader->keyboards[i] == fd)
			reader->keyboards[i] = reader->keyboards[--reader->keyboard_count];
	vitr_evdev_close(fd);
}

static void announce(vitr_reader *reader)
{
	if (reader->has_trouble ||
	    vitr_libinput.next_event_type(reader->libinput) != LIBINPUT_EVENT_NONE)
		eventfd_write(reader->news.fd, 1);
}

static void *read_ahead(void *user)
{
	vitr_reader *reader = user;
	struct pollfd fds[] = { { .fd = vitr_libinput.get_fd(reader->libinput), .events = POLLIN },
				{ .fd = reader->stop_fd, .events = POLLIN } };
	for (bool stopping = false; !stopping;) {
		poll(fds, VITR_COUNT(fds), -1);
		pthread_mutex_lock(&reader->lock);
		while (reader->reads_ahead >= MAX_READS_AHEAD && !reader->stopping)
			pthread_cond_wait(&reader->caught_up, &reader->lock);
		vitr_libinput.dispatch(reader->libinput);
		reader->reads_ahead +=
			vitr_libinput.next_event_type(reader->libinput) != LIBINPUT_EVENT_NONE;
		announce(reader);
		stopping = reader->stopping;
		pthread_mutex_unlock(&reader->lock);
	}
	return NULL;
}

static bool start_thread(vitr_reader *reader, vitr_error *error)
{
	/* The application's signals are not for this thread. */
	sigset_t all, before;
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	errno = pthread_create(&reader->thread, NULL, read_ahead, reader);
	reader->has_thread = errno == 0;
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	return reader->has_thread ||
	       vitr_fail(error, VITR_ERROR_SYSTEM, "input: cannot start a thread: %m");
}

static bool open_devices(vitr_reader *reader, vitr_error *error)
{
	static const struct libinput_interface interface = { open_device, close_device };
	/* libinput would succeed, and never see a device. */
	if (access("/run/udev/data", F_OK) != 0)
		return vitr_fail(error, VITR_ERROR_SYSTEM,
				 "input: udev is not running (in a container, mount /run/udev)");
	if (!vitr_libinput_load(error))
		return vitr_fail_in(error, "input");
	struct udev *udev = vitr_udev.new();
	reader->libinput =
		udev ? vitr_libinput.udev_create_context(&interface, reader, udev) : NULL;
	vitr_udev.unref(udev);
	if (!reader->libinput)
		return vitr_fail(error, VITR_ERROR_SYSTEM, "input: cannot start libinput: %m");
	vitr_libinput.log_set_handler(reader->libinput, hear_log);
	if (vitr_libinput.udev_assign_seat(reader->libinput, "seat0") != 0)
		return vitr_fail(error, VITR_ERROR_SYSTEM, "input: cannot list the devices");
	if (reader->denied > 0 && reader->opened == 0)
		return vitr_fail(error, VITR_ERROR_SYSTEM, "%s", reader->trouble.message);
	announce(reader);
	return true;
}

vitr_reader *vitr_reader_open(vitr_loop *loop, vitr_callback *ready, void *user, vitr_error *error)
{
	vitr_reader *reader = vitr_alloc(1, sizeof(*reader), error);
	if (!reader)
		return NULL;
	*reader = (vitr_reader){
		.loop = loop,
		.news = { .fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
			  .ready = ready,
			  .user = user },
		.stop_fd = eventfd(0, EFD_CLOEXEC),
		.lock = PTHREAD_MUTEX_INITIALIZER,
		.caught_up = PTHREAD_COND_INITIALIZER,
	};
	if (reader->news.fd < 0 || reader->stop_fd < 0)
		vitr_error_set(error, VITR_ERROR_SYSTEM, "input: cannot make a descriptor: %m");
	else if (vitr_loop_add(loop, &reader->news, error) && open_devices(reader, error) &&
		 start_thread(reader, error))
		return reader;
	vitr_reader_close(reader);
	return NULL;
}

void vitr_reader_close(vitr_reader *reader)
{
	if (!reader)
		return;
	if (reader->has_thread) {
		pthread_mutex_lock(&reader->lock);
		reader->stopping = true;
		pthread_cond_signal(&reader->caught_up);
		pthread_mutex_unlock(&reader->lock);
		eventfd_write(reader->stop_fd, 1);
		pthread_join(reader->thread, NULL);
	}
	if (reader->libinput) {
		vitr_libinput.event_destroy(reader->taken);
		vitr_libinput.unref(reader->libinput);
	}
	if (reader->news.fd >= 0) {
		vitr_loop_remove(reader->loop, &reader->news);
		close(reader->news.fd);
	}
	if (reader->stop_fd >= 0)
		close(reader->stop_fd);
	free(reader);
}

static bool take_next(vitr_reader *reader)
{
	vitr_libinput.event_destroy(reader->taken);
	/* The thread may not have had its turn yet. */
	if (vitr_libinput.next_event_type(reader->libinput) == LIBINPUT_EVENT_NONE)
		vitr_libinput.dispatch(reader->libinput);
	reader->taken = vitr_libinput.get_event(reader->libinput);
	return reader->taken;
}

bool vitr_reader_take(vitr_reader *reader, vitr_raw *raw)
{
	pthread_mutex_lock(&reader->lock);
	bool found = false;
	while (!found && take_next(reader))
		found = vitr_raw_translate(reader->taken, raw);
	if (!found) {
		eventfd_t count;
		eventfd_read(reader->news.fd, &count);
		reader->reads_ahead = 0;
		pthread_cond_signal(&reader->caught_up);
	}
	pthread_mutex_unlock(&reader->lock);
	return found;
}

bool vitr_reader_take_trouble(vitr_reader *reader, vitr_error *trouble)
{
	pthread_mutex_lock(&reader->lock);
	bool found = reader->has_trouble;
	if (found)
		*trouble = reader->trouble;
	reader->has_trouble = false;
	pthread_mutex_unlock(&reader->lock);
	return found;
}

void vitr_reader_pause(vitr_reader *reader, bool paused)
{
	pthread_mutex_lock(&reader->lock);
	if (paused && !reader->paused)
		vitr_libinput.suspend(reader->libinput);
	else if (!paused && reader->paused && vitr_libinput.resume(reader->libinput) != 0)
		note_trouble(reader, "input", "cannot open the devices again");
	reader->paused = paused;
	announce(reader);
	pthread_mutex_unlock(&reader->lock);
}

void vitr_reader_configure(vitr_reader *reader, void *source, const double *calibration)
{
	pthread_mutex_lock(&reader->lock);
	/* A device refuses what does not apply to it. */
	vitr_libinput.device_config_tap_set_enabled(source, LIBINPUT_CONFIG_TAP_ENABLED);
	if (calibration) {
		float matrix[6];
		for (size_t i = 0; i < VITR_COUNT(matrix); i++)
			matrix[i] = (float)calibration[i];
		vitr_libinput.device_config_calibration_set_matrix(source, matrix);
	}
	pthread_mutex_unlock(&reader->lock);
}

void vitr_reader_set_leds(vitr_reader *reader, void *source, unsigned leds)
{
	pthread_mutex_lock(&reader->lock);
	vitr_libinput.device_led_update(source, (enum libinput_led)leds);
	pthread_mutex_unlock(&reader->lock);
}

bool vitr_reader_switch_console(vitr_reader *reader, int number)
{
	pthread_mutex_lock(&reader->lock);
	bool done = false;
	for (size_t i = 0; !done && i < reader->keyboard_count; i++)
		done = vitr_evdev_switch_console(reader->keyboards[i], number);
	pthread_mutex_unlock(&reader->lock);
	return done;
}
