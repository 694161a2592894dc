#include "gpu/preamble.h"

#include <string.h>

#define INSTANCE_ROW(row) \
	{ \
		&(const vitr_attribute){ "instance" #row, VITR_MAX_LOCATIONS + (row), "vec4", \
					 VITR_PLAIN_DECODER(instance##row, vec4) }, \
			VITR_TYPE_FLOAT, 4, offsetof(vitr_instance, rows[row]), false \
	}

static const vitr_field instance_fields[] = { INSTANCE_ROW(0), INSTANCE_ROW(1), INSTANCE_ROW(2) };

const vitr_format vitr_instance_format = { "instance", instance_fields, 3, sizeof(vitr_instance) };

const vitr_field *vitr_program_field(const vitr_program_desc *desc, unsigned location)
{
	if (location < VITR_MAX_LOCATIONS)
		return vitr_layout_field(&desc->layout, location, NULL);
	return desc->instanced ? &instance_fields[location - VITR_MAX_LOCATIONS] : NULL;
}

static void print_inputs(FILE *out, const vitr_program_desc *desc)
{
	/* All inputs come first, because a decoder may read another's. */
	for (unsigned location = 0; location < VITR_ALL_LOCATIONS; location++) {
		const vitr_field *field = vitr_program_field(desc, location);
		if (field)
			fprintf(out, "attribute %s a_%s;\n", field->attribute->glsl_type,
				field->attribute->name);
	}
	for (unsigned location = 0; location < VITR_ALL_LOCATIONS; location++) {
		const vitr_field *field = vitr_program_field(desc, location);
		if (field)
			fputs(field->attribute->decoder, out);
	}
}

static bool starts_with(const char *line, const char *word)
{
	return strncmp(line + strspn(line, " \t"), word, strlen(word)) == 0;
}

/* #extension must come before our declarations. Blank lines keep the line numbers true. */
static void print_lines(FILE *out, const char *source, bool extensions)
{
	for (const char *line = source; *line;) {
		size_t length = strcspn(line, "\n");
		bool extension = starts_with(line, "#extension");
		if (extension == extensions && !starts_with(line, "#version 100"))
			fprintf(out, "%.*s\n", (int)length, line);
		else if (!extensions)
			fputc('\n', out);
		line += length + (line[length] == '\n');
	}
}

void vitr_shader_print(FILE *out, const vitr_program_desc *desc, vitr_stage stage)
{
	fputs("#version 100\n", out);
	print_lines(out, desc->sources[stage], true);
	for (unsigned bit = 0; bit < 64; bit++)
		if (desc->macro_mask >> bit & 1)
			fprintf(out, "#define %s 1\n", desc->macros[bit]);
	fputs("precision highp float;\n", out);
	if (stage == VITR_STAGE_VERTEX)
		print_inputs(out, desc);
	for (int i = 0; i < VITR_SHADER_CHUNKS; i++)
		if (desc->chunks[stage][i])
			fputs(desc->chunks[stage][i], out);
	fputs("#line 1\n", out);
	print_lines(out, desc->sources[stage], false);
}
