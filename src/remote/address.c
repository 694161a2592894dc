#include "remote/address.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>
#include <unistd.h>
#include <vitrine/support.h>

enum { BACKLOG = 64 };

static bool is_six(const vitr_address *address)
{
	return address->any.sa_family == AF_INET6;
}

bool vitr_address_parse_host(const char *text, size_t length, vitr_address *address)
{
	bool six = length >= 2 && text[0] == '[' && text[length - 1] == ']';
	char host[INET6_ADDRSTRLEN];
	if (length >= sizeof(host))
		return false;
	snprintf(host, sizeof(host), "%.*s", (int)length - 2 * six, text + six);
	memset(address, 0, sizeof(*address));
	address->any.sa_family = six ? AF_INET6 : AF_INET;
	if (six)
		return inet_pton(AF_INET6, host, &address->six.sin6_addr) == 1;
	return inet_pton(AF_INET, strcasecmp(host, "localhost") == 0 ? "127.0.0.1" : host,
			 &address->four.sin_addr) == 1;
}

bool vitr_address_parse(const char *text, vitr_address *address)
{
	const char *colon = strrchr(text, ':'), *digits = colon ? colon + 1 : text;
	const char *host = colon ? text : "localhost:";
	unsigned long port = strtoul(digits, NULL, 10);
	if (!*digits || digits[strspn(digits, "0123456789")] || port > UINT16_MAX ||
	    !vitr_address_parse_host(host, (size_t)(strrchr(host, ':') - host), address))
		return false;
	*(is_six(address) ? &address->six.sin6_port : &address->four.sin_port) =
		htons((uint16_t)port);
	return true;
}

void vitr_address_print(const vitr_address *address, char text[VITR_ADDRESS_SIZE])
{
	char host[INET6_ADDRSTRLEN];
	if (is_six(address))
		snprintf(text, VITR_ADDRESS_SIZE, "[%s]:%u",
			 inet_ntop(AF_INET6, &address->six.sin6_addr, host, sizeof(host)),
			 ntohs(address->six.sin6_port));
	else
		snprintf(text, VITR_ADDRESS_SIZE, "%s:%u",
			 inet_ntop(AF_INET, &address->four.sin_addr, host, sizeof(host)),
			 ntohs(address->four.sin_port));
}

bool vitr_address_is_loopback(const vitr_address *address)
{
	return is_six(address) ? IN6_IS_ADDR_LOOPBACK(&address->six.sin6_addr)
			       : ntohl(address->four.sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
}

static bool bind_to(int fd, const vitr_address *address, socklen_t size, bool *absent)
{
	const int on = 1;
	setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof(on));
	if (bind(fd, &address->any, size) == 0)
		return true;
	*absent = errno == EADDRNOTAVAIL;
	return *absent && setsockopt(fd, IPPROTO_IP, IP_FREEBIND, &on, sizeof(on)) == 0 &&
	       bind(fd, &address->any, size) == 0;
}

int vitr_address_listen(vitr_address *address, bool *absent, vitr_error *error)
{
	char text[VITR_ADDRESS_SIZE];
	vitr_address_print(address, text);
	socklen_t size = is_six(address) ? sizeof(address->six) : sizeof(address->four);
	*absent = false;
	int fd = socket(address->any.sa_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
	if (fd >= 0 && bind_to(fd, address, size, absent) && listen(fd, BACKLOG) == 0 &&
	    getsockname(fd, &address->any, &size) == 0)
		return fd;
	vitr_error_set(error, VITR_ERROR_SYSTEM, "cannot listen on %s: %m", text);
	if (fd >= 0)
		close(fd);
	return -1;
}
