#include "asset/radiance.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <vitrine/support.h>

#include "base/file.h"

enum {
	MAX_HEADER_BYTES = 1 << 20,
	MAX_SIDE = 32768,
	MAX_PIXELS = MAX_SIDE * (MAX_SIDE / 2),
	LINE_BYTES = 128,
	/* 2^48 is far above any real light, and leaves room to add such pixels in floats. */
	MAX_EXPONENT = 128 + 48,
};

/* One of the two directions in which the file runs through the picture. */
typedef struct axis {
	bool vertical, reversed;
	int count;   /* in the file */
	int kept;    /* in the result */
	size_t step; /* floats between neighbours in the result */
} axis;

typedef struct reader {
	FILE *file;
	axis rows, columns;
	uint8_t *planes; /* one row: all its reds, then greens, blues and exponents */
	float *shrunk_row;
	float powers[256];
} reader;

/* How a pixel of the file divides between two neighbours in the result. */
typedef struct share {
	size_t first, second;
	float first_weight, second_weight;
} share;

static bool bad_input(vitr_error *error, const char *cause)
{
	return vitr_fail(error, VITR_ERROR_INPUT, "%s", cause);
}

static bool ended_early(FILE *file, vitr_error *error)
{
	if (ferror(file))
		return vitr_fail(error, VITR_ERROR_SYSTEM, "%m");
	return bad_input(error, "the file ends early");
}

/* Keeps the start of a long line, and drops white space from its end. */
static bool read_line(FILE *file, char line[LINE_BYTES], int *budget, vitr_error *error)
{
	size_t length = 0;
	for (int c = getc_unlocked(file); c != '\n'; c = getc_unlocked(file)) {
		if (c == EOF)
			return ended_early(file, error);
		if (--*budget < 0)
			return bad_input(error, "longer than the limit of 1 MiB");
		if (length < LINE_BYTES - 1)
			line[length++] = isprint(c) ? (char)c : ' ';
	}
	while (length > 0 && line[length - 1] == ' ')
		length--;
	line[length] = '\0';
	return true;
}

static bool check_signature(FILE *file, vitr_error *error)
{
	char start[2] = { 0 };
	if (fread(start, 1, sizeof(start), file) == 0)
		return ferror(file) ? ended_early(file, error) : bad_input(error, "is empty");
	if (memcmp(start, "v/", 2) == 0)
		return bad_input(error, "is an OpenEXR picture; save it as Radiance .hdr");
	if (memcmp(start, "#?", 2) != 0)
		return bad_input(error, "is not a Radiance .hdr picture: it lacks \"#?RADIANCE\"");
	return ungetc('?', file) != EOF || ended_early(file, error);
}

static bool check_variable(const char *line, vitr_error *error)
{
	static const char key[] = "FORMAT=";
	if (strncmp(line, key, strlen(key)) != 0)
		return true;
	const char *format = line + strlen(key);
	format += strspn(format, " ");
	if (strcmp(format, "32-bit_rle_rgbe") == 0)
		return true;
	return vitr_fail(error, VITR_ERROR_INPUT,
			 "the format is \"%s\"; save it as RGB (32-bit_rle_rgbe)", format);
}

/* Reads such as "-Y 512", and moves `*text` past it. */
static bool parse_axis(const char **text, axis *parsed)
{
	const char *at = *text + strspn(*text, " ");
	if ((at[0] != '+' && at[0] != '-') || (at[1] != 'X' && at[1] != 'Y'))
		return false;
	char *end;
	long count = strtol(at + 2, &end, 10);
	if (count < 1)
		return false;
	parsed->vertical = at[1] == 'Y';
	/* The format's Y points up. */
	parsed->reversed = (at[0] == '+') == parsed->vertical;
	parsed->count = (int)VITR_MIN(count, MAX_SIDE + 1);
	*text = end;
	return true;
}

