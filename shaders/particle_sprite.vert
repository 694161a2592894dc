// A square that faces the camera, drawn out along its motion if it streaks.

varying vec4 v_color; // encoded and premultiplied
varying vec3 v_uv; // and how much white its middle gains

void main()
{
	Particle p = particle();
	vec2 corner = vitr_position().xy * (0.5 / 32767.0);
	float depth = max(-p.place.z, 1e-9) * u_lens.x + u_lens.y;
	vec2 seen = p.velocity.xy + p.place.xy * (p.velocity.z * u_lens.x / depth);
	vec2 streak = seen * min(u_style.y, p.age);
	float width = max(p.size, u_lens.z * depth), tail = length(streak);
	vec2 along = normalize(streak / width + p.turn * 1e-4);
	vec2 offset = along * (corner.x * (width + tail)) +
		      vec2(-along.y, along.x) * (corner.y * width) - 0.5 * streak;
	gl_Position = to_clip(p, p.place + vec3(offset, 0.0));

	float alpha = p.color.a * (p.size / width) * ((p.size + tail) / (width + tail));
	// A streak is a comet: its head is the brighter.
	alpha *= 1.0 - (0.5 - corner.x) * tail / (width + tail) * 0.8;
	v_color = vec4(vitr_linear_to_srgb(clamp(p.color.rgb, 0.0, 1.0)), 1.0) * alpha;
	v_uv = vec3(0.5 + corner.x, 0.5 - corner.y, u_style.z);
}
