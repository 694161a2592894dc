/* Materials: glTF's, with its extensions (docs/materials.md), or the caller's own shaders. */
#ifndef VITRINE_MATERIAL_H
#define VITRINE_MATERIAL_H

#include <vitrine/texture.h>

typedef struct vitr_material vitr_material;

typedef enum vitr_cull { VITR_CULL_BACK, VITR_CULL_NONE, VITR_CULL_FRONT } vitr_cull;
typedef enum vitr_alpha { VITR_ALPHA_OPAQUE, VITR_ALPHA_MASK, VITR_ALPHA_BLEND } vitr_alpha;

typedef enum vitr_map_slot {
	VITR_MAP_BASE_COLOR,	     /* sRGB, with alpha */
	VITR_MAP_METALLIC_ROUGHNESS, /* roughness in green, metalness in blue */
	VITR_MAP_NORMAL,
	VITR_MAP_OCCLUSION,	      /* in red */
	VITR_MAP_EMISSIVE,	      /* sRGB */
	VITR_MAP_SPECULAR,	      /* in alpha */
	VITR_MAP_SPECULAR_COLOR,      /* sRGB; with `specular_glossiness`, glossiness is in alpha */
	VITR_MAP_CLEARCOAT,	      /* in red */
	VITR_MAP_CLEARCOAT_ROUGHNESS, /* in green */
	VITR_MAP_CLEARCOAT_NORMAL,
	VITR_MAP_SHEEN_COLOR,	  /* sRGB */
	VITR_MAP_SHEEN_ROUGHNESS, /* in alpha */
	VITR_MAP_TRANSMISSION,	  /* in red */
	VITR_MAP_THICKNESS,	  /* in green */
	VITR_MAP_COUNT,
} vitr_map_slot;

typedef struct vitr_map {
	vitr_texture *texture; /* NULL for none */
	int uv_set;	       /* 0 to 3 */
	float transform[2]
		       [3]; /* the rows that take (u, v, 1) to the texture; zeros read one texel */
} vitr_map;

/* Zero is meaningful here, so start from vitr_material_defaults(). Colours are linear. */
typedef struct vitr_material_desc {
	float base_color[4];
	float metallic, roughness;
	float emissive[3];
	float normal_scale, occlusion_strength;
	vitr_map maps[VITR_MAP_COUNT];
	bool unlit;
	vitr_alpha alpha;
	float alpha_cutoff; /* for VITR_ALPHA_MASK */
	vitr_cull cull;
	float point_size; /* in pixels */

	/* GLSL ES 1.00, as docs/shaders.md describes. A vertex shader needs a fragment shader. */
	const char *vertex_shader, *fragment_shader;
	const char *name; /* for error messages */

	/* glTF's extensions. One that is left at its default costs nothing. */
	float ior; /* the index of refraction, 1 or more; zero reflects all light */
	float specular, specular_color[3]; /* scale the reflection of what is not metal */
	float clearcoat, clearcoat_roughness, clearcoat_normal_scale;
	float sheen_color[3], sheen_roughness;
	float transmission;
	float thickness; /* in the mesh's units; zero is a thin sheet, which bends no light */
	float attenuation_color[3]; /* what is left of white light after... */
	float attenuation_distance; /* ...this far, in the world's units; zero absorbs nothing */
	/* `base_color` is then the diffuse colour, and `specular_color` the reflectance head-on. */
	bool specular_glossiness;
} vitr_material_desc;

/* Opaque white plastic, with back faces culled. */
VITR_API vitr_material_desc vitr_material_defaults(void);

/* `desc` may be NULL. Returns NULL on failure. */
VITR_API vitr_material *vitr_material_create(vitr_renderer *renderer,
					     const vitr_material_desc *desc, vitr_error *error);

/*
 * Sets a uniform of the material's own shaders: a float, a vector, a matrix (by columns) or an
 * array of those, from `count` floats. A name or a count that fits no uniform is an error: here
 * if a node already uses the material, and otherwise when one first does.
 */
VITR_API bool vitr_material_set_uniform(vitr_material *material, const char *name,
					const float *values, size_t count, vitr_error *error);

/* The same for a sampler2D, which reads the texture's bytes with no sRGB decoding. */
VITR_API bool vitr_material_set_texture(vitr_material *material, const char *name,
					vitr_texture *texture, vitr_error *error);

/* Its memory is freed once no node uses it. Accepts NULL. */
VITR_API void vitr_material_destroy(vitr_material *material);

#endif
