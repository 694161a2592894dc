/* Pictures as files in memory, opaque as a display shows them. The caller frees `file->data`. */
#ifndef REMOTE_ENCODE_H
#define REMOTE_ENCODE_H

#include <vitrine/capture.h>
#include <vitrine/support.h>

bool vitr_encode_jpeg(const vitr_captured *picture, vitr_bytes *file, vitr_error *error);
bool vitr_encode_png(const vitr_captured *picture, vitr_bytes *file, vitr_error *error);

#endif
