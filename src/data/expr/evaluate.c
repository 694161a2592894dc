/* Walks a tree. Missing and stale carry through everything but `and`, `or` and what catches them.
 */
#include <string.h>

#include "data/expr/tree.h"

static vitr_reading operand(const vitr_expr *expr, size_t index, vitr_evaluation *evaluation)
{
	return index < expr->count && expr->operands[index]
		       ? vitr_expr_evaluate(expr->operands[index], evaluation)
		       : VITR_NO_VALUE;
}

static vitr_reading look_up(const char *name, const vitr_scope *scope)
{
	for (; scope; scope = scope->parent) {
		vitr_reading reading = VITR_NO_VALUE;
		if (scope->name && strcmp(scope->name, name) == 0)
			return vitr_reading_copy(scope->reading);
		if (scope->look_up && scope->look_up(scope->user, name, &reading))
			return reading;
	}
	return VITR_NO_VALUE;
}

static vitr_reading index_into(const vitr_expr *expr, vitr_evaluation *evaluation)
{
	vitr_reading whole = operand(expr, 0, evaluation), key = operand(expr, 1, evaluation);
	vitr_reading part = vitr_value_aged(vitr_value_index(whole, key.value), key.stale);
	if (!part.value && expr->operands[1]->kind == VITR_EXPR_CONSTANT)
		vitr_note_field(evaluation, whole.value, key.value);
	/* {'a': 'Unknown'}[x] is the author's own text, not a sensor's. */
	if (!part.value && expr->operands[0]->kind == VITR_EXPR_MAP && json_is_string(key.value)) {
		json_t *text = json_object_get(whole.value, json_string_value(key.value));
		part.value = json_is_string(text) ? json_incref(text) : NULL;
	}
	vitr_reading_release(&whole);
	vitr_reading_release(&key);
	return part;
}

static vitr_reading make_list(const vitr_expr *expr, vitr_evaluation *evaluation)
{
	vitr_reading list = vitr_value_list();
	for (size_t i = 0; i < expr->count; i++)
		vitr_reading_add(&list, NULL, operand(expr, i, evaluation));
	return list;
}

static vitr_reading make_map(const vitr_expr *expr, vitr_evaluation *evaluation)
{
	vitr_reading map = { .value = json_object() };
	for (size_t i = 0; map.value && i < expr->count; i += 2) {
		vitr_reading key = operand(expr, i, evaluation);
		json_t *name = vitr_value_as_text(key);
		if (name)
			vitr_reading_add(
				&map, json_string_value(name),
				vitr_value_aged(operand(expr, i + 1, evaluation), key.stale));
		else
			vitr_reading_release(&map);
		json_decref(name);
		vitr_reading_release(&key);
	}
	return map;
}

static bool settles(vitr_reading side, vitr_truth decisive)
{
	return vitr_reading_truth(side) == decisive && !side.stale;
}

/* `and` or `or`, which one side that is `decisive` settles whatever the other is. Takes both. */
static vitr_reading combine(vitr_reading a, vitr_reading b, vitr_truth decisive)
{
	vitr_truth first = vitr_reading_truth(a), second = vitr_reading_truth(b);
	vitr_reading result;
	if (first == decisive) {
		bool confirmed = json_is_boolean(a.value) && settles(b, decisive);
		result = confirmed ? vitr_value_truth(decisive) : vitr_reading_copy(a);
	} else if (second == decisive) {
		result = vitr_reading_copy(b);
	} else if (first == VITR_UNDECIDED) {
		result = (vitr_reading){ .stale = a.stale || b.stale };
	} else {
		result = vitr_value_aged(vitr_reading_copy(b), a.stale);
	}
	vitr_reading_release(&a);
	vitr_reading_release(&b);
	return result;
}

static vitr_reading logic(const vitr_expr *expr, vitr_evaluation *evaluation, vitr_truth decisive)
{
	vitr_reading a = operand(expr, 0, evaluation);
	return settles(a, decisive) ? a : combine(a, operand(expr, 1, evaluation), decisive);
}

