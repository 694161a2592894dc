/* What we need of the OpenSSL that libcurl and libmosquitto bring with them. */
#ifndef VITR_DATA_OPENSSL_H
#define VITR_DATA_OPENSSL_H

#include <vitrine/error.h>

/* A task that is still connecting at exit must not have OpenSSL freed under it. */
void vitr_openssl_outlast_exit(void *library_handle);

/* Adds what our clock says to a fault, if OpenSSL's verdict on a certificate is about its dates. */
void vitr_blame_clock(long verdict, vitr_error *error);

#endif