static bool parse_size(reader *in, const char *line, vitr_error *error)
{
	const char *at = line;
	if (!parse_axis(&at, &in->rows) || !parse_axis(&at, &in->columns) || *at ||
	    in->rows.vertical == in->columns.vertical)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "\"%s\" is not a size such as \"-Y 512 +X 1024\"", line);
	if (VITR_MAX(in->rows.count, in->columns.count) > MAX_SIDE ||
	    in->rows.count * in->columns.count > MAX_PIXELS)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "\"%s\" is larger than the limit of %dx%d", line, MAX_SIDE,
				 MAX_SIDE / 2);
	return true;
}

static bool read_header(reader *in, vitr_error *error)
{
	char line[LINE_BYTES];
	int budget = MAX_HEADER_BYTES;
	do {
		if (!read_line(in->file, line, &budget, error) || !check_variable(line, error))
			return false;
	} while (line[0]);
	return read_line(in->file, line, &budget, error) && parse_size(in, line, error);
}

static bool read_runs(FILE *file, uint8_t *plane, size_t width, vitr_error *error)
{
	for (size_t x = 0; x < width;) {
		int code = getc_unlocked(file);
		int value = getc_unlocked(file);
		if (value == EOF)
			return ended_early(file, error);
		size_t count = (size_t)(code > 128 ? code - 128 : code);
		if (count == 0 || count > width - x)
			return bad_input(error, "a run does not fit the row; the file is damaged");
		memset(plane + x, value, code > 128 ? count : 1);
		if (code <= 128 && fread(plane + x + 1, 1, count - 1, file) != count - 1)
			return ended_early(file, error);
		x += count;
	}
	return true;
}

/* Whole pixels, of which `pixel` is the first. (1, 1, 1, n) repeats the one before. */
static bool read_flat_row(reader *in, uint8_t pixel[4], vitr_error *error)
{
	size_t width = (size_t)in->columns.count;
	unsigned shift = 0;
	for (size_t x = 0;;) {
		bool repeat = pixel[0] == 1 && pixel[1] == 1 && pixel[2] == 1;
		size_t count = repeat ? (size_t)pixel[3] << shift : 1;
		if ((repeat && (x == 0 || shift > 8)) || count > width - x)
			return bad_input(error,
					 "a repeat does not fit the row; the file is damaged");
		for (size_t c = 0; c < 4; c++) {
			uint8_t *at = in->planes + c * width + x;
			memset(at, repeat ? at[-1] : pixel[c], count);
		}
		shift = repeat ? shift + 8 : 0;
		x += count;
		if (x == width)
			return true;
		if (fread(pixel, 4, 1, in->file) != 1)
			return ended_early(in->file, error);
	}
}

static bool read_row(reader *in, vitr_error *error)
{
	size_t width = (size_t)in->columns.count;
	uint8_t start[4];
	if (fread(start, 4, 1, in->file) != 1)
		return ended_early(in->file, error);
	if (width < 8 || width > 0x7fff || start[0] != 2 || start[1] != 2 || start[2] > 0x7f)
		return read_flat_row(in, start, error);

	size_t stated = (size_t)start[2] << 8 | start[3];
	if (stated != width)
		return vitr_fail(error, VITR_ERROR_INPUT, "has %zu pixels, but the header says %zu",
				 stated, width);
	for (size_t c = 0; c < 4; c++)
		if (!read_runs(in->file, in->planes + c * width, width, error))
			return false;
	return true;
}

static share share_of(const axis *along, int index)
{
	int start = (along->reversed ? along->count - 1 - index : index) * along->kept;
	int first = start / along->count;
	int inside = VITR_MIN((first + 1) * along->count - start, along->kept);
	return (share){
		.first = (size_t)first,
		.second = (size_t)VITR_MIN(first + 1, along->kept - 1),
		.first_weight = (float)inside / (float)along->count,
		.second_weight = (float)(along->kept - inside) / (float)along->count,
	};
}

