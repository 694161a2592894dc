// The environment as a background.

uniform sampler2D u_light_map;
uniform float u_light_scale;
varying vec3 v_direction;

void main()
{
	vec3 light = lighting_sky(u_light_map, u_light_scale, v_direction);
	gl_FragColor = vec4(vitr_dither(vitr_display_light(light)), 1.0);
}
