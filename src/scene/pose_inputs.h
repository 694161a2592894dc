/* What poses add to the tables in features.h and shader.h. */
#ifndef VITR_SCENE_POSE_INPUTS_H
#define VITR_SCENE_POSE_INPUTS_H

#define VITR_POSE_FEATURES(X, F)
#define VITR_POSE_UNIFORMS(X) X(vitr_joint_rows)

#endif
