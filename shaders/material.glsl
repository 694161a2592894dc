// What a point of a surface is made of: the material's factors times its maps.

uniform vec4 vitr_base_color;
uniform vec3 u_paint;
uniform sampler2D u_base_map;

vec4 color_texel(sampler2D map, vec2 uv)
{
	vec4 texel = texture2D(map, uv);
#ifdef VITR_DECODE_SRGB
	texel.rgb = vitr_srgb_to_linear(texel.rgb);
#endif
	return texel;
}

vec4 base_color()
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
	return base;
}

#ifdef VITR_LIT
uniform vec4 u_lens; // takes v_to_eye to the view's direction, which may be orthographic
uniform vec4 u_specular; // the dielectric's reflectance head-on, and its strength
uniform vec4 u_sheen; // colour, roughness
uniform vec4 u_glass; // transmission, thickness, 1 / index of refraction, its share of roughness
uniform vec4 u_absorption; // the halvings in each unit of depth; then the least blur's level
uniform vec3 u_coat; // strength, roughness, normal scale
uniform vec3 u_emissive;
uniform sampler2D u_metal_map, u_normal_map, u_occlusion_map, u_emissive_map;
uniform sampler2D u_specular_map, u_specular_color_map, u_sheen_color_map, u_sheen_roughness_map;
uniform sampler2D u_coat_map, u_coat_roughness_map, u_coat_normal_map;
uniform sampler2D u_transmission_map, u_thickness_map;

struct Surface {
	vec3 normal, view; // of unit length, in the light's space
	vec3 shape_normal; // the same, with no normal map
	float nv, roughness, occlusion;
	vec3 f0; // the reflectance head-on
	float f90; // and at a graze
	float dielectric_f0, dielectric_f90; // of the part that is no metal, which hides the body
	vec3 diffuse; // the colour of what enters the surface and is scattered back
	float exposed; // the share of the base's light that the sheen and the coat let out
#ifdef VITR_TRANSMISSION
	vec3 passed; // the colour of what enters it and goes through
	float depth; // of the way through, in the world's units
#endif
#ifdef VITR_SHEEN
	vec3 sheen;
	float sheen_roughness, sheen_albedo;
#endif
#ifdef VITR_COAT
	vec3 coat_normal;
	float coat, coat_roughness; // `coat` takes in its Fresnel term
#endif
};

float max3(vec3 v)
{
	return max(v.x, max(v.y, v.z));
}

float pow5(float x)
{
	float square = x * x;
	return square * square * x;
}

vec3 facing(vec3 normal)
{
#ifdef VITR_TWO_SIDED
	return normal * (inversesqrt(dot(normal, normal)) * (gl_FrontFacing ? 1.0 : -1.0));
#else
	return normalize(normal);
#endif
}

#ifdef TANGENTS
vec3 mapped_normal(sampler2D map, vec2 uv, float scale)
{
	vec3 bump = texture2D(map, uv).xyz - 0.5;
#ifdef VITR_COAT_NORMAL_MAP
	bump.xy *= scale;
#endif
	return facing(v_tangent.xyz * bump.x + v_normal * bump.z +
		      cross(v_normal, v_tangent.xyz) * (bump.y * v_tangent.w));
}
#endif

void read_directions(inout Surface s)
{
#if defined VITR_LAMPS || defined VITR_TRANSMISSION
	s.view = normalize(v_to_eye * u_lens.w + u_lens.xyz);
#else
	s.view = normalize(v_to_eye);
#endif
	s.normal = s.shape_normal = facing(v_normal);
#ifdef VITR_NORMAL_MAP
	s.normal = mapped_normal(u_normal_map, NORMAL_UV, u_factors.z);
#endif
	s.nv = abs(dot(s.normal, s.view));
}

// After the roughness, which a specular-glossiness map changes.
void read_reflectance(inout Surface s, vec3 base, float metallic)
{
	vec4 specular = vec4(u_specular.rrr, 1.0);
#ifdef VITR_SPECULAR
	specular = u_specular;
#ifdef VITR_SPECULAR_COLOR_MAP
	specular.rgb *= color_texel(u_specular_color_map, UV(6)).rgb;
#endif
#ifdef VITR_SPECULAR_MAP
	specular.a *= texture2D(u_specular_map, UV(5)).a;
#endif
	specular.rgb = min(specular.rgb, 1.0) * specular.a;
#endif
#ifdef VITR_GLOSS
	specular = u_specular;
#ifdef VITR_GLOSS_MAP
	vec4 texel = color_texel(u_specular_color_map, UV(6));
	specular.rgb *= texel.rgb;
	s.roughness = 1.0 - (1.0 - s.roughness) * texel.a;
#endif
	s.f0 = specular.rgb;
	s.diffuse = base * (1.0 - max3(s.f0));
#else
	s.f0 = base * metallic + specular.rgb * (1.0 - metallic);
	s.diffuse = base * (1.0 - metallic);
#endif
#if defined VITR_SPECULAR || defined VITR_GLOSS
	s.dielectric_f0 = max3(specular.rgb);
	s.f90 = mix(specular.a, 1.0, metallic);
#else
	s.dielectric_f0 = specular.r;
	s.f90 = 1.0;
#endif
	s.dielectric_f90 = specular.a;
}

