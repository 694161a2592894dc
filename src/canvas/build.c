#include "canvas/build.h"

#include "canvas/contact.h"

enum {
	LAYER_STEP = 64, /* layers come in few sizes, so that a group can change shape in one */
	TILE_SIDE = 64,
};

bool vitr_build_init(vitr_build *build, vitr_gpu *gpu, int atlas_limit, vitr_error *error)
{
	vitr_painter *painter = &build->painter;
	*build = (vitr_build){ .painter = {
				       .batches = { .gpu = gpu },
				       .brush = { .batches = &painter->batches },
				       .atlas = { .gpu = gpu, .limit = atlas_limit },
				       .tessellator = vitr_tessellator_create(error),
				       .path = vitr_path_create(error),
			       } };
	return painter->tessellator && painter->path;
}

void vitr_build_release(vitr_build *build)
{
	vitr_painter *painter = &build->painter;
	vitr_layers_release(&build->layers, painter->batches.gpu);
	vitr_batches_release(&painter->batches);
	vitr_brush_release(&painter->brush);
	vitr_atlas_release(&painter->atlas);
	vitr_tessellator_destroy(painter->tessellator);
	vitr_path_destroy(painter->path);
}

static bool paint_view(vitr_build *build, const vitr_command *view)
{
	vitr_painter *painter = &build->painter;
	const vitr_sheet *sheet = vitr_layers_show_view(&build->layers, view, painter->error);
	return sheet &&
	       vitr_paint_cropped(painter, view, (vitr_paint_source){ sheet, { 0, 1, 1, 0 } });
}

static bool paint_group(vitr_build *build, const vitr_command *group)
{
	vitr_painter *painter = &build->painter;
	const vitr_kept_layer *kept =
		vitr_layers_for_group(&build->layers, group->ordinal, painter->error);
	if (!kept)
		return false;
	vitr_area area = kept->area;
	vitr_size size = kept->layer.size;
	vitr_paint_source source = { &kept->layer.sheet,
				     { 0, 1, (float)area.width / (float)size.width,
				       1 - (float)area.height / (float)size.height } };
	return vitr_paint_area(painter, area, group->figure.color, &source);
}

static bool paint(vitr_build *build, const vitr_command *command)
{
	vitr_painter *painter = &build->painter;
	switch (command->figure.kind) {
	case VITR_COMMAND_SHADOW:
		return vitr_paint_shadow(painter, command);
	case VITR_COMMAND_TEXT:
		return vitr_paint_text(painter, command);
	case VITR_COMMAND_PICTURE:
	case VITR_COMMAND_TEXTURE:
		return vitr_paint_image(painter, command);
	case VITR_COMMAND_VIEW:
		return paint_view(build, command);
	case VITR_COMMAND_TRIANGLES:
		return vitr_paint_triangles(painter, command);
	case VITR_COMMAND_GROUP:
		return paint_group(build, command);
	default:
		return vitr_paint_shape(painter, command);
	}
}

static size_t after(const vitr_frame *frame, size_t index)
{
	const vitr_appearance *figure = &frame->commands[index].figure;
	return index + 1 + (figure->kind == VITR_COMMAND_GROUP ? figure->group_size : 0);
}

static bool paint_wanted(vitr_build *build, const vitr_command *command)
{
	vitr_painter *painter = &build->painter;
	vitr_area covered = painter->wanted;
	vitr_contact contact = vitr_command_contact(painter->frame, command, &covered);
	if (contact == VITR_CONTACT_FLAT)
		return vitr_paint_area(painter, covered, command->figure.color, NULL);
	return contact == VITR_CONTACT_NONE || paint(build, command);
}

static bool paint_within(vitr_build *build, size_t first, size_t end, vitr_area area)
{
	const vitr_frame *frame = build->painter.frame;
	build->painter.wanted = area;
	for (size_t i = first; i < end; i = after(frame, i))
		if (vitr_areas_overlap(frame->commands[i].bounds, area) &&
		    !paint_wanted(build, &frame->commands[i]))
			return false;
	return true;
}

