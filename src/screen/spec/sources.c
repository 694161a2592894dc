#include "screen/spec/sources.h"

#include <math.h>

#include "data/source_desc.h"
#include "screen/spec/node.h"

static void check_source(const vitr_spec *spec, vitr_spec_faults *faults);

/* clang-format off */
const vitr_table vitr_endpoint_table = { "endpoint", .keys = (const vitr_key[]){
	{ "url", VITR_KEY_TEXT, VITR_KEY_SECRET, .help = "The broker or server." },
	{ "username", VITR_KEY_TEXT, .help = "Who logs in." },
	{ "password", VITR_KEY_TEXT, VITR_KEY_SECRET, .help = "Best kept as a !secret." },
	{ "ca_file", VITR_KEY_PATH, .help = "The authority to trust, in place of the system's." },
	{ "cert_file", VITR_KEY_PATH, .help = "A client certificate." },
	{ "key_file", VITR_KEY_PATH, .help = "The private key of the client certificate." },
	{ 0 },
} };

static const vitr_table mqtt_table = {
	"mqtt", "A topic on an MQTT broker.", .base = &vitr_endpoint_table,
	.keys = (const vitr_key[]){
	{ "url", VITR_KEY_TEXT, VITR_KEY_REQUIRED | VITR_KEY_SECRET,
	  .help = "The broker: mqtt://host, or mqtts://host for TLS." },
	{ "topic", VITR_KEY_TEXT, VITR_KEY_REQUIRED,
	  .help = "With + or #, the value is an object keyed by those levels." },
	{ "client_id", VITR_KEY_TEXT, .help = "By default, a random one." },
	{ "availability", VITR_KEY_TEXT, VITR_KEY_LIST,
	  .help = "Topics that must all say that the sender is alive." },
	{ "payload_available", VITR_KEY_TEXT, .help = "What they say when it is." },
	{ 0 },
} };

static const vitr_table http_table = {
	"http", "A URL that is fetched again and again.", .base = &vitr_endpoint_table,
	.shorthand = "url", .keys = (const vitr_key[]){
	{ "url", VITR_KEY_TEXT, VITR_KEY_REQUIRED | VITR_KEY_SECRET, .help = "What to fetch." },
	{ "method", VITR_KEY_TEXT, .help = "By default GET, or POST if there is a body." },
	{ "headers", VITR_KEY_TEXT, VITR_KEY_MAP | VITR_KEY_SECRET,
	  .help = "Such as Authorization: !secret token." },
	{ "query", VITR_KEY_TEXT, VITR_KEY_MAP, .help = "Fields that are encoded into the URL." },
	{ "body", VITR_KEY_ANY, .help = "Text goes as it is, and all else as JSON." },
	{ 0 },
} };

/* In the order of vitr_source_kind and vitr_data_format. */
static const char *const kinds[] = { "mqtt", "http", "file", "command", "stdin", "system" };
static const char *const formats[] = { "auto", "json", "csv", "text", NULL };

const vitr_table vitr_source_table = {
	"source", "Where a value comes from.", .one_of = "mqtt http file command stdin system",
	.check = check_source, .keys = (const vitr_key[]){
	{ "mqtt", VITR_KEY_TABLE, .table = &mqtt_table, .help = "A topic on an MQTT broker." },
	{ "http", VITR_KEY_TABLE, .table = &http_table, .help = "A URL, or a URL with settings." },
	{ "file", VITR_KEY_PATH, VITR_KEY_CHANGING, .help = "A file that is read when it changes." },
	{ "command", VITR_KEY_TEXT, VITR_KEY_LIST,
	  .help = "A program and its arguments, as a list. No shell is used." },
	{ "stdin", VITR_KEY_BOOL, .help = "Each line of standard input is a value." },
	{ "system", VITR_KEY_BOOL, .help = "This machine's own figures." },
	{ "stream", VITR_KEY_BOOL, .help = "The command keeps running, and each line is a value." },
	{ "every", VITR_KEY_DURATION, .min = 0.05, .max = INFINITY, .help = "How often it is read." },
	{ "timeout", VITR_KEY_DURATION, .min = 0.01, .max = INFINITY,
	  .help = "How long a request or a command may take." },
	{ "stale_after", VITR_KEY_DURATION, .min = 0.01, .max = INFINITY, .words = VITR_WORDS("never"),
	  .help = "The age at which a value looks stale." },
	{ "timestamp", VITR_KEY_TEXT,
	  .help = "A field, such as meta.time, that says when the value was measured." },
	{ "format", VITR_KEY_WORD, .fallback = "auto", .words = formats, .help = "How it is read." },
	{ "decimal", VITR_KEY_WORD, .words = VITR_WORDS(".", ","),
	  .help = "The decimal mark of a CSV file that leaves it open." },
	{ "encoding", VITR_KEY_TEXT, .help = "Such as windows-1252. By default, UTF-8." },
	{ 0 },
} };
/* clang-format on */

