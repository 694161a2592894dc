/* A screen file, as `vitrine check` reads it. One that passes is also opened and laid out. */
#include "fuzz.h"
#include "stage.h"

const char fuzz_name[] = "screen";

static void write_text(const char *name, const char *text)
{
	fuzz_write(name, text, strlen(text));
}

/* What an input may name. */
static void write_neighbours(void)
{
	write_text("secrets.yaml", "token: hunter2hunter2\npin: 1234\nlist: [1]\n");
	write_text("part.yaml", "- { type: text, text: \"${name}\" }\n- { type: clock }\n");
	write_text("names.yaml", "name: Hall\nlimit: 250\n");
	write_text("loop.yaml", "- !include screen.yaml\n");
	write_text("dot.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='4' height='4'/>");
	write_text("model.gltf",
		   "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"name\":\"Valve\",\"mesh\":0}],"
		   "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
		   "\"accessors\":[{\"componentType\":5126,\"type\":\"VEC3\",\"count\":3}]}");
}

static bool lay_out(const char *path)
{
	vitr_kiosk *kiosk = stage_open(path, NULL);
	if (!kiosk)
		return false;
	stage_pose(kiosk, 0);
	vitr_kiosk_go(kiosk, "next", &(vitr_error){ .code = VITR_OK });
	stage_pose(kiosk, 0.1);
	stage_pose(kiosk, 61);
	vitr_kiosk_close(kiosk);
	return true;
}

bool fuzz_one(vitr_bytes input)
{
	static bool prepared;
	if (!prepared) {
		write_neighbours();
		prepared = stage_renderer() != NULL;
	}
	const char *path = fuzz_write("screen.yaml", input.data, input.size);
	if (!vitr_kiosk_check(path, stage_hear, NULL))
		return false;
	/* Those start workers, and child programs or the GPU. */
	bool loads = memmem(input.data, input.size, "model.gltf", 10) ||
		     memmem(input.data, input.size, "dot.svg", 7) ||
		     memmem(input.data, input.size, "slideshow", 9);
	return loads || lay_out(path);
}
