/* The attribute table and the built-in vertex formats. docs/vertices.md explains the encodings. */
#ifndef VITRINE_VERTEX_H
#define VITRINE_VERTEX_H

#include <vitrine/attribute.h>

/* clang-format off */

/* Name, location, GLSL type, decoder. Encodings of one quantity share a location and a function. */
#define VITR_ATTRIBUTES(X) \
	X(position,       0, vec4, VITR_DECODE_POSITION) \
	X(grid_position,  0, vec4, VITR_DECODE_GRID_POSITION) \
	X(plane_position, 0, vec3, VITR_PLAIN_DECODER(plane_position, vec3)) \
	X(normal,         1, vec3, VITR_PLAIN_DECODER(normal, vec3)) \
	X(rotation,       1, vec2, VITR_DECODE_ROTATION) \
	X(octahedral,     1, vec4, VITR_DECODE_OCTAHEDRAL) \
	X(uv,             2, vec2, VITR_PLAIN_DECODER(uv, vec2)) \
	X(grid_uv,        2, vec2, VITR_DECODE_GRID_UV(uv)) \
	X(color,          3, vec4, VITR_PLAIN_DECODER(color, vec4)) \
	X(root_color,     3, vec4, VITR_DECODE_ROOT_COLOR) \
	X(uv2,            4, vec2, VITR_PLAIN_DECODER(uv2, vec2)) \
	X(grid_uv2,       4, vec2, VITR_DECODE_GRID_UV(uv2)) \
	X(shape,          4, vec4, VITR_PLAIN_DECODER(shape, vec4)) \
	X(joints,         5, vec4, VITR_PLAIN_DECODER(joints, vec4)) \
	X(weights,        6, vec4, VITR_PLAIN_DECODER(weights, vec4)) \
	X(particle_birth, 5, float, VITR_PLAIN_DECODER(particle_birth, float)) \
	X(particle_dice,  6, vec2, VITR_PLAIN_DECODER(particle_dice, vec2)) \
	X(more_uvs,       7, vec4, VITR_PLAIN_DECODER(more_uvs, vec4)) \
	X(tangent,        7, vec4, VITR_PLAIN_DECODER(tangent, vec4))

/* Attribute, C type, count, normalized. Shorts go in unnormalized, so that every driver agrees. */
#define VITR_FORMAT_SURFACE(X, T) \
	X(T, grid_position,  int16_t,  4, false) \
	X(T, rotation,       int16_t,  2, false) \
	X(T, grid_uv,        uint16_t, 2, false) \
	X(T, root_color,     uint8_t,  4, true) \
	X(T, grid_uv2,       uint16_t, 2, false)

#define VITR_FORMAT_SKINNED(X, T) \
	X(T, grid_position,  int16_t,  4, false) \
	X(T, rotation,       int16_t,  2, false) \
	X(T, grid_uv,        uint16_t, 2, false) \
	X(T, joints,         uint8_t,  4, false) \
	X(T, weights,        uint8_t,  4, true)

#define VITR_FORMAT_WIDE(X, T) \
	X(T, position,       float,    3, false) \
	X(T, octahedral,     int16_t,  4, false) \
	X(T, grid_uv,        uint16_t, 2, false)

#define VITR_FORMAT_CANVAS(X, T) \
	X(T, plane_position, float,    3, false) \
	X(T, uv,             uint16_t, 2, true) \
	X(T, color,          uint8_t,  4, true) \
	X(T, shape,          uint8_t,  4, true)

#define VITR_DECODE_POSITION \
	"vec4 vitr_position() { return a_position; }\n"

/* The step is a power of two, so this is exact: meshes that share a point agree to the bit. */
#define VITR_DECODE_GRID_POSITION \
	"uniform vec4 vitr_grid;\n" \
	"vec4 vitr_position() {\n" \
	"	return vec4(a_grid_position.xyz * vitr_grid.w + vitr_grid.xyz, 1.0);\n" \
	"}\n"

/*
 * A Rodrigues vector: the tangent frame's quaternion as xyz / (1 + w), times 32767. Its z, in 15
 * bits, and the handedness ride in the position's spare component. The scale of q makes unit
 * vectors of the results.
 */
#define VITR_DECODE_ROTATION \
	"vec4 vitr_rotation() {\n" \
	"	vec3 r = vec3(a_rotation, abs(a_grid_position.w) * 2.0 - 32768.0) / 32767.0;\n" \
	"	float k = 2.0 / (1.0 + dot(r, r));\n" \
	"	return vec4(r * k, k - 1.0);\n" \
	"}\n" \
	"vec3 vitr_normal() {\n" \
	"	vec4 q = vitr_rotation(), d = q + q;\n" \
	"	return vec3(d.x * q.z + d.w * q.y, d.y * q.z - d.w * q.x,\n" \
	"		    1.0 - d.x * q.x - d.y * q.y);\n" \
	"}\n" \
	"vec4 vitr_tangent() {\n" \
	"	vec4 q = vitr_rotation(), d = q + q;\n" \
	"	return vec4(1.0 - d.y * q.y - d.z * q.z, d.x * q.y + d.w * q.z,\n" \
	"		    d.x * q.z - d.w * q.y, a_grid_position.w < 0.0 ? -1.0 : 1.0);\n" \
	"}\n"

/* Normal in xy and tangent in zw, times 32767; w has 15 bits, and the handedness as its sign. */
#define VITR_DECODE_OCTAHEDRAL \
	"vec3 vitr_unfold(vec2 e) {\n" \
	"	float z = 32767.0 - abs(e.x) - abs(e.y), f = max(-z, 0.0);\n" \
	"	return normalize(vec3(e.x + (e.x < 0.0 ? f : -f), e.y + (e.y < 0.0 ? f : -f), z));\n" \
	"}\n" \
	"vec3 vitr_normal() { return vitr_unfold(a_octahedral.xy); }\n" \
	"vec4 vitr_tangent() {\n" \
	"	vec2 e = vec2(a_octahedral.z, abs(a_octahedral.w) * 2.0 - 32768.0);\n" \
	"	return vec4(vitr_unfold(e), a_octahedral.w < 0.0 ? -1.0 : 1.0);\n" \
	"}\n"

#define VITR_DECODE_GRID_UV(set) \
	"uniform vec4 vitr_" #set "_grid;\n" \
	"vec2 vitr_" #set "() {\n" \
	"	return a_grid_" #set " * vitr_" #set "_grid.xy + vitr_" #set "_grid.zw;\n" \
	"}\n"

/* Square roots of linear colour: eight linear bits would band in the shadows. */
#define VITR_DECODE_ROOT_COLOR \
	"vec4 vitr_color() { return vec4(a_root_color.rgb * a_root_color.rgb, a_root_color.a); }\n"

#define VITR_AS_ATTRIBUTE(name, location, glsl, decoder) \
	VITR_DEFINE_ENCODED_ATTRIBUTE(name, location, glsl, decoder);
VITR_ATTRIBUTES(VITR_AS_ATTRIBUTE)

VITR_DEFINE_FORMAT(vitr_surface_vertex, VITR_FORMAT_SURFACE, 24);
VITR_DEFINE_FORMAT(vitr_skinned_vertex, VITR_FORMAT_SKINNED, 24);
VITR_DEFINE_FORMAT(vitr_wide_vertex, VITR_FORMAT_WIDE, 24);
VITR_DEFINE_FORMAT(vitr_canvas_vertex, VITR_FORMAT_CANVAS, 24);

/* clang-format on */

#endif
