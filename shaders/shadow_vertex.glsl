// Shadows, in the vertex stage.

#ifdef VITR_SHADOW
// Both are in the light's space, and `place` is from the eye.
void shadow_vertex(vec3 place, vec3 normal)
{
}
#endif
