#ifndef VITRINE_PICK_H
#define VITRINE_PICK_H

#include <vitrine/model.h>

#endif
