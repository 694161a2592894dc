// Satin plastic, seen from either side.

uniform sampler2D u_light_map;
uniform float u_light_scale;
varying vec3 v_color, v_normal, v_to_eye;

void main()
{
	vec3 view = normalize(v_to_eye), normal = normalize(v_normal);
	normal = dot(normal, view) < -0.25 ? -normal : normal;
#ifdef VITR_LAMP
	vec3 light = v_color * (u_light_scale * max(dot(normal, vec3(-0.324, 0.487, 0.811)), 0.0));
#else
	vec3 light = 0.96 * v_color * lighting_diffuse(u_light_map, u_light_scale, normal) +
		     0.05 * lighting_reflection(u_light_map, u_light_scale, reflect(-view, normal), 0.35);
#endif
	gl_FragColor = vec4(vitr_dither(vitr_display_light(max(light, 0.0))), 1.0);
}
