// From linear light to the target's encoding, and back.

// For 0 to 1. The cubic is within 0.34 of a byte's step, so each byte encodes to itself again.
vec3 vitr_srgb_to_linear(vec3 encoded)
{
	vec3 curve = ((0.319856 * encoded + 0.666326) * encoded + 0.012192) * encoded + 0.001626;
	vec3 toe = encoded * (1.0 / 12.92);
	return vec3(encoded.r < 0.04045 ? toe.r : curve.r, encoded.g < 0.04045 ? toe.g : curve.g,
		    encoded.b < 0.04045 ? toe.b : curve.b);
}

vec3 vitr_linear_to_srgb(vec3 linear)
{
	vec3 curve = 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055;
	return max(curve, min(linear * 12.92, 0.04045));
}

// Tone-maps and encodes. `light` is never negative.
vec3 vitr_display_light(vec3 light)
{
#if defined VITR_ACES
	// Stephen Hill's fit, with the exposure of 1 / 0.6 folded into the first matrix.
	vec3 c = mat3(0.99532, 0.12667, 0.04733, 0.59097, 1.51390, 0.22305,
		      0.08038, 0.02610, 1.39628) * light;
	c = (c * (c + 0.0245786) - 0.000090537) / (c * (0.983729 * c + 0.4329510) + 0.238081);
	c = mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276,
		 -0.07367, -0.00605, 1.07602) * c;
	return pow(clamp(c, 0.0, 1.0), vec3(1.0 / 2.2));
#elif defined VITR_NEUTRAL
	// Khronos PBR Neutral, with no branch: below the knee, top equals peak.
	float low = min(min(light.r, light.g), min(light.b, 0.08));
	float offset = low - 6.25 * low * low;
	float peak = max(max(light.r, max(light.g, light.b)) - offset, 0.76);
	float top = 1.0 - 0.0576 / (peak - 0.52);
	// Compression and desaturation as one gain and one lift, which share a division.
	float gain = top / (peak * (0.15 * (peak - top) + 1.0));
	return vitr_linear_to_srgb(light * gain + (top - (peak + offset) * gain));
#else
	return vitr_linear_to_srgb(min(light, 1.0));
#endif
}

#ifdef VITR_TRANSMISSION
// The light that vitr_display_light() shows as this colour. White stands for a few times 1.
vec3 vitr_displayed_light(vec3 color)
{
#if defined VITR_ACES
	vec3 c = mat3(0.64304, 0.05927, 0.00596, 0.31119, 0.93144, 0.06393,
		      0.04578, 0.00929, 0.93012) * pow(color, vec3(2.2));
	c = min(c, 0.98);
	vec3 a = 1.0 - 0.983729 * c, b = 0.2164755 * c - 0.0122893;
	c = (b + sqrt(b * b + a * (0.238081 * c + 0.000090537))) / a;
	return max(mat3(1.05884, -0.08822, -0.02180, -0.40547, 0.69615, -0.09746,
			-0.05338, -0.00793, 0.71926) * c, 0.0);
#elif defined VITR_NEUTRAL
	vec3 c = min(vitr_srgb_to_linear(color), 0.99);
	float top = max(max(c.r, c.g), max(c.b, 0.76)), peak = 0.0576 / (1.0 - top) + 0.52;
	float gain = peak * (0.15 * (peak - top) + 1.0) / top;
	c = max((c - top) * gain + peak, 0.0);
	float low = min(min(c.r, c.g), min(c.b, 0.04));
	return c + (0.4 * sqrt(low) - low);
#else
	return vitr_srgb_to_linear(color);
#endif
}
#endif

// Hides the steps of 8 bits under a fixed pattern: the R2 sequence, spread over just under one
// step. With no tone map, values are left exact.
vec3 vitr_dither(vec3 color)
{
#if defined VITR_ACES || defined VITR_NEUTRAL
	float noise = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
	return color + (noise * (0.98 / 255.0) - 0.49 / 255.0);
#else
	return color;
#endif
}
