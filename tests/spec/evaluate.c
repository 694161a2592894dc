/* For jinja.py. Reads an object of names, then one template a line; prints each value as JSON. */
#include <stdio.h>
#include <stdlib.h>

#include "data/binding.h"

static bool look_up(void *user, const char *name, vitr_reading *reading)
{
	*reading = vitr_reading_of(json_object_get(user, name), false);
	return true;
}

int main(void)
{
	vitr_scope scope = { .look_up = look_up };
	char *line = NULL;
	for (size_t size = 0; getline(&line, &size, stdin) > 0;) {
		if (!scope.user) {
			scope.user = json_loads(line, 0, NULL);
			continue;
		}
		vitr_error error;
		size_t offset;
		vitr_binding *binding = vitr_binding_compile(line, &offset, &error);
		vitr_reading result = vitr_binding_evaluate(binding, &scope);
		json_t *answer = binding ? json_pack("[O?]", result.value)
					 : json_pack("[{ss?}]", "fault", error.message);
		json_dumpf(answer, stdout, JSON_ENSURE_ASCII);
		putchar('\n');
		json_decref(answer);
		vitr_reading_release(&result);
		vitr_binding_destroy(binding);
	}
	json_decref(scope.user);
	free(line);
	return 0;
}
