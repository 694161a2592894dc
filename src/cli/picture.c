#include "picture.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <png.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "report.h"

void vitr_cli_unpremultiply(picture *p)
{
	uint8_t *end = p->rgba + (size_t)p->width * (size_t)p->height * 4;
	for (uint8_t *pixel = p->rgba; pixel < end; pixel += 4) {
		unsigned alpha = pixel[3];
		if (alpha == 0 || alpha == 255)
			continue;
		for (int i = 0; i < 3; i++) {
			unsigned straight = (pixel[i] * 255U + alpha / 2) / alpha;
			pixel[i] = (uint8_t)(straight < 255 ? straight : 255);
		}
	}
}

/* Only a write or an allocation can fail, and both leave the cause in errno. */
static void on_png_error(png_structp png, png_const_charp message)
{
	(void)message;
	png_longjmp(png, 1);
}

static bool encode(png_structp png, png_infop info, const picture *p, FILE *file)
{
	if (setjmp(png_jmpbuf(png)))
		return false;
	png_init_io(png, file);
	png_set_IHDR(png, info, (png_uint_32)p->width, (png_uint_32)p->height, 8,
		     PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
		     PNG_FILTER_TYPE_DEFAULT);
	png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
	/* Trying every filter and searching for matches would take longer than drawing does. */
	png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
	png_set_compression_strategy(png, Z_RLE);
	png_write_info(png, info);
	for (int y = 0; y < p->height; y++)
		png_write_row(png, p->rgba + (size_t)y * (size_t)p->width * 4);
	png_write_end(png, NULL);
	return true;
}

/* These return 0 or an errno value. */

static int write_and_close(const picture *p, int fd)
{
	FILE *file = fdopen(fd, "w");
	if (!file) {
		close(fd);
		return ENOMEM;
	}
	png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_png_error, NULL);
	png_infop info = png_create_info_struct(png);
	int failure = 0;
	/* Pipes and devices answer fsync() with EINVAL. */
	if (!info)
		failure = ENOMEM;
	else if (!encode(png, info, p, file) || fflush(file) != 0 ||
		 (fsync(fd) != 0 && errno != EINVAL))
		failure = errno ? errno : EIO;
	png_destroy_write_struct(&png, &info);
	if (fclose(file) != 0 && !failure)
		failure = errno;
	return failure;
}

static int write_and_rename(const picture *p, const char *path, mode_t mode)
{
	const char *slash = strrchr(path, '/');
	int folder_length = slash ? (int)(slash + 1 - path) : 0;
	char temporary[PATH_MAX];
	if (snprintf(temporary, sizeof(temporary), "%.*s.vitrine-XXXXXX", folder_length, path) >=
	    PATH_MAX)
		return ENAMETOOLONG;
	int fd = mkostemp(temporary, O_CLOEXEC);
	if (fd < 0)
		return errno;
	/* This fails on FAT, where modes mean nothing. */
	fchmod(fd, mode);
	int failure = write_and_close(p, fd);
	if (!failure && rename(temporary, path) != 0)
		failure = errno;
	if (failure)
		unlink(temporary);
	return failure;
}

/* Signals wait, so that none leaves the temporary file behind. */
static int replace_file(const picture *p, const char *path, mode_t mode)
{
	sigset_t all, before;
	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &before);
	int failure = write_and_rename(p, path, mode);
	sigprocmask(SIG_SETMASK, &before, NULL);
	return failure;
}

static int save(const picture *p, const char *path)
{
	struct stat old;
	if (stat(path, &old) != 0) {
		mode_t mask = umask(0);
		umask(mask);
		return replace_file(p, path, 0666 & ~mask);
	}
	/* A link is followed, and a pipe or a device is written to: neither is replaced. */
	char target[PATH_MAX];
	if (S_ISREG(old.st_mode) && realpath(path, target))
		return access(target, W_OK) == 0 ? replace_file(p, target, old.st_mode & 0777)
						 : errno;
	int fd = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
	return fd < 0 ? errno : write_and_close(p, fd);
}

bool vitr_cli_save_png(const picture *p, const char *path)
{
	int failure = save(p, path);
	return !failure || vitr_cli_report("%s: cannot write: %s", path, strerror(failure));
}
