#include "data/hub.h"
#include "screen/widgets/photo.h"

enum { MOST_BYTES = 32 << 20 };

#define RETRY_SECONDS 10.0

struct image_widget {
	vitr_widget widget;
	vitr_live source, query;
	bool is_url;
	vitr_photo_fit fit;
	double every;

	vitr_picture *shown, *coming; /* the second is being decoded */
	double shown_at;
	bool failed; /* the last try to read it */

	vitr_errand *errand;
	vitr_timer timer;
	bool fetching; /* it is on screen, so that each fetch leads to the next */
	int64_t asked_ns;
	vitr_bytes last; /* the answer that is on show */
};

static const vitr_key keys[] = {
	{ "file", VITR_KEY_PATH, VITR_KEY_LIVE, .help = "A PNG, JPEG, WebP, GIF or SVG file." },
	{ "url", VITR_KEY_TEXT, VITR_KEY_LIVE | VITR_KEY_SECRET, .help = "Where to fetch one." },
	{ "every", VITR_KEY_DURATION, 0, "1min", "How often to fetch it.", .min = 0.05,
	  .max = INFINITY },
	{ "query", VITR_KEY_TEXT, VITR_KEY_LIVE | VITR_KEY_MAP,
	  .help = "Fields to add to the URL, which are encoded." },
	{ "headers", VITR_KEY_TEXT, VITR_KEY_MAP | VITR_KEY_SECRET,
	  .help = "HTTP headers to send." },
	VITR_FIT_KEY("contain"),
	{ 0 },
};

/* Whether the text has its host and a slash before any {{ }}. */
static bool fixes_host(const char *url)
{
	const char *host = strstr(url, "://"), *live = strstr(url, "{{");
	const char *slash = host ? strchr(host + 3, '/') : NULL;
	return !live || (slash && slash < live);
}

static void check(const vitr_spec *spec, vitr_spec_faults *faults)
{
	const char *url = vitr_spec_text(spec, "url");
	if (url && vitr_spec_has(spec, "headers") && !fixes_host(url))
		vitr_spec_fault(faults, vitr_spec_child(spec, "url"),
				"write out the host: data must not choose who gets the headers");
	if (url || !vitr_binding_is_constant(vitr_spec_binding(spec, "file")))
		return;
	vitr_photo_check(vitr_spec_child(spec, "file"), faults);
}

static vitr_loop *loop_of(const struct image_widget *image)
{
	return vitr_renderer_get_loop(image->widget.host->renderer);
}

/* A camera that hangs must soon look stale. */
static double timeout_of(const struct image_widget *image)
{
	return fmin(fmax(3 * image->every, 5), 30);
}

static void fail(struct image_widget *image, const vitr_error *error)
{
	image->failed = true;
	vitr_widget_warn(&image->widget, image->source.spec, "%s", error->message);
}

static void take(struct image_widget *image, const vitr_picture_desc *desc)
{
	vitr_error error;
	vitr_picture_destroy(image->coming);
	image->coming = vitr_picture_create(image->widget.host->renderer, desc, &error);
	if (!image->coming)
		fail(image, &error);
}

static void forget_answer(struct image_widget *image)
{
	free(image->last.data);
	image->last = (vitr_bytes){ 0 };
}

static void on_answer(void *user, const vitr_error *fault, vitr_bytes *body)
{
	struct image_widget *image = user;
	const vitr_host *host = image->widget.host;
	image->errand = NULL;
	image->widget.waiting = false;
	bool same = !fault && image->last.data && body->size == image->last.size &&
		    vitr_same_bytes(body->data, image->last.data, body->size);
	bool was_failed = image->failed;
	if (fault) {
		fail(image, fault);
	} else if (same) {
		image->failed = false;
	} else if (!image->coming) { /* a slow decoder skips frames, and does not starve */
		forget_answer(image);
		take(image,
		     &(vitr_picture_desc){ .encoded = body->data, .encoded_size = body->size });
		if (image->coming) {
			image->last = *body;
			body->data = NULL;
		}
	}
	double wait = image->failed ? fmin(image->every, RETRY_SECONDS) : fmin(image->every, 1e8);
	vitr_timer_start(loop_of(image), &image->timer, image->asked_ns + (int64_t)(wait * 1e9));
	if (!same || was_failed)
		host->request_frame(host->user, &image->widget);
}

static void fetch(void *user)
{
	struct image_widget *image = user;
	vitr_widget *widget = &image->widget;
	vitr_reading headers = vitr_binding_evaluate(vitr_spec_binding(widget->spec, "headers"),
						     widget->placing.scope);
	vitr_request_desc request = { .endpoint = { .url = vitr_live_text(&image->source) },
				      .headers = headers.value,
				      .query = image->query.reading.value,
				      .timeout_s = timeout_of(image),
				      .max_bytes = MOST_BYTES };
	vitr_error error;
	image->asked_ns = vitr_now_ns();
	image->errand = vitr_hub_request(widget->host->hub, &request, on_answer, image, &error);
	widget->waiting = image->errand;
	vitr_reading_release(&headers);
	if (!image->errand)
		on_answer(image, &error, NULL);
}

