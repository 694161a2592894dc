#include "gpu/feed.h"

#include <vitrine/support.h>

#include "gpu/copier.h"
#include "gpu/layer.h"

struct vitr_feed {
	vitr_content *content;
	vitr_layer layer;
	vitr_copier copiers[VITR_USES];
	uint64_t held[VITR_USES]; /* the revision in each of the texture's sheets */
	bool asking, drawing;	  /* these catch a scene that shows its own texture */
};

bool vitr_feed_attach(vitr_texture *texture, const vitr_texture_desc *desc, vitr_error *error)
{
	vitr_content *content = (vitr_content *)desc->scene;
	int most = texture->gpu->max_target_size;
	if (content->gpu != texture->gpu)
		return vitr_fail(error, VITR_ERROR_INPUT, "scene: is another renderer's");
	if (desc->width < 1 || desc->height < 1 || desc->width > most || desc->height > most)
		return vitr_fail(
			error, VITR_ERROR_INPUT,
			"scene: the size is %dx%d, and this GPU draws 1 to %d pixels a side",
			desc->width, desc->height, most);
	texture->source_size = (vitr_size){ desc->width, desc->height };
	texture->feed = vitr_alloc(1, sizeof(*texture->feed), error);
	if (texture->feed)
		texture->feed->content = vitr_content_retain(content);
	return texture->feed != NULL;
}

void vitr_feed_destroy(struct vitr_feed *feed)
{
	if (!feed)
		return;
	vitr_gpu *gpu = feed->content->gpu;
	vitr_layer_release(gpu, &feed->layer);
	for (int use = 0; use < VITR_USES; use++)
		vitr_copier_release(gpu, &feed->copiers[use]);
	vitr_content_release(feed->content);
	free(feed);
}

uint64_t vitr_texture_revision(const vitr_texture *texture)
{
	struct vitr_feed *feed = texture->feed;
	if (!feed || feed->asking)
		return texture->revision;
	feed->asking = true;
	uint64_t revision = feed->content->ops->revision(feed->content);
	feed->asking = false;
	return revision;
}

static bool draw_layer(struct vitr_feed *feed, vitr_size size, vitr_error *error)
{
	if (feed->drawing)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "a scene shows a texture that is drawn from that same scene");
	feed->drawing = true;
	bool ok = vitr_layer_show(&feed->layer, feed->content, size, error);
	feed->drawing = false;
	return ok;
}

bool vitr_feed_upload(vitr_texture *texture, vitr_texture_use use, vitr_sampler sampler,
		      vitr_error *error)
{
	struct vitr_feed *feed = texture->feed;
	vitr_gpu *gpu = texture->gpu;
	vitr_sheet *sheet = &texture->sheets[use];
	bool live = vitr_sheet_is_live(gpu, sheet);
	if (live && feed->held[use] == vitr_texture_revision(texture))
		return true;

	vitr_sheet_desc desc = { texture->source_size, NULL, sampler,
				 use == VITR_USE_COLOR && gpu->gles3 };
	unsigned changes = VITR_COPY_FLIP | (desc.srgb ? VITR_COPY_TO_SRGB_TEXTURE : 0U) |
			   (use == VITR_USE_PREMULTIPLIED ? 0U : VITR_COPY_UNMULTIPLY);
	vitr_gpu_enter(gpu);
	if (!draw_layer(feed, desc.size, error) ||
	    (!live && !vitr_sheet_create(gpu, sheet, &desc, error)))
		return false;
	vitr_copier *copier = &feed->copiers[use];
	bool ok = vitr_copier_prepare(gpu, copier, changes, error) &&
		  vitr_copier_fill(gpu, copier, &feed->layer.sheet, sheet, error);
	feed->held[use] = ok ? feed->layer.revision : 0;
	return ok;
}
