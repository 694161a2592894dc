// All about a particle, from its birth and its dice. src/scene/particle_bounds.c follows this.

uniform mat4 u_to_view, u_projection; // the first from the emitter's own space
uniform vec4 u_lens; // 1 for perspective, 1 for none, the least width one unit ahead, the lift
uniform vec4 u_life; // now, the longest life, variety, sway
uniform vec4 u_launch; // speed, 1 - the spread's cosine, radius, drag
uniform mat3 u_aim; // takes +Z to the way that they leave
uniform vec4 u_gravity; // in the view's space
uniform mat4 u_colors;
uniform vec4 u_sizes;
uniform vec4 u_stops; // the last colour, the last size, the shares of the fades in and out
uniform vec4 u_style; // turns a second, seconds of streak, glow, 1 if greyed
#ifdef VITR_PATH
uniform vec3 u_path[128];
uniform float u_direction;
#endif

struct Particle {
	vec3 place, velocity; // in the view's space
	vec4 color;
	float age, size;
	vec3 axis; // a random direction
	vec2 turn; // the cosine and the sine
	bool alive;
};

// Near enough to sin(2 pi turns), and much cheaper on VideoCore IV.
vec4 wave(vec4 turns)
{
	vec4 x = 1.0 - 2.0 * fract(turns);
	return 4.0 * x * (1.0 - abs(x));
}

vec4 throw_dice(vec4 a, vec4 b)
{
	vec2 dice = vitr_particle_dice() * (1.0 / 65536.0);
	return fract(dice.x * a + dice.y * b);
}

vec2 circle(float turns)
{
	return normalize(wave(turns + vec4(0.25, 0.0, 0.0, 0.0)).xy);
}

vec3 on_ball(float height, float turns)
{
	return vec3(circle(turns) * sqrt(max(1.0 - height * height, 0.0)), height);
}

vec4 weigh_stops(float at)
{
	return max(1.0 - abs(at - vec4(0.0, 1.0, 2.0, 3.0)), 0.0);
}

// Those born close together meet the same eddies, so a plume wavers as a whole. Each frequency is
// a multiple of 1/256, as births are counted from a new epoch every 256 s.
vec3 eddy(float birth, vec3 own)
{
	vec4 slow = wave(birth * (vec4(59.0, 83.0, 43.0, 0.0) / 256.0));
	vec4 quick = wave(birth * (vec4(163.0, 139.0, 191.0, 0.0) / 256.0) + 0.3);
	return (0.45 * slow.xyz + 0.25 * quick.xyz + 0.3 * own) * vec3(1.0, 0.4, 1.0);
}

Particle particle()
{
	vec4 a = throw_dice(vec4(1.0, 0.0, 157.0, 61.0), vec4(0.0, 1.0, 89.0, 211.0));
	vec4 b = throw_dice(vec4(233.0, 37.0, 113.0, 19.0), vec4(47.0, 131.0, 251.0, 173.0));
	vec3 cuts = 1.0 - u_life.z * vec3(a.zw, b.x); // of speed, life and size

	Particle p;
	p.age = u_life.x - vitr_particle_birth();
#ifdef VITR_PATH
	cuts.y = 1.0;
#endif
	float share = p.age / (u_life.y * cuts.y);
	p.alive = p.age > -1e-3 && share < 1.0;
	p.age = max(p.age, 0.0);
	share = clamp(share, 0.0, 1.0);
	p.axis = on_ball(2.0 * b.y - 1.0, b.z);
	p.turn = circle(u_style.x > 0.0 ? b.w + u_style.x * (2.0 * a.y - 1.0) * p.age : 0.0);

	vec3 start = p.axis * (u_launch.z * sqrt(b.w)) +
		     eddy(vitr_particle_birth(), p.axis) * (u_life.w * share * sqrt(share));
	vec3 launch = u_aim * on_ball(1.0 - u_launch.y * a.x, a.y) * (u_launch.x * cuts.x);
	launch = (u_to_view * vec4(launch, 0.0)).xyz;
	float slowed = 1.0 / (1.0 + u_launch.w * p.age);
	vec3 way = (launch + u_gravity.xyz * (0.5 * p.age)) * (p.age * slowed);
	p.velocity = (launch + u_gravity.xyz * p.age - u_launch.w * way) * slowed;
#ifdef VITR_PATH
	float along = (0.5 + u_direction * (share - 0.5)) * 127.0;
	float first = min(floor(along), 126.0);
	vec3 from = u_path[int(first)], stride = u_path[int(first) + 1] - from;
	start += from + stride * (along - first);
	p.velocity += (u_to_view * vec4(stride, 0.0)).xyz * (u_direction * 127.0 / u_life.y);
#endif
	p.place = (u_to_view * vec4(start, 1.0)).xyz + way;

	vec2 fades = min(vec2(share + 1e-8, 1.0 - share) / u_stops.zw, 1.0);
	fades *= fades * (3.0 - 2.0 * fades);
	p.color = u_colors * weigh_stops(share * u_stops.x);
	p.color.a *= fades.x * fades.y;
	p.size = dot(u_sizes, weigh_stops(share * u_stops.y)) * cuts.z;
	return p;
}

// The lift is along the line of sight, so it changes only what hides what.
vec4 to_clip(Particle p, vec3 place)
{
	float closer = min(u_lens.w * inversesqrt(dot(p.place, p.place) + 1e-30), 0.9);
	place = place * (1.0 - closer * u_lens.x) + vec3(0.0, 0.0, u_lens.w * u_lens.y);
	return p.alive ? u_projection * vec4(place, 1.0) : vec4(0.0, 0.0, 2.0, 1.0);
}
