uniform sampler2D u_sprite; // premultiplied
varying vec4 v_color;
varying vec3 v_uv;

void main()
{
	vec4 color = texture2D(u_sprite, v_uv.xy) * v_color;
	vec2 from_middle = v_uv.xy - 0.5;
	float heat = max(1.0 - 14.0 * dot(from_middle, from_middle), 0.0);
	gl_FragColor = vec4(mix(color.rgb, color.aaa, heat * heat * v_uv.z), color.a);
}
