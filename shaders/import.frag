// Copies a dma-buf, which the driver turns to RGB, into a plain texture that any shader can read.
#extension GL_OES_EGL_image_external : require

uniform highp samplerExternalOES u_buffer;
varying vec2 v_uv;

void main()
{
	gl_FragColor = texture2D(u_buffer, v_uv);
#ifdef VITR_TO_SRGB_TEXTURE
	// Writing to such a texture encodes, and these bytes are encoded already.
	vec3 encoded = gl_FragColor.rgb;
	gl_FragColor.rgb = mix(encoded / 12.92, pow((encoded + 0.055) / 1.055, vec3(2.4)),
			       step(0.04045, encoded));
#endif
}
