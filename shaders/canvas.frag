// Colour, times texture, times coverage. Gradients and shadows add noise, so as not to band.

uniform sampler2D u_sheet;
varying vec4 v_color, v_place;
varying float v_dither;

void main()
{
	vec2 edges = min(v_place.zw, 1.0);
	float noise = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
	gl_FragColor = (texture2D(u_sheet, v_place.xy) * v_color + noise * v_dither) *
		       (edges.x * edges.y);
}
