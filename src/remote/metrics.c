/* Prometheus's text format, version 0.0.4. */
#include <math.h>
#include <time.h>

#include "data/hub.h"
#include "data/notation.h"
#include "remote/status.h"

/* By Prometheus's convention, the counters are those whose names end so. */
static void introduce(FILE *out, const char *name, const char *help)
{
	bool counts = strcmp(strrchr(name, '_'), "_total") == 0;
	fprintf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name,
		counts ? "counter" : "gauge");
}

static void write_label(FILE *out, const char *label, const char *text)
{
	json_t *valid = vitr_status_text(text);
	fprintf(out, "{%s=\"", label);
	for (const char *c = json_string_value(valid); c && *c; c++) {
		if (strchr("\\\"\n", *c))
			fputc('\\', out);
		fputc(*c == '\n' ? 'n' : *c, out);
	}
	fputs("\"}", out);
	json_decref(valid);
}

static void write_sample(FILE *out, const char *name, const char *label, const char *text,
			 double value)
{
	char number[VITR_NUMBER_SIZE] = "NaN";
	if (!isnan(value))
		vitr_print_number(number, value);
	fputs(name, out);
	if (label)
		write_label(out, label, text);
	fprintf(out, " %s\n", number);
}

static void write_plain(FILE *out, const char *name, const char *help, double value)
{
	introduce(out, name, help);
	write_sample(out, name, NULL, NULL, value);
}

static void write_info(FILE *out, const char *name, const char *help, const char *label,
		       const char *text)
{
	introduce(out, name, help);
	write_sample(out, name, label, text, 1);
}

static void write_sources(FILE *out, const vitr_hub *hub)
{
	static const char *const families[][2] = {
		{ "vitrine_source_age_seconds", "Time since a value arrived; NaN if none has." },
		{ "vitrine_source_fresh", "1 if the source has a value that is not stale." },
		{ "vitrine_source_values_total", "Values that have arrived." },
		{ "vitrine_source_faults_total", "Failures to reach or to read the source." },
	};
	vitr_source_status s;
	for (size_t family = 0; family < VITR_COUNT(families); family++)
		for (size_t i = 0; vitr_hub_status(hub, i, &s); i++) {
			const double values[] = { round(s.age_s * 1e3) / 1e3,
						  s.state == VITR_SOURCE_FRESH, (double)s.values,
						  (double)s.faults };
			if (i == 0)
				introduce(out, families[family][0], families[family][1]);
			write_sample(out, families[family][0], "source", s.name, values[family]);
		}
}

static void write_refusal(FILE *out, const char *fault)
{
	write_plain(out, "vitrine_edit_refused", "1 while the screen file has faults.",
		    fault != NULL);
}

static void write_kiosk(FILE *out, vitr_kiosk *kiosk)
{
	vitr_kiosk_status now = vitr_kiosk_get_status(kiosk);
	write_info(out, "vitrine_page_info", "The page in front.", "page", now.page);
	write_plain(out, "vitrine_alert_shown", "1 while an alert has the screen.",
		    now.alert != NULL);
	write_refusal(out, now.fault);
	write_sources(out, vitr_kiosk_get_hub(kiosk));
}

void vitr_status_write_metrics(const vitr_showing *subject, uint64_t captures, FILE *out)
{
	vitr_output_info output = vitr_output_get_info(vitr_renderer_get_output(subject->renderer));
	struct timespec cpu;
	clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &cpu);
	write_info(out, "vitrine_build_info", "The version that runs.", "version", vitr_version());
	write_plain(out, "vitrine_uptime_seconds", "Time since the program started.",
		    floor((double)(vitr_now_ns() - subject->started_ns) / 1e9));
	write_plain(out, "vitrine_frames_total", "Frames shown on the display.",
		    (double)output.frames_shown);
	write_plain(out, "vitrine_frames_missed_total", "Refreshes by which frames came late.",
		    (double)output.frames_missed);
	write_plain(out, "vitrine_captures_total", "Pictures taken for browsers and snapshots.",
		    (double)captures);
	write_plain(out, "vitrine_display_connected", "1 while there is a display.",
		    output.connected);
	write_plain(out, "vitrine_display_powered", "0 while the screen sleeps.", output.powered);
	write_plain(out, "vitrine_display_brightness_ratio", "Brightness, with any dimming.",
		    output.brightness);
	write_plain(out, "vitrine_gpu_memory_bytes", "Memory in buffers and textures.",
		    (double)vitr_renderer_get_info(subject->renderer).gpu_bytes);
	write_plain(out, "process_resident_memory_bytes", "Memory that the process has in RAM.",
		    vitr_resident_bytes());
	write_plain(out, "process_cpu_seconds_total", "CPU time that the process has used.",
		    round((double)cpu.tv_sec * 1e3 + (double)cpu.tv_nsec / 1e6) / 1e3);
	if (subject->kiosk)
		write_kiosk(out, subject->kiosk);
	else if (subject->fault)
		write_refusal(out, subject->fault);
}
