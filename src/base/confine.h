/* For modules, in C or C++: the limits that each puts on itself before it reads its input. */
#ifndef VITR_BASE_CONFINE_H
#define VITR_BASE_CONFINE_H

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

/* Data and stack, which is the sixth number. */
static inline rlim_t vitr_bytes_in_use(void)
{
	char line[256] = "", *next = line;
	FILE *file = fopen("/proc/self/statm", "re");
	if (!file)
		return 0;
	rlim_t pages = 0;
	if (fgets(line, sizeof(line), file))
		for (int i = 0; i < 6; i++)
			pages = strtoull(next, &next, 10);
	fclose(file);
	return pages * (rlim_t)sysconf(_SC_PAGESIZE);
}

/* Where a call fails, the limit is lower already. */
static inline void vitr_confine(double memory_bytes, int timeout_s)
{
	rlim_t data = vitr_bytes_in_use() + (rlim_t)(memory_bytes < 1e14 ? memory_bytes : 1e14);
	/* The library keeps the time. These are in case it dies, or already has. */
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	rlim_t seconds = 2 * (rlim_t)timeout_s;
	const struct rlimit none = { 0, 0 }, memory = { data, data }, cpu = { seconds, seconds };
	setrlimit(RLIMIT_CORE, &none);
	setrlimit(RLIMIT_DATA, &memory);
	setrlimit(RLIMIT_CPU, &cpu);
}

#endif
