#include "canvas/picture_print.h"

#include <vitrine/support.h>

/* Decodes that need more than this part of the limit take turns, so that together they keep it. */
enum { HEAVY_SHARE = VITR_MAX_WORKERS };

/* A copy of the last column and row keeps the filter from what the sheet held before. */
static void pad(uint8_t *pixels, vitr_size size, vitr_size padded)
{
	size_t stride = 4 * (size_t)padded.width;
	uint8_t *row = pixels;
	for (int y = 0; y < size.height; y++, row += stride)
		if (padded.width > size.width)
			memcpy(row + stride - 4, row + stride - 8, 4);
	if (padded.height > size.height)
		memcpy(row, row - stride, stride);
}

static void run(void *user)
{
	vitr_print *print = user;
	vitr_print_job *work = &print->work;
	const vitr_picture_file *file = &print->picture->file;
	size_t stride = 4 * (size_t)work->padded.width;
	work->pixels = vitr_alloc((size_t)work->padded.height, stride, &work->error);
	if (!work->pixels)
		return;
	vitr_frame_request request = { work->frame, work->pixels,  stride,
				       print->size, &work->player, &work->job.cancelled };
	pthread_mutex_t *turn = &print->picture->gallery->heavy_decode;
	bool heavy = file->info.held_bytes > file->memory_limit / HEAVY_SHARE;
	if (heavy)
		pthread_mutex_lock(turn);
	work->ok = vitr_picture_file_decode(file, &request, &work->error);
	if (heavy)
		pthread_mutex_unlock(turn);
	if (work->ok)
		pad(work->pixels, print->size, work->padded);
}

static bool upload(vitr_print *print)
{
	vitr_picture *picture = print->picture;
	vitr_print_job *work = &print->work;
	vitr_print_frame *ahead = &print->frames[!print->shown];
	if (!vitr_gallery_provide(picture->gallery, &ahead->sheet, work->padded, &work->error))
		return false;
	vitr_sheet_write(picture->gpu, &ahead->sheet,
			 (vitr_area){ 0, 0, work->padded.width, work->padded.height },
			 work->pixels);
	picture->failures = 0;
	ahead->index = work->frame;
	ahead->revision = ++picture->revisions;
	if (!vitr_print_has_pixels(print))
		vitr_picture_keep_sweeping(picture);
	/* A frame that is late is still nearer than the one on show. */
	if (!vitr_print_is_current(print)) {
		print->shown = !print->shown;
		vitr_gpu_touch(picture->gpu);
	}
	return true;
}

static void vacate(vitr_print *print)
{
	vitr_player_release(&print->work.player);
	*print = (vitr_print){ 0 };
}

static void done(void *user)
{
	vitr_print *print = user;
	vitr_picture *picture = print->picture;
	bool discarded = atomic_load(&print->work.job.cancelled);
	/* The context may have passed to a lesser GPU meanwhile. */
	bool fits = VITR_MAX(print->work.padded.width, print->work.padded.height) <=
		    picture->gpu->max_target_size;
	print->busy = false;
	if (!discarded && fits && !(print->work.ok && upload(print)))
		vitr_picture_fail(picture, &print->work.error);
	free(print->work.pixels);
	if (discarded || !fits)
		vacate(print);
	if (picture->references > 0 && (discarded || !fits))
		vitr_gpu_touch(picture->gpu);
	vitr_picture_job_ended(picture);
}

/* The print must not be busy. */
static void start_decoding(vitr_print *print, int frame)
{
	vitr_gpu *gpu = print->picture->gpu;
	vitr_size size = print->size;
	print->work = (vitr_print_job){
		.job = { .run = run, .done = done, .user = print },
		.frame = frame,
		.padded = { size.width + (size.width < gpu->max_target_size),
			    size.height + (size.height < gpu->max_target_size) },
		.player = print->work.player,
	};
	vitr_error error;
	print->busy = vitr_workers_submit(gpu->host.workers, &print->work.job, &error);
	if (!print->busy)
		vitr_picture_fail(print->picture, &error);
}

static bool is_ahead(const vitr_print *print, int frame)
{
	const vitr_print_frame *ahead = &print->frames[!print->shown];
	return vitr_sheet_is_live(print->picture->gpu, &ahead->sheet) && ahead->index == frame;
}

void vitr_print_advance(vitr_print *print)
{
	const vitr_picture *picture = print->picture;
	int frame = print->wanted_frame;
	if (!vitr_print_is_current(print) && is_ahead(print, frame))
		print->shown = !print->shown;
	if (print->busy || picture->failure.code)
		return;
	if (vitr_print_is_current(print)) {
		int next = (frame + 1) % picture->file.info.frames;
		if (next == frame || is_ahead(print, next))
			return;
		frame = next;
	}
	start_decoding(print, frame);
}

void vitr_print_discard(vitr_print *print)
{
	for (size_t i = 0; i < VITR_COUNT(print->frames); i++)
		vitr_gallery_take_back(print->picture->gallery, &print->frames[i].sheet);
	if (print->busy)
		atomic_store(&print->work.job.cancelled, true);
	else
		vacate(print);
}
