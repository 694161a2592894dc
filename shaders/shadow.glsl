// Shadows, in the fragment stage.

#ifdef VITR_CASTER
vec4 caster_color()
{
	return vec4(1.0);
}
#endif
