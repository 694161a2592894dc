/* A layout is what a draw reads: one format, and a second stream for what that cannot hold. */
#ifndef VITR_VERTEX_LAYOUT_H
#define VITR_VERTEX_LAYOUT_H

#include <vitrine/vertex.h>

/* clang-format off */
#define VITR_FORMAT_PAINT(X, T) \
	X(T, root_color, uint8_t,  4, true) \
	X(T, grid_uv2,   uint16_t, 2, false)

#define VITR_FORMAT_PAINT_SKIN(X, T) \
	VITR_FORMAT_PAINT(X, T) \
	X(T, joints,     uint8_t,  4, false) \
	X(T, weights,    uint8_t,  4, true)

#define VITR_FORMAT_ONE_FLOAT_UV(X, T) \
	X(T, uv,         float,    2, false)

#define VITR_FORMAT_FLOAT_UVS(X, T) \
	VITR_FORMAT_ONE_FLOAT_UV(X, T) \
	X(T, uv2,        float,    2, false) \
	X(T, root_color, uint8_t,  4, true) \
	X(T, joints,     uint8_t,  4, false) \
	X(T, weights,    uint8_t,  4, true)

#define VITR_FORMAT_MORE_UVS(X, T) \
	VITR_FORMAT_ONE_FLOAT_UV(X, T) \
	X(T, uv2,        float,    2, false) \
	X(T, root_color, uint8_t,  4, true) \
	X(T, more_uvs,   float,    4, false) \
	X(T, joints,     uint8_t,  4, false) \
	X(T, weights,    uint8_t,  4, true)

VITR_DEFINE_FORMAT(vitr_paint_stream, VITR_FORMAT_PAINT, 8);
VITR_DEFINE_FORMAT(vitr_paint_skin_stream, VITR_FORMAT_PAINT_SKIN, 16);
VITR_DEFINE_FORMAT(vitr_one_float_uv_stream, VITR_FORMAT_ONE_FLOAT_UV, 8);
VITR_DEFINE_FORMAT(vitr_float_uvs_stream, VITR_FORMAT_FLOAT_UVS, 28);
VITR_DEFINE_FORMAT(vitr_more_uvs_stream, VITR_FORMAT_MORE_UVS, 44);
/* clang-format on */

typedef struct vitr_packed_skin {
	uint8_t joints[4], weights[4];
} vitr_packed_skin;

enum { VITR_STREAMS = 2, VITR_VERTEX_BYTES = 24 };

/* A field of the second stream, which may be NULL, replaces the first's at the same location. */
typedef struct vitr_layout {
	const vitr_format *streams[VITR_STREAMS];
} vitr_layout;

typedef enum vitr_layout_id {
	VITR_LAYOUT_SURFACE,
	VITR_LAYOUT_SURFACE_ONE_FLOAT_UV,
	VITR_LAYOUT_SURFACE_FLOAT_UVS,
	VITR_LAYOUT_SURFACE_MORE_UVS, /* with a skin or without */
	VITR_LAYOUT_SKINNED,
	VITR_LAYOUT_SKINNED_PAINT,
	VITR_LAYOUT_SKINNED_FLOAT_UVS,
	VITR_LAYOUT_WIDE, /* as are all that follow */
	VITR_LAYOUT_WIDE_PAINT,
	VITR_LAYOUT_WIDE_PAINT_SKIN,
	VITR_LAYOUT_WIDE_ONE_FLOAT_UV,
	VITR_LAYOUT_WIDE_FLOAT_UVS,
	VITR_LAYOUT_WIDE_MORE_UVS,
	VITR_LAYOUT_COUNT,
} vitr_layout_id;

/* All that the packer can choose. */
extern const vitr_layout vitr_layouts[VITR_LAYOUT_COUNT];

/* What vertices say, whatever the encoding. */
typedef enum vitr_vertex_content {
	VITR_HAS_NORMAL = 1 << 0,
	VITR_HAS_TANGENT = 1 << 1,
	VITR_HAS_UV = 1 << 2,
	VITR_HAS_UV2 = 1 << 3,
	VITR_HAS_COLOR = 1 << 4,
	VITR_HAS_SKIN = 1 << 5,
	VITR_HAS_MORE_UVS = 1 << 6, /* a third set, a fourth, or both */
} vitr_vertex_content;

/* The field that is read at `location`, or NULL. `stream` may be NULL. */
const vitr_field *vitr_layout_field(const vitr_layout *layout, unsigned location, int *stream);

/* The vitr_vertex_content bits that the layout has room for. */
unsigned vitr_layout_contents(const vitr_layout *layout);

#endif
