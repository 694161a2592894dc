/* A command comes with no PIN, and with nobody there to close what it opens. */
#ifndef REMOTE_BARRED_H
#define REMOTE_BARRED_H

#include "screen/kiosk.h"

/* Fails for a hidden page that an action opens after a PIN, or that such a page opens. */
bool vitr_check_not_barred(const vitr_kiosk *k, const char *page, vitr_error *error);

#endif
