/* Embedding levels, by UAX 9. */
#ifndef VITR_TEXT_BIDI_H
#define VITR_TEXT_BIDI_H

#include "text/paragraph.h"

/* Sets `rtl` and `levels`, which must start as those of plain left-to-right text. */
bool vitr_bidi_resolve(vitr_paragraph *paragraph, vitr_text_direction direction, vitr_error *error);

#endif
