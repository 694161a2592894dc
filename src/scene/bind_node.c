#include "scene/bind.h"

void vitr_bind_node(const vitr_pass *pass, const vitr_item *item)
{
	const vitr_shader *shader = item->shader;
	const vitr_skin *skin = vitr_node_part_skin(item->node, item->part);
	if (skin)
		vitr_uniform_set(shader->vitr_joint_rows, skin->rows,
				 VITR_FLOATS_A_JOINT * (size_t)skin->joint_count);
	vitr_bind_finish(pass, item);
}
