// Light that passes through a surface. The backdrop is the scene drawn without such surfaces.

#ifdef VITR_TRANSMISSION
uniform sampler2D u_backdrop;
uniform mat4 u_to_backdrop; // from the eye, in the light's space, to clip space
uniform vec4 u_absorption; // the halvings in each unit of depth; then the least blur's level

// The way through the body, in the world's units.
float glass_depth()
{
#ifdef VITR_THICKNESS_MAP
	return u_glass.y * texture2D(u_thickness_map, UV(13)).g;
#else
	return u_glass.y;
#endif
}

vec3 glass_filter()
{
#ifdef VITR_VOLUME
	return exp2(-u_absorption.rgb * glass_depth());
#else
	return vec3(1.0);
#endif
}

// Premultiplied and encoded, as it was drawn.
vec4 behind_glass(Surface s)
{
	vec3 place = -v_to_eye;
#ifdef VITR_VOLUME
	place += refract(-s.view, s.normal, u_glass.z) * glass_depth();
#endif
	vec4 clip = u_to_backdrop * vec4(place, 1.0);
	// Roughness 1 blurs over all of the picture, and each tenth less over half as much.
	float blur = max(10.0 * s.roughness * u_glass.w + u_absorption.w, 0.0);
	return texture2D(u_backdrop, clip.xy * (0.5 / clip.w) + 0.5, blur);
}
#endif
