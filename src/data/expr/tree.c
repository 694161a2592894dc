#include "data/expr/tree.h"

#include <vitrine/support.h>

enum { MAX_DEPTH = 200 };

vitr_expr *vitr_expr_create(vitr_expr_kind kind, vitr_error *error)
{
	vitr_expr *expr = vitr_alloc(1, sizeof(*expr), error);
	if (expr)
		*expr = (vitr_expr){ .kind = kind, .references = 1 };
	return expr;
}

void vitr_expr_release(vitr_expr *expr)
{
	if (!expr || --expr->references > 0)
		return;
	for (size_t i = 0; i < expr->count; i++)
		vitr_expr_release(expr->operands[i]);
	json_decref(expr->value);
	free(expr->operands);
	free(expr);
}

vitr_expr *vitr_expr_leaf(vitr_expr_kind kind, json_t *value, vitr_error *error)
{
	vitr_expr *expr = value ? vitr_expr_create(kind, error) : NULL;
	if (expr)
		expr->value = value;
	else if (value)
		json_decref(value);
	else
		vitr_error_set(error, VITR_ERROR_INPUT, "this is too large, or is not UTF-8");
	return expr;
}

bool vitr_expr_place(vitr_expr *expr, size_t index, vitr_expr *operand, vitr_error *error)
{
	if (!operand)
		return false;
	bool ok = operand->depth < MAX_DEPTH ||
		  vitr_fail(error, VITR_ERROR_INPUT, "the expression is more than %d steps deep",
			    MAX_DEPTH);
	if (!ok || !vitr_reserve(&expr->operands, &expr->capacity, index + 1, sizeof(vitr_expr *),
				 error)) {
		vitr_expr_release(operand);
		return false;
	}
	while (expr->count <= index)
		expr->operands[expr->count++] = NULL;
	expr->operands[index] = operand;
	expr->depth = VITR_MAX(expr->depth, operand->depth + 1);
	return true;
}

bool vitr_expr_append(vitr_expr *expr, vitr_expr *operand, vitr_error *error)
{
	return vitr_expr_place(expr, expr->count, operand, error);
}
