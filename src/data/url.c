#include "data/url.h"

#include <ctype.h>
#include <vitrine/support.h>

static bool decode(char *out, size_t size, const char *text, const char *end)
{
	size_t length = 0;
	for (; text < end && length + 1 < size; text++) {
		bool escaped = *text == '%' && end - text > 2 && isxdigit((unsigned char)text[1]) &&
			       isxdigit((unsigned char)text[2]);
		out[length++] =
			escaped ? (char)strtol((char[]){ text[1], text[2], 0 }, NULL, 16) : *text;
		text += escaped ? 2 : 0;
	}
	out[length] = '\0';
	return text == end;
}

static bool parse_user(vitr_url *url, const char *text, const char *end)
{
	const char *colon = memchr(text, ':', (size_t)(end - text));
	return decode(url->username, sizeof(url->username), text, colon ?: end) &&
	       (!colon || decode(url->password, sizeof(url->password), colon + 1, end));
}

static bool parse_host(vitr_url *url, const char *text, const char *end)
{
	bool bracketed = *text == '[';
	text += bracketed;
	const char *after = text + strcspn(text, bracketed ? "]" : ":/?# \\");
	if (after == text || after + bracketed > end ||
	    !decode(url->host, sizeof(url->host), text, after))
		return false;
	after += bracketed;
	if (after == end)
		return true;
	char *stop;
	long port = strtol(after + 1, &stop, 10);
	url->port = (int)port;
	return *after == ':' && stop == end && port > 0 && port <= 65535;
}

bool vitr_url_parse(vitr_url *url, const char *text, const char *scheme, vitr_error *error)
{
	*url = (vitr_url){ 0 };
	size_t length = strlen(scheme);
	bool known = text && strncasecmp(text, scheme, length) == 0;
	url->secure = known && tolower((unsigned char)text[length]) == 's';
	if (!known || strncmp(text + length + url->secure, "://", 3) != 0)
		return vitr_fail(error, VITR_ERROR_INPUT, "the URL must start with %s:// or %ss://",
				 scheme, scheme);
	bool mqtt = strcmp(scheme, "mqtt") == 0;
	url->port = mqtt ? (url->secure ? 8883 : 1883) : (url->secure ? 443 : 80);

	const char *start = text + length + url->secure + 3, *end = start + strcspn(start, "/?#");
	const char *at = memrchr(start, '@', (size_t)(end - start));
	if ((at && !parse_user(url, start, at)) || !parse_host(url, at ? at + 1 : start, end))
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "the URL's host or port is not valid (in a password, write / ? # "
				 "as %%2F %%3F %%23)");
	if (mqtt && *end && strcmp(end, "/") != 0)
		return vitr_fail(
			error, VITR_ERROR_INPUT,
			"a broker's URL ends with its host or port; give the topic as topic:");
	bool six = strchr(url->host, ':');
	snprintf(url->origin, sizeof(url->origin), "%s%s://%s%s%s:%d", scheme,
		 url->secure ? "s" : "", six ? "[" : "", url->host, six ? "]" : "", url->port);
	return true;
}

bool vitr_url_of_endpoint(vitr_url *url, const vitr_endpoint *endpoint, const char *scheme,
			  vitr_error *error)
{
	if (!vitr_url_parse(url, endpoint->url, scheme, error))
		return false;
	if (!url->secure && (endpoint->ca_file || endpoint->cert_file))
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "a certificate is given, but %s:// is not encrypted; write %ss://",
				 scheme, scheme);
	if (endpoint->key_file && !endpoint->cert_file)
		return vitr_fail(error, VITR_ERROR_INPUT, "a key is given without its certificate");
	return true;
}

vitr_endpoint vitr_url_with_login(const vitr_url *url, const vitr_endpoint *endpoint)
{
	vitr_endpoint whole = *endpoint;
	whole.username = whole.username ?: *url->username ? url->username : NULL;
	whole.password = whole.password ?: *url->password ? url->password : NULL;
	return whole;
}

void vitr_url_encode(FILE *out, const char *text)
{
	for (const unsigned char *c = (const unsigned char *)text; *c; c++)
		if (*c < 0x80 && (isalnum(*c) || strchr("-._~", *c)))
			fputc(*c, out);
		else
			fprintf(out, "%%%02X", *c);
}
