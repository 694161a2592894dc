uniform sampler2D u_shadow;
uniform vec3 u_fade; // the opacity; then the slope and the lift of a fade at the picture's edges
varying vec2 v_uv;
varying vec3 v_clip;

void main()
{
	vec2 inside = clamp((1.0 - abs(v_clip.xy / v_clip.z)) * u_fade.y + u_fade.z, 0.0, 1.0);
	inside *= inside * (3.0 - 2.0 * inside);
	gl_FragColor = vec4(0.0, 0.0, 0.0, texture2D(u_shadow, v_uv).a * u_fade.x * inside.x * inside.y);
}
