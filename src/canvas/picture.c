/* A picture's life, from its header to its last decode. */
#include <vitrine/support.h>

#include "canvas/picture_print.h"

#define FIRST_RETRY_NS (30 * VITR_NS_PER_S)
#define LAST_RETRY_NS (3600 * VITR_NS_PER_S)

/* Memory may be free by now, or the machine less busy. */
static void retry(void *user)
{
	vitr_picture *picture = user;
	picture->failure.code = VITR_OK;
	vitr_gpu_touch(picture->gpu);
}

void vitr_picture_fail(vitr_picture *picture, const vitr_error *error)
{
	picture->failure = *error;
	picture->failed_generation = picture->gpu->generation;
	vitr_error_prefix(&picture->failure, "%s", picture->name);
	if (error->code != VITR_ERROR_INPUT) {
		int64_t wait_ns =
			vitr_back_off_ns(++picture->failures, FIRST_RETRY_NS, LAST_RETRY_NS);
		vitr_timer_start(picture->gpu->host.loop, &picture->retry, vitr_now_ns() + wait_ns);
	}
	vitr_gpu_touch(picture->gpu);
}

vitr_picture *vitr_picture_new(vitr_gpu *gpu, vitr_gallery **gallery, const vitr_picture_desc *desc,
			       vitr_error *error)
{
	const char *name = desc->path ?: "picture";
	vitr_picture *picture = vitr_alloc(1, sizeof(*picture), error);
	if (picture) {
		picture->gpu = gpu;
		picture->references = 1;
		picture->retry = (vitr_timer){ .fire = retry, .user = picture };
		picture->name = vitr_copy_string(name, error);
		picture->gallery = vitr_gallery_join(gpu, gallery ?: &picture->own_gallery, error);
	}
	if (picture && picture->name && picture->gallery &&
	    vitr_picture_file_open(&picture->file, desc, error))
		return picture;
	vitr_picture_destroy(picture);
	vitr_error_prefix(error, "%s", name);
	return NULL;
}

const vitr_gpu *vitr_picture_gpu(const vitr_picture *picture)
{
	return picture->gpu;
}

vitr_picture *vitr_picture_hold(vitr_picture *picture)
{
	picture->references++;
	return picture;
}

void vitr_picture_job_ended(vitr_picture *picture)
{
	if (picture->references > 0)
		return;
	for (size_t i = 0; i < VITR_MAX_PRINTS; i++)
		if (picture->prints[i].busy)
			return;
	if (picture->gallery)
		vitr_gallery_leave(picture->gallery);
	vitr_picture_file_close(&picture->file);
	free(picture->name);
	free(picture);
}

void vitr_picture_destroy(vitr_picture *picture)
{
	if (!picture || --picture->references > 0)
		return;
	vitr_timer_stop(picture->gpu->host.loop, &picture->sweeper);
	vitr_timer_stop(picture->gpu->host.loop, &picture->retry);
	for (size_t i = 0; i < VITR_MAX_PRINTS; i++)
		if (picture->prints[i].picture)
			vitr_print_discard(&picture->prints[i]);
	vitr_picture_job_ended(picture);
}

vitr_picture_info vitr_picture_get_info(const vitr_picture *picture)
{
	return picture->file.info;
}

vitr_picture_state vitr_picture_get_state(const vitr_picture *picture, vitr_error *error)
{
	if (picture->failure.code) {
		if (error)
			*error = picture->failure;
		return VITR_PICTURE_FAILED;
	}
	for (size_t i = 0; i < VITR_MAX_PRINTS; i++)
		if (vitr_print_has_pixels(&picture->prints[i]))
			return VITR_PICTURE_READY;
	return VITR_PICTURE_PENDING;
}
