// glTF's lit and unlit materials. src/scene/features.h lists the macros.

uniform float u_alpha_cutoff;

#ifdef VITR_LIT
uniform vec3 u_lamp;

// Premultiplied and encoded.
vec4 shade(vec3 base)
{
	Surface s = read_surface(base);
	vec3 light = emitted_light(s);
#ifndef VITR_LAMP
	light += ambient_light(s);
#elif !defined VITR_LAMPS
	light += brdf_direct(s, u_lamp) * (3.14159 * u_light_scale);
#endif
#ifdef VITR_TRANSMISSION
	vec3 passed = s.passed * (entering(s, lobe_albedo(s)) * s.exposed);
	vec4 behind = behind_glass(s);
	light += passed * vitr_displayed_light(behind.rgb);
	float cover = 1.0 - dot(passed, vec3(1.0 / 3.0)) * (1.0 - behind.a);
#endif
	// Last, so that little else must outlive their loop.
#if defined VITR_NEAR_LAMPS && defined VITR_SHADOW
	// Always true. VideoCore IV's scheduler would else hold the maps and the shadow's taps at once.
	if (u_factors.y >= 0.0)
#endif
#ifdef VITR_LAMPS
	light += lamps_light(s, -v_to_eye);
#endif
	vec3 color = vitr_dither(vitr_display_light(max(light, 0.0)));
#ifdef VITR_TRANSMISSION
	// Where the picture is transparent, so is the glass, as far as its own light allows.
	return vec4(color, max(cover, max3(color)));
#else
	return vec4(color, 1.0);
#endif
}
#endif

void main()
{
	vec4 base = base_color();
#if defined VITR_CASTER
	vec4 color = caster_color();
#elif defined VITR_LIT
	vec4 color = shade(base.rgb);
#else
	vec4 color = vec4(vitr_linear_to_srgb(clamp(base.rgb, 0.0, 1.0)), 1.0);
#endif
#ifdef VITR_MASK
	if (base.a < u_alpha_cutoff)
		discard;
#endif
#ifdef VITR_BLEND
	color *= clamp(base.a, 0.0, 1.0);
#endif
	gl_FragColor = color;
}
