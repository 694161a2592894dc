// A copy of a mesh, which tumbles if it spins. It is opaque, so it shrinks in place of fading.

uniform mat3 u_to_light; // from the view's space
varying vec3 v_color, v_normal, v_to_eye;

vec3 turn(Particle p, vec3 v)
{
	v = v * p.turn.x + cross(p.axis, v) * p.turn.y + p.axis * (dot(p.axis, v) * (1.0 - p.turn.x));
	return (u_to_view * vec4(v, 0.0)).xyz;
}

void main()
{
	Particle p = particle();
	// The sizes already hold the node's scale.
	float size = p.size * p.color.a * (0.5 / 32767.0) / length(u_to_view[1].xyz);
	vec3 place = p.place + turn(p, vitr_position().xyz) * size;
	gl_Position = to_clip(p, place);
	v_color = p.color.rgb * max(vitr_color().rgb, u_style.w);
	v_normal = turn(p, vitr_normal());
	v_to_eye = vec3(0.0, 0.0, u_lens.y) - place * u_lens.x;
#ifndef VITR_LAMP
	v_normal = u_to_light * v_normal;
	v_to_eye = u_to_light * v_to_eye;
#endif
}
