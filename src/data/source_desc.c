#include "data/source_desc.h"

#include <stddef.h>
#include <vitrine/support.h>

#define ENDPOINT(field) offsetof(vitr_endpoint, field)
#define SOURCE(field) offsetof(vitr_source_desc, field)
#define FIELD(type, base, offset) (*(type *)((uintptr_t)(base) + (offset)))

static const size_t endpoint_texts[] = {
	ENDPOINT(url),	     ENDPOINT(username), ENDPOINT(password),  ENDPOINT(ca_file),
	ENDPOINT(cert_file), ENDPOINT(key_file), ENDPOINT(client_id),
};
static const size_t source_texts[] = {
	SOURCE(name), SOURCE(topic),   SOURCE(payload_available), SOURCE(method),
	SOURCE(path), SOURCE(decimal), SOURCE(encoding),	  SOURCE(timestamp),
};
static const size_t source_values[] = { SOURCE(headers), SOURCE(query), SOURCE(body), SOURCE(argv),
					SOURCE(availability) };

/* Goes on after a failure, so that no field is left pointing at the original. */
static bool own_texts(void *base, const size_t *offsets, size_t count, vitr_error *error)
{
	bool ok = true;
	for (size_t i = 0; i < count; i++) {
		char **text = &FIELD(char *, base, offsets[i]);
		if (*text) {
			*text = vitr_copy_string(*text, error);
			ok = ok && *text;
		}
	}
	return ok;
}

static void free_texts(void *base, const size_t *offsets, size_t count)
{
	for (size_t i = 0; i < count; i++)
		free(FIELD(char *, base, offsets[i]));
}

static bool same_texts(const void *a, const void *b, const size_t *offsets, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		const char *x = FIELD(char *, a, offsets[i]), *y = FIELD(char *, b, offsets[i]);
		if (x != y && (!x || !y || strcmp(x, y) != 0))
			return false;
	}
	return true;
}

bool vitr_endpoint_copy(vitr_endpoint *copy, const vitr_endpoint *endpoint, vitr_error *error)
{
	*copy = *endpoint;
	return own_texts(copy, endpoint_texts, VITR_COUNT(endpoint_texts), error);
}

void vitr_endpoint_release(vitr_endpoint *copy)
{
	free_texts(copy, endpoint_texts, VITR_COUNT(endpoint_texts));
}

bool vitr_endpoint_equal(const vitr_endpoint *a, const vitr_endpoint *b)
{
	return same_texts(a, b, endpoint_texts, VITR_COUNT(endpoint_texts));
}

bool vitr_source_desc_copy(vitr_source_desc *copy, const vitr_source_desc *desc, vitr_error *error)
{
	*copy = *desc;
	bool ok = vitr_endpoint_copy(&copy->endpoint, &desc->endpoint, error);
	for (size_t i = 0; i < VITR_COUNT(source_values); i++)
		json_incref(FIELD(json_t *, copy, source_values[i]));
	return own_texts(copy, source_texts, VITR_COUNT(source_texts), error) && ok;
}

void vitr_source_desc_release(vitr_source_desc *copy)
{
	vitr_endpoint_release(&copy->endpoint);
	free_texts(copy, source_texts, VITR_COUNT(source_texts));
	for (size_t i = 0; i < VITR_COUNT(source_values); i++)
		json_decref(FIELD(json_t *, copy, source_values[i]));
}

bool vitr_source_desc_equal(const vitr_source_desc *a, const vitr_source_desc *b)
{
	for (size_t i = 0; i < VITR_COUNT(source_values); i++) {
		const json_t *x = FIELD(json_t *, a, source_values[i]);
		const json_t *y = FIELD(json_t *, b, source_values[i]);
		if (x != y && !json_equal(x, y))
			return false;
	}
	return a->kind == b->kind && a->stream == b->stream && a->format == b->format &&
	       a->every_s == b->every_s && a->timeout_s == b->timeout_s &&
	       a->stale_after_s == b->stale_after_s &&
	       vitr_endpoint_equal(&a->endpoint, &b->endpoint) &&
	       same_texts(a, b, source_texts, VITR_COUNT(source_texts));
}
