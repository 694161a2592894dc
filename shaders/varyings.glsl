// What surface.vert hands to surface.frag: at most 7 of VideoCore IV's 8 vectors.

#ifdef VITR_LIT
uniform vec4 u_factors; // metallic, roughness, normal scale, occlusion strength
varying vec3 v_to_eye, v_normal; // in the light's space
#endif
#ifdef VITR_NORMAL_MAP
varying vec4 v_tangent; // as long as the normal scale
#endif
#ifdef VITR_COLOR
varying vec4 v_color;
#endif

#if defined VITR_SPLIT_UVS
varying vec4 v_uv_a, v_uv_b;
varying vec2 v_uv_c;
#define BASE_UV v_uv_a.xy
#define METAL_UV v_uv_a.zw
#define NORMAL_UV v_uv_b.xy
#define OCCLUSION_UV v_uv_b.zw
#define EMISSIVE_UV v_uv_c
#elif defined VITR_UV
varying vec2 v_uv;
#define BASE_UV v_uv
#define METAL_UV v_uv
#define NORMAL_UV v_uv
#define OCCLUSION_UV v_uv
#define EMISSIVE_UV v_uv
#endif
