#include "remote/command.h"

#include <ctype.h>
#include <jansson.h>
#include <unistr.h>
#include <vitrine/support.h>

#include "data/notation.h"
#include "remote/barred.h"

static const double MESSAGE_SECONDS = 30, LONGEST_MESSAGE_SECONDS = 7 * 86400;

static char *trim(char *text)
{
	for (char *end = strchr(text, '\0'); end > text && isspace((unsigned char)end[-1]);)
		*--end = '\0';
	return text + strspn(text, " \t\r\n");
}

static bool check_command(const vitr_message *message, vitr_error *error)
{
	if (message->retained)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "a retained command is never obeyed; send it without retain");
	if (message->size > VITR_LINK_MAX_PAYLOAD)
		return vitr_fail(error, VITR_ERROR_INPUT, "is longer than %d bytes",
				 VITR_LINK_MAX_PAYLOAD);
	return (strlen(message->payload) == message->size &&
		!u8_check(message->payload, message->size)) ||
	       vitr_fail(error, VITR_ERROR_INPUT, "is not UTF-8 text");
}

bool vitr_fleet_command_parse(vitr_fleet_command *command, const char *levels,
			      const vitr_message *message, vitr_error *error)
{
	char *keyword = command->keyword;
	snprintf(command->text, sizeof(command->text), "%s", (const char *)message->payload);
	char *argument = trim(command->text);
	snprintf(keyword, sizeof(command->keyword), "%s", levels + (*levels == '/'));
	if (!*keyword) {
		size_t length = strcspn(argument, " =");
		snprintf(keyword, sizeof(command->keyword), "%.*s", (int)length, argument);
		argument = trim(argument + length + (argument[length] != '\0'));
	}
	command->argument = argument;
	return check_command(message, error);
}

/* openHASP says "prev". */
static bool turn_page(vitr_kiosk *kiosk, const char *page, vitr_error *error)
{
	if (!vitr_check_not_barred(kiosk, page, error))
		return false;
	return vitr_kiosk_go(kiosk, page, error) ||
	       (strcmp(page, "prev") == 0 && vitr_kiosk_go(kiosk, "previous", error));
}

static bool set_power(vitr_kiosk *kiosk, const char *word, vitr_error *error)
{
	static const char *const words[] = { "off", "on", "false", "true", "no", "yes", "0", "1" };
	for (size_t i = 0; i < VITR_COUNT(words); i++)
		if (strcasecmp(words[i], word) == 0) {
			vitr_kiosk_set_power(kiosk, i % 2);
			return true;
		}
	return vitr_fail(error, VITR_ERROR_INPUT, "expected on or off");
}

static bool set_brightness(vitr_kiosk *kiosk, const char *text, vitr_error *error)
{
	char number[32];
	size_t length = strlen(text) - (text[strlen(text) - 1] == '%');
	snprintf(number, sizeof(number), "%.*s", (int)length, text);
	double percent;
	if (length >= sizeof(number) || !vitr_parse_number(number, &percent) || percent < 0 ||
	    percent > 100)
		return vitr_fail(error, VITR_ERROR_INPUT, "expected a percentage from 0 to 100");
	vitr_kiosk_set_brightness(kiosk, percent / 100);
	return true;
}

static bool read_duration(const json_t *duration, double *seconds, vitr_error *error)
{
	const char *text = json_string_value(duration);
	*seconds = duration ? json_number_value(duration) : MESSAGE_SECONDS;
	return ((!text || vitr_parse_number(text, seconds) || vitr_parse_duration(text, seconds)) &&
		*seconds > 0 && *seconds <= LONGEST_MESSAGE_SECONDS) ||
	       vitr_fail(error, VITR_ERROR_INPUT,
			 "duration: expected seconds, or a time such as \"5min\", up to 7 days");
}

/* What starts as JSON does must be JSON, or a slip would put the raw text before the public. */
static bool show_message(vitr_kiosk *kiosk, const char *text, vitr_error *error)
{
	json_error_t fault;
	json_t *fields = NULL, *duration = NULL;
	double seconds;
	bool ok = *text != '{' ||
		  ((fields = json_loads(text, 0, &fault)) &&
		   json_unpack_ex(fields, &fault, JSON_STRICT, "{ss s?o}", "text", &text,
				  "duration", &duration) == 0) ||
		  vitr_fail(error, VITR_ERROR_INPUT,
			    "expected text, or {\"text\": ..., \"duration\": ...}: %s", fault.text);
	ok = ok && read_duration(duration, &seconds, error);
	if (ok)
		vitr_kiosk_show_message(kiosk, *text ? text : NULL, seconds);
	json_decref(fields);
	return ok;
}

bool vitr_fleet_command_obey(vitr_kiosk *kiosk, const vitr_fleet_command *command, bool *reload,
			     vitr_error *error)
{
	const char *keyword = command->keyword, *argument = command->argument;
	static const struct {
		const char *keyword;
		bool (*set)(vitr_kiosk *kiosk, const char *argument, vitr_error *error);
	} settings[] = { { "page", turn_page },
			 { "power", set_power },
			 { "brightness", set_brightness } };
	/* As in openHASP, a setting with no value only asks for the state. */
	for (size_t i = 0; i < VITR_COUNT(settings); i++)
		if (strcasecmp(keyword, settings[i].keyword) == 0)
			return !*argument || settings[i].set(kiosk, argument, error);
	if (strcasecmp(keyword, "message") == 0)
		return show_message(kiosk, argument, error);
	if (strcasecmp(keyword, "reload") != 0)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "the commands are page, power, brightness, message and reload");
	if (*argument)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "takes no value: it reads the same file again");
	*reload = true;
	return true;
}
