/*
 * The first line is a value with {{ }}. The rest is a source's payload, which it reads as `data`
 * (JSON or text), `rows` (CSV) or `old` (stale).
 */
#include <unistr.h>

#include "data/binding.h"
#include "data/color.h"
#include "data/notation.h"
#include "data/payload.h"
#include "fuzz.h"

const char fuzz_name[] = "expression";

static json_t *parse(vitr_bytes payload, vitr_data_format format)
{
	vitr_error error = { .code = VITR_OK };
	json_t *value = vitr_payload_parse(payload.data, payload.size,
					   &(vitr_source_desc){ .format = format }, format, &error);
	REQUIRE(value || error.message[0]);
	return value;
}

static bool look_up(void *payload, const char *name, vitr_reading *reading)
{
	bool rows = strcmp(name, "rows") == 0, old = strcmp(name, "old") == 0;
	if (!rows && !old && strcmp(name, "data") != 0)
		return false;
	json_t *value = parse(*(vitr_bytes *)payload, rows ? VITR_DATA_CSV : VITR_DATA_AUTO);
	*reading = vitr_reading_take(value, old);
	if (old && json_is_object(reading->value))
		reading->stale_parts = json_pack("{sb s{sb}}", "a", true, "b", "0", true);
	return true;
}

static void visit(void *source, const char *field, size_t offset)
{
	REQUIRE(field && offset < strlen(source));
}

/* As widgets take text from a source. */
static void read_notations(const char *text, double number)
{
	char printed[VITR_NUMBER_SIZE];
	vitr_format_number(printed, number, -1, 0);
	vitr_parse_duration(text, &number);
	vitr_parse_time_of_day(text, &number);
	vitr_parse_time(text, &number);
	vitr_parse_color(text, (float[4]){ 0 });
}

static bool evaluate(const vitr_binding *binding, vitr_bytes payload)
{
	vitr_scope scope = { look_up, &payload, .world = &(vitr_world){ .now = 1774744215 } };
	vitr_reading result = vitr_binding_evaluate(binding, &scope);
	char *text = vitr_reading_text(result);
	REQUIRE(text && !u8_check((const uint8_t *)text, strlen(text)));
	double number = 0;
	vitr_reading_number(result, &number);
	vitr_reading_truth(result);
	read_notations(text, number);
	bool known = result.value && !result.incomplete;
	free(text);
	vitr_reading_release(&result);
	return known;
}

static bool run(char *source, vitr_bytes payload)
{
	size_t offset = 0;
	vitr_error error = { .code = VITR_OK };
	vitr_binding *binding = vitr_binding_compile(source, &offset, &error);
	REQUIRE(binding || (error.message[0] && offset <= strlen(source)));
	if (!binding)
		return false;
	const char *name;
	for (size_t i = 0; (name = vitr_binding_name(binding, i)); i++) {
		REQUIRE(vitr_binding_reads(binding, name));
		REQUIRE(vitr_binding_name_offset(binding, name) < strlen(source));
		vitr_binding_visit_fields(binding, name, visit, source);
	}
	vitr_binding_period(binding);
	bool ok = evaluate(binding, payload);
	vitr_binding_destroy(binding);
	return ok;
}

bool fuzz_one(vitr_bytes input)
{
	static bool zoned;
	if (!zoned)
		zoned = setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1) == 0;
	char *source = fuzz_text(input);
	size_t length = strcspn(source, "\n"), skipped = VITR_MIN(length + 1, input.size);
	source[length] = '\0';
	/* No other text gets past the YAML reader. */
	bool ok = !u8_check((const uint8_t *)source, length) &&
		  run(source, (vitr_bytes){ input.data + skipped, input.size - skipped });
	free(source);
	return ok;
}
