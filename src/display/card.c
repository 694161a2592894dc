#include "display/card.h"

#include <errno.h>
#include <unistd.h>
#include <vitrine/support.h>
#include <xf86drm.h>

#include "display/flip.h"

/* Whoever opens a card that has no master becomes it, with no need to be root. */
static bool become_master(int fd, vitr_error *error)
{
	return drmIsMaster(fd) || drmSetMaster(fd) == 0 ||
	       vitr_fail(error, VITR_ERROR_NO_DISPLAY,
			 "another program holds the display; end it, or, if it is a desktop, "
			 "switch to a console (Ctrl+Alt+F3) or run \"sudo systemctl stop "
			 "display-manager\"");
}

bool vitr_card_note_refusal(vitr_card *card, int refusal)
{
	if (refusal != EACCES && refusal != ENODEV)
		return false;
	card->master = false;
	if (refusal == ENODEV) {
		card->gone = true;
		vitr_loop_remove(card->host->loop, &card->events);
	}
	card->host->lost(card->host->user);
	return true;
}

void vitr_card_check_presence(vitr_card *card)
{
	if (card->gone)
		return;
	drmVersion *version = drmGetVersion(card->fd);
	if (!version && errno == ENODEV)
		vitr_card_note_refusal(card, ENODEV);
	drmFreeVersion(version);
}

/* Not drmHandleEvent(), whose handler cannot be given both the card and the flip's number. */
void vitr_card_read_events(vitr_card *card)
{
	char bytes[1024];
	ssize_t size = read(card->fd, bytes, sizeof(bytes));
	if (size < 0 && errno == ENODEV)
		vitr_card_note_refusal(card, ENODEV);
	struct drm_event_vblank event;
	for (ssize_t at = 0; size - at >= (ssize_t)sizeof(event);
	     at += (ssize_t)VITR_MAX(event.base.length, sizeof(event))) {
		memcpy(&event, bytes + at, sizeof(event));
		int64_t time_ns = event.tv_sec * VITR_NS_PER_S + event.tv_usec * INT64_C(1000);
		for (vitr_screen *screen = card->screens; screen; screen = screen->next)
			if (event.base.type == DRM_EVENT_FLIP_COMPLETE && screen->pacer.pending &&
			    screen->flip == (uintptr_t)event.user_data)
				vitr_flip_ended(screen, time_ns, event.sequence);
	}
}

static void on_events(void *card)
{
	vitr_card_read_events(card);
}

vitr_card *vitr_card_open(const vitr_card_host *host, const char *path, int fd, vitr_error *error)
{
	vitr_card *card = become_master(fd, error) ? vitr_alloc(1, sizeof(*card), error) : NULL;
	if (!card)
		return NULL;
	*card = (vitr_card){
		.host = host,
		.fd = fd,
		.events = { .fd = fd, .ready = on_events, .user = card },
		.atomic = drmSetClientCap(fd, DRM_CLIENT_CAP_ATOMIC, 1) == 0,
		.master = true,
	};
	snprintf(card->path, sizeof(card->path), "%s", path);
	if (vitr_loop_add(host->loop, &card->events, error))
		return card;
	free(card);
	return NULL;
}

void vitr_card_close(vitr_card *card)
{
	vitr_loop_remove(card->host->loop, &card->events);
	close(card->fd);
	free(card);
}

bool vitr_card_take(vitr_card *card, vitr_error *error)
{
	if (card->master)
		return true;
	if (!become_master(card->fd, error))
		return false;
	card->master = true;
	for (vitr_screen *screen = card->screens; screen; screen = screen->next)
		vitr_flip_refresh(screen);
	return true;
}

void vitr_card_let_go(vitr_card *card)
{
	if (!card->master)
		return;
	bool restored = true;
	for (vitr_screen *screen = card->screens; screen; screen = screen->next)
		restored &= vitr_screen_restore(screen);
	drmDropMaster(card->fd);
	card->master = false;
	/* What we replaced, a boot splash say, has gone. Closing the card brings the console. */
	if (!restored)
		vitr_card_note_refusal(card, ENODEV);
}
