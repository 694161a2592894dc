// Light that passes through a surface. The backdrop is the scene drawn without such surfaces.

#ifdef VITR_TRANSMISSION
uniform sampler2D u_backdrop;
uniform mat4 u_to_backdrop; // from the eye, in the light's space, to clip space

// Premultiplied and encoded, as it was drawn.
vec4 behind_glass(Surface s)
{
	vec3 place = -v_to_eye;
#ifdef VITR_VOLUME
	place += refract(-s.view, s.normal, u_glass.z) * s.depth;
#endif
	vec4 clip = u_to_backdrop * vec4(place, 1.0);
	// Roughness 1 blurs over all of the picture, and each tenth less over half as much.
	float blur = max(10.0 * s.roughness * u_glass.w + u_absorption.w, 0.0);
	return texture2D(u_backdrop, clip.xy * (0.5 / clip.w) + 0.5, blur);
}
#endif
