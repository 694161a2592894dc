// How a surface answers a light from one direction.

#if defined VITR_LAMP || defined VITR_LAMPS
// GGX with height-correlated Smith shadowing, times pi.
float ggx_lobe(float roughness, float nl, float nv, float nh)
{
	float a = max(roughness * roughness, 0.004), d = nh * nh * (a * a - 1.0) + 1.0;
	return a * a / (d * d * 2.0 * mix(2.0 * nl * nv, nl + nv, a) + 1e-12);
}

#ifdef VITR_SHEEN
// The Charlie distribution with Ashikhmin's shadowing, times pi.
float sheen_lobe(float roughness, float nl, float nv, float nh)
{
	float power = 0.5 / max(roughness * roughness, 0.005);
	return (1.0 + power) * pow(max(1.0 - nh * nh, 1e-6), power) /
	       (4.0 * (nl + nv - nl * nv) + 1e-4);
}
#endif

#ifdef VITR_TRANSMISSION
// A light behind a thin sheet shines as its mirror image in front would.
vec3 light_from_behind(Surface s, vec3 to_light)
{
	float nl = max(-dot(s.normal, to_light), 0.0);
	vec3 h = normalize(to_light + s.normal * (nl + nl) + s.view);
	float fresnel = mix(s.dielectric_f0, s.dielectric_f90, pow5(1.0 - dot(s.view, h)));
	float lobe = ggx_lobe(s.roughness * u_glass.w, nl, s.nv, dot(s.normal, h));
	return s.passed * ((1.0 - fresnel) * lobe * nl);
}
#endif

// The light that leaves toward the eye, for each lux that comes from `to_light`, a unit vector.
vec3 brdf_direct(Surface s, vec3 to_light)
{
	vec3 h = normalize(to_light + s.view);
	float nl = max(dot(s.normal, to_light), 0.0), nh = dot(s.normal, h);
	float edge = pow5(1.0 - dot(s.view, h)), lit = nl * (0.31831 * s.exposed);
	vec3 light = s.diffuse * ((1.0 - mix(s.dielectric_f0, s.dielectric_f90, edge)) * lit) +
		     mix(s.f0, vec3(s.f90), edge) * (ggx_lobe(s.roughness, nl, s.nv, nh) * lit);
	// Whatever is read here stays in registers all through the loop over the lamps.
#ifndef VITR_PLAIN_HIGHLIGHTS
#ifdef VITR_TRANSMISSION
	light += light_from_behind(s, to_light) * (0.31831 * s.exposed);
#endif
#ifdef VITR_SHEEN
	light += s.sheen * (sheen_lobe(s.sheen_roughness, nl, s.nv, nh) * nl * 0.31831);
#endif
#ifdef VITR_COAT
	nl = max(dot(s.coat_normal, to_light), 0.0);
	light += ggx_lobe(s.coat_roughness, nl, abs(dot(s.coat_normal, s.view)), dot(s.coat_normal, h)) *
		 (nl * 0.31831 * s.coat);
#endif
#endif
	return light;
}
#endif
