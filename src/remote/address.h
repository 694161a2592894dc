/* Where the server listens. */
#ifndef REMOTE_ADDRESS_H
#define REMOTE_ADDRESS_H

#include <netinet/in.h>
#include <vitrine/error.h>

enum { VITR_ADDRESS_SIZE = INET6_ADDRSTRLEN + sizeof("[]:65535") };

/* All zero is none. */
typedef union vitr_address {
	struct sockaddr any;
	struct sockaddr_in four;
	struct sockaddr_in6 six;
} vitr_address;

/* 192.168.1.5, [::1] or localhost. No name is looked up. */
bool vitr_address_parse_host(const char *text, size_t length, vitr_address *address);

/* PORT, which is on loopback, or HOST:PORT. Port 0 is any that is free. */
bool vitr_address_parse(const char *text, vitr_address *address);

void vitr_address_print(const vitr_address *address, char text[VITR_ADDRESS_SIZE]);
bool vitr_address_is_loopback(const vitr_address *address);

/*
 * Returns a listening socket or -1, and fills in the port. `absent` says that the machine does not
 * have the address yet, as at boot; the socket works once it has.
 */
int vitr_address_listen(vitr_address *address, bool *absent, vitr_error *error);

#endif
