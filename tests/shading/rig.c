#include "shading/rig.h"

#include <stdio.h>

void furnace(const double direction[3], double rgb[3])
{
	(void)direction;
	rgb[0] = rgb[1] = rgb[2] = 0.5;
}

void compass(const double direction[3], double rgb[3])
{
	for (int i = 0; i < 3; i++)
		rgb[i] = 0.55 + 0.4 * direction[i];
}

pixel compass_pixel(double x, double y, double z)
{
	double direction[] = { x, y, z }, rgb[3];
	vitr_normalize(direction);
	compass(direction, rgb);
	return srgb_pixel(rgb[0], rgb[1], rgb[2]);
}

vitr_look look_in(painter *light)
{
	enum { HEIGHT = 64, WIDTH = 2 * HEIGHT };
	vitr_look look = plain_look();
	look.environment = VITR_ENVIRONMENT_FILE;
	look.environment_path = scratch_path("light.hdr");
	FILE *out = fopen(look.environment_path, "wb");
	ck_assert_ptr_nonnull(out);
	fprintf(out, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n", HEIGHT, WIDTH);
	for (int i = 0; i < WIDTH * HEIGHT; i++) {
		int row = i / WIDTH;
		double azimuth = ((i % WIDTH + 0.5) / WIDTH - 0.5) * 2 * M_PI;
		double polar = (row + 0.5) / HEIGHT * M_PI, rgb[3];
		light((double[]){ sin(polar) * cos(azimuth), cos(polar),
				  sin(polar) * sin(azimuth) },
		      rgb);
		for (int k = 0; k < 4; k++)
			fputc(k < 3 ? (int)(256 * rgb[k]) : 128, out);
	}
	ck_assert_int_eq(fclose(out), 0);
	return look;
}

vitr_material_desc surface(float base, float metallic, float roughness)
{
	vitr_material_desc desc = vitr_material_defaults();
	desc.base_color[0] = desc.base_color[1] = desc.base_color[2] = base;
	desc.metallic = metallic;
	desc.roughness = roughness;
	return desc;
}

picture picture_with(vitr_mesh *mesh, vitr_material_desc material, vitr_matrix transform)
{
	vitr_node *node = add_node(mesh, material_of(material), transform);
	picture image = take_picture();
	vitr_node_destroy(node);
	return image;
}

pixel reflection(double x, double y, double z)
{
	double n[] = { x, y, z };
	vitr_normalize(n);
	return compass_pixel(2 * n[2] * n[0], 2 * n[2] * n[1], 2 * n[2] * n[2] - 1);
}

double decoded(uint8_t byte)
{
	double encoded = byte / 255.0;
	return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}
