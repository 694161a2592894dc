#include <stdarg.h>
#include <stdio.h>

#include "screen/widgets/slips.h"

#define AS_POINTER(name) &vitr_##name##_class,
static const vitr_widget_class *const classes[] = { VITR_CLASSES(AS_POINTER) };

const vitr_table *vitr_widget_variant(size_t index)
{
	return index < VITR_COUNT(classes) ? &classes[index]->table : NULL;
}

vitr_widget *vitr_widget_create(const vitr_spec *spec, vitr_host *host, const vitr_placing *placing,
				vitr_error *error)
{
	const vitr_widget_class *class = (const vitr_widget_class *)vitr_spec_table(spec);
	vitr_widget *widget = vitr_alloc(1, class->bytes, error);
	if (!widget)
		return NULL;
	bool bare = placing->nested ||
		    (class->traits & VITR_TRAIT_BARE && !vitr_spec_has(spec, "title"));
	*widget = (vitr_widget){
		.class = class,
		.host = host,
		.theme = host->theme,
		.spec = spec,
		.placing = *placing,
		.item = vitr_copy_string(placing->item ? placing->item : "", error),
		.size = class->size,
		.has_card = vitr_spec_has(spec, "card") ? vitr_spec_bool(spec, "card") : !bare,
	};
	vitr_widget_bind(widget, &widget->title, spec, "title");
	vitr_widget_bind(widget, &widget->icon, spec, "icon");
	vitr_widget_bind(widget, &widget->condition, spec, "if");
	/* So that the lines of a list are evenly spaced. */
	if (placing->nested && class->traits & VITR_TRAIT_ROW)
		widget->size.weight = 0.4F;
	if (widget->item && (!class->create || class->create(widget, error)))
		return widget;
	vitr_widget_destroy(widget);
	return NULL;
}

void vitr_widget_destroy(vitr_widget *widget)
{
	if (!widget)
		return;
	for (vitr_live *live = widget->lives; live; live = live->next)
		vitr_live_release(live);
	if (widget->class->destroy)
		widget->class->destroy(widget);
	free(widget->item);
	free(widget);
}

vitr_widget_size vitr_widget_get_size(const vitr_widget *widget)
{
	return widget->size;
}

void vitr_widget_bind(vitr_widget *widget, vitr_live *live, const vitr_spec *spec, const char *key)
{
	*live = (vitr_live){ .binding = vitr_spec_binding(spec, key),
			     .spec = vitr_spec_child(spec, key) };
	if (!live->binding)
		return;
	live->next = widget->lives;
	widget->lives = live;
}

bool vitr_widget_update(vitr_widget *widget)
{
	bool first = !widget->updated, changed = first;
	bool was_stale = widget->data_stale, was_missing = widget->data_missing;
	widget->updated = true;
	widget->stale = widget->missing = false;
	for (vitr_live *live = widget->lives; live; live = live->next) {
		bool constant = vitr_binding_is_constant(live->binding);
		live->replaced = false;
		live->changed =
			(first || !constant) && vitr_live_update(live, widget->placing.scope);
		live->changed |= first;
		live->replaced |= first;
		changed |= live->changed;
		widget->stale |= live->reading.stale;
		widget->missing |= vitr_live_is_missing(live);
		if (!constant)
			vitr_warn_of_slips(widget, live);
	}
	if (widget->class->update)
		changed = widget->class->update(widget, changed);
	widget->data_stale = widget->stale;
	widget->data_missing = widget->missing;
	return changed || first || widget->title.changed || widget->icon.changed ||
	       widget->stale != was_stale || widget->missing != was_missing;
}

void vitr_widget_doubt(vitr_widget *widget, bool stale, bool missing)
{
	bool was_stale = widget->stale, was_missing = widget->missing;
	widget->stale = widget->data_stale || stale;
	widget->missing = widget->data_missing || missing;
	/* The heading was drawn with no room for the mark, or with room for another. */
	if (widget->stale != was_stale || widget->missing != was_missing)
		widget->mark.width = 0;
}

double vitr_widget_draw(vitr_widget *widget, vitr_rect rect)
{
	const float least = 4;
	widget->rect = vitr_rect_snap(rect);
	widget->inside = (vitr_rect){ 0 };
	if (!(rect.width >= least && rect.height >= least))
		return INFINITY;
	vitr_card_draw(widget);
	double due = INFINITY;
	if (widget->inside.width >= least && widget->inside.height >= least)
		due = widget->class->draw(widget, widget->inside);
	vitr_card_draw_mark(widget);
	return due;
}

bool vitr_widget_is_waiting(const vitr_widget *widget)
{
	return widget->waiting;
}

vitr_rect vitr_widget_get_inside(const vitr_widget *widget)
{
	return widget->inside;
}

vitr_response vitr_widget_handle(vitr_widget *widget, const vitr_event *event)
{
	return widget->class->handle ? widget->class->handle(widget, event) : VITR_IGNORED;
}

void vitr_widget_reset(vitr_widget *widget)
{
	if (widget->class->reset)
		widget->class->reset(widget);
}

void vitr_widget_hide(vitr_widget *widget)
{
	if (widget->class->hide)
		widget->class->hide(widget);
}

uint32_t vitr_hash_text(const char *text, uint32_t seed)
{
	uint32_t hash = 2166136261U ^ seed;
	for (; *text; text++)
		hash = (hash ^ (uint8_t)*text) * 16777619U;
	return hash;
}

void vitr_widget_warn(vitr_widget *widget, const vitr_spec *spec, const char *format, ...)
{
	vitr_error error = { .code = VITR_ERROR_INPUT };
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(error.message, sizeof(error.message), format, arguments);
	va_end(arguments);

	uint32_t hash = vitr_hash_text(error.message, 0);
	for (size_t i = 0; i < VITR_WARNINGS_KEPT; i++)
		if (widget->warned[i] == hash)
			return;
	widget->warned[widget->warning_count++ % VITR_WARNINGS_KEPT] = hash;
	/* The message may quote data, which must not forge a line of the log. */
	for (char *c = error.message; *c; c++)
		if ((uint8_t)*c < ' ')
			*c = ' ';
	vitr_spec_blame(spec ? spec : widget->spec, &error);
	if (widget->host->warn)
		widget->host->warn(widget->host->user, error.message);
}

vitr_text_align vitr_read_align(const vitr_spec *spec, vitr_text_align fallback)
{
	int word = vitr_spec_word(spec, "align");
	return word < 0 ? fallback : (vitr_text_align)(VITR_TEXT_ALIGN_LEFT + word);
}
