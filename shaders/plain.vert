// The vertex stage of a material that brings only a fragment shader.

varying vec3 v_world, v_normal;
varying vec2 v_uv;
varying vec4 v_color;

void main()
{
	vec4 position = vitr_position();
	vec3 normal = vec3(0.0, 0.0, 1.0);
	v_uv = vec2(0.0);
	v_color = vec4(1.0);
#ifdef VITR_LIT
	normal = vitr_normal();
#endif
#ifdef VITR_UV
	v_uv = vitr_uv();
#endif
#ifdef VITR_COLOR
	v_color = vitr_color();
#endif
#ifdef VITR_SKIN
	mat4 rows = vitr_skin();
	position *= rows;
	normal = (vec4(normal, 0.0) * rows).xyz;
#endif
	v_world = (vitr_to_world * position).xyz;
	v_normal = normalize(vitr_normal_to_world * normal);
	gl_Position = vitr_to_clip * position;
#ifdef VITR_POINTS
	gl_PointSize = vitr_point_size;
#endif
}
