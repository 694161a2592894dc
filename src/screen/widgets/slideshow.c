/* It holds two pictures at most: the one on show, and the next. */
#include <stdio.h>
#include <sys/stat.h>

#include "screen/widgets/album.h"
#include "screen/widgets/photo.h"

#define LEAD_SECONDS 3.0 /* the next picture is chosen and decoded this long before its turn */
#define RESCAN_SECONDS 2.0

struct slide {
	vitr_picture *picture;
	uint32_t identity; /* of its name, size and date */
	double start;
};

struct slideshow_widget {
	vitr_widget widget;
	vitr_album album;
	vitr_photo_fit fit;
	double every, fade;

	struct slide shown, coming;
	bool running, fading, empty;
	double turn_at;
	size_t failures; /* in a row */
};

static const vitr_key keys[] = {
	{ "folder", VITR_KEY_PATH, VITR_KEY_REQUIRED | VITR_KEY_CHANGING,
	  .help = "Where the pictures are. They may come and go." },
	{ "every", VITR_KEY_DURATION, 0, "10s", "How long each one stays.", .min = 0.1,
	  .max = INFINITY },
	{ "fade", VITR_KEY_DURATION, 0, "1s", .help = "How long one takes to fade into the next." },
	{ "shuffle", VITR_KEY_BOOL, .help = "Shows them in random order, and not by name." },
	VITR_FIT_KEY("cover"),
	{ 0 },
};

static bool create(vitr_widget *widget, vitr_error *error)
{
	(void)error;
	struct slideshow_widget *s = (struct slideshow_widget *)widget;
	const vitr_spec *spec = widget->spec;
	s->album = (vitr_album){ vitr_spec_path(spec, "folder"), vitr_spec_bool(spec, "shuffle"),
				 .round = (uint32_t)fmod(fabs(widget->host->wall), 1e9) };
	s->fit = (vitr_photo_fit)vitr_spec_word(spec, "fit");
	s->every = vitr_spec_number(spec, "every");
	s->fade = fmin(vitr_spec_number(spec, "fade"), s->every / 2);
	return true;
}

static void drop(struct slide *slide)
{
	vitr_picture_destroy(slide->picture);
	*slide = (struct slide){ 0 };
}

static void destroy(vitr_widget *widget)
{
	struct slideshow_widget *s = (struct slideshow_widget *)widget;
	drop(&s->shown);
	drop(&s->coming);
}

static void pass_over(struct slideshow_widget *s, const vitr_error *error)
{
	vitr_widget_warn(&s->widget, vitr_spec_child(s->widget.spec, "folder"), "%s",
			 error->message);
	drop(&s->coming);
	if (++s->failures < s->album.count)
		return;
	/* All have been tried. What is on show is no longer in the folder, or it would have come
	 * up. */
	s->failures = 0;
	s->empty = true;
	s->turn_at = s->widget.host->seconds + RESCAN_SECONDS;
	drop(&s->shown);
}

static void choose_next(struct slideshow_widget *s)
{
	vitr_error error;
	char path[PATH_MAX];
	struct stat file = { 0 };
	if (!vitr_album_turn(&s->album, &error)) {
		pass_over(s, &error);
		return;
	}
	snprintf(path, sizeof(path), "%s/%s", s->album.folder, s->album.name);
	bool there = stat(path, &file) == 0;
	s->coming.identity = vitr_hash_text(
		path, (uint32_t)(file.st_size ^ file.st_mtim.tv_sec ^ file.st_mtim.tv_nsec));
	if (there && s->shown.picture && s->coming.identity == s->shown.identity) {
		s->turn_at += s->album.count > s->failures + 1 ? 0 : s->every;
		s->failures = 0;
		return;
	}
	s->coming.picture = vitr_picture_create(s->widget.host->renderer,
						&(vitr_picture_desc){ .path = path }, &error);
	if (!s->coming.picture)
		pass_over(s, &error);
}

