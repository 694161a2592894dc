#include "data/binding.h"

#include <time.h>
#include <vitrine/support.h>

#include "data/expr/tree.h"
#include "data/expr/value.h"

/* Bytes and items that one evaluation may handle, so that no expression holds up the screen. */
#define EVALUATION_BUDGET ((int64_t)16 << 20)

struct vitr_binding {
	vitr_expr *root;
	char *source;
	json_t *names; /* each with its offset in the source */
	int period;
};

static void need_period(vitr_binding *binding, int period)
{
	if (period && (!binding->period || period < binding->period))
		binding->period = period;
}

static bool add_name(vitr_binding *binding, const char *name, size_t offset)
{
	return json_object_get(binding->names, name) ||
	       json_object_set_new(binding->names, name, json_integer((json_int_t)offset)) == 0;
}

static bool note_reads(vitr_binding *binding, const vitr_expr *expr, const vitr_expr *parent)
{
	if (!expr)
		return true;
	need_period(binding, vitr_expr_period(expr, parent));
	bool ok = expr->kind != VITR_EXPR_NAME ||
		  add_name(binding, json_string_value(expr->value), expr->offset);
	for (size_t i = 0; ok && i < expr->count; i++)
		ok = note_reads(binding, expr->operands[i], expr);
	return ok;
}

/* Takes `root`. */
static vitr_binding *create(vitr_expr *root, const char *source, vitr_error *error)
{
	vitr_binding *binding = root ? vitr_alloc(1, sizeof(*binding), error) : NULL;
	if (!binding) {
		vitr_expr_release(root);
		return NULL;
	}
	binding->root = root;
	if (!source)
		return binding;
	binding->source = vitr_copy_string(source, error);
	binding->names = json_object();
	if (binding->source && binding->names && note_reads(binding, root, NULL))
		return binding;
	vitr_error_set(error, VITR_ERROR_MEMORY, "out of memory");
	vitr_binding_destroy(binding);
	return NULL;
}

vitr_binding *vitr_binding_compile(const char *text, size_t *offset, vitr_error *error)
{
	return create(vitr_expr_parse_template(text, offset, error), text, error);
}

vitr_binding *vitr_binding_constant(json_t *value, vitr_error *error)
{
	return create(vitr_expr_leaf(VITR_EXPR_CONSTANT, value, error), NULL, error);
}

vitr_binding *vitr_binding_collection(bool is_map, vitr_error *error)
{
	return create(vitr_expr_create(is_map ? VITR_EXPR_MAP : VITR_EXPR_LIST, error), "", error);
}

bool vitr_binding_add(vitr_binding *whole, const char *key, vitr_binding *part, vitr_error *error)
{
	if (key &&
	    !vitr_expr_append(whole->root,
			      vitr_expr_leaf(VITR_EXPR_CONSTANT, json_string(key), error), error))
		return false;
	part->root->references++;
	need_period(whole, part->period);
	if (!vitr_expr_append(whole->root, part->root, error))
		return false;
	return !part->names || json_object_update_missing(whole->names, part->names) == 0 ||
	       vitr_fail(error, VITR_ERROR_MEMORY, "out of memory");
}

void vitr_binding_destroy(vitr_binding *binding)
{
	if (!binding)
		return;
	vitr_expr_release(binding->root);
	json_decref(binding->names);
	free(binding->source);
	free(binding);
}

static vitr_evaluation begin(const vitr_binding *binding, const vitr_scope *scope)
{
	vitr_evaluation evaluation = { .scope = scope, .budget = EVALUATION_BUDGET };
	while (scope && !scope->world)
		scope = scope->parent;
	if (scope)
		evaluation.world = *scope->world;
	else if (binding->period)
		evaluation.world.now = (double)time(NULL);
	return evaluation;
}

vitr_reading vitr_binding_evaluate(const vitr_binding *binding, const vitr_scope *scope)
{
	if (!binding)
		return (vitr_reading){ 0 };
	vitr_evaluation evaluation = begin(binding, scope);
	vitr_reading result = vitr_expr_evaluate(binding->root, &evaluation);
	if (evaluation.budget < 0)
		vitr_reading_release(&result);
	if (vitr_value_is_time(result.value)) {
		json_t *text = vitr_value_as_text(result);
		json_decref(result.value);
		result.value = text;
	}
	return result;
}

void vitr_binding_visit_absent(const vitr_binding *binding, const vitr_scope *scope,
			       vitr_absent_fn *visit, void *user)
{
	vitr_evaluation evaluation = begin(binding, scope);
	evaluation.on_absent = visit;
	evaluation.user = user;
	vitr_reading result = vitr_expr_evaluate(binding->root, &evaluation);
	vitr_reading_release(&result);
}

bool vitr_binding_is_constant(const vitr_binding *binding)
{
	return !binding || (!binding->period && json_object_size(binding->names) == 0);
}

const char *vitr_binding_source(const vitr_binding *binding)
{
	return binding && binding->source ? binding->source : "";
}

const char *vitr_binding_name(const vitr_binding *binding, size_t index)
{
	void *entry = binding ? json_object_iter(binding->names) : NULL;
	while (entry && index-- > 0)
		entry = json_object_iter_next(binding->names, entry);
	return json_object_iter_key(entry);
}

bool vitr_binding_reads(const vitr_binding *binding, const char *name)
{
	return binding && json_object_get(binding->names, name);
}

size_t vitr_binding_name_offset(const vitr_binding *binding, const char *name)
{
	return (size_t)json_integer_value(json_object_get(binding->names, name));
}

static void visit_fields(const vitr_expr *expr, const char *name, vitr_field_fn *visit, void *user)
{
	if (!expr)
		return;
	if (expr->kind == VITR_EXPR_INDEX) {
		const vitr_expr *whole = expr->operands[0], *key = expr->operands[1];
		if (whole->kind == VITR_EXPR_NAME && key->kind == VITR_EXPR_CONSTANT &&
		    json_is_string(key->value) &&
		    strcmp(json_string_value(whole->value), name) == 0)
			visit(user, json_string_value(key->value), whole->offset);
	}
	for (size_t i = 0; i < expr->count; i++)
		visit_fields(expr->operands[i], name, visit, user);
}

void vitr_binding_visit_fields(const vitr_binding *binding, const char *name, vitr_field_fn *visit,
			       void *user)
{
	visit_fields(binding->root, name, visit, user);
}

int vitr_binding_period(const vitr_binding *binding)
{
	return binding ? binding->period : 0;
}
