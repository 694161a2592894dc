// What lies behind a patch of the canvas: one colour, with no texture and no blending.

varying vec4 v_color;

void main()
{
	gl_FragColor = v_color;
}
