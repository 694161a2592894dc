/* Whole surface vertices quantized each second on one core. Fails if a target is missed. */
#include "vertex/quantize.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/clock.h"

#define TARGET_RATE 50e6
#define TARGET_RATIO 3.0

/* As in the packer, blocks come from the cache, and vertices go out a chunk at a time. */
enum { SIDE = 64, BLOCKS = SIDE * SIDE / VITR_BLOCK_VERTICES, VERTICES = 65536, ROUNDS = 1000 };

static const vitr_scales scales = {
	.position = { { 8192, 0 }, { 8192, 0 }, { 8192, 0 } },
	.uv = { { { 32768, 0 }, { 32768, 0 } }, { { 32768, 0 }, { 32768, 0 } } },
};

/* Smooth, and so the best case for the scalar code, whose branches it makes easy to predict. */
static void make_torus(vitr_vertex_block *blocks)
{
	for (int vertex = 0; vertex < SIDE * SIDE; vertex++) {
		vitr_vertex_block *block = &blocks[vertex / VITR_BLOCK_VERTICES];
		int i = vertex % VITR_BLOCK_VERTICES, row = vertex / SIDE;
		float uv[2] = { (float)(vertex % SIDE) / SIDE, (float)row / SIDE };
		double a = 2 * M_PI * uv[0], b = 2 * M_PI * uv[1];
		double ring[3] = { cos(a), sin(a), 0 }, tangent[4] = { -sin(a), cos(a), 0, 1 };
		double normal[3] = { cos(a) * cos(b), sin(a) * cos(b), sin(b) };
		for (int k = 0; k < 3; k++) {
			block->position[k][i] = (float)(2 * ring[k] + normal[k]);
			block->normal[k][i] = (float)normal[k];
		}
		for (int k = 0; k < 4; k++) {
			block->tangent[k][i] = (float)tangent[k];
			block->uv[k / 2][k % 2][i] = block->color[k][i] = uv[k % 2];
		}
	}
}

static double rate_of(const vitr_quantizer *quantizer, const vitr_vertex_block *blocks,
		      vitr_surface_vertex *out)
{
	double start = seconds_on(CLOCK_THREAD_CPUTIME_ID);
	for (size_t i = 0; i < VERTICES / VITR_BLOCK_VERTICES; i++)
		quantizer->surface(&out[i * VITR_BLOCK_VERTICES], &blocks[i % BLOCKS],
				   VITR_BLOCK_VERTICES, &scales);
	return VERTICES / (seconds_on(CLOCK_THREAD_CPUTIME_ID) - start);
}

int main(void)
{
	static vitr_vertex_block blocks[BLOCKS];
	static vitr_surface_vertex out[2][VERTICES];
	const vitr_quantizer *fastest = vitr_fastest_quantizer();
	make_torus(blocks);

	double scalar = 0, fast = 0;
	for (int i = 0; i < ROUNDS; i++) {
		scalar = fmax(scalar, rate_of(&vitr_scalar_quantizer, blocks, out[0]));
		fast = fmax(fast, rate_of(fastest, blocks, out[1]));
	}
	bool same = memcmp(out[0], out[1], sizeof(out[0])) == 0;
	bool met = same && fast >= TARGET_RATE && fast >= TARGET_RATIO * scalar;
	printf("quantize: %s %.0f M vertices/s (target %.0f), scalar %.0f M: %.2f times (target %.0f): %s\n",
	       fastest->name, fast / 1e6, TARGET_RATE / 1e6, scalar / 1e6, fast / scalar,
	       TARGET_RATIO,
	       met    ? "ok"
	       : same ? "MISSED"
		      : "THE BYTES DIFFER");
	return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