#ifdef VITR_SHEEN
void read_sheen(inout Surface s)
{
	vec4 sheen = u_sheen;
#ifdef VITR_SHEEN_COLOR_MAP
	sheen.rgb *= color_texel(u_sheen_color_map, UV(10)).rgb;
#endif
#ifdef VITR_SHEEN_ROUGHNESS_MAP
	sheen.a *= texture2D(u_sheen_roughness_map, UV(11)).a;
#endif
	s.sheen = sheen.rgb;
	s.sheen_roughness = sheen.a;
	// A fit to the integral of the Charlie lobe with Estevez and Kulla's shadowing.
	s.sheen_albedo =
		exp2(-0.031 - 0.401 * sheen.a - s.nv * (1.076 + 1.154 / (sheen.a * sheen.a + 0.094)));
	s.exposed -= max3(s.sheen) * s.sheen_albedo;
}
#endif

#ifdef VITR_COAT
void read_coat(inout Surface s)
{
	s.coat_normal = s.shape_normal;
#ifdef VITR_COAT_NORMAL_MAP
	s.coat_normal = mapped_normal(u_coat_normal_map, UV(9), u_coat.z);
#endif
	s.coat = u_coat.x * (0.04 + 0.96 * pow5(1.0 - abs(dot(s.coat_normal, s.view))));
#ifdef VITR_COAT_MAP
	s.coat *= texture2D(u_coat_map, UV(7)).r;
#endif
	s.exposed *= 1.0 - s.coat;
#ifdef VITR_SHEEN
	s.sheen *= 1.0 - s.coat;
#endif
	s.coat_roughness = u_coat.y;
#ifdef VITR_COAT_ROUGHNESS_MAP
	s.coat_roughness *= texture2D(u_coat_roughness_map, UV(8)).g;
#endif
}
#endif

#ifdef VITR_TRANSMISSION
void read_glass(inout Surface s)
{
	float transmission = u_glass.x;
#ifdef VITR_TRANSMISSION_MAP
	transmission *= texture2D(u_transmission_map, UV(12)).r;
#endif
	s.passed = s.diffuse * transmission;
	s.diffuse -= s.passed;
	s.depth = u_glass.y;
#ifdef VITR_THICKNESS_MAP
	s.depth *= texture2D(u_thickness_map, UV(13)).g;
#endif
#ifdef VITR_VOLUME
	s.passed *= exp2(-u_absorption.rgb * s.depth);
#endif
}
#endif

Surface read_surface(vec3 base)
{
	Surface s;
	read_directions(s);
	float metallic = u_factors.x;
	s.roughness = u_factors.y;
#ifdef VITR_METAL_MAP
	vec3 metal_texel = texture2D(u_metal_map, METAL_UV).rgb;
	metallic *= metal_texel.b;
	s.roughness *= metal_texel.g;
#endif
#if defined VITR_PACKED_OCCLUSION
	s.occlusion = mix(1.0, metal_texel.r, u_factors.w);
#elif defined VITR_OCCLUSION_MAP
	s.occlusion = mix(1.0, texture2D(u_occlusion_map, OCCLUSION_UV).r, u_factors.w);
#else
	s.occlusion = 1.0;
#endif
	read_reflectance(s, base, metallic);
#ifdef VITR_TRANSMISSION
	read_glass(s);
#endif
	s.exposed = 1.0;
#ifdef VITR_SHEEN
	read_sheen(s);
#endif
#ifdef VITR_COAT
	read_coat(s);
#endif
	return s;
}

vec3 emitted_light(Surface s)
{
	vec3 light = u_emissive;
#ifdef VITR_EMISSIVE_MAP
	light *= color_texel(u_emissive_map, UV(4)).rgb;
#endif
#ifdef VITR_COAT
	light *= 1.0 - s.coat;
#endif
	return light;
}
#endif
