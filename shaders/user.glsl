// What a material's own shaders are given, in both stages. docs/shaders.md describes each.

uniform mat4 vitr_to_clip, vitr_to_world, vitr_view, vitr_projection;
uniform mat3 vitr_normal_to_world;
uniform vec4 vitr_base_color;
uniform vec3 vitr_eye;
uniform vec2 vitr_viewport;
uniform float vitr_point_size;
