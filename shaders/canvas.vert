// Everything on the canvas. Positions stay undivided, so the GPU clips them and keeps perspective.

uniform mat3 u_to_clip;
varying vec4 v_color, v_place; // the UV, and the distances from two edges in pixels
varying vec2 v_dither; // a phase, and how much

void main()
{
	vec3 clip = u_to_clip * vec3(vitr_plane_point(), vitr_plane_w());
	gl_Position = vec4(clip.xy, 0.0, clip.z);
	vec4 bytes = vitr_uv_or_shape();
	float is_shape = step(254.5, bytes.w);
	// 32768 is the far edge of a texture, so that every texel of the atlas has an exact UV.
	vec2 uv = (bytes.xz + 256.0 * bytes.yw) * ((1.0 - is_shape) / 32768.0);
	vec3 shape = vitr_shape().xyz + bytes.xyz * is_shape;
	v_place = vec4(uv, (255.0 - shape.xy) * (1.0 / 15.0));
	v_color = vitr_color();
	// Steps of the R2 sequence from pixel to pixel, whose fractions are spread evenly.
	float phase = dot(vitr_plane_point(), vec2(0.7548777, 0.5698403));
#ifdef UNEVEN_PHASE
	// Near a triangle that leaves the picture, llvmpipe shades pairs as rectangles, which round
	// differently, so a patch would differ from a full repaint. It needs varyings in one plane.
	phase += fract(vitr_plane_point().x * vitr_plane_point().y * 0.618034) * (1.0 / 16.0);
#endif
	v_dither = vec2(phase, shape.z * (1.0 / (255.0 * 255.0)));
}
