#include "canvas/canvas.h"

#include <vitrine/support.h>

enum { SMALLEST_ATLAS = 256, LARGEST_ATLAS = 2048 };

static void note_change(vitr_canvas *canvas, const vitr_areas *damage, uint64_t revision)
{
	canvas->revision = revision;
	vitr_damage_log_add(&canvas->history, revision, damage);
}

static uint64_t revision(vitr_content *content)
{
	vitr_canvas *canvas = (vitr_canvas *)content;
	if (canvas->checked == content->gpu->clock)
		return canvas->revision;
	vitr_areas damage = { .count = 0 };
	for (size_t i = 0; i < canvas->frame.count; i++) {
		vitr_command *command = &canvas->frame.commands[i];
		uint64_t now = vitr_command_revision(command);
		if (now != command->revision)
			vitr_damage_add(&damage, command->bounds);
		command->revision = now;
	}
	/* Whoever asks is about to draw it, so there is nobody to wake. */
	if (damage.count > 0)
		note_change(canvas, &damage, ++content->gpu->clock);
	canvas->checked = content->gpu->clock;
	return canvas->revision;
}

static void find_damage(vitr_content *content, const vitr_target *target, uint64_t since,
			vitr_damage *damage)
{
	vitr_size size = vitr_target_picture_size(target);
	vitr_areas changed = vitr_damage_log_since(&((vitr_canvas *)content)->history, since, size);
	vitr_areas few = { .count = 0 };
	for (unsigned i = 0; i < changed.count; i++)
		vitr_areas_add(&few, changed.list[i], VITR_ZONES, 0);
	damage->count = few.count;
	for (unsigned i = 0; i < few.count; i++) {
		/* A full repaint clears the margins too. */
		bool whole = vitr_area_pixels(few.list[i]) == size.width * size.height;
		damage->areas[i] = whole ? vitr_target_whole(target->size).viewport
					 : vitr_target_area(target, few.list[i]);
	}
}

static bool prepare(vitr_content *content, const vitr_target *target, uint64_t held,
		    vitr_error *error)
{
	vitr_canvas *canvas = (vitr_canvas *)content;
	vitr_size size = vitr_target_picture_size(target);
	vitr_areas damage = vitr_damage_log_since(&canvas->history, held, size);
	return vitr_build_frame(&canvas->build, &canvas->frame, size, &damage, error) &&
	       vitr_build_draw_layers(&canvas->build, error);
}

static void draw(vitr_content *content, const vitr_target *target)
{
	vitr_build_draw(&((vitr_canvas *)content)->build, target);
}

static void destroy(vitr_content *content)
{
	vitr_canvas *canvas = (vitr_canvas *)content;
	vitr_frame_release(&canvas->frame);
	vitr_frame_release(&canvas->recorder.frame);
	vitr_path_destroy(canvas->recorder.path);
	vitr_build_release(&canvas->build);
	vitr_fonts_destroy(canvas->fonts);
	free(canvas);
}

static const vitr_content_ops ops = {
	.revision = revision,
	.damage = find_damage,
	.prepare = prepare,
	.draw = draw,
	.destroy = destroy,
};

vitr_canvas *vitr_canvas_new(vitr_gpu *gpu, const vitr_canvas_desc *desc, vitr_error *error)
{
	int atlas_limit = desc && desc->atlas_limit ? desc->atlas_limit : LARGEST_ATLAS;
	if (atlas_limit < SMALLEST_ATLAS || atlas_limit > LARGEST_ATLAS ||
	    (atlas_limit & (atlas_limit - 1))) {
		vitr_error_set(error, VITR_ERROR_INPUT,
			       "atlas_limit: must be 256, 512, 1024 or 2048");
		return NULL;
	}
	vitr_canvas *canvas = vitr_alloc(1, sizeof(*canvas), error);
	if (!canvas)
		return NULL;
	canvas->content = (vitr_content){ &ops, gpu, .references = 1 };
	canvas->revision = vitr_gpu_touch(gpu);
	canvas->fonts =
		desc && desc->fonts ? vitr_fonts_hold(desc->fonts) : vitr_fonts_create(NULL, error);
	canvas->recorder.path = vitr_path_create(error);
	if (vitr_build_init(&canvas->build, gpu, atlas_limit, error) && canvas->fonts &&
	    canvas->recorder.path)
		return canvas;
	vitr_canvas_destroy(canvas);
	return NULL;
}

void vitr_canvas_destroy(vitr_canvas *canvas)
{
	vitr_content_release(canvas ? &canvas->content : NULL);
}

vitr_fonts *vitr_canvas_get_fonts(vitr_canvas *canvas)
{
	return canvas->fonts;
}

void vitr_canvas_begin(vitr_canvas *canvas, vitr_color background)
{
	vitr_recorder_begin(&canvas->recorder, background);
}

bool vitr_canvas_end(vitr_canvas *canvas, vitr_error *error)
{
	vitr_gpu *gpu = canvas->content.gpu;
	vitr_frame *described = &canvas->recorder.frame;
	bool ok = vitr_recorder_end(&canvas->recorder, error);
	if (ok) {
		vitr_areas damage = { .count = 0 };
		vitr_frames_compare(&canvas->frame, described, &damage);
		if (damage.count > 0)
			note_change(canvas, &damage, vitr_gpu_touch(gpu));
		vitr_frame old = canvas->frame;
		canvas->frame = *described;
		*described = old;
		/* A source may have changed since its command was described. */
		canvas->checked = 0;
		vitr_layers_sweep(&canvas->build.layers, gpu, &canvas->frame);
	}
	vitr_frame_clear(described);
	return ok;
}

void vitr_canvas_repaint(vitr_canvas *canvas)
{
	note_change(canvas, &(vitr_areas){ { VITR_EVERYWHERE }, .count = 1 },
		    vitr_gpu_touch(canvas->content.gpu));
}
