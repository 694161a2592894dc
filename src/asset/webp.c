#include <vitrine/support.h>
#include <webp/decode.h>
#include <webp/demux.h>

#include "asset/codec.h"
#include "late/library.h"

/* libwebpdemux brings libwebp. Their headers' inline functions call those named Internal. */
/* clang-format off */
#define FUNCTIONS(X) \
	X(WebP, AnimDecoderDelete) X(WebP, AnimDecoderGetNext) X(WebP, AnimDecoderNewInternal) \
	X(WebP, AnimDecoderReset) X(WebP, Decode) X(WebP, DemuxDelete) X(WebP, DemuxGetChunk) \
	X(WebP, DemuxInternal) X(WebP, FreeDecBuffer) X(WebP, GetFeaturesInternal) \
	X(WebP, InitDecoderConfigInternal)
/* clang-format on */

static struct {
	FUNCTIONS(VITR_LIBRARY_POINTER)
} libwebp;
static vitr_library library =
	VITR_LIBRARY("libwebpdemux.so.2", "libwebpdemux2", FUNCTIONS, &libwebp, NULL);

/* A larger still is shrunk by libwebp as it decodes, with a plainer filter than ours. */
enum { MOST_PIXELS_DECODED_WHOLE = 4 << 20 };

enum { RIFF_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };

typedef struct webp_player {
	vitr_player player;
	uint8_t *loaded; /* libwebp needs the file whole */
	WebPData file;
	WebPAnimDecoder *animation;
	int frames_drawn;
	uint8_t *screen; /* the animation's */
	vitr_profile *profile;
} webp_player;

/* What the chunks say. */
typedef struct webp_survey {
	WebPBitstreamFeatures features;
	bool lossless;
} webp_survey;

static bool fail_with(vitr_decoding *decoding, VP8StatusCode status)
{
	if (status == VP8_STATUS_OUT_OF_MEMORY)
		return vitr_fail(decoding->error, VITR_ERROR_MEMORY,
				 "out of memory while decoding a WebP");
	return vitr_fail(decoding->error, VITR_ERROR_INPUT, "damaged WebP: %s",
			 status == VP8_STATUS_NOT_ENOUGH_DATA ? "the file is cut short"
							      : "its data is not valid");
}

static bool read_bytes(vitr_decoding *decoding, void *data, size_t size)
{
	return vitr_byte_cursor_read(&decoding->cursor, data, size) ||
	       fail_with(decoding, VP8_STATUS_NOT_ENOUGH_DATA);
}

static uint32_t little_endian(const uint8_t *bytes, int count)
{
	uint32_t value = 0;
	while (count-- > 0)
		value = value << 8 | bytes[count];
	return value;
}

/* Browsers do not turn a WebP by its EXIF. */
static bool read_chunk(vitr_decoding *decoding, const uint8_t *name, size_t size,
		       webp_survey *survey)
{
	uint8_t head[16] = { 0 };
	if (!read_bytes(decoding, head, VITR_MIN(size, sizeof(head))))
		return false;
	survey->lossless |= memcmp(name, "VP8L", 4) == 0;
	if (!survey->features.has_animation)
		return true;
	if (memcmp(name, "ANIM", 4) == 0)
		decoding->timeline.passes = (int)little_endian(head + 4, 2);
	return memcmp(name, "ANMF", 4) != 0 ||
	       vitr_timeline_add(&decoding->timeline,
				 (vitr_size){ survey->features.width, survey->features.height },
				 (int)little_endian(head + 12, 3), decoding->error);
}

/* libwebp's own demuxer would need the whole file in memory. */
static bool read_chunks(vitr_decoding *decoding, size_t end, webp_survey *survey)
{
	for (size_t offset = RIFF_HEADER_BYTES; offset + CHUNK_HEADER_BYTES <= end;) {
		uint8_t header[CHUNK_HEADER_BYTES];
		decoding->cursor.offset = offset;
		if (!read_bytes(decoding, header, sizeof(header)))
			return false;
		size_t size = little_endian(header + 4, 4);
		if (size > end - decoding->cursor.offset)
			return fail_with(decoding, VP8_STATUS_BITSTREAM_ERROR);
		if (!read_chunk(decoding, header, size, survey))
			return false;
		offset += CHUNK_HEADER_BYTES + size + size % 2;
	}
	return true;
}

/* Lossless data is always held whole, and alpha is mostly stored so. */
static uint64_t held_bytes(const webp_survey *survey)
{
	const WebPBitstreamFeatures *features = &survey->features;
	uint64_t pixels = (uint64_t)features->width * (uint64_t)features->height;
	if (features->has_animation)
		return (4 + 4 + 5) * pixels;
	uint64_t per_pixel = survey->lossless ? 4 : features->has_alpha ? 5 : 0;
	return per_pixel * pixels + 4 * VITR_MIN(pixels, MOST_PIXELS_DECODED_WHOLE);
}

static VP8StatusCode get_features(const uint8_t *data, size_t size, WebPBitstreamFeatures *features)
{
	return libwebp.GetFeaturesInternal(data, size, features, WEBP_DECODER_ABI_VERSION);
}

