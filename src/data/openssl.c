#include "data/openssl.h"

#include <dlfcn.h>
#include <stdio.h>
#include <time.h>
#include <vitrine/support.h>

/* From OpenSSL's headers, which we do not need for anything else. */
enum { INIT_NO_ATEXIT = 0x80000, CERT_NOT_YET_VALID = 9, CERT_HAS_EXPIRED = 10 };

void vitr_openssl_outlast_exit(void *library_handle)
{
	int (*init_crypto)(uint64_t, const void *) = dlsym(library_handle, "OPENSSL_init_crypto");
	if (init_crypto)
		init_crypto(INIT_NO_ATEXIT, NULL);
}

void vitr_blame_clock(long verdict, vitr_error *error)
{
	if (verdict != CERT_NOT_YET_VALID && verdict != CERT_HAS_EXPIRED)
		return;
	char date[32];
	struct tm fields;
	strftime(date, sizeof(date), "%F", gmtime_r(&(time_t){ time(NULL) }, &fields));
	vitr_error_set(error, VITR_ERROR_SYSTEM,
		       "its certificate %s, by this machine's clock, which says %s%s",
		       verdict == CERT_HAS_EXPIRED ? "has expired" : "is not yet valid", date,
		       verdict == CERT_HAS_EXPIRED ? "" : "; is the clock set?");
}
