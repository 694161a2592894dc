/* Stands in for the readers of models and images. */
#include "asset/image.h"
#include "asset/storage.h"
#include "canvas/picture.h"
#include "renderer/absent/absent.h"
#include "scene/load.h"

static bool refuse_model(const vitr_load_desc *desc, vitr_error *error)
{
	vitr_absent(error, "read models", "files");
	return desc->path && vitr_fail_in(error, "%s", desc->path);
}

static bool refuse_image(vitr_error *error)
{
	return vitr_absent(error, "read images", "files");
}

vitr_load *vitr_load_new(vitr_scene *scene, const vitr_load_desc *desc, vitr_workers *workers,
			 vitr_error *error)
{
	refuse_model(desc, error);
	return NULL;
}

bool vitr_model_write_levels(const vitr_load_desc *desc, size_t *bytes, vitr_error *error)
{
	*bytes = 0;
	return refuse_model(desc, error);
}

bool vitr_model_outline(const vitr_load_desc *desc, vitr_error *error)
{
	return refuse_model(desc, error);
}

bool vitr_model_list_files(const vitr_load_desc *desc, vitr_report_fn *file, vitr_error *error)
{
	return refuse_model(desc, error);
}

bool vitr_model_check_with(const vitr_load_desc *desc, vitr_report_fn *fault, vitr_report_fn *warn)
{
	vitr_error error;
	refuse_model(desc, &error);
	if (fault)
		fault(desc->user, error.message);
	return false;
}

bool vitr_image_measure(const uint8_t *encoded, size_t encoded_size, vitr_size *size,
			vitr_error *error)
{
	return refuse_image(error);
}

bool vitr_image_decode_until(const atomic_bool *cancelled, const uint8_t *encoded,
			     size_t encoded_size, vitr_size size, bool srgb, vitr_image *image,
			     vitr_error *error)
{
	return refuse_image(error);
}

vitr_picture *vitr_picture_create(vitr_renderer *renderer, const vitr_picture_desc *desc,
				  vitr_error *error)
{
	refuse_image(error);
	return NULL;
}

bool vitr_picture_check(const vitr_picture_desc *desc, vitr_picture_info *info, vitr_error *error)
{
	return refuse_image(error);
}

bool vitr_picture_recognize(const char *path)
{
	return false;
}

/* The rest need a load, what one has read, or a picture, of which there are none. */

void vitr_load_cancel(vitr_load *load)
{
}

void vitr_storage_release(vitr_storage *storage)
{
}

vitr_picture *vitr_picture_hold(vitr_picture *picture)
{
	return picture;
}

void vitr_picture_destroy(vitr_picture *picture)
{
}

const struct vitr_gpu *vitr_picture_gpu(const vitr_picture *picture)
{
	return NULL;
}

vitr_picture_info vitr_picture_get_info(const vitr_picture *picture)
{
	return (vitr_picture_info){ .format = NULL };
}

vitr_picture_state vitr_picture_get_state(const vitr_picture *picture, vitr_error *error)
{
	refuse_image(error);
	return VITR_PICTURE_FAILED;
}

void vitr_picture_prepare(vitr_picture *picture, int width, int height, double seconds)
{
}

bool vitr_picture_wait(vitr_picture *picture, vitr_error *error)
{
	return refuse_image(error);
}

vitr_picture_view vitr_picture_show(vitr_picture *picture, int width, int height, double seconds)
{
	return (vitr_picture_view){ .next_seconds = INFINITY };
}
