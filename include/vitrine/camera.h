/* Ways to look at a scene. The near and far planes follow the camera by themselves. */
#ifndef VITRINE_CAMERA_H
#define VITRINE_CAMERA_H

#include <vitrine/api.h>

typedef struct vitr_camera {
	double eye[3], target[3];
	double up[3];		    /* default: +Y */
	double fov_degrees;	    /* vertical; default: 35 */
	double orthographic_height; /* above zero, there is no perspective */
} vitr_camera;

/*
 * A camera that frames the whole scene at every angle, while the light stays where it is, as if
 * the scene stood on a turntable. All zeros is a three-quarter view from a little above. It
 * frames anew when meshes come, go or grow, but not when nodes move or hide.
 */
typedef struct vitr_turntable {
	double turn_degrees; /* counter-clockwise, seen from above */
	double tilt_degrees; /* raises the camera */
	double zoom;	     /* default: 1 */
	double fov_degrees;  /* vertical; default: 35 */
} vitr_turntable;

#endif
