#include "vertex/layout.h"

#include <string.h>

const vitr_layout vitr_layouts[VITR_LAYOUT_COUNT] = {
	[VITR_LAYOUT_SURFACE] = { { &vitr_surface_vertex_format } },
	[VITR_LAYOUT_SURFACE_ONE_FLOAT_UV] = { { &vitr_surface_vertex_format,
						 &vitr_one_float_uv_stream_format } },
	[VITR_LAYOUT_SURFACE_FLOAT_UVS] = { { &vitr_surface_vertex_format,
					      &vitr_float_uvs_stream_format } },
	[VITR_LAYOUT_SURFACE_MORE_UVS] = { { &vitr_surface_vertex_format,
					     &vitr_more_uvs_stream_format } },
	[VITR_LAYOUT_SKINNED] = { { &vitr_skinned_vertex_format } },
	[VITR_LAYOUT_SKINNED_PAINT] = { { &vitr_skinned_vertex_format,
					  &vitr_paint_stream_format } },
	[VITR_LAYOUT_SKINNED_FLOAT_UVS] = { { &vitr_skinned_vertex_format,
					      &vitr_float_uvs_stream_format } },
	[VITR_LAYOUT_WIDE] = { { &vitr_wide_vertex_format } },
	[VITR_LAYOUT_WIDE_PAINT] = { { &vitr_wide_vertex_format, &vitr_paint_stream_format } },
	[VITR_LAYOUT_WIDE_PAINT_SKIN] = { { &vitr_wide_vertex_format,
					    &vitr_paint_skin_stream_format } },
	[VITR_LAYOUT_WIDE_ONE_FLOAT_UV] = { { &vitr_wide_vertex_format,
					      &vitr_one_float_uv_stream_format } },
	[VITR_LAYOUT_WIDE_FLOAT_UVS] = { { &vitr_wide_vertex_format,
					   &vitr_float_uvs_stream_format } },
	[VITR_LAYOUT_WIDE_MORE_UVS] = { { &vitr_wide_vertex_format,
					  &vitr_more_uvs_stream_format } },
};

const vitr_field *vitr_layout_field(const vitr_layout *layout, unsigned location, int *stream)
{
	for (int s = VITR_STREAMS - 1; s >= 0; s--) {
		const vitr_format *format = layout->streams[s];
		for (unsigned i = 0; format && i < format->field_count; i++) {
			if (format->fields[i].attribute->location != location)
				continue;
			if (stream)
				*stream = s;
			return &format->fields[i];
		}
	}
	return NULL;
}

/* By name, since each source file has its own copy of the table. */
static bool reads(const vitr_layout *layout, const vitr_attribute *attribute)
{
	const vitr_field *field = vitr_layout_field(layout, attribute->location, NULL);
	return field && strcmp(field->attribute->name, attribute->name) == 0;
}

unsigned vitr_layout_contents(const vitr_layout *layout)
{
#define READS(name) reads(layout, &vitr_attribute_##name)
	bool frame = READS(rotation) || READS(octahedral);
	return (frame || READS(normal) ? VITR_HAS_NORMAL : 0U) |
	       (frame || READS(tangent) ? VITR_HAS_TANGENT : 0U) |
	       (READS(uv) || READS(grid_uv) ? VITR_HAS_UV : 0U) |
	       (READS(uv2) || READS(grid_uv2) ? VITR_HAS_UV2 : 0U) |
	       (READS(more_uvs) ? VITR_HAS_MORE_UVS : 0U) |
	       (READS(color) || READS(root_color) ? VITR_HAS_COLOR : 0U) |
	       (READS(joints) && READS(weights) ? VITR_HAS_SKIN : 0U);
#undef READS
}
