// glTF's metallic-roughness and unlit materials. src/scene/features.h lists the macros.

uniform vec4 vitr_base_color, u_lens;
uniform vec3 u_emissive, u_lamp, u_paint;
uniform float u_alpha_cutoff, u_light_scale;
uniform sampler2D u_base_map, u_metal_map, u_normal_map, u_occlusion_map, u_emissive_map;
uniform sampler2D u_light_map;

vec4 color_texel(sampler2D map, vec2 uv)
{
	vec4 texel = texture2D(map, uv);
#ifdef VITR_DECODE_SRGB
	texel.rgb = vitr_srgb_to_linear(texel.rgb);
#endif
	return texel;
}

#ifdef VITR_LIT
// Not of unit length.
vec3 surface_normal()
{
	vec3 normal = v_normal;
#ifdef VITR_NORMAL_MAP
	vec3 bump = texture2D(u_normal_map, NORMAL_UV).xyz - 0.5;
	normal = v_tangent.xyz * bump.x + cross(normal, v_tangent.xyz) * (bump.y * v_tangent.w) +
		 normal * bump.z;
#endif
#ifdef VITR_TWO_SIDED
	normal *= gl_FrontFacing ? 1.0 : -1.0;
#endif
	return normal;
}

#ifndef VITR_LAMP
// The split sum, with Karis's fit for the BRDF's integral.
vec3 reflected_light(vec3 base, float dielectric, vec3 f0, float roughness, float strength)
{
	// The light map takes directions of any length, so only the cosine needs a root.
	vec3 n = surface_normal(), v = v_to_eye;
	float nn = dot(n, n), nv = dot(n, v), cosine = abs(nv) * inversesqrt(nn * dot(v, v));
	float gloss = 1.0 - roughness, albedo = 1.0 - 0.55 * roughness;
	float bias = (1.04 * min(gloss * gloss, exp2(-9.28 * cosine)) + 0.0066) * gloss - 0.0024;
	// Light that bounces more than once between facets, without which rough metal is dark.
	vec3 specular = (f0 * (albedo - bias) + bias) * (1.0 + f0 * (1.0 / albedo - 1.0));
	vec3 diffuse = base * lighting_diffuse(u_light_map, strength * dielectric, n);
	vec3 mirrored = (nv + nv) * n - nn * v;
	return diffuse +
	       (lighting_reflection(u_light_map, strength, mirrored, roughness) - diffuse) * specular;
}
#endif

vec3 shade(vec3 base)
{
	float metallic = u_factors.x, roughness = u_factors.y, strength = u_light_scale;
#ifdef VITR_METAL_MAP
	vec3 metal_texel = texture2D(u_metal_map, METAL_UV).rgb;
	metallic *= metal_texel.b;
	roughness *= metal_texel.g;
#endif
#if defined VITR_PACKED_OCCLUSION
	strength *= mix(1.0, metal_texel.r, u_factors.w);
#elif defined VITR_OCCLUSION_MAP
	strength *= mix(1.0, texture2D(u_occlusion_map, OCCLUSION_UV).r, u_factors.w);
#endif
	float dielectric = 1.0 - metallic;
	vec3 f0 = base * metallic + 0.04 * dielectric;
#ifdef VITR_LAMPS
	vec3 view = normalize(v_to_eye * u_lens.w + u_lens.xyz);
#else
	vec3 view = normalize(v_to_eye);
#endif
	vec3 shape = normalize(v_normal);
#ifdef VITR_TWO_SIDED
	shape *= gl_FrontFacing ? 1.0 : -1.0;
#endif
	Surface s = Surface(normalize(surface_normal()), view, shape, base * dielectric, f0, roughness, 1.0);
#if defined VITR_LAMP && defined VITR_LAMPS
	vec3 light = vec3(0.0);
#elif defined VITR_LAMP
	vec3 light = brdf_direct(s, u_lamp) * (3.14159 * strength);
#else
	vec3 light = reflected_light(base, dielectric, f0, roughness, strength);
#endif
#ifdef VITR_LAMPS
	light += lamps_light(s, -v_to_eye);
#endif
#ifdef VITR_EMISSIVE_MAP
	return light + u_emissive * color_texel(u_emissive_map, EMISSIVE_UV).rgb;
#else
	return light + u_emissive;
#endif
}
#endif

void main()
{
	vec4 base = vitr_base_color;
#ifdef VITR_BASE_MAP
	base *= color_texel(u_base_map, BASE_UV);
#endif
#ifdef VITR_COLOR
	// Multisampling reads varyings past a triangle's edge, where they can leave their range.
	base *= clamp(v_color, 0.0, 1.0);
#endif
#if defined VITR_BASE_MAP || defined VITR_COLOR
	base.rgb += u_paint;
#endif
#ifdef VITR_LIT
	vec3 color = vitr_display_light(max(shade(base.rgb), 0.0));
#else
	vec3 color = vitr_linear_to_srgb(clamp(base.rgb, 0.0, 1.0));
#endif
#ifdef VITR_MASK
	if (base.a < u_alpha_cutoff)
		discard;
#endif
#if defined VITR_CASTER
	gl_FragColor = caster_color();
#elif defined VITR_BLEND
	gl_FragColor = vec4(color, 1.0) * clamp(base.a, 0.0, 1.0);
#else
	gl_FragColor = vec4(color, 1.0);
#endif
}
