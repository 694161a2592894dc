// The light of the lamps and the sun.

#ifdef VITR_LAMPS
// `place` is from the eye, in the light's space.
vec3 lamps_light(Surface surface, vec3 place)
{
	return vec3(0.0);
}
#endif