static void stop(vitr_widget *widget)
{
	struct image_widget *image = (struct image_widget *)widget;
	if (!image->is_url)
		return;
	vitr_errand_forget(image->errand);
	vitr_timer_stop(loop_of(image), &image->timer);
	image->errand = NULL;
	image->fetching = widget->waiting = false;
}

static void clear(struct image_widget *image)
{
	stop(&image->widget);
	forget_answer(image);
	vitr_picture_destroy(image->shown);
	vitr_picture_destroy(image->coming);
	image->shown = image->coming = NULL;
	image->failed = false;
}

static bool create(vitr_widget *widget, vitr_error *error)
{
	(void)error;
	struct image_widget *image = (struct image_widget *)widget;
	image->is_url = vitr_spec_has(widget->spec, "url");
	vitr_widget_bind(widget, &image->source, widget->spec, image->is_url ? "url" : "file");
	vitr_widget_bind(widget, &image->query, widget->spec, "query");
	image->fit = (vitr_photo_fit)vitr_spec_word(widget->spec, "fit");
	image->every = vitr_spec_number(widget->spec, "every");
	image->timer = (vitr_timer){ .fire = fetch, .user = image };
	return true;
}

static void destroy(vitr_widget *widget)
{
	clear((struct image_widget *)widget);
}

static bool has_source(const struct image_widget *image)
{
	return image->source.reading.value && !image->source.reading.incomplete;
}

/* Another name is another subject, so the old picture does not stand in for it. */
static bool update(vitr_widget *widget, bool changed)
{
	struct image_widget *image = (struct image_widget *)widget;
	if (!image->source.replaced && !image->query.replaced)
		return changed;
	clear(image);
	char *path =
		has_source(image) && !image->is_url ? vitr_live_path(widget, &image->source) : NULL;
	if (path)
		take(image, &(vitr_picture_desc){ .path = path });
	image->failed |= !image->is_url && !path;
	free(path);
	return true;
}

/* Returns whether one is still being decoded. */
static bool develop(struct image_widget *image, const vitr_mount *mount)
{
	const vitr_host *host = image->widget.host;
	vitr_error error;
	vitr_picture_state state = vitr_photo_prepare(host, image->coming, mount, &error);
	if (state == VITR_PICTURE_PENDING)
		return true;
	if (state == VITR_PICTURE_FAILED) {
		fail(image, &error);
		forget_answer(image);
		vitr_picture_destroy(image->coming);
	} else {
		vitr_picture_destroy(image->shown);
		image->shown = image->coming;
		image->shown_at = host->still ? 0 : host->seconds;
		image->failed = false;
	}
	image->coming = NULL;
	return false;
}

static double draw(vitr_widget *widget, vitr_rect inside)
{
	struct image_widget *image = (struct image_widget *)widget;
	const vitr_host *host = widget->host;
	if (image->is_url && !image->fetching && has_source(image)) {
		image->fetching = true;
		image->failed |= image->shown && (double)(vitr_now_ns() - image->asked_ns) / 1e9 >
							 image->every + timeout_of(image);
		fetch(image);
	}
	bool framed = image->fit == VITR_FIT_COVER || image->is_url;
	vitr_mount mount = { inside, image->fit, framed ? vitr_card_inner_radius(widget) : 0,
			     .opacity = 1 };
	double due = INFINITY;
	if (image->coming && develop(image, &mount))
		due = host->seconds + VITR_DECODE_POLL_SECONDS;
	vitr_widget_doubt(widget, image->failed && image->shown, image->failed && !image->shown);
	if (!image->shown) {
		if (widget->missing || image->is_url)
			vitr_draw_blank(widget, inside);
		return due;
	}
	mount.opacity = widget->stale ? 0.35F : 1;
	mount.seconds = host->seconds - image->shown_at;
	return fmin(due, image->shown_at + vitr_photo_draw(host, image->shown, &mount));
}

const vitr_widget_class vitr_image_class = {
	.table = { "image", "A picture from a file, or from a URL that is fetched again.", keys,
		   &vitr_heading_table, .one_of = "file url", .check = check },
	.bytes = sizeof(struct image_widget),
	.size = { 1, 1, .weight = 1 },
	.traits = VITR_TRAIT_BARE,
	.create = create,
	.destroy = destroy,
	.update = update,
	.draw = draw,
	.hide = stop,
};
