/* CPU time to evaluate typical bindings. At 5,000 messages a second, 2 microseconds is 1%. */
#include <stdio.h>
#include <time.h>
#include <vitrine/support.h>

#include "data/binding.h"

enum { ROUNDS = 200000 };

static double cpu_seconds(void)
{
	struct timespec now;
	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

int main(void)
{
	static const char *const templates[] = {
		"{{ boiler.temp }}",
		"{{ 'red' if boiler.temp > 90 or not boiler.open else 'green' }}",
		"Pressure {{ boiler.bar | round(1) }} bar",
	};
	json_t *boiler = json_pack("{sfsfsb}", "temp", 71.5, "bar", 2.137, "open", true);
	vitr_scope scope = { .name = "boiler", .reading.value = boiler };
	bool ok = true;
	for (size_t i = 0; i < VITR_COUNT(templates); i++) {
		size_t offset;
		vitr_binding *binding = vitr_binding_compile(templates[i], &offset, NULL);
		double start = cpu_seconds();
		for (int round = 0; round < ROUNDS; round++) {
			vitr_reading result = vitr_binding_evaluate(binding, &scope);
			ok &= result.value != NULL;
			vitr_reading_release(&result);
		}
		printf("%6.0f ns  %s\n", (cpu_seconds() - start) * 1e9 / ROUNDS, templates[i]);
		vitr_binding_destroy(binding);
	}
	json_decref(boiler);
	return !ok;
}
