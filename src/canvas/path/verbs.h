/* What the bytes of a vitr_path_view mean. */
#ifndef VITR_CANVAS_PATH_VERBS_H
#define VITR_CANVAS_PATH_VERBS_H

/* Every subpath starts with a move, also after a close. */
enum {
	VITR_VERB_MOVE,	 /* one point */
	VITR_VERB_LINE,	 /* one point */
	VITR_VERB_CUBIC, /* two controls and the end */
	VITR_VERB_ARC, /* centre + u cos t + v sin t, as the points centre, u, v, (start, sweep) */
	VITR_VERB_CLOSE,
};

#endif
