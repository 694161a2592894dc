// Copies a layer, which is premultiplied and has its top at v = 1, at any scale.

uniform sampler2D u_layer;
varying vec2 v_uv;

void main()
{
#ifdef VITR_FLIP
	vec4 color = texture2D(u_layer, vec2(v_uv.x, 1.0 - v_uv.y));
#else
	vec4 color = texture2D(u_layer, v_uv);
#endif
#ifdef VITR_UNMULTIPLY
	color.rgb /= max(color.a, 1.0 / 255.0);
#endif
#ifdef VITR_TO_SRGB_TEXTURE
	// Writing to such a texture encodes, and these bytes are encoded already.
	color.rgb = mix(color.rgb / 12.92, pow((color.rgb + 0.055) / 1.055, vec3(2.4)),
			step(0.04045, color.rgb));
#endif
	gl_FragColor = color;
}
