/* A screen file, as `vitrine check` reads it. One that passes is also laid out and touched. */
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
	fuzz_write("model.bin", (const float[9]){ 0, 0, 0, 1, 0, 0, 0, 1, 1 }, 9 * sizeof(float));
	write_text("model.gltf",
		   "{\"asset\":{\"version\":\"2.0\"},"
		   "\"nodes\":[{\"name\":\"Valve\",\"mesh\":0},{\"name\":\"Pump\",\"mesh\":0}],"
		   "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
		   "\"buffers\":[{\"uri\":\"model.bin\",\"byteLength\":36}],"
		   "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"accessors\":"
		   "[{\"bufferView\":0,\"componentType\":5126,\"type\":\"VEC3\",\"count\":3}]}");
}

/* A tap, then a drag. */
static void touch(vitr_kiosk *kiosk, double x, double y)
{
	const vitr_event events[] = {
		{ VITR_EVENT_DOWN, .x = x },
		{ VITR_EVENT_UP, .x = x },
		{ VITR_EVENT_TAP, .x = x },
		{ VITR_EVENT_DOWN, .x = x },
		{ VITR_EVENT_DRAG, .x = x + 20, .dx = 20, .phase = VITR_PHASE_BEGIN },
		{ VITR_EVENT_DRAG, .x = x + 40, .dx = 20, .phase = VITR_PHASE_UPDATE },
		{ VITR_EVENT_UP, .x = x + 40 },
		{ VITR_EVENT_DRAG, .x = x + 40, .velocity_x = 300, .phase = VITR_PHASE_END },
	};
	for (size_t i = 0; i < VITR_COUNT(events); i++) {
		vitr_event event = events[i];
		event.y = y;
		event.finger = 1;
		event.output = vitr_renderer_get_output(stage_renderer());
		vitr_kiosk_handle(kiosk, &event);
	}
}

static bool mentions(vitr_bytes input, const char *word)
{
	return memmem(input.data, input.size, word, strlen(word)) != NULL;
}

static bool lay_out(const char *path, vitr_bytes input)
{
	vitr_kiosk *kiosk = stage_open(path, NULL);
	if (!kiosk)
		return false;
	/* This would also wait for sources, which give nothing here. */
	if (mentions(input, "model.gltf") && !mentions(input, "data") && !mentions(input, "url"))
		vitr_kiosk_settle(kiosk, 0, &(vitr_error){ .code = VITR_OK });
	stage_pose(kiosk, 0);
	for (size_t i = input.size; i < input.size + 2; i++)
		touch(kiosk, (double)(i * 211 % 640), (double)(i * 97 % 360));
	stage_pose(kiosk, 0.05);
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
	/* Those would start a child program. */
	return mentions(input, "dot.svg") || mentions(input, "slideshow") || lay_out(path, input);
}
