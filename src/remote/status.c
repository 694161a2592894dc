#include "remote/status.h"

#include <math.h>
#include <unistd.h>
#include <unistr.h>

#include "data/hub.h"
#include "screen/spec/spec.h"

json_t *vitr_status_text(const char *text)
{
	if (!text)
		return json_null();
	size_t size = strlen(text);
	uint8_t *copy = vitr_copy(text, size, 1, NULL);
	for (const uint8_t *at = copy; at && (at = u8_check(at, size - (size_t)(at - copy)));)
		copy[at - copy] = '?';
	json_t *value = json_stringn((const char *)copy, size);
	free(copy);
	return value;
}

double vitr_resident_bytes(void)
{
	char line[128];
	FILE *file = fopen("/proc/self/statm", "re");
	const char *second = file && fgets(line, sizeof(line), file) ? strchr(line, ' ') : NULL;
	if (file)
		fclose(file);
	return second ? strtod(second, NULL) * (double)sysconf(_SC_PAGESIZE) : NAN;
}

/*
 * A file's or a program's name may be a secret, which whoever met the fault could not know. Never
 * for text that came from outside: its sender would learn from the stars which guess was a PIN.
 */
static json_t *discreet_text(const vitr_kiosk *kiosk, const char *text)
{
	char *copy = text ? vitr_copy_string(text, NULL) : NULL;
	if (copy)
		vitr_spec_hide(vitr_kiosk_get_spec(kiosk), copy);
	json_t *value = vitr_status_text(copy);
	free(copy);
	return value;
}

static json_t *list_faults(const vitr_kiosk *kiosk)
{
	json_t *list = json_array();
	const char *text;
	for (size_t i = 0; (text = vitr_kiosk_get_fault(kiosk, i)); i++)
		json_array_append_new(list, discreet_text(kiosk, text));
	return list;
}

static json_t *list_pages(const vitr_kiosk *kiosk)
{
	json_t *list = json_array();
	vitr_kiosk_page page;
	for (size_t i = 0; vitr_kiosk_get_page(kiosk, i, &page); i++)
		json_array_append_new(list, vitr_status_text(page.name));
	return list;
}

static json_t *describe_sources(vitr_kiosk *kiosk, bool *troubled)
{
	static const char *const states[] = { [VITR_SOURCE_WAITING] = "waiting",
					      [VITR_SOURCE_FRESH] = "fresh",
					      [VITR_SOURCE_STALE] = "stale" };
	json_t *sources = json_object();
	vitr_source_status s;
	for (size_t i = 0; vitr_hub_status(vitr_kiosk_get_hub(kiosk), i, &s); i++) {
		*troubled |= s.fault || s.state == VITR_SOURCE_STALE;
		json_object_set_new(sources, s.name,
				    json_pack("{ss so}", "state", states[s.state], "fault",
					      discreet_text(kiosk, s.fault)));
	}
	return sources;
}

static json_t *describe_kiosk(vitr_kiosk *kiosk)
{
	vitr_kiosk_status now = vitr_kiosk_get_status(kiosk);
	bool troubled = now.fault;
	json_t *sources = describe_sources(kiosk, &troubled);
	/* clang-format off */
	return json_pack("{so so si so so so so so sb}",
		"page", vitr_status_text(now.page),
		"pages", list_pages(kiosk),
		"brightness", (int)lround(100 * now.full_brightness),
		"alert", vitr_status_text(now.alert),
		"message", vitr_status_text(now.message),
		"faults", list_faults(kiosk),
		"warning", vitr_status_text(now.warning),
		"sources", sources,
		"problem", troubled);
	/* clang-format on */
}

static json_t *describe_fault(const char *fault)
{
	return json_pack("{s[o] sb}", "faults", vitr_status_text(fault), "problem", true);
}

json_t *vitr_status_describe(const vitr_showing *subject)
{
	vitr_output_info output = vitr_output_get_info(vitr_renderer_get_output(subject->renderer));
	bool powered =
		subject->kiosk ? vitr_kiosk_get_status(subject->kiosk).awake : output.powered;
	/* clang-format off */
	json_t *status = json_pack("{ss so so si si ss si}",
		"version", vitr_version(),
		"file", vitr_status_text(basename(subject->path)),
		"display", vitr_status_text(output.connected ? output.name : NULL),
		"width", output.width,
		"height", output.height,
		"power", powered ? "on" : "off",
		"brightness", (int)lround(100 * output.brightness));
	/* clang-format on */
	if (!subject->kiosk && !subject->fault)
		return status;
	json_t *more =
		subject->kiosk ? describe_kiosk(subject->kiosk) : describe_fault(subject->fault);
	if (json_object_update_new(status, more) == 0)
		return status;
	json_decref(status);
	return NULL;
}

void vitr_status_add_counters(const vitr_showing *subject, json_t *status)
{
	vitr_output_info output = vitr_output_get_info(vitr_renderer_get_output(subject->renderer));
	/* clang-format off */
	json_object_update_new(status, json_pack("{sI sI sI so*}",
		"uptime", (json_int_t)((vitr_now_ns() - subject->started_ns) / VITR_NS_PER_S),
		"frames", (json_int_t)output.frames_shown,
		"frames_missed", (json_int_t)output.frames_missed,
		"memory_mib", json_real(round(vitr_resident_bytes() / (1 << 20)))));
	/* clang-format on */
}