/* One picture is wanted, at any time: skips the turns that would have been made by then. */
static void start(struct slideshow_widget *s)
{
	const vitr_host *host = s->widget.host;
	s->running = true;
	s->turn_at = host->seconds + (s->shown.picture ? s->every : 0);
	vitr_album counted = s->album;
	if (!host->still || s->shown.picture || !vitr_album_turn(&counted, NULL))
		return;
	double turns = floor(host->seconds / s->every);
	s->turn_at = turns * s->every;
	for (size_t left = (size_t)fmod(turns, (double)counted.count); left > 0; left--)
		vitr_album_turn(&s->album, NULL);
}

/* Returns when it next has something to do. */
static double advance(struct slideshow_widget *s, const vitr_mount *mount)
{
	const vitr_host *host = s->widget.host;
	double now = host->seconds;
	double choose_at = s->turn_at - (s->shown.picture ? fmin(LEAD_SECONDS, s->every / 2) : 0);
	if (!s->coming.picture && now < choose_at)
		return choose_at;
	if (!s->coming.picture)
		choose_next(s);
	if (!s->coming.picture)
		return now;
	if (!s->fading) {
		vitr_error error;
		vitr_picture_state state =
			vitr_photo_prepare(host, s->coming.picture, mount, &error);
		if (state == VITR_PICTURE_FAILED) {
			pass_over(s, &error);
			return now;
		}
		if (now < s->turn_at || state == VITR_PICTURE_PENDING)
			return fmax(s->turn_at,
				    now + (now < s->turn_at ? 0 : VITR_DECODE_POLL_SECONDS));
		s->coming.start = host->still || now - s->turn_at < 0.1 ? s->turn_at : now;
		s->fading = true;
	}
	if (s->shown.picture && !host->still && now < s->coming.start + s->fade)
		return s->coming.start + s->fade;
	drop(&s->shown);
	s->shown = s->coming;
	s->coming = (struct slide){ 0 };
	s->fading = s->empty = false;
	s->failures = 0;
	s->turn_at = s->shown.start + s->every;
	if (!host->still) /* it may have been hidden in mid-fade */
		s->turn_at = fmax(s->turn_at, now + s->every / 3);
	return now;
}

static double draw(vitr_widget *widget, vitr_rect inside)
{
	struct slideshow_widget *s = (struct slideshow_widget *)widget;
	const vitr_host *host = widget->host;
	if (!s->running)
		start(s);
	vitr_mount mount = { inside, s->fit, vitr_card_inner_radius(widget), .opacity = 1 };
	/* A folder full of broken files must not hold up the frame. */
	double due = host->seconds;
	for (int steps = host->still ? 1000 : 4; steps > 0 && due <= host->seconds; steps--)
		due = advance(s, &mount);
	vitr_widget_doubt(widget, false, s->empty);
	if (!s->shown.picture) {
		vitr_draw_blank(widget, inside);
		return due;
	}
	float share = s->fading ? vitr_ease((host->seconds - s->coming.start) / s->fade) : 0;
	mount.opacity = s->fit == VITR_FIT_COVER ? 1 : 1 - share;
	mount.seconds = host->seconds - s->shown.start;
	due = fmin(due, s->shown.start + vitr_photo_draw(host, s->shown.picture, &mount));
	mount.opacity = share;
	mount.seconds = 0;
	if (share > 0)
		vitr_photo_draw(host, s->coming.picture, &mount);
	return s->fading ? host->seconds : due;
}

static void hide(vitr_widget *widget)
{
	((struct slideshow_widget *)widget)->running = false;
}

const vitr_widget_class vitr_slideshow_class = {
	.table = { "slideshow", "The pictures of a folder, in turn.", keys, &vitr_heading_table },
	.bytes = sizeof(struct slideshow_widget),
	.size = { 1, 1, .weight = 1.5F },
	.traits = VITR_TRAIT_BARE,
	.create = create,
	.destroy = destroy,
	.draw = draw,
	.hide = hide,
};
