// The steps that make the floor's shadow; src/scene/ground_map.c tells how they fit together.

varying vec2 v_uv;

#if defined VITR_BANDS
uniform highp sampler2D u_from; // the height of the underside, at twice the size
uniform vec2 u_step;		// one of its texels
uniform vec4 u_bands[2];	// from a depth to how much it fills each band: a lift, and a slope

void main()
{
	vec4 sum = vec4(0.0);
	for (float y = -1.5; y < 2.0; y += 1.0) {
		for (float x = -1.5; x < 2.0; x += 1.0) {
			float depth = texture2D(u_from, v_uv + vec2(x, y) * u_step).r;
			sum += clamp(u_bands[0] - depth * u_bands[1], 0.0, 1.0) *
			       ((3.0 - abs(x)) * (3.0 - abs(y)) / 64.0);
		}
	}
	gl_FragColor = sum;
}

#elif defined VITR_BLUR
uniform sampler2D u_from;
uniform vec2 u_step; // the standard deviation over 1.35

vec4 pair(float steps)
{
	return texture2D(u_from, v_uv - steps * u_step) + texture2D(u_from, v_uv + steps * u_step);
}

void main()
{
	gl_FragColor = 0.298 * texture2D(u_from, v_uv) + 0.2264 * pair(1.0) + 0.0994 * pair(2.0) +
		       0.0252 * pair(3.0);
}

#else
uniform sampler2D u_from, u_near, u_middle, u_far;

void main()
{
	vec4 filled = vec4(texture2D(u_from, v_uv).r, texture2D(u_near, v_uv).g,
			   texture2D(u_middle, v_uv).b, texture2D(u_far, v_uv).a);
	// From below, a thin leg is a speck; but its sides hide much sky, so a little counts for more.
	const vec4 gain = vec4(2.0, 4.0, 2.0, 0.8);
	vec4 open = 1.0 - vec4(0.55, 0.4, 0.38, 0.55) * filled * (1.0 + gain) / (1.0 + gain * filled);
	vec2 inside = smoothstep(0.0, 0.1, 0.5 - abs(v_uv - 0.5));
	gl_FragColor = vec4((1.0 - open.r * open.g * open.b * open.a) * inside.x * inside.y);
}
#endif
