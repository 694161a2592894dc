#include "stage.h"

#include "data/task.h"
#include "fuzz.h"
#include "screen/spec/document.h"

static vitr_renderer *renderer;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
__typeof__(vitr_task_start) __wrap_vitr_task_start, __real_vitr_task_start;
__typeof__(vitr_document_join) __wrap_vitr_document_join, __real_vitr_document_join;

static void do_nothing(vitr_task *task, void *user)
{
	(void)task, (void)user;
}

/* Every connection and every command would begin here. */
vitr_task *__wrap_vitr_task_start(vitr_crew *crew, const vitr_task_desc *desc, vitr_error *error)
{
	vitr_task_desc idle = *desc;
	idle.run = do_nothing;
	return __real_vitr_task_start(crew, &idle, error);
}

/* Whatever path an input names, it gets one in the scratch folder. */
const char *__wrap_vitr_document_join(vitr_document *document, const char *folder, const char *path)
{
	return __real_vitr_document_join(document, folder,
					 *path == '/' || strstr(path, "..") ? "outside" : path);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* Each screen reads fontconfig's rules anew, and the system's would take most of the time. */
static void limit_fonts(void)
{
	static const char rules[] =
		"<fontconfig><cachedir>/var/cache/fontconfig</cachedir>"
		"<dir>/usr/share/fonts/truetype/inter-vf</dir>"
		"<dir>/usr/share/fonts/truetype/material-design-icons-iconfont</dir>"
		"</fontconfig>";
	setenv("FONTCONFIG_FILE", fuzz_write("fonts.conf", rules, strlen(rules)), 1);
}

static void destroy_renderer(void)
{
	vitr_renderer_destroy(renderer);
}

vitr_renderer *stage_renderer(void)
{
	vitr_renderer_desc desc = { .output = { .headless = true, .width = 640, .height = 360 },
				    .quality = VITR_QUALITY_LOW };
	if (!renderer) {
		limit_fonts();
		renderer = vitr_renderer_create(&desc, NULL);
		REQUIRE(renderer && atexit(destroy_renderer) == 0);
	}
	return renderer;
}

void stage_hear(void *user, const char *message)
{
	(void)user;
	REQUIRE(strlen(message) > 0);
}

vitr_kiosk *stage_open(const char *path, const char *const *sets)
{
	vitr_kiosk_desc desc = { .path = path,
				 .mode = VITR_KIOSK_OFFLINE,
				 .sets = sets,
				 .now = "2026-03-29T01:59:50",
				 .fault = stage_hear,
				 .warn = stage_hear };
	while (sets && sets[desc.set_count])
		desc.set_count++;
	return vitr_kiosk_open(stage_renderer(), &desc);
}

void stage_pose(vitr_kiosk *kiosk, double seconds)
{
	vitr_error error = { .code = VITR_OK };
	if (!vitr_kiosk_pose(kiosk, seconds, &error))
		stage_hear(NULL, error.message);
}
