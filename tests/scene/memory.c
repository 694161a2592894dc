/* Linked with the allocator wrapped, so that our allocations are counted, and can fail in turn. */
#include "scene/props.h"

void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_reallocarray(void *old, size_t count, size_t size) __asm__("__real_reallocarray");
void real_free(void *memory) __asm__("__real_free");
void *wrapped_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *wrapped_reallocarray(void *old, size_t count, size_t size) __asm__("__wrap_reallocarray");
void wrapped_free(void *memory) __asm__("__wrap_free");

static int countdown = -1;
static size_t allocations, live_count;
static uintptr_t live[8192];

static bool must_fail(void)
{
	allocations++;
	return countdown >= 0 && countdown-- == 0;
}

static void *remember(void *memory)
{
	if (live_count == VITR_COUNT(live))
		abort();
	live[live_count++] = (uintptr_t)memory;
	return memory;
}

static void forget(const void *memory)
{
	for (size_t i = live_count; i-- > 0;) {
		if (live[i] == (uintptr_t)memory) {
			live[i] = live[--live_count];
			return;
		}
	}
}

void *wrapped_calloc(size_t count, size_t size)
{
	return must_fail() ? NULL : remember(real_calloc(count, size));
}

void *wrapped_reallocarray(void *old, size_t count, size_t size)
{
	if (must_fail())
		return NULL;
	forget(old);
	return remember(real_reallocarray(old, count, size));
}

void wrapped_free(void *memory)
{
	forget(memory);
	real_free(memory);
}

START_TEST(a_steady_frame_allocates_nothing_and_uploads_nothing)
{
	vitr_mesh *points = add_one_of_everything();
	vitr_node *node = add_node(mesh_of(square()), NULL, VITR_IDENTITY);
	draw_frame();
	size_t before = allocations;
	ck_assert_uint_gt(before, 100);
	for (int frame = 0; frame < 36; frame++) {
		vitr_turntable table = { .turn_degrees = 10 * frame };
		assert_ok(vitr_scene_set_turntable(scene, &table, &last_error));
		vitr_node_set_transform(node, turned(0, frame).m);
		vitr_node_set_color(node, (float[]){ 1, (float)frame, 0 });
		vitr_node_set_visible(node, frame % 3);
		ck_assert_uint_eq(draw_frame().uploaded_bytes, 0);
	}
	/* Nor does it allocate while vertices change and things leave the view. */
	for (int frame = 0; frame < 10; frame++) {
		vitr_turntable table = { .turn_degrees = 30 * frame, .zoom = 1 + frame };
		assert_ok(vitr_scene_set_turntable(scene, &table, &last_error));
		assert_ok(
			vitr_mesh_update(points, 1, 1, &(point){ { (float)frame } }, &last_error));
		draw_frame();
	}
	ck_assert_uint_eq(allocations, before);
}
END_TEST

static const char *model_path;
static vitr_mesh *stock_mesh;
static vitr_texture *stock_texture;

static const char tinted[] = "uniform vec4 u_tint; uniform sampler2D u_map;\n"
			     "void main() { gl_FragColor = u_tint * texture2D(u_map, u_tint.xy); }";

/* Each step undoes itself, and returns whether all of it worked. */

static bool make_meshes(void)
{
	vitr_mesh_desc desc = jointed_square();
	vitr_dynamic_mesh_desc dynamic = { &point_format, 4, .indices = desc.indices };
	vitr_mesh *first = vitr_mesh_create(renderer, &desc, &last_error);
	vitr_mesh *second =
		first ? vitr_mesh_create_dynamic(renderer, &dynamic, &last_error) : NULL;
	vitr_node *node =
		second ? vitr_node_create(scene, &(vitr_node_desc){ .mesh = first }, &last_error)
		       : NULL;
	vitr_node_destroy(node);
	vitr_mesh_destroy(first);
	vitr_mesh_destroy(second);
	return node != NULL;
}

static bool make_mapped_material(void)
{
	static const pixel wide[3000];
	vitr_texture_desc image = { .pixels = (const uint8_t *)wide, .width = 3000, .height = 1 };
	vitr_material_desc desc = vitr_material_defaults();
	vitr_texture *texture = vitr_texture_create(renderer, &image, &last_error);
	desc.maps[VITR_MAP_BASE_COLOR].texture = desc.maps[VITR_MAP_NORMAL].texture = texture;
	vitr_material *material =
		texture ? vitr_material_create(renderer, &desc, &last_error) : NULL;
	vitr_texture_destroy(texture);
	vitr_material_destroy(material);
	return material != NULL;
}

