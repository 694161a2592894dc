#ifndef VITRINE_LIGHT_H
#define VITRINE_LIGHT_H

#include <vitrine/model.h>

#endif
