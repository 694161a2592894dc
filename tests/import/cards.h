/* A model of textured cards, side by side from x = -1 to 1, and from y = -1 to 1. */
#ifndef TESTS_IMPORT_CARDS_H
#define TESTS_IMPORT_CARDS_H

#include <vitrine/loading.h>

#include "asset/sample_image.h"
#include "asset/sample_model.h"
#include "support/picture.h"

/* Card i is unlit and shows card<i>.png, which is red on the left and green on the right. */
const char *write_cards(const int *sides, size_t count);

/* The picture spans -1 to 1. */
void face_the_cards(void);

#endif
