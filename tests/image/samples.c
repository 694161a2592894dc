#include "samples.h"

#include <gif_lib.h>
#include <math.h>
#include <webp/encode.h>
#include <zlib.h>

const pixel sample_colors[4] = {
	{ 0 }, { 255, 0, 0, 255 }, { 0, 255, 0, 255 }, { 0, 0, 255, 255 }
};

static void insert(vitr_bytes *file, size_t offset, const void *data, size_t size)
{
	uint8_t *grown = realloc(file->data, file->size + size + 1);
	ck_assert(grown);
	memmove(grown + offset + size, grown + offset, file->size - offset);
	memcpy(grown + offset, data, size);
	*file = (vitr_bytes){ grown, file->size + size };
}

static void append(vitr_bytes *file, const void *data, size_t size)
{
	insert(file, file->size, data, size);
}

static void append_number(vitr_bytes *file, size_t number, size_t bytes)
{
	append(file, &(uint64_t){ number }, bytes);
}

vitr_bytes text_file(const char *text)
{
	return (vitr_bytes){ (uint8_t *)strdup(text), strlen(text) };
}

vitr_image flat_image(vitr_size size, pixel color)
{
	vitr_image image = { malloc(image_bytes(size)), size };
	for (size_t i = 0; i < image_bytes(size); i += 4)
		memcpy(image.pixels + i, &color, 4);
	return image;
}

static int write_gif(GifFileType *gif, const GifByteType *data, int size)
{
	append(gif->UserData, data, (size_t)size);
	return size;
}

vitr_bytes encode_gif(vitr_size size, const sample_frame *frames, size_t count, int repeats)
{
	GifColorType colors[] = { { 9, 9, 9 }, { 255, 0, 0 }, { 0, 255, 0 }, { 0, 0, 255 } };
	vitr_bytes file = { 0 };
	GifFileType *gif = EGifOpen(&file, write_gif, NULL);
	EGifSetGifVersion(gif, true);
	EGifPutScreenDesc(gif, size.width, size.height, 8, 2, &(ColorMapObject){ 4, 2, 0, colors });
	if (repeats >= 0) {
		append(&file, "\x21\xff\x0bNETSCAPE2.0\x03\x01", 16);
		append_number(&file, (size_t)repeats, 3);
	}
	for (const sample_frame *frame = frames; frame < frames + count; frame++) {
		GifByteType control[4];
		EGifGCBToExtension(
			&(GraphicsControlBlock){ frame->disposal, 0, frame->delay_ms / 10, 0 },
			control);
		EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, 4, control);
		EGifPutImageDesc(gif, frame->x, frame->y, frame->width, frame->height, false, NULL);
		for (int i = 0; i < frame->width * frame->height; i++)
			EGifPutPixel(gif, (GifPixelType)frame->color);
	}
	EGifCloseFile(gif, NULL);
	return file;
}

vitr_bytes encode_webp(const vitr_image *image, bool lossless)
{
	int width = image->size.width, height = image->size.height;
	uint8_t *data;
	size_t size =
		lossless ? WebPEncodeLosslessRGBA(image->pixels, width, height, 4 * width, &data)
			 : WebPEncodeRGBA(image->pixels, width, height, 4 * width, 98, &data);
	vitr_bytes file = { 0 };
	append(&file, data, size);
	WebPFree(data);
	return file;
}

static void append_webp_frame(vitr_bytes *file, const sample_frame *frame)
{
	vitr_image image =
		flat_image((vitr_size){ frame->width, frame->height }, sample_colors[frame->color]);
	vitr_bytes still = encode_webp(&image, true);
	append(file, "ANMF", 4);
	append_number(file, 16 + still.size - 12, 4);
	int fields[] = { frame->x / 2, frame->y / 2, frame->width - 1, frame->height - 1,
			 frame->delay_ms };
	for (size_t i = 0; i < VITR_COUNT(fields); i++)
		append_number(file, (size_t)fields[i], 3);
	append_number(file, frame->disposal == DISPOSE_BACKGROUND, 1);
	append(file, still.data + 12, still.size - 12);
	free(still.data);
	free(image.pixels);
}

vitr_bytes encode_animated_webp(vitr_size size, const sample_frame *frames, size_t count,
				int passes)
{
	vitr_bytes file = { 0 };
	append(&file, "RIFF....WEBPVP8X\x0a\0\0\0\x12\0\0\0", 24);
	append_number(&file, (size_t)size.width - 1, 3);
	append_number(&file, (size_t)size.height - 1, 3);
	append(&file, "ANIM\6\0\0\0\0\0\0\0", 12);
	append_number(&file, (size_t)passes, 2);
	for (size_t i = 0; i < count; i++)
		append_webp_frame(&file, &frames[i]);
	memcpy(file.data + 4, &(uint32_t){ (uint32_t)file.size - 8 }, 4);
	return file;
}

enum { PNG_HEADER_BYTES = 33, GAMMA_CHUNK_BYTES = 16 };

vitr_bytes plain_png(vitr_image image, int color_type)
{
	vitr_bytes file = encode_png(&image, color_type, 8, false);
	uint8_t *gamma = file.data + PNG_HEADER_BYTES;
	ck_assert_mem_eq(gamma + 4, "gAMA", 4);
	file.size -= GAMMA_CHUNK_BYTES;
	memmove(gamma, gamma + GAMMA_CHUNK_BYTES, file.size - PNG_HEADER_BYTES);
	free(image.pixels);
	return file;
}