static bool paint_patch(vitr_build *build, const vitr_repaint_patch *patch)
{
	const vitr_finder *finder = &build->plan.finder;
	const vitr_frame *frame = build->painter.frame;
	build->painter.wanted = patch->area;
	for (size_t i = vitr_finder_next(finder, patch->first, patch->area); i < frame->count;
	     i = vitr_finder_next(finder, after(frame, i), patch->area))
		if (!paint_wanted(build, &frame->commands[i]))
			return false;
	return true;
}

static bool fit_layer(vitr_gpu *gpu, vitr_kept_layer *kept, vitr_area area, vitr_error *error)
{
	vitr_size size = { (area.width + LAYER_STEP - 1) / LAYER_STEP * LAYER_STEP,
			   (area.height + LAYER_STEP - 1) / LAYER_STEP * LAYER_STEP };
	if (!vitr_sheet_is_live(gpu, &kept->layer.sheet) ||
	    !vitr_same_bytes(&size, &kept->layer.size, sizeof(size)))
		kept->picture = 0;
	kept->area = area;
	return vitr_layer_ensure(gpu, &kept->layer, size, false, error);
}

/* A layer is drawn whole, and kept until something in it changes: a fade only blends it again. */
static bool build_group(vitr_build *build, size_t index, vitr_kept_layer ***last_pass)
{
	vitr_painter *painter = &build->painter;
	const vitr_frame *frame = painter->frame;
	const vitr_command *group = &frame->commands[index];
	vitr_area area = vitr_area_meet(group->bounds, painter->picture);
	vitr_kept_layer *kept =
		vitr_layers_for_group(&build->layers, group->ordinal, painter->error);
	if (!kept || !fit_layer(painter->batches.gpu, kept, area, painter->error))
		return false;
	uint64_t picture = vitr_hash(0, &area, sizeof(area));
	for (const vitr_command *child = group + 1; child <= group + group->figure.group_size;
	     child++)
		picture = vitr_hash(picture ^ child->revision, &child->hash, sizeof(child->hash));
	if (picture == kept->picture)
		return true;

	kept->next_picture = picture;
	kept->next_pass = NULL;
	**last_pass = kept;
	*last_pass = &kept->next_pass;
	kept->first_run = vitr_batches_break(&painter->batches);
	bool ok = paint_within(build, index + 1, after(frame, index), area);
	kept->end_run = painter->batches.run_count;
	return ok;
}

static bool is_planned(const vitr_repaint_plan *plan, vitr_area area)
{
	for (const vitr_zone *zone = plan->zones; zone < plan->zones + plan->zone_count; zone++)
		for (unsigned i = zone->first; i < zone->end; i++)
			if (vitr_areas_overlap(plan->patches[i].area, area))
				return true;
	return false;
}

/* Backward, which meets a group's inner groups before it. */
static bool build_groups(vitr_build *build, size_t first, size_t end, vitr_kept_layer ***last_pass)
{
	for (size_t i = end; i-- > first;) {
		const vitr_command *command = &build->painter.frame->commands[i];
		if (command->figure.kind == VITR_COMMAND_GROUP &&
		    vitr_areas_overlap(command->bounds, build->painter.picture) &&
		    !build_group(build, i, last_pass))
			return false;
	}
	return true;
}

/* Quads, since a scissored clear would make a tiler load and store the whole screen. */
static bool wipe(vitr_build *build, const vitr_zone *zone)
{
	vitr_painter *painter = &build->painter;
	const vitr_frame *frame = painter->frame;
	for (unsigned i = zone->first; i < zone->end; i++) {
		const vitr_repaint_patch *patch = &build->plan.patches[i];
		vitr_rgba8 color = patch->first ? frame->commands[patch->first - 1].figure.color
						: frame->background;
		if (!(build->plan.wipes_apart ? vitr_paint_wipe(painter, patch->area, color)
					      : vitr_paint_area(painter, patch->area, color, NULL)))
			return false;
	}
	return true;
}

static bool build_zone(vitr_build *build, const vitr_zone *zone)
{
	build->painter.batches.state.scissor = build->plan.clears ? (vitr_area){ 0 } : zone->area;
	if (build->plan.clears)
		return paint_within(build, 0, build->painter.frame->count, zone->area);
	bool ok = wipe(build, zone);
	for (unsigned i = zone->first; ok && i < zone->end; i++)
		ok = paint_patch(build, &build->plan.patches[i]);
	return ok;
}