static vitr_reading conditional(const vitr_expr *expr, vitr_evaluation *evaluation)
{
	vitr_reading condition = operand(expr, 1, evaluation);
	vitr_truth truth = vitr_reading_truth(condition);
	vitr_reading result = truth == VITR_UNDECIDED
				      ? VITR_NO_VALUE
				      : operand(expr, truth == VITR_TRUE ? 0 : 2, evaluation);
	result = vitr_value_aged(result, condition.stale);
	vitr_reading_release(&condition);
	return result;
}

static vitr_reading call_filter(const vitr_expr *expr, vitr_evaluation *evaluation)
{
	vitr_reading arguments[VITR_EXPR_MAX_ARGUMENTS];
	vitr_call call = { .filter = expr->filter,
			   .inner = expr->inner,
			   .evaluation = evaluation,
			   .subject = operand(expr, 0, evaluation),
			   .arguments = arguments };
	for (; call.count + 1 < expr->count; call.count++) {
		arguments[call.count] = operand(expr, call.count + 1, evaluation);
		call.given |= (unsigned)(expr->operands[call.count + 1] != NULL) << call.count;
	}
	vitr_reading result = vitr_expr_filter_apply(&call);
	vitr_reading_release(&call.subject);
	for (size_t i = 0; i < call.count; i++)
		vitr_reading_release(&arguments[i]);
	return result;
}

static vitr_reading compare(const vitr_expr *expr, vitr_evaluation *evaluation)
{
	vitr_reading left = operand(expr, 0, evaluation), all = vitr_value_bool(true);
	for (size_t i = 1; i < expr->count && !settles(all, VITR_FALSE); i++) {
		vitr_reading right = operand(expr->operands[i], 1, evaluation);
		vitr_reading one = vitr_call_other(&(vitr_call){ .evaluation = evaluation },
						   expr->operands[i]->filter, left, &right, 1);
		all = i == 1 ? one : combine(all, one, VITR_FALSE);
		vitr_reading_release(&left);
		left = right;
	}
	vitr_reading_release(&left);
	return all;
}

static vitr_reading make_text(const vitr_expr *expr, vitr_evaluation *evaluation)
{
	vitr_writer writer = { 0 };
	bool stale = false;
	for (size_t i = 0; i < expr->count; i++) {
		vitr_reading part = operand(expr, i, evaluation);
		vitr_write_reading(&writer, part);
		stale |= part.stale;
		vitr_reading_release(&part);
	}
	return vitr_value_aged(vitr_writer_finish(&writer), stale);
}

vitr_reading vitr_expr_evaluate(const vitr_expr *expr, vitr_evaluation *evaluation)
{
	switch (expr->kind) {
	case VITR_EXPR_CONSTANT:
		return (vitr_reading){ .value = json_is_null(expr->value)
							? NULL
							: json_incref(expr->value) };
	case VITR_EXPR_NAME:
		return look_up(json_string_value(expr->value), evaluation->scope);
	case VITR_EXPR_NOW:
		return vitr_value_time(evaluation->world.now);
	case VITR_EXPR_INDEX:
		return index_into(expr, evaluation);
	case VITR_EXPR_LIST:
		return make_list(expr, evaluation);
	case VITR_EXPR_MAP:
		return make_map(expr, evaluation);
	case VITR_EXPR_AND:
		return logic(expr, evaluation, VITR_FALSE);
	case VITR_EXPR_OR:
		return logic(expr, evaluation, VITR_TRUE);
	case VITR_EXPR_IF:
		return conditional(expr, evaluation);
	case VITR_EXPR_CALL:
		return call_filter(expr, evaluation);
	case VITR_EXPR_COMPARE:
		return compare(expr, evaluation);
	case VITR_EXPR_TEXT:
		return make_text(expr, evaluation);
	}
	return VITR_NO_VALUE;
}
