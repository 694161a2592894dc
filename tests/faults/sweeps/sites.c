#include "faults/sweeps/sites.h"

#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <link.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vitrine/support.h>

enum { MAX_SITES = 1 << 16, MAX_FRAMES = 20, HANG_S = 120 };

typedef struct stack {
	void *frames[MAX_FRAMES];
	int count;
} stack;

static struct record {
	_Atomic uint64_t seen[MAX_SITES];
	stack latest;
	atomic_bool struck;
	atomic_uint strikes, condemned;
} * record;

static _Atomic fault_kind armed;
static atomic_int site_depth;
static _Thread_local bool thread_is_spared;

void sites_open(void)
{
	record = mmap(NULL, sizeof(*record), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1,
		      0);
	if (record == MAP_FAILED)
		abort();
	/* Its first call loads a library. */
	backtrace(record->latest.frames, 1);
}

void sites_arm(fault_kind kind, int depth)
{
	alarm(HANG_S);
	record->struck = false;
	site_depth = depth;
	armed = kind;
}

void sites_disarm(void)
{
	armed = NO_FAULT;
}

bool sites_have_struck(void)
{
	return record->struck;
}

void sites_spare(bool spared)
{
	thread_is_spared = spared;
}

typedef enum owner { OURS, ON_OUR_BEHALF, FOREIGN } owner;

/* Drivers and font libraries allocate for themselves, and do not all survive a refusal. */
static owner owner_of(const void *address)
{
	static const char *const agents[] = { "/libc.so", "/libjansson.so", "/libyaml",
					      "/libsqlite3.so" };
	struct dl_find_object object;
	if (_dl_find_object((void *)(uintptr_t)address, &object) != 0)
		return FOREIGN;
	const char *name = object.dlfo_link_map->l_name;
	if (!*name || strstr(name, "/libvitrine"))
		return OURS;
	for (size_t i = 0; i < VITR_COUNT(agents); i++)
		if (strstr(name, agents[i]))
			return ON_OUR_BEHALF;
	return FOREIGN;
}

/* Zero if the call is not ours. Frames of ours below an agent's are only its allocator. */
static uint64_t name_site(const stack *s, const void *caller, uint64_t salt, bool writes)
{
	int i = 0, depth = 0;
	while (i < s->count && s->frames[i] != caller)
		i++;
	/* With no unwind tables, as on 32-bit ARM. All writes are SQLite's, for us. */
	if (i == s->count)
		return writes || owner_of(caller) == OURS ? (uintptr_t)caller + salt : 0;
	uint64_t site = 0;
	for (int first = i; i < s->count && depth < site_depth; i++) {
		owner whose = owner_of(s->frames[i]);
		if (whose == FOREIGN)
			break;
		if (whose == ON_OUR_BEHALF && i == first + 1)
			depth = 0;
		if (whose == OURS) {
			site = (site + salt + (uintptr_t)s->frames[i]) * 0x9e3779b97f4a7c15;
			depth++;
		}
	}
	return site;
}

static _Atomic uint64_t *slot_of(uint64_t site)
{
	size_t i = (size_t)(site >> 32) % MAX_SITES;
	while (record->seen[i] && record->seen[i] != site)
		i = (i + 1) % MAX_SITES;
	return &record->seen[i];
}

/* A sanitizer allocates before it is ready to check anything. */
__attribute__((no_sanitize("address", "undefined"))) bool site_is_armed(fault_kind kind)
{
	return armed == kind && !thread_is_spared;
}

bool site_strikes(fault_kind kind, const void *caller, uint64_t salt)
{
	if (!site_is_armed(kind) || owner_of(caller) == FOREIGN)
		return false;
	int errno_before = errno;
	stack s;
	thread_is_spared = true;
	s.count = backtrace(s.frames, MAX_FRAMES);
	thread_is_spared = false;
	errno = errno_before;
	uint64_t site = name_site(&s, caller, salt + kind, kind == DISK_FULL || kind == KILLED);
	if (!site || *slot_of(site) || !atomic_compare_exchange_strong(&armed, &kind, NO_FAULT))
		return false;
	*slot_of(site) = site;
	record->latest = s;
	record->strikes++;
	record->struck = true;
	return true;
}

void sites_condemn(const char *verdict, const char *detail)
{
	record->condemned++;
	printf("%s: %s\n ", verdict, detail);
	for (int i = 2; record->struck && i < record->latest.count; i++) {
		struct dl_find_object object;
		void *frame = record->latest.frames[i];
		if (_dl_find_object(frame, &object) == 0 && owner_of(frame) == OURS)
			printf(" %s+%#zx", *object.dlfo_link_map->l_name ? "library" : "program",
			       (size_t)((uintptr_t)frame - 1 - object.dlfo_link_map->l_addr));
	}
	printf("\n");
	fflush(stdout);
}

unsigned sites_sweep(void (*run)(const void *user), const void *user, unsigned *condemned)
{
	record->strikes = record->condemned = 0;
	for (;;) {
		unsigned strikes = record->strikes;
		record->struck = false;
		fflush(stdout);
		pid_t child = fork();
		if (child == 0) {
			signal(SIGALRM, SIG_DFL); /* Check's would end the whole sweep */
			alarm(HANG_S);
			run(user);
			exit(EXIT_SUCCESS);
		}
		int status = -1;
		waitpid(child, &status, 0);
		if (status != 0)
			sites_condemn("the program ended", WIFSIGNALED(status)
								   ? strsignal(WTERMSIG(status))
								   : "with a failure");
		if (status == 0 || record->strikes == strikes)
			break;
	}
	*condemned = record->condemned;
	return record->strikes;
}
