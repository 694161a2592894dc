// The floor's shadow. All else stands on the floor, so it lies as far back as the sky.

uniform mat4 u_to_clip;
varying vec2 v_uv;
varying vec3 v_clip;

void main()
{
	gl_Position = (u_to_clip * vitr_position()).xyww;
	v_uv = vitr_position().xy * 0.5 + 0.5;
	v_clip = gl_Position.xyw;
}
