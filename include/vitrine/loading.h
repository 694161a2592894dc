#ifndef VITRINE_LOADING_H
#define VITRINE_LOADING_H

#include <vitrine/model.h>

#endif
