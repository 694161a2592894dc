#include "shadows/set.h"

#include <stdio.h>

Suite *set_suite(const char *name)
{
	setenv("GALLIVM_PERF", "nopt", 0);
	setenv("LP_NUM_THREADS", "0", 0);
	return picture_suite(name);
}

vitr_material *paper(void)
{
	vitr_material_desc desc = vitr_material_defaults();
	desc.metallic = desc.specular = 0;
	return material_of(desc);
}

vitr_node *build_set(double half_side)
{
	vitr_look look = plain_look();
	look.environment = VITR_ENVIRONMENT_NONE;
	set_look(look);
	set_camera((vitr_camera){ .eye = { 0, 0, 0.5 }, .orthographic_height = 2 });
	return add_node(mesh_of(square()), paper(), placed(0, 0, 0, half_side));
}

vitr_node *add_light(vitr_light light, vitr_matrix transform)
{
	vitr_node *node = add_node(NULL, NULL, transform);
	assert_ok(vitr_node_set_light(node, &light, &last_error));
	return node;
}

vitr_node *add_sun(double degrees)
{
	vitr_light sun = vitr_light_defaults(VITR_LIGHT_DIRECTIONAL);
	sun.intensity = (float)M_PI;
	return add_light(sun, turned(1, degrees));
}

void set_shadows(vitr_shadows shadows)
{
	assert_ok(vitr_scene_set_shadows(scene, &shadows, &last_error));
}

pixel grey(double linear)
{
	return srgb_pixel(linear, linear, linear);
}

void assert_shadow_within(picture image, shadow_shape *shape, double lit, double slack)
{
	int counts[2] = { 0 };
	for (int y = 0; y < SIDE; y++) {
		for (int x = 0; x < SIDE; x++) {
			double distance = shape(place_of(x), -place_of(y));
			if (fabs(distance) < slack * 2 / SIDE)
				continue;
			assert_pixel(image, x, y, distance < 0 ? BLACK : grey(lit), 1);
			counts[distance < 0]++;
		}
	}
	ck_assert_int_gt(counts[0], 100);
	ck_assert_int_gt(counts[1], 100);
}

const char *write_file(const char *name, const char *text)
{
	const char *path = scratch_path("%s", name);
	FILE *out = fopen(path, "w");
	ck_assert_ptr_nonnull(out);
	fputs(text, out);
	ck_assert_int_eq(fclose(out), 0);
	return path;
}
