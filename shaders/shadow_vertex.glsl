// The sun's shadow, in the vertex stage.

#ifdef VITR_SHADOW
uniform mat4 u_to_shadow;
varying vec3 v_shadow; // -1 to 1 across the widest cascade, and the depth

// `place` is from the eye, in the light's space.
void shadow_vertex(vec3 place, vec3 normal)
{
	v_shadow = (u_to_shadow * vec4(place, 1.0)).xyz;
}
#endif
