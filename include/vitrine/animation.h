#ifndef VITRINE_ANIMATION_H
#define VITRINE_ANIMATION_H

#include <vitrine/model.h>

#endif
