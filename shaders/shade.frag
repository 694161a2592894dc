// Black over a finished picture, to dim it.

uniform float u_cover;

void main()
{
	gl_FragColor = vec4(0.0, 0.0, 0.0, u_cover);
}