/* The document keeps it. */
static json_t *json_of(const vitr_spec *spec, const char *key)
{
	spec = vitr_spec_child(spec, key);
	if (!spec || !spec->binding ||
	    (spec->shape == VITR_SPEC_SCALAR && vitr_yaml_is_null(spec->node)))
		return NULL;
	json_t *value = vitr_binding_evaluate(spec->binding, NULL).value;
	return vitr_document_keep(spec->document, vitr_binding_constant(value, NULL)) ? value
										      : NULL;
}

static vitr_source_desc describe(const vitr_spec *spec)
{
	size_t kind = 0;
	while (kind + 1 < VITR_COUNT(kinds) && !vitr_spec_has(spec, kinds[kind]))
		kind++;
	const vitr_spec *inner = vitr_spec_child(spec, kinds[kind]);
	bool is_command = kind == VITR_SOURCE_COMMAND;
	return (vitr_source_desc){
		.name = vitr_spec_name(spec),
		.kind = (vitr_source_kind)kind,
		.endpoint = { .url = vitr_spec_text(inner, "url"),
			      .username = vitr_spec_text(inner, "username"),
			      .password = vitr_spec_text(inner, "password"),
			      .ca_file = vitr_spec_path(inner, "ca_file"),
			      .cert_file = vitr_spec_path(inner, "cert_file"),
			      .key_file = vitr_spec_path(inner, "key_file"),
			      .client_id = vitr_spec_text(inner, "client_id") },
		.topic = vitr_spec_text(inner, "topic"),
		.availability = json_of(inner, "availability"),
		.payload_available = vitr_spec_text(inner, "payload_available"),
		.method = vitr_spec_text(inner, "method"),
		.headers = json_of(inner, "headers"),
		.query = json_of(inner, "query"),
		.body = json_of(inner, "body"),
		.path = is_command ? vitr_spec_folder(inner) : vitr_spec_path(spec, "file"),
		.argv = json_of(spec, "command"),
		.stream = vitr_spec_bool(spec, "stream"),
		.format = (vitr_data_format)vitr_spec_word(spec, "format"),
		.decimal = vitr_spec_text(spec, "decimal"),
		.encoding = vitr_spec_text(spec, "encoding"),
		.timestamp = vitr_spec_text(spec, "timestamp"),
		.every_s = vitr_spec_number(spec, "every"),
		.timeout_s = vitr_spec_number(spec, "timeout"),
		.stale_after_s = vitr_spec_word(spec, "stale_after") == 0
					 ? INFINITY
					 : vitr_spec_number(spec, "stale_after"),
	};
}

static void refuse_key(const vitr_spec *spec, vitr_spec_faults *faults, const char *key,
		       const char *kind)
{
	if (vitr_spec_has(spec, key))
		vitr_spec_name_fault(faults, vitr_spec_child(spec, key),
				     "\"%s\" does nothing beside \"%s\"", key, kind);
}

static void check_source(const vitr_spec *spec, vitr_spec_faults *faults)
{
	vitr_source_desc desc = describe(spec);
	const char *kind = kinds[desc.kind];
	const vitr_spec *inner = vitr_spec_child(spec, kind);
	if (desc.kind != VITR_SOURCE_COMMAND)
		refuse_key(spec, faults, "stream", kind);
	if (desc.kind == VITR_SOURCE_MQTT || desc.kind == VITR_SOURCE_STDIN)
		refuse_key(spec, faults, "every", kind);
	if (desc.kind != VITR_SOURCE_HTTP && desc.kind != VITR_SOURCE_COMMAND)
		refuse_key(spec, faults, "timeout", kind);
	if (inner->key->kind == VITR_KEY_BOOL && !vitr_spec_bool(inner, NULL))
		vitr_spec_fault(faults, inner, "write \"%s: true\", or remove the source", kind);
	if (strcmp(desc.name, "now") == 0 || strcmp(desc.name, "page") == 0)
		vitr_spec_name_fault(faults, spec, "\"%s\" already means something else in {{ }}",
				     desc.name);
	if (desc.kind == VITR_SOURCE_COMMAND && inner->node->text && strchr(inner->node->text, ' '))
		vitr_spec_fault(faults, inner,
				"write a command as a list, such as [df, -h]; for a pipe, "
				"[sh, -c, \"df | wc\"]");
	vitr_error error;
	if (!vitr_source_desc_check(&desc, &error))
		vitr_spec_fault(faults, inner, "%s", error.message);
}

vitr_source_desc *vitr_spec_sources(const vitr_spec *data, size_t *count, vitr_error *error)
{
	*count = vitr_spec_count(data, NULL);
	vitr_source_desc *descs = vitr_alloc(*count, sizeof(*descs), error);
	for (size_t i = 0; descs && i < *count; i++)
		descs[i] = describe(vitr_spec_item(data, NULL, i));
	if (!descs || !data || !data->document->out_of_memory)
		return descs;
	free(descs);
	vitr_error_set(error, VITR_ERROR_MEMORY, "out of memory");
	return NULL;
}
