// How a surface answers the light from all round: the split sum, with Fdez-Aguera's terms for
// light that bounces between facets.

#ifdef VITR_LIT
uniform float u_light_scale;

// Fits to the integrals of the GGX lobe: all that it reflects, and the part that is Fresnel's edge.
vec2 lobe_albedo(Surface s)
{
	float r = s.roughness, r2 = r * r;
	float all = 1.0 / (1.0 + r * (0.296 + s.nv * (2.2 * r2 * r - 0.296)));
	// The edge takes in the sample viewer's brighter rim, which only dim reflectors have.
	return vec2(all, all * exp2((-1.944 - 5.0 * s.f0.g - 11.603 * s.nv) * s.nv - 3.965 * r2));
}

// The share of the light that gets past the dielectric's reflection, to the body.
float entering(Surface s, vec2 albedo)
{
	return 1.0 - s.dielectric_f0 * (albedo.x - albedo.y) - s.dielectric_f90 * albedo.y;
}

#ifndef VITR_LAMP
uniform sampler2D u_light_map;

vec3 reflection(vec3 normal, vec3 view, float roughness, float strength)
{
	return lighting_reflection(u_light_map, strength, 2.0 * dot(normal, view) * normal - view,
				   roughness);
}

vec3 ambient_light(Surface s)
{
	float strength = u_light_scale * s.occlusion;
	vec2 albedo = lobe_albedo(s);
	vec3 once = s.f0 * (albedo.x - albedo.y) + s.f90 * albedo.y;
	// Each further bounce keeps this much, and leaves in any direction.
	vec3 kept = s.f0 * (1.0 - albedo.x);
	vec3 scattered = once * kept / (1.0 - kept) + s.diffuse * entering(s, albedo);
	vec3 around = lighting_diffuse(u_light_map, strength, s.normal);
	vec3 light = (scattered * around + once * reflection(s.normal, s.view, s.roughness, strength)) *
		     s.exposed;
#ifdef VITR_SHEEN
	light += around * s.sheen * s.sheen_albedo;
#endif
#ifdef VITR_COAT
	light += reflection(s.coat_normal, s.view, s.coat_roughness, strength * s.coat);
#endif
	return light;
}
#endif
#endif