static void shrink_row(reader *in, const share *columns)
{
	size_t width = (size_t)in->columns.count;
	memset(in->shrunk_row, 0, (size_t)in->columns.kept * 3 * sizeof(float));
	for (size_t x = 0; x < width; x++) {
		float power = in->powers[in->planes[3 * width + x]];
		for (size_t c = 0; c < 3; c++) {
			/* Writers round down. */
			float value = ((float)in->planes[c * width + x] + 0.5F) * power;
			in->shrunk_row[columns[x].first * 3 + c] += value * columns[x].first_weight;
			in->shrunk_row[columns[x].second * 3 + c] +=
				value * columns[x].second_weight;
		}
	}
}

static void add_row(const reader *in, float *row, float weight)
{
	for (size_t x = 0; x < (size_t)in->columns.kept && weight > 0; x++)
		for (size_t c = 0; c < 3; c++)
			row[x * in->columns.step + c] += in->shrunk_row[x * 3 + c] * weight;
}

static bool read_rows(reader *in, share *columns, float *rgb, vitr_error *error)
{
	for (int exponent = 1; exponent < 256; exponent++)
		in->powers[exponent] = ldexpf(1, VITR_MIN(exponent, MAX_EXPONENT) - (128 + 8));
	for (int x = 0; x < in->columns.count; x++)
		columns[x] = share_of(&in->columns, x);

	for (int y = 0; y < in->rows.count; y++) {
		if (!read_row(in, error))
			return vitr_fail_in(error, "row %d of %d", y + 1, in->rows.count);
		shrink_row(in, columns);
		share row = share_of(&in->rows, y);
		add_row(in, rgb + row.first * in->rows.step, row.first_weight);
		add_row(in, rgb + row.second * in->rows.step, row.second_weight);
	}
	return true;
}

static vitr_size fit_axes(reader *in, vitr_size largest)
{
	axis *across = in->rows.vertical ? &in->columns : &in->rows;
	axis *down = in->rows.vertical ? &in->rows : &in->columns;
	double factor = fmin(1, fmin((double)largest.width / across->count,
				     (double)largest.height / down->count));
	across->kept = (int)fmax(1, round(across->count * factor));
	down->kept = (int)fmax(1, round(down->count * factor));
	across->step = 3;
	down->step = 3 * (size_t)across->kept;
	return (vitr_size){ across->kept, down->kept };
}

static bool read_picture(FILE *file, vitr_size largest, vitr_hdr_image *image, vitr_error *error)
{
	reader in = { .file = file };
	if (!check_signature(file, error))
		return false;
	if (!read_header(&in, error))
		return vitr_fail_in(error, "header");

	vitr_size size = fit_axes(&in, largest);
	float *rgb = vitr_alloc((size_t)size.width * (size_t)size.height, 3 * sizeof(float), error);
	share *columns = vitr_alloc((size_t)in.columns.count, sizeof(*columns), error);
	in.planes = vitr_alloc((size_t)in.columns.count, 4, error);
	in.shrunk_row = vitr_alloc((size_t)in.columns.kept, 3 * sizeof(float), error);
	bool ok =
		rgb && columns && in.planes && in.shrunk_row && read_rows(&in, columns, rgb, error);
	free(in.shrunk_row);
	free(in.planes);
	free(columns);
	if (ok)
		*image = (vitr_hdr_image){ rgb, size };
	else
		free(rgb);
	return ok;
}

bool vitr_radiance_read(const char *path, vitr_size largest, vitr_hdr_image *image,
			vitr_error *error)
{
	*image = (vitr_hdr_image){ 0 };
	struct stat status;
	int fd = vitr_file_open(path, &status, error);
	if (fd < 0)
		return false;
	FILE *file = fdopen(fd, "rb");
	if (!file) {
		vitr_error_set(error, VITR_ERROR_MEMORY, "%m");
		close(fd);
		return false;
	}
	bool ok = read_picture(file, largest, image, error);
	(void)fclose(file);
	return ok;
}
