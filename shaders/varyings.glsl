// What surface.vert hands to surface.frag: with the shadow's, at most VideoCore IV's 8 vectors.

#ifdef VITR_LIT
uniform vec4 u_factors; // metallic, roughness, normal scale, occlusion strength
varying vec3 v_to_eye, v_normal; // in the light's space
#endif
#if defined VITR_NORMAL_MAP || defined VITR_COAT_NORMAL_MAP
#define TANGENTS
varying vec4 v_tangent; // as long as the normal scale, unless the coat reads it too
#endif
#ifdef VITR_COLOR
varying vec4 v_color;
#endif

#if defined VITR_SPLIT_UVS || defined VITR_MOVED_UV
// For each vitr_map_slot, the rows that take a pair of UV sets to u and to v; then the offsets, and
// which pair.
uniform vec4 u_map_uvs[3 * 14];

vec2 map_uv(vec4 sets, int slot)
{
	return vec2(dot(u_map_uvs[3 * slot], sets), dot(u_map_uvs[3 * slot + 1], sets)) +
	       u_map_uvs[3 * slot + 2].xy;
}
#endif

#if defined VITR_MORE_UVS
// No varying is left for places, so each pixel works them all out.
varying vec4 v_uv_sets, v_more_uvs;
// Choosing the pair first would hold more of VideoCore IV's registers.
#define UV(slot) mix(map_uv(v_uv_sets, slot), map_uv(v_more_uvs, slot), u_map_uvs[3 * slot + 2].z)
#define BASE_UV UV(0)
#define METAL_UV UV(1)
#define NORMAL_UV UV(2)
#define OCCLUSION_UV UV(3)
#elif defined VITR_SPLIT_UVS
// The four commonest maps are placed for each vertex, and the rest for each pixel.
varying vec4 v_uv_a, v_uv_b, v_uv_sets;
#define BASE_UV v_uv_a.xy
#define METAL_UV v_uv_a.zw
#define NORMAL_UV v_uv_b.xy
#define OCCLUSION_UV v_uv_b.zw
#define UV(slot) map_uv(v_uv_sets, slot)
#elif defined VITR_UV
varying vec2 v_uv;
#define BASE_UV v_uv
#define METAL_UV v_uv
#define NORMAL_UV v_uv
#define OCCLUSION_UV v_uv
#define UV(slot) v_uv
#endif
