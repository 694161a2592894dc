// What a point of a surface is made of, and how it answers a light from one direction.

#ifdef VITR_LIT
struct Surface {
	vec3 normal, view; // of unit length, in the light's space
	vec3 shape_normal; // the same, with no normal map
	vec3 diffuse, f0;
	float roughness, occlusion;
};

// The light that leaves toward the eye, for each lux that comes from `to_light`, a unit vector.
// GGX with height-correlated Smith shadowing and Schlick's Fresnel.
vec3 brdf_direct(Surface s, vec3 to_light)
{
	vec3 h = normalize(to_light + s.view);
	float a = max(s.roughness * s.roughness, 0.004);
	float nl = max(dot(s.normal, to_light), 0.0), nv = max(dot(s.normal, s.view), 0.001);
	float nh = dot(s.normal, h), d = nh * nh * (a * a - 1.0) + 1.0;
	float k = 1.0 - dot(s.view, h), k2 = k * k;
	float lobe = a * a / (2.0 * d * d * mix(2.0 * nl * nv, nl + nv, a));
	return mix(s.diffuse, vec3(lobe), mix(s.f0, vec3(1.0), k2 * k2 * k)) * (nl * 0.31831);
}
#endif
