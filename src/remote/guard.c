#include "remote/guard.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>
#include <vitrine/support.h>

#include "remote/address.h"

bool vitr_guard_set_token(vitr_guard *guard, const char *text, size_t size, vitr_error *error)
{
	static const char mark[] = "\xef\xbb\xbf";
	const char *end = text + size;
	if (size >= strlen(mark) && memcmp(text, mark, strlen(mark)) == 0)
		text += strlen(mark);
	while (text < end && isspace((unsigned char)*text))
		text++;
	while (text < end && isspace((unsigned char)end[-1]))
		end--;
	for (const char *c = text; c < end; c++)
		if ((unsigned char)*c <= ' ' || (unsigned char)*c > '~')
			return vitr_fail(error, VITR_ERROR_INPUT,
					 "a token is one word of ASCII, with no spaces");
	if (end - text < VITR_MIN_TOKEN || end - text > VITR_MAX_TOKEN)
		return vitr_fail(
			error, VITR_ERROR_INPUT,
			"a token has %d to %d characters; 'openssl rand -hex 16' makes one",
			VITR_MIN_TOKEN, VITR_MAX_TOKEN);
	memset(guard->token, 0, sizeof(guard->token));
	memcpy(guard->token, text, (size_t)(end - text));
	return true;
}

/* Its time depends on neither the token nor its length. */
static bool has_token(const vitr_guard *guard, const char *authorization)
{
	static const char scheme[] = "Bearer ";
	if (!authorization || strncasecmp(authorization, scheme, strlen(scheme)) != 0)
		return false;
	const char *word = authorization + strlen(scheme);
	word += strspn(word, " ");
	char given[sizeof(guard->token)] = "";
	memcpy(given, word, strnlen(word, sizeof(given)));
	volatile unsigned difference = 0;
	for (size_t i = 0; i < sizeof(given); i++)
		difference |= (unsigned char)(given[i] ^ guard->token[i]);
	return difference == 0;
}

static bool is_named(const char *host, size_t length, const char *name)
{
	return strlen(name) == length && strncasecmp(host, name, length) == 0;
}

/*
 * Whoever owns a name can point it at us, and so make their page our origin. An address cannot be
 * pointed anywhere. The port is not compared, since a tunnel changes it.
 */
static bool is_our_host(const vitr_guard *guard, const char *host)
{
	size_t length =
		*host == '[' ? strcspn(host, "]") + !!strchr(host, ']') : strcspn(host, ":");
	const char *port = host + length + (host[length] == ':');
	if (port[strspn(port, "0123456789")])
		return false;
	vitr_address address;
	if (vitr_address_parse_host(host, length, &address))
		return *guard->token || vitr_address_is_loopback(&address);
	if (!*guard->token)
		return false;
	char own[HOST_NAME_MAX + 1] = "", local[sizeof(own) + sizeof(".local")];
	gethostname(own, HOST_NAME_MAX);
	snprintf(local, sizeof(local), "%.*s.local", (int)strcspn(own, "."), own);
	bool known = is_named(host, length, own) || is_named(host, length, local);
	for (const char *const *name = guard->names; *name; name++)
		known |= is_named(host, length, *name);
	return known;
}

static bool is_one_of(const char *text, const char *a, const char *b)
{
	return !text || strcmp(text, a) == 0 || strcmp(text, b) == 0;
}

static bool is_our_site(const vitr_claims *claims)
{
	const char *origin = claims->origin, *dest = claims->fetch_dest;
	/* A proxy in front of us may speak https. */
	const char *authority =
		origin && strncmp(origin, "http", 4) == 0 ? strstr(origin, "://") : NULL;
	if (origin && !(authority && strcasecmp(authority + 3, claims->host) == 0))
		return false;
	if (dest && (strstr(dest, "frame") || is_one_of(dest, "embed", "object")))
		return false;
	return is_one_of(claims->fetch_site, "same-origin", "none") ||
	       (claims->for_page && dest && strcmp(dest, "document") == 0);
}

vitr_verdict vitr_guard_judge(const vitr_guard *guard, const vitr_claims *claims)
{
	if (!claims->host || !is_our_host(guard, claims->host))
		return VITR_FOREIGN_HOST;
	if (!is_our_site(claims))
		return VITR_FOREIGN_SITE;
	return !*guard->token || has_token(guard, claims->authorization) ? VITR_ADMITTED
									 : VITR_NO_TOKEN;
}