static bool use_own_shader(void)
{
	vitr_material_desc desc = shaded_by(NULL, tinted);
	vitr_material *material = vitr_material_create(renderer, &desc, &last_error);
	vitr_node *node = NULL;
	if (material &&
	    vitr_material_set_uniform(material, "u_tint", (float[4]){ 0 }, 4, &last_error) &&
	    vitr_material_set_texture(material, "u_map", stock_texture, &last_error))
		node = vitr_node_create(
			scene, &(vitr_node_desc){ .mesh = stock_mesh, .material = material },
			&last_error);
	vitr_material_destroy(material);
	vitr_node_destroy(node);
	return node != NULL;
}

static bool build_model(void)
{
	vitr_mesh_desc baked = cube(), shared = square();
	vitr_matrix flat = placed(0, 0, 0, 0);
	const vitr_part_desc parts[] = { { "a", &baked, NULL, NULL },
					 { "b", &shared, NULL, flat.m } };
	vitr_model *model = vitr_model_create(scene, parts, 2, &last_error);
	vitr_model_destroy(model);
	return model != NULL;
}

static bool load_model(void)
{
	vitr_model *model = vitr_model_load(scene, model_path, &last_error);
	vitr_model_destroy(model);
	return model != NULL;
}

static bool draw_another_scene(void)
{
	vitr_scene *other = vitr_scene_create(renderer, &last_error);
	vitr_node_desc desc = { .mesh = stock_mesh };
	bool ok = other && vitr_node_create(other, &desc, &last_error) &&
		  vitr_node_create(other, &desc, &last_error) &&
		  vitr_renderer_draw(renderer, other, &last_error);
	vitr_scene_destroy(other);
	return ok;
}

static bool show_the_sky(void)
{
	vitr_look look = plain_look();
	look.background = VITR_BACKGROUND_ENVIRONMENT;
	if (!vitr_scene_set_look(scene, &look, &last_error))
		return false;
	set_look(plain_look());
	return true;
}

static bool open_another_renderer(void)
{
	vitr_renderer_desc desc = { .output = { .headless = true, .width = 8, .height = 8 } };
	vitr_renderer *other = vitr_renderer_create(&desc, &last_error);
	vitr_renderer_destroy(other);
	return other != NULL;
}

static bool (*const steps[])(void) = { make_meshes,  make_mapped_material, use_own_shader,
				       build_model,  load_model,	   draw_another_scene,
				       show_the_sky, open_another_renderer };

START_TEST(each_failed_allocation_leaves_no_leak_and_the_scene_as_it_was)
{
	model_path = write_grid_model(6, 2);
	stock_mesh = mesh_of(cube());
	stock_texture = texture_of(&WHITE, 1, 1);
	vitr_material_desc holder = vitr_material_defaults();
	holder.maps[VITR_MAP_NORMAL].texture = stock_texture;
	material_of(holder);
	add_node(stock_mesh, NULL, VITR_IDENTITY);
	picture before = take_picture();
	size_t held = gpu_bytes();
	int failures = 0;
	for (;; failures++) {
		last_error = (vitr_error){ 0 };
		countdown = failures;
		bool ok = steps[_i](), reached = countdown < 0;
		countdown = -1;
		ck_assert_msg(ok != reached, "allocation %d: %s", failures, last_error.message);
		ck_assert_uint_eq(gpu_bytes(), held);
		ck_assert_int_eq(picture_distance(take_picture(), before), 0);
		if (ok)
			break;
		ck_assert_msg(last_error.code == VITR_ERROR_MEMORY, "%s", last_error.message);
	}
	ck_assert_int_gt(failures, 1);
	close_renderer();
	ck_assert_uint_eq(live_count, 0);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("memory");
	add_picture_test(a_steady_frame_allocates_nothing_and_uploads_nothing);
	add_picture_loop(each_failed_allocation_leaves_no_leak_and_the_scene_as_it_was,
			 VITR_COUNT(steps));
	return suite;
}
