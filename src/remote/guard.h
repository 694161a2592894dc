/* Who may have an answer. */
#ifndef REMOTE_GUARD_H
#define REMOTE_GUARD_H

#include <vitrine/error.h>

enum { VITR_MIN_TOKEN = 16, VITR_MAX_TOKEN = 256, VITR_MAX_HOST_NAMES = 8 };

typedef struct vitr_guard {
	char token[VITR_MAX_TOKEN + 1];		    /* zeros follow it; empty if none is needed */
	const char *names[VITR_MAX_HOST_NAMES + 1]; /* beside the machine's own; NULL ends them */
} vitr_guard;

/* What a request says of itself. NULL for each header that it lacks. */
typedef struct vitr_claims {
	const char *host, *origin, *authorization, *fetch_site, *fetch_dest;
	bool for_page; /* it only asks for the page, which a link on any site may lead to */
} vitr_claims;

typedef enum vitr_verdict {
	VITR_ADMITTED,
	VITR_FOREIGN_HOST,
	VITR_FOREIGN_SITE,
	VITR_NO_TOKEN,
} vitr_verdict;

/* Takes it as an editor saves it. The error does not repeat it. */
bool vitr_guard_set_token(vitr_guard *guard, const char *text, size_t size, vitr_error *error);

vitr_verdict vitr_guard_judge(const vitr_guard *guard, const vitr_claims *claims);

#endif
