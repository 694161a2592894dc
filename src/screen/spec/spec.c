#include "screen/spec/spec.h"

#include "screen/spec/node.h"

const vitr_spec *vitr_spec_child(const vitr_spec *spec, const char *key)
{
	if (!spec || !key)
		return spec;
	for (size_t i = 0; i < spec->count; i++)
		if (spec->children[i].name && strcmp(spec->children[i].name, key) == 0)
			return &spec->children[i];
	return NULL;
}

#define GETTER(type, function, value, absent) \
	type function(const vitr_spec *spec, const char *key) \
	{ \
		spec = vitr_spec_child(spec, key); \
		return spec ? (value) : (absent); \
	}

GETTER(bool, vitr_spec_has, spec->given, false)
GETTER(const char *, vitr_spec_text, spec->text, NULL)
GETTER(double, vitr_spec_number, spec->number, 0)
GETTER(int, vitr_spec_integer, (int)VITR_MAX(VITR_MIN(spec->number, INT32_MAX), INT32_MIN), 0)
GETTER(bool, vitr_spec_bool, spec->number != 0, false)
GETTER(int, vitr_spec_word, spec->word, -1)
GETTER(const char *, vitr_spec_path, spec->path, NULL)
GETTER(const vitr_binding *, vitr_spec_binding, spec->binding, NULL)
GETTER(size_t, vitr_spec_count, spec->count, 0)

const vitr_spec *vitr_spec_item(const vitr_spec *spec, const char *key, size_t index)
{
	spec = vitr_spec_child(spec, key);
	return spec && index < spec->count ? &spec->children[index] : NULL;
}

const char *vitr_spec_name(const vitr_spec *spec)
{
	return spec ? spec->name : NULL;
}

const vitr_spec *vitr_spec_parent(const vitr_spec *spec)
{
	return spec ? spec->parent : NULL;
}

const vitr_table *vitr_spec_table(const vitr_spec *spec)
{
	return !spec ? NULL : spec->variant ? spec->variant : spec->table;
}

const char *vitr_spec_folder(const vitr_spec *spec)
{
	return spec ? spec->node->spot.file->folder : NULL;
}

bool vitr_spec_reads(const vitr_spec *spec, const char *name)
{
	if (!spec || spec->binding)
		return spec && vitr_binding_reads(spec->binding, name);
	for (size_t i = 0; i < spec->count; i++)
		if (vitr_spec_reads(&spec->children[i], name))
			return true;
	return false;
}

int vitr_spec_period(const vitr_spec *spec)
{
	if (!spec || spec->binding)
		return spec ? vitr_binding_period(spec->binding) : 0;
	int least = 0;
	for (size_t i = 0; i < spec->count; i++) {
		int period = vitr_spec_period(&spec->children[i]);
		if (period && (!least || period < least))
			least = period;
	}
	return least;
}

static bool same_text(const char *a, const char *b)
{
	return a == b || (a && b && strcmp(a, b) == 0);
}

bool vitr_spec_equal(const vitr_spec *a, const vitr_spec *b)
{
	if (!a || !b)
		return a == b;
	if (a->shape != b->shape || a->count != b->count || a->given != b->given ||
	    a->number != b->number || a->live != b->live || !same_text(a->text, b->text) ||
	    !same_text(a->path, b->path) ||
	    (a->text && a->key->kind == VITR_KEY_ANY && a->node->plain != b->node->plain))
		return false;
	for (size_t i = 0; i < a->count; i++) {
		const vitr_spec *mine = &a->children[i];
		const vitr_spec *other = a->shape == VITR_SPEC_TABLE
						 ? vitr_spec_child(b, mine->name)
						 : &b->children[i];
		if (!other || !same_text(mine->name, other->name) || !vitr_spec_equal(mine, other))
			return false;
	}
	return true;
}
