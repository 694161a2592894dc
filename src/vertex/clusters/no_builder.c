/* Without meshoptimizer, a model has only the levels that were prepared for it elsewhere. */
#include "vertex/clusters/hierarchy.h"

unsigned vitr_hierarchy_builder_version(void)
{
	return 0;
}

bool vitr_hierarchy_build(vitr_hierarchy *hierarchy, const vitr_subject *subject,
			  const vitr_build_watch *watch, vitr_error *error)
{
	(void)hierarchy, (void)subject, (void)watch;
	return vitr_fail(error, VITR_ERROR_INPUT,
			 "levels of detail need meshoptimizer, which this build was made without");
}
