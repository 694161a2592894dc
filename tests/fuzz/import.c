/* What we read of STL, OBJ, MTL, PLY and a 3MF's model part, before assimp sees them. */
#include <expat.h>
#include <setjmp.h>
#include <stdarg.h>

#include "asset/import/3mf.h"
#include "asset/sniff.h"
#include "fuzz.h"

const char fuzz_name[] = "import";

/* A failure ends the real module. Here it unwinds, in steps that leave nothing behind. */
static jmp_buf *way_out;
static bool failed;

static void attempt(void (*step)(void *user), void *user)
{
	jmp_buf here, *outer = way_out;
	way_out = &here;
	if (!failed && setjmp(here) == 0)
		step(user);
	way_out = outer;
}

typedef struct line_call {
	line_writer *write;
	void *user;
	vitr_bytes line;
	size_t number;
	FILE *out;
} line_call;

static void write_line(void *user)
{
	const line_call *call = user;
	call->write(call->user, call->line, call->number, call->out);
}

static void attempt_line(void *user, vitr_bytes line, size_t number, FILE *out)
{
	const line_call *call = user;
	attempt(write_line, &(line_call){ call->write, call->user, line, number, out });
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
_Noreturn void __wrap_fail(const char *format, ...) VITR_PRINTF(1);
__typeof__(rewrite_lines) __wrap_rewrite_lines, __real_rewrite_lines;

void __wrap_fail(const char *format, ...)
{
	char text[400];
	va_list arguments;
	va_start(arguments, format);
	REQUIRE(vsnprintf(text, sizeof(text), format, arguments) > 0);
	va_end(arguments);
	failed = true;
	longjmp(*way_out, 1);
}

void __wrap_rewrite_lines(vitr_bytes *text, line_writer *write, void *user)
{
	__real_rewrite_lines(text, attempt_line, &(line_call){ .write = write, .user = user });
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void mend(void *user)
{
	converter *c = user;
	if (strcmp(c->format, "mtl") == 0)
		mend_library(c, &c->file, "library");
	else
		mend_model(c);
}

typedef struct element {
	joiner *joiner;
	const char *name, **attributes;
} element;

static void join(void *user)
{
	const element *e = user;
	if (e->attributes)
		join_start(e->joiner, e->name, e->attributes);
	else
		join_end(e->joiner, e->name);
}

static void on_start(void *j, const char *name, const char **attributes)
{
	attempt(join, &(element){ j, name, attributes });
}

static void on_end(void *j, const char *name)
{
	attempt(join, &(element){ j, name, NULL });
}

/* With no archive around it, whose checksums would be in the way. It is read as both parts. */
static void join_parts(converter *c)
{
	joiner j = { c,
		     fopen("/dev/null", "we"),
		     "root.model",
		     .ids = json_object(),
		     .palettes = json_object(),
		     .uv_groups = json_object() };
	for (int i = 0; i < 2; i++) {
		j.part = i == 0 ? "other.model" : j.root;
		XML_Parser parser = XML_ParserCreate(NULL);
		REQUIRE(parser && j.out);
		XML_SetUserData(parser, &j);
		XML_SetElementHandler(parser, on_start, on_end);
		if (!XML_Parse(parser, (const char *)c->file.data, (int)c->file.size, true))
			failed = true;
		XML_ParserFree(parser);
	}
	fclose(j.out);
	json_decref(j.ids);
	json_decref(j.palettes);
	json_decref(j.uv_groups);
	free(j.corner_colors);
	free(j.corner_uvs);
}

static const char *format_of(vitr_bytes file)
{
	static const char *const starts[][2] = {
		{ "ply", "ply" }, { "newmtl", "mtl" }, { "#", "obj" },
		{ "v", "obj" },	  { "<", "xml" },
	};
	for (size_t i = 0; i < VITR_COUNT(starts); i++)
		if (vitr_starts_with(file.data, file.size, starts[i][0]))
			return starts[i][1];
	return "stl";
}

bool fuzz_one(vitr_bytes input)
{
	converter c = { format_of(input),
			.file = { vitr_copy(input.data, input.size, 1, NULL), input.size } };
	json_t **tables[] = { &c.true_names, &c.corner_colors, &c.corner_uvs, &c.packed_images,
			      &c.tilings };
	for (size_t i = 0; i < VITR_COUNT(tables); i++)
		*tables[i] = json_object();
	failed = false;
	if (strcmp(c.format, "xml") == 0)
		join_parts(&c);
	else
		attempt(mend, &c);
	for (size_t i = 0; i < VITR_COUNT(tables); i++)
		json_decref(*tables[i]);
	free(c.file.data);
	return !failed;
}