static bool build_passes(vitr_build *build)
{
	vitr_painter *painter = &build->painter;
	const vitr_frame *frame = painter->frame;
	vitr_batches_clear(&painter->batches);
	build->passes = NULL;
	vitr_kept_layer **last_pass = &build->passes;
	for (size_t i = 0; i < frame->count; i = after(frame, i)) {
		const vitr_command *command = &frame->commands[i];
		if (command->figure.kind == VITR_COMMAND_GROUP &&
		    is_planned(&build->plan, command->bounds) &&
		    !build_groups(build, i, after(frame, i), &last_pass))
			return false;
	}
	for (unsigned i = 0; i < build->plan.zone_count; i++) {
		build->first_runs[i] = vitr_batches_break(&painter->batches);
		if (!build_zone(build, &build->plan.zones[i]))
			return false;
	}
	build->first_runs[build->plan.zone_count] = painter->batches.run_count;
	return true;
}

bool vitr_build_frame(vitr_build *build, const vitr_frame *frame, vitr_size size,
		      const vitr_areas *damage, vitr_error *error)
{
	vitr_painter *painter = &build->painter;
	painter->frame = frame;
	painter->picture = (vitr_area){ 0, 0, size.width, size.height };
	painter->error = painter->brush.error = error;
	painter->tile_limit = (float)painter->atlas.limit / 2;
	/* On a VideoCore a change of program costs more CPU than the plainer one spares the GPU. */
	vitr_repaint_plan_make(&build->plan, frame, size, damage, !painter->batches.gpu->videocore);
	for (;;) {
		if (!vitr_atlas_begin(&painter->atlas, error))
			return false;
		if (build_passes(build))
			return true;
		if (!painter->atlas.full)
			return false;
		/* Where one frame alone overfills the largest atlas, soft giants beat no picture.
		 */
		if (!vitr_atlas_evict(&painter->atlas))
			painter->tile_limit /= 2;
		if (painter->tile_limit < VITR_UNSTRETCHED_PIXELS)
			return false;
	}
}

bool vitr_build_draw_layers(vitr_build *build, vitr_error *error)
{
	vitr_batches *batches = &build->painter.batches;
	if (!vitr_batches_upload(batches, error))
		return false;
	for (vitr_kept_layer *kept = build->passes; kept; kept = kept->next_pass) {
		vitr_gpu_begin_pass(batches->gpu, &kept->layer.target, (float[4]){ 0 });
		vitr_batches_draw(batches, kept->first_run, kept->end_run, &kept->layer.target,
				  kept->area);
		kept->picture = 0;
		if (!vitr_layer_end_pass(batches->gpu, &kept->layer, error))
			return false;
		kept->picture = kept->next_picture;
	}
	return true;
}

/* At most: that depends on where it lies in the buffer. */
static int tiles_in(vitr_area area)
{
	return (area.width / TILE_SIDE + 2) * (area.height / TILE_SIDE + 2);
}

/* Whether the box around all the zones has over twice the tiles that they have. */
static bool is_scattered(const vitr_repaint_plan *plan)
{
	vitr_area all = { 0 };
	int tiles = 0;
	for (const vitr_zone *zone = plan->zones; zone < plan->zones + plan->zone_count; zone++) {
		all = vitr_area_join(all, zone->area);
		tiles += tiles_in(zone->area);
	}
	return tiles_in(all) > 2 * tiles;
}

void vitr_build_draw(vitr_build *build, const vitr_target *target)
{
	vitr_painter *painter = &build->painter;
	float background[4];
	for (int i = 0; i < 4; i++)
		background[i] = (float)painter->frame->background.bytes[i] / 255;
	vitr_gpu_begin_pass(painter->batches.gpu, target, build->plan.clears ? background : NULL);
	bool scattered = is_scattered(&build->plan);
	for (unsigned i = 0; i < build->plan.zone_count; i++) {
		if (i > 0 && scattered)
			vitr_gpu_move_far(painter->batches.gpu);
		vitr_batches_draw(&painter->batches, build->first_runs[i], build->first_runs[i + 1],
				  target, painter->picture);
	}
}
