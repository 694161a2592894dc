// The packer chooses a static mesh's format, so a shader must not depend on which it chose.

#ifndef VITR_COLOR
vec4 vitr_color()
{
	return vec4(1.0);
}
#endif

#ifndef VITR_UV2
vec2 vitr_uv2()
{
	return vec2(0.0);
}
#endif

#ifndef VITR_MORE_UVS
vec4 vitr_more_uvs()
{
	return vec4(0.0);
}
#endif
