/* An id from the hardware: the host's name and machine-id are on the card, and so are cloned. */
#ifndef REMOTE_SCREEN_ID_H
#define REMOTE_SCREEN_ID_H

enum { VITR_SCREEN_ID_SIZE = sizeof("screen-0123456789") };

/* `root` is NULL but in tests. `connector` tells two screens on one machine apart, and may be NULL.
 */
void vitr_screen_id(const char *root, const char *connector, char id[VITR_SCREEN_ID_SIZE]);

#endif
