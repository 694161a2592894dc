/* The one setting of window.c. */
#ifndef TESTS_VIDEOCORE_WINDOW_H
#define TESTS_VIDEOCORE_WINDOW_H

#include <stdbool.h>

/* It then keeps one frame on show and one waiting, while a third is drawn. */
extern bool window_is_busy;

#endif
