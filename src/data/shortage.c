#include "data/shortage.h"

#include <jansson.h>
#include <vitrine/support.h>

static _Thread_local struct {
	unsigned count;
	vitr_callback *alarm;
	void *user;
} thread;

bool vitr_note_shortage(void)
{
	thread.count++;
	if (thread.alarm)
		thread.alarm(thread.user);
	return false;
}

void *vitr_heed(void *memory)
{
	if (!memory)
		vitr_note_shortage();
	return memory;
}

bool vitr_heed_error(const vitr_error *error)
{
	return error->code == VITR_ERROR_MEMORY && vitr_note_shortage();
}

static void *allocate_for_json(size_t size)
{
	return vitr_heed(malloc(size));
}

/* Before any thread, as Jansson asks. */
__attribute__((constructor)) static void watch_jansson(void)
{
	json_set_alloc_funcs(allocate_for_json, free);
}

unsigned vitr_count_shortages(void)
{
	return thread.count;
}

bool vitr_ran_short(unsigned count, vitr_error *error)
{
	return thread.count != count && !vitr_fail(error, VITR_ERROR_MEMORY, "out of memory");
}

void vitr_shortage_set_alarm(vitr_callback *alarm, void *user)
{
	thread.alarm = alarm;
	thread.user = user;
}

void vitr_shortage_clear_alarm(const void *user)
{
	if (thread.user == user)
		vitr_shortage_set_alarm(NULL, NULL);
}
