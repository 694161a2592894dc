// The light of the sun and the lamps. src/scene/lamps.h and lamp_grid.h describe the data.

#ifdef VITR_SUN
uniform vec3 u_sun[2]; // the way to it, and its light
#endif

#ifdef VITR_NEAR_LAMPS
// Drivers copy the whole array for each draw, so it is no longer than it must be.
#if defined VITR_LAMPS_1024
uniform vec4 u_lamps[3 * 1024];
#elif defined VITR_LAMPS_128
uniform vec4 u_lamps[3 * 128];
#else
uniform vec4 u_lamps[3 * 16];
#endif
uniform highp sampler2D u_lamp_lists;
uniform mat4 u_to_lamp_cell;
uniform vec3 u_lamp_cells[2]; // the last cell, and the stride along each axis

vec4 first_lamp_entry(vec3 place)
{
	vec3 cell = floor(clamp((u_to_lamp_cell * vec4(place, 1.0)).xyz, vec3(0.0), u_lamp_cells[0]));
	float rows = (dot(cell, u_lamp_cells[1]) + 1.5) * (1.0 / 256.0), row = floor(rows);
	return texture2D(u_lamp_lists, vec2(rows - row, (row + 0.5) * (1.0 / 256.0)));
}

vec3 lamp_light(Surface surface, vec3 place, int first)
{
	vec4 position = u_lamps[first], cone = u_lamps[first + 1], light = u_lamps[first + 2];
	vec3 way = position.xyz - place * position.w;
	float squared = max(dot(way, way), 1e-12), nearness = inversesqrt(squared);
	way *= nearness;
	float spent = squared * light.w, spot = clamp(dot(way, cone.xyz) + cone.w, 0.0, 1.0) * nearness;
	return brdf_direct(surface, way) * light.rgb * (max(1.0 - spent * spent, 0.0) * spot * spot);
}
#endif

#ifdef VITR_LAMPS
// `place` is from the eye, in the light's space.
vec3 lamps_light(Surface surface, vec3 place)
{
	vec3 light = vec3(0.0);
#ifdef VITR_SUN
	light = brdf_direct(surface, u_sun[0]) * u_sun[1];
#endif
#ifdef VITR_SHADOW
	light *= sunshine(surface.shape_normal);
#endif
#ifdef VITR_NEAR_LAMPS
	vec4 entry = first_lamp_entry(place);
	while (entry.x + entry.y > 0.0) {
		// Rounded, as VideoCore VI returns bytes in half floats.
		vec2 number = floor(entry.xy * 255.0 + 0.5);
		light += lamp_light(surface, place, int(dot(number, vec2(3.0, 768.0)) - 2.5));
		entry = texture2D(u_lamp_lists, entry.zw * (255.0 / 256.0) + 0.5 / 256.0);
	}
#endif
	return light;
}
#endif
