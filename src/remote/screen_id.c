#include "remote/screen_id.h"

#include <glob.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <vitrine/support.h>
#include <xxhash.h>

enum { MARK_SIZE = 128 };

static void read_line(const char *path, char line[MARK_SIZE])
{
	FILE *file = fopen(path, "re");
	if (!file || !fgets(line, MARK_SIZE, file))
		line[0] = '\0';
	if (file)
		fclose(file);
}

/* Some drivers make one up at each boot, and some Wi-Fi set-ups at each scan. */
static bool is_permanent(const char *address_path)
{
	char path[PATH_MAX], kind[MARK_SIZE];
	snprintf(path, sizeof(path), "%.*s/addr_assign_type",
		 (int)(strrchr(address_path, '/') - address_path), address_path);
	read_line(path, kind);
	return kind[0] == '0';
}

/* The first by name that is not all zeros: so eth0 goes before wlan0, which may come late. */
static bool find_mark(const char *root, const char *place, bool (*accept)(const char *path),
		      char mark[MARK_SIZE])
{
	char pattern[PATH_MAX];
	snprintf(pattern, sizeof(pattern), "%s%s", root ?: "", place);
	glob_t found;
	bool known = false;
	if (glob(pattern, 0, NULL, &found) == 0)
		for (size_t i = 0; i < found.gl_pathc && !known; i++) {
			read_line(found.gl_pathv[i], mark);
			known = mark[strspn(mark, "0:\n")] &&
				(!accept || accept(found.gl_pathv[i]));
		}
	globfree(&found);
	return known;
}

void vitr_screen_id(const char *root, const char *connector, char id[VITR_SCREEN_ID_SIZE])
{
	static const char addresses[] = "/sys/class/net/*/address";
	char mark[MARK_SIZE];
	if (!find_mark(root, "/sys/firmware/devicetree/base/serial-number", NULL, mark) &&
	    !find_mark(root, addresses, is_permanent, mark) &&
	    !find_mark(root, addresses, NULL, mark))
		snprintf(mark, sizeof(mark), "%" PRIx32 "%" PRIx32, arc4random(), arc4random());
	uint64_t seed = connector ? XXH64(connector, strlen(connector), 0) : 0;
	snprintf(id, VITR_SCREEN_ID_SIZE, "screen-%010" PRIx64,
		 (uint64_t)XXH64(mark, strlen(mark), seed) >> 24);
}
