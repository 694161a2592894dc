uniform mat3 u_to_clip;
varying vec4 v_color;

void main()
{
	gl_Position = vec4((u_to_clip * vec3(vitr_plane_point(), 1.0)).xy, 0.0, 1.0);
	v_color = vitr_color();
}
