/* From libinput's events to plain data. */
#ifndef VITR_INPUT_TRANSLATE_H
#define VITR_INPUT_TRANSLATE_H

#include <libinput.h>

#include "input/raw.h"

/* False for an event of no interest. The strings in `raw` last as long as `event`. */
bool vitr_raw_translate(struct libinput_event *event, vitr_raw *raw);

#endif
