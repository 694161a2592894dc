// The built-in materials' vertex stage. src/scene/features.h lists the macros.

uniform mat4 vitr_to_clip;
uniform mat4 u_to_eye; // takes a position to the way to the eye, in the light's space
uniform mat3 u_normal_to_light, u_tangent_to_light;
uniform float u_handedness, vitr_point_size;

void main()
{
	vec4 position = vitr_position();
#if defined VITR_SKIN
	mat4 rows = vitr_skin();
#elif defined VITR_INSTANCED
	mat4 rows = mat4(vitr_instance0(), vitr_instance1(), vitr_instance2(), 0.0, 0.0, 0.0, 1.0);
#endif
#if defined VITR_SKIN || defined VITR_INSTANCED
	position *= rows;
#endif
	gl_Position = vitr_to_clip * position;
#ifdef VITR_POINTS
	gl_PointSize = vitr_point_size;
#endif

#ifdef VITR_LIT
	vec3 normal = vitr_normal();
#if defined VITR_SKIN
	normal = (vec4(normal, 0.0) * rows).xyz;
#elif defined VITR_INSTANCED
	// Cofactors, since an instance may be stretched.
	vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
	normal *= mat3(cross(y, z), cross(z, x), cross(x, y));
#endif
	v_normal = normalize(u_normal_to_light * normal);
	v_to_eye = (u_to_eye * position).xyz;
#endif
#ifdef VITR_SHADOW
	shadow_vertex(-v_to_eye, v_normal);
#endif

#ifdef TANGENTS
	vec4 tangent = vitr_tangent();
#if defined VITR_SKIN || defined VITR_INSTANCED
	tangent.xyz = (vec4(tangent.xyz, 0.0) * rows).xyz;
#endif
	vec3 along = u_tangent_to_light * tangent.xyz;
	float scale = inversesqrt(dot(along, along));
#ifndef VITR_COAT_NORMAL_MAP
	scale *= u_factors.z;
#endif
	v_tangent = vec4(along * scale, tangent.w * u_handedness);
#endif

#ifdef VITR_COLOR
	v_color = vitr_color();
#endif

#if defined VITR_SPLIT_UVS
#ifdef VITR_UV2
	vec4 sets = vec4(vitr_uv(), vitr_uv2());
#else
	vec4 sets = vec4(vitr_uv(), 0.0, 0.0);
#endif
#ifdef VITR_MORE_UVS
	v_more_uvs = vitr_more_uvs();
#else
	v_uv_a = vec4(map_uv(sets, 0), map_uv(sets, 1));
	v_uv_b = vec4(map_uv(sets, 2), map_uv(sets, 3));
#endif
	v_uv_sets = sets;
#elif defined VITR_MOVED_UV
	v_uv = map_uv(vec4(vitr_uv(), 0.0, 0.0), 0);
#elif defined VITR_UV
	v_uv = vitr_uv();
#endif
}
