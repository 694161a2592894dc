// glTF's metallic-roughness and unlit materials. src/scene/features.h lists the macros.

uniform vec4 vitr_base_color;
uniform vec4 u_factors; // metallic, roughness, normal scale, occlusion strength
uniform vec3 u_emissive, u_lamp;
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
vec3 surface_normal()
{
	vec3 normal = v_normal;
#ifdef VITR_NORMAL_MAP
	vec3 bump = texture2D(u_normal_map, NORMAL_UV).xyz * 2.0 - 1.0;
	vec3 bitangent = cross(normal, v_tangent.xyz) * v_tangent.w;
	normal = (v_tangent.xyz * bump.x + bitangent * bump.y) * u_factors.z + normal * bump.z;
#endif
#ifdef VITR_TWO_SIDED
	normal *= gl_FrontFacing ? 1.0 : -1.0;
#endif
	return normalize(normal);
}

#ifdef VITR_LAMP
// GGX with height-correlated Smith shadowing and Schlick's Fresnel, under a lamp of pi lux.
vec3 reflected_light(vec3 n, vec3 v, vec3 diffuse, vec3 f0, float roughness)
{
	vec3 h = normalize(u_lamp + v);
	float a = max(roughness * roughness, 0.004);
	float nl = max(dot(n, u_lamp), 0.0), nv = max(dot(n, v), 0.001), nh = dot(n, h);
	float d = nh * nh * (a * a - 1.0) + 1.0, k = 1.0 - dot(v, h), k2 = k * k;
	float lobe = a * a / (2.0 * d * d * mix(2.0 * nl * nv, nl + nv, a));
	return mix(diffuse, vec3(lobe), mix(f0, vec3(1.0), k2 * k2 * k)) * (nl * u_light_scale);
}
#else
// The split sum, with Karis's fit for the BRDF's integral.
vec3 reflected_light(vec3 n, vec3 v, vec3 diffuse, vec3 f0, float roughness)
{
	float nv = dot(n, v);
	vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
	float grazing = 1.04 * (min(fit.x * fit.x, exp2(-9.28 * abs(nv))) * fit.x + fit.y);
	float scale = fit.z - grazing, bias = fit.w + grazing;
	// Light that bounces more than once between facets, without which rough metal is dark.
	vec3 specular = (f0 * scale + bias) * (1.0 + f0 * (1.0 / (scale + bias) - 1.0));
	return mix(diffuse * lighting_diffuse(u_light_map, u_light_scale, n),
		   lighting_reflection(u_light_map, u_light_scale, 2.0 * nv * n - v, roughness),
		   specular);
}
#endif

vec3 shade(vec3 base)
{
	float metallic = u_factors.x, roughness = u_factors.y;
#ifdef VITR_METAL_MAP
	vec3 metal_texel = texture2D(u_metal_map, METAL_UV).rgb;
	metallic *= metal_texel.b;
	roughness *= metal_texel.g;
#endif
	vec3 light = reflected_light(surface_normal(), normalize(v_to_eye), base * (1.0 - metallic),
				     mix(vec3(0.04), base, metallic), roughness);
#if defined VITR_PACKED_OCCLUSION
	light *= mix(1.0, metal_texel.r, u_factors.w);
#elif defined VITR_OCCLUSION_MAP
	light *= mix(1.0, texture2D(u_occlusion_map, OCCLUSION_UV).r, u_factors.w);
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
	base *= v_color;
#endif
	// Multisampling reads varyings past a triangle's edge, where they can leave their range.
#ifdef VITR_LIT
	vec3 color = vitr_display_light(max(shade(base.rgb), 0.0));
#else
	vec3 color = vitr_linear_to_srgb(clamp(base.rgb, 0.0, 1.0));
#endif
#ifdef VITR_MASK
	if (base.a < u_alpha_cutoff)
		discard;
#endif
#ifdef VITR_BLEND
	gl_FragColor = vec4(color, 1.0) * clamp(base.a, 0.0, 1.0);
#else
	gl_FragColor = vec4(color, 1.0);
#endif
}
