// The sun's shadow, in the fragment stage. src/scene/sun_shadow.c sets the uniforms.
// The filter is ours, as VideoCore IV neither compares nor filters depths.

#ifdef VITR_CASTER
vec4 caster_color()
{
	return vec4(1.0);
}
#endif

#ifdef VITR_SHADOW
uniform highp sampler2D u_shadow_map;
uniform mat3 u_shadow_axes; // from a normal to the step, in texels and in depth, that clears acne
uniform vec4 u_shadow_sizes; // a texel's width and height, half a tile in texels, the rim's slope
varying vec3 v_shadow;

float sun_tap(vec2 uv, float depth)
{
	return step(depth, texture2D(u_shadow_map, uv).r);
}

#ifdef VITR_SOFT_SHADOW
float sun_row(vec2 uv, float depth, vec3 weights)
{
	vec2 beside = vec2(u_shadow_sizes.x, 0.0);
	return dot(weights, vec3(sun_tap(uv - beside, depth), sun_tap(uv, depth),
				 sun_tap(uv + beside, depth)));
}

// A quadratic B-spline over nine texels.
float filtered_sun(vec2 texel, float depth)
{
	vec2 after = fract(texel), before = 1.0 - after;
	vec2 uv = (texel - after + 0.5) * u_shadow_sizes.xy, above = vec2(0.0, u_shadow_sizes.y);
	after *= 0.5 * after;
	before *= 0.5 * before;
	vec2 middle = 1.0 - before - after;
	vec3 across = vec3(before.x, middle.x, after.x);
	return before.y * sun_row(uv - above, depth, across) + middle.y * sun_row(uv, depth, across) +
	       after.y * sun_row(uv + above, depth, across);
}
#else
float filtered_sun(vec2 texel, float depth)
{
	vec2 share = fract(texel - 0.5);
	vec2 low = (texel - share) * u_shadow_sizes.xy, high = low + u_shadow_sizes.xy;
	vec2 rows = mix(vec2(sun_tap(low, depth), sun_tap(vec2(low.x, high.y), depth)),
			vec2(sun_tap(vec2(high.x, low.y), depth), sun_tap(high, depth)), share.x);
	return mix(rows.x, rows.y, share.y);
}
#endif

#ifdef VITR_MORE_CASCADES
const int inner_cascades = 3;
#else
const int inner_cascades = 1;
#endif
#ifdef VITR_CASCADES
// Of the inner ones, from the widest inward: the centre, the reach that is used, and the size.
uniform vec4 u_cascades[inner_cascades];
#endif

// The share of the sun's light that arrives.
float sunshine(vec3 normal)
{
	vec3 lift = u_shadow_axes * normal;
	vec2 place = v_shadow.xy, tile = vec2(1.0);
#ifdef VITR_CASCADES
	float size = 1.0;
	for (int i = 0; i < inner_cascades; i++) {
		vec2 from_centre = v_shadow.xy - u_cascades[i].xy;
		if (max(abs(from_centre.x), abs(from_centre.y)) < u_cascades[i].z) {
			place = from_centre;
			size = u_cascades[i].w;
			tile = vec2(i == 1 ? 1.0 : 3.0, i == 0 ? 1.0 : 3.0);
		}
	}
	place /= size;
	lift.z *= size;
#endif
	float sun = filtered_sun((place + tile) * u_shadow_sizes.z + lift.xy, v_shadow.z + lift.z);
	float inside = (0.99 - max(abs(v_shadow.x), abs(v_shadow.y))) * u_shadow_sizes.w;
	return mix(1.0, sun, clamp(inside, 0.0, 1.0));
}
#endif
