/* Between a style and fontconfig's patterns. */
#ifndef VITR_TEXT_QUERY_H
#define VITR_TEXT_QUERY_H

#include "text/catalog.h"
#include "text/face.h"

/* These return NULL if memory runs out. The last two do so too if there is no font. */
FcPattern *vitr_query_create(const vitr_catalog *catalog, const vitr_text_style *style);
FcPattern *vitr_query_best(const vitr_catalog *catalog, FcPattern *query);
FcFontSet *vitr_query_sort(const vitr_catalog *catalog, FcPattern *query);

bool vitr_query_is_color(const FcPattern *font);

/* How `font` can come nearest to a weight and slant. The file's name belongs to `font`. */
vitr_face_desc vitr_query_describe(const FcPattern *font, int weight, bool italic);

#endif
