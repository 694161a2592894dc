// Colour, times texture, times coverage. Gradients and shadows add noise, so as not to band.

uniform sampler2D u_sheet;
varying vec4 v_color, v_place;
varying vec2 v_dither;

void main()
{
	vec2 edges = min(v_place.zw, 1.0);
	float noise = (fract(v_dither.x) - 0.5) * v_dither.y;
	gl_FragColor = (texture2D(u_sheet, v_place.xy) * v_color + noise) * (edges.x * edges.y);
}
