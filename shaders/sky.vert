// One triangle over the whole picture, behind all else.

uniform mat3 u_clip_to_light;
varying vec3 v_direction;

void main()
{
	vec2 corner = vitr_position().xy;
	v_direction = u_clip_to_light * vec3(corner, 1.0);
	gl_Position = vec4(corner, 1.0, 1.0);
}
