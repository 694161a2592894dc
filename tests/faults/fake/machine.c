#include <dirent.h>
#include <unistd.h>

#include "faults/fake/kernel.h"

fake_machine machine;
fake_holdings held;
device *devices[MAX_CARDS];

/* A card that has gone lives on for those who have it open. */
static device *made[16];
static size_t made_count;
static int descriptors_at_boot;

bool call_fails(const char *name)
{
	if (++machine.calls != machine.failing_call)
		return false;
	machine.failed_name = name;
	errno = ENOMEM;
	return true;
}

static int count_descriptors(void)
{
	DIR *folder = opendir("/proc/self/fd");
	ck_assert_ptr_nonnull(folder);
	int count = 0;
	for (const struct dirent *each; (each = readdir(folder));) {
		char target[512] = "";
		/*
		 * A thread of Mesa's writes to its cache at any time, and llvmpipe 25 keeps a memfd
		 * with the display that the whole process shares.
		 */
		count += readlinkat(dirfd(folder), each->d_name, target, sizeof(target) - 1) > 0 &&
			 !strstr(target, SHADER_CACHE) && !strstr(target, "allocation fd");
	}
	closedir(folder);
	return count;
}

void fake_boot(const fake_machine *setup)
{
	machine = *setup;
	machine.now_ns = 20 * VITR_NS_PER_S;
	files_reset();
	descriptors_at_boot = count_descriptors();
	for (int i = 0; i < MAX_CARDS; i++)
		if (setup->cards[i].driver)
			fake_add_card(i, &setup->cards[i]);
}

fake_holdings fake_count_holdings(void)
{
	fake_holdings all = held;
	all.descriptors = count_descriptors() - descriptors_at_boot;
	return all;
}

void fake_shut_down(void)
{
	fake_holdings left = fake_count_holdings();
	ck_assert_msg(memcmp(&left, &(fake_holdings){ 0 }, sizeof(left)) == 0,
		      "left behind: %d descriptors, %d devices, %d buffers, %d surfaces, %d "
		      "displays, %d contexts (failed call: %d, %s)",
		      left.descriptors, left.devices, left.buffers, left.surfaces, left.displays,
		      left.contexts, machine.failing_call,
		      machine.failed_name ? machine.failed_name : "none");
	while (made_count > 0)
		device_destroy(made[--made_count]);
	/* Check reads this clock too, and cannot report a test that took over half an hour. */
	machine.now_ns = 0;
	memset(devices, 0, sizeof(devices));
}

void fake_add_card(int card, const fake_card *setup)
{
	ck_assert_uint_lt(made_count, VITR_COUNT(made));
	machine.cards[card] = *setup;
	devices[card] = made[made_count++] = device_create(&machine.cards[card], card);
	files_set_node(card, true);
	send_uevent(card, "add");
}

void fake_remove_card(int card)
{
	devices[card]->gone = true;
	devices[card] = NULL;
	files_set_node(card, false);
	send_uevent(card, "remove");
}

void fake_signal_hotplug(int card)
{
	send_uevent(card, "change");
}

void fake_signal_coldplug(int card)
{
	send_uevent(card, "add");
}

void fake_plug(int card, int head, bool connected)
{
	fake_head *plugged = &machine.cards[card].heads[head];
	plugged->connection = connected ? DRM_MODE_CONNECTED : DRM_MODE_DISCONNECTED;
	plugged->has_signal = false;
	commit_for_console(devices[card]);
	fake_signal_hotplug(card);
}