vitr_bytes with_png_chunk(vitr_bytes file, const char *name, const void *data, size_t size)
{
	uint8_t *chunk = malloc(size + 12);
	png_save_uint_32(chunk, (uint32_t)size);
	memcpy(mempcpy(chunk + 4, name, 4), data, size);
	png_save_uint_32(chunk + 8 + size, (uint32_t)crc32(0, chunk + 4, (uInt)size + 4));
	insert(&file, PNG_HEADER_BYTES, chunk, size + 12);
	free(chunk);
	return file;
}

static vitr_bytes with_jpeg_marker(vitr_bytes file, int number, const char *label,
				   size_t label_size, const void *data, size_t size)
{
	uint8_t head[4] = { 0xff, (uint8_t)(0xe0 + number) };
	png_save_uint_16(head + 2, (unsigned)(2 + label_size + size));
	insert(&file, 2, data, size);
	insert(&file, 2, label, label_size);
	insert(&file, 2, head, sizeof(head));
	return file;
}

vitr_bytes with_exif(vitr_bytes file, int orientation)
{
	uint8_t tiff[26] = "MM\0*\0\0\0\x08\0\1\x01\x12\0\3\0\0\0\1";
	tiff[19] = (uint8_t)orientation;
	return file.data[1] == 'P' ? with_png_chunk(file, "eXIf", tiff, sizeof(tiff))
				   : with_jpeg_marker(file, 1, "Exif\0", 6, tiff, sizeof(tiff));
}

vitr_bytes with_icc(vitr_bytes file, cmsHPROFILE profile)
{
	uint8_t icc[4096], chunk[8192] = "p";
	cmsUInt32Number size = sizeof(icc);
	ck_assert(cmsSaveProfileToMem(profile, icc, &size));
	cmsCloseProfile(profile);
	if (file.data[1] != 'P')
		return with_jpeg_marker(file, 2, "ICC_PROFILE\0\1\1", 14, icc, size);
	uLongf packed = sizeof(chunk) - 3;
	ck_assert_int_eq(compress(chunk + 3, &packed, icc, size), Z_OK);
	return with_png_chunk(file, "iCCP", chunk, packed + 3);
}

cmsHPROFILE swapped_linear_profile(void)
{
	cmsToneCurve *line = cmsBuildGamma(NULL, 1);
	cmsHPROFILE profile = cmsCreateRGBProfile(
		&(cmsCIExyY){ 0.3127, 0.329, 1 },
		&(cmsCIExyYTRIPLE){ { 0.15, 0.06, 1 }, { 0.3, 0.6, 1 }, { 0.64, 0.33, 1 } },
		(cmsToneCurve *[]){ line, line, line });
	cmsFreeToneCurve(line);
	return profile;
}

static vitr_bytes encode_sample(int kind, vitr_image *ramp)
{
	static const sample_frame frames[] = { { 0, 0, 70, 66, 1, 50, DISPOSE_DO_NOT },
					       { 2, 4, 9, 9, 2, 50, DISPOSE_PREVIOUS },
					       { 20, 8, 30, 9, 3, 50, DISPOSE_BACKGROUND } };
	switch (kind) {
	case 0:
		return with_exif(with_icc(encode_png(ramp, PNG_COLOR_TYPE_RGBA, 8, true),
					  swapped_linear_profile()),
				 6);
	case 1:
		return with_exif(with_icc(encode_jpeg(ramp, JPEG_COLOR), swapped_linear_profile()),
				 6);
	case 2:
		return encode_jpeg(ramp, JPEG_PROGRESSIVE);
	case 3:
	case 4:
		return encode_webp(ramp, kind == 4);
	case 5:
		return encode_animated_webp(ramp->size, frames, VITR_COUNT(frames), 0);
	case 6:
		return encode_gif(ramp->size, frames, VITR_COUNT(frames), 0);
	default:
		return text_file("<svg xmlns='http://www.w3.org/2000/svg' width='70' height='66'>"
				 "<circle r='50'/></svg>");
	}
}

vitr_bytes sample_file(int kind)
{
	vitr_image ramp = ramp_image((vitr_size){ 70, 66 });
	vitr_bytes file = encode_sample(kind, &ramp);
	free(ramp.pixels);
	return file;
}

const char *save_file(const char *name, vitr_bytes file)
{
	const char *path = scratch_path("%s", name);
	FILE *stream = fopen(path, "wb");
	ck_assert(stream && fwrite(file.data, 1, file.size, stream) == file.size);
	fclose(stream);
	return path;
}

vitr_image decode_frame(const vitr_picture_file *file, vitr_size size, int frame,
			vitr_player **player)
{
	if (size.width == 0)
		size = (vitr_size){ file->info.width, file->info.height };
	vitr_image image = { malloc(image_bytes(size)), size };
	vitr_frame_request request = { frame, image.pixels, 4 * (size_t)size.width,
				       size,  player,	    NULL };
	assert_ok(vitr_picture_file_decode(file, &request, &last_error));
	return image;
}

vitr_image decode_picture(vitr_picture_desc desc, vitr_size size)
{
	vitr_picture_file file;
	vitr_player *player = NULL;
	assert_ok(vitr_picture_file_open(&file, &desc, &last_error));
	vitr_image image = decode_frame(&file, size, 0, &player);
	vitr_player_release(&player);
	vitr_picture_file_close(&file);
	return image;
}

void premultiply(vitr_image *image)
{
	for (size_t i = 0; i < image_bytes(image->size); i++)
		if (i % 4 != 3)
			image->pixels[i] =
				(uint8_t)lround(image->pixels[i] * image->pixels[i | 3] / 255.0);
}

double mean_difference(const vitr_image *a, const vitr_image *b)
{
	ck_assert(a->size.width == b->size.width && a->size.height == b->size.height);
	double sum = 0;
	for (size_t i = 0; i < image_bytes(a->size); i++)
		sum += abs(a->pixels[i] - b->pixels[i]);
	return sum / (double)image_bytes(a->size);
}
