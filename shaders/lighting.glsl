// Reads the pictures that src/scene/lighting.c makes. Directions have +Y up, and any length;
// results are linear light.
//
// A tile is the sphere unfolded as an octahedron, with +Z at its centre and a gutter of 1/128 of
// its side all round. A light map is a column of eight tiles, from a mirror to roughness 1. A sky
// is one tile.
//
// A texel holds scale * (rgb / a)^2. A linear filter then gives a mean of the texels with positive
// weights, so it cannot overshoot beside a bright light, as RGBE and RGBM do.

// Where a direction lies in a tile of this height, which starts at the top of the picture.
vec2 lighting_place(vec3 direction, float height)
{
	float fold = max(-direction.z, 0.0);
	vec2 flat_place = direction.xy + vec2(direction.x < 0.0 ? -fold : fold,
					      direction.y < 0.0 ? -fold : fold);
	vec3 size = abs(direction);
	vec2 centre = vec2(0.5, 0.5 * height);
	return flat_place * (centre * (63.0 / 64.0) / (size.x + size.y + size.z)) + centre;
}

vec3 lighting_fetch(sampler2D map, float scale, vec2 place)
{
	vec4 texel = texture2D(map, place);
	vec4 squared = texel * texel;
	return squared.rgb * (scale / squared.a);
}

// The environment through a GGX lobe; `roughness` is perceptual, from 0 to 1.
vec3 lighting_reflection(sampler2D map, float scale, vec3 direction, float roughness)
{
	// Levels lie closer together at the smooth end, where the lobe changes fastest.
	float level = roughness * (10.5 - 3.5 * roughness);
	float smoother = floor(level);
	float rougher_scale = (level - smoother) * scale;
	vec2 place = lighting_place(direction, 0.125);
	place.y += smoother * 0.125;
	return lighting_fetch(map, scale - rougher_scale, place) +
	       lighting_fetch(map, rougher_scale, vec2(place.x, place.y + 0.125));
}

// Irradiance / pi. At roughness 1 the GGX lobe is the cosine, so the last tile serves for both.
vec3 lighting_diffuse(sampler2D map, float scale, vec3 normal)
{
	return lighting_fetch(map, scale, lighting_place(normal, 0.125) + vec2(0.0, 0.875));
}

vec3 lighting_sky(sampler2D sky, float scale, vec3 direction)
{
	return lighting_fetch(sky, scale, lighting_place(direction, 1.0));
}
