// The pose of a vertex that has joints.

#ifdef VITR_SKIN
uniform vec4 vitr_joint_rows[3 * 256];

vec4 vitr_skin_row(ivec4 first, int row)
{
	vec4 weights = vitr_weights();
	return vitr_joint_rows[first.x + row] * weights.x + vitr_joint_rows[first.y + row] * weights.y +
	       vitr_joint_rows[first.z + row] * weights.z + vitr_joint_rows[first.w + row] * weights.w;
}

// Rows, so a vector goes on its left: vitr_position() * vitr_skin().
mat4 vitr_skin()
{
	ivec4 first = ivec4(vitr_joints() * 3.0);
	return mat4(vitr_skin_row(first, 0), vitr_skin_row(first, 1), vitr_skin_row(first, 2),
		    0.0, 0.0, 0.0, 1.0);
}
#endif