static bool read_header(vitr_decoding *decoding)
{
	size_t file_size = decoding->cursor.source->size;
	uint8_t head[30] = { 0 };
	size_t head_size = VITR_MIN(file_size, sizeof(head));
	if (!read_bytes(decoding, head, head_size))
		return false;
	uint64_t end = (uint64_t)little_endian(head + 4, 4) + CHUNK_HEADER_BYTES;
	webp_survey survey = { 0 };
	VP8StatusCode status = end > file_size ? VP8_STATUS_NOT_ENOUGH_DATA
					       : get_features(head, head_size, &survey.features);
	if (status != VP8_STATUS_OK)
		return fail_with(decoding, status);
	return read_chunks(decoding, (size_t)end, &survey) &&
	       vitr_decoding_admit(decoding, (uint32_t)survey.features.width,
				   (uint32_t)survey.features.height,
				   file_size + held_bytes(&survey));
}

static void destroy(vitr_player *player)
{
	webp_player *webp = (webp_player *)player;
	libwebp.AnimDecoderDelete(webp->animation);
	vitr_profile_destroy(webp->profile);
	free(webp->loaded);
	free(webp);
}

static bool read_profile(vitr_decoding *decoding, webp_player *webp)
{
	WebPDemuxer *demuxer =
		libwebp.DemuxInternal(&webp->file, false, NULL, WEBP_DEMUX_ABI_VERSION);
	if (!demuxer)
		return fail_with(decoding, VP8_STATUS_BITSTREAM_ERROR);
	WebPChunkIterator icc;
	bool ok = !libwebp.DemuxGetChunk(demuxer, "ICCP", 1, &icc) ||
		  vitr_profile_from_icc(&webp->profile, icc.chunk.bytes, icc.chunk.size,
					VITR_MODEL_RGB, decoding->error);
	libwebp.DemuxDelete(demuxer);
	return ok;
}

static bool open_player(vitr_decoding *decoding)
{
	const vitr_image_source *source = decoding->cursor.source;
	webp_player *webp = vitr_alloc(1, sizeof(*webp), decoding->error);
	if (!webp)
		return false;
	webp->player.destroy = destroy;
	decoding->player = &webp->player;
	webp->file = (WebPData){ source->data, source->size };
	if (source->on_disk) {
		webp->file.bytes = webp->loaded = vitr_alloc(source->size, 1, decoding->error);
		if (!webp->loaded || !read_bytes(decoding, webp->loaded, source->size))
			return false;
	}
	return read_profile(decoding, webp);
}

/* The player keeps the profile from frame to frame, and lends it. */
static bool develop(vitr_decoding *decoding, webp_player *webp, const vitr_image *image,
		    bool has_alpha)
{
	decoding->profile = webp->profile;
	bool ok = vitr_decoding_add_image(decoding, image,
					  has_alpha ? VITR_ROW_STRAIGHT : VITR_ROW_OPAQUE);
	decoding->profile = NULL;
	return ok;
}

static bool read_still(vitr_decoding *decoding, webp_player *webp, WebPDecoderConfig *config)
{
	vitr_size size = { config->input.width, config->input.height };
	if (size.width * size.height > MOST_PIXELS_DECODED_WHOLE &&
	    (size.width > decoding->target.width || size.height > decoding->target.height)) {
		size = decoding->target;
		config->options.use_scaling = true;
		config->options.scaled_width = size.width;
		config->options.scaled_height = size.height;
	}
	config->output.colorspace = MODE_RGBA;
	VP8StatusCode status = libwebp.Decode(webp->file.bytes, webp->file.size, config);
	if (status != VP8_STATUS_OK)
		return fail_with(decoding, status);
	bool ok = develop(decoding, webp, &(vitr_image){ config->output.u.RGBA.rgba, size },
			  config->input.has_alpha);
	libwebp.FreeDecBuffer(&config->output);
	return ok;
}

static bool read_frame(vitr_decoding *decoding, webp_player *webp, vitr_size size)
{
	if (!webp->animation)
		webp->animation =
			libwebp.AnimDecoderNewInternal(&webp->file, NULL, WEBP_DEMUX_ABI_VERSION);
	if (!webp->animation) /* the demuxer has found nothing wrong */
		return fail_with(decoding, VP8_STATUS_OUT_OF_MEMORY);
	if (webp->frames_drawn > decoding->frame + 1) {
		libwebp.AnimDecoderReset(webp->animation);
		webp->frames_drawn = 0;
	}
	for (int end_ms; webp->frames_drawn <= decoding->frame; webp->frames_drawn++) {
		if (!vitr_decoding_goes_on(decoding))
			return false;
		if (!libwebp.AnimDecoderGetNext(webp->animation, &webp->screen, &end_ms))
			return fail_with(decoding, VP8_STATUS_BITSTREAM_ERROR);
	}
	return develop(decoding, webp, &(vitr_image){ webp->screen, size }, true);
}

bool vitr_webp_decode(vitr_decoding *decoding)
{
	if (!vitr_library_load(&library, decoding->error))
		return false;
	if (decoding->header_only)
		return read_header(decoding);
	if (!decoding->player && !open_player(decoding))
		return false;
	webp_player *webp = (webp_player *)decoding->player;
	WebPDecoderConfig config;
	if (!libwebp.InitDecoderConfigInternal(&config, WEBP_DECODER_ABI_VERSION) ||
	    get_features(webp->file.bytes, webp->file.size, &config.input) != VP8_STATUS_OK)
		return fail_with(decoding, VP8_STATUS_BITSTREAM_ERROR);
	vitr_size size = { config.input.width, config.input.height };
	return config.input.has_animation ? read_frame(decoding, webp, size)
					  : read_still(decoding, webp, &config);
}
