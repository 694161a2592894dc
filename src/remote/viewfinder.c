#include "remote/viewfinder.h"

#include "remote/encode.h"

#define LINGER_NS (2 * VITR_NS_PER_S)

static void stop_capturing(vitr_viewfinder *f)
{
	vitr_output_end_capture(f->output);
	free(f->jpeg.data);
	f->jpeg = (vitr_bytes){ 0 };
	f->film = VITR_FILM_BLANK;
}

static void on_rest(void *user)
{
	vitr_viewfinder *f = user;
	pthread_mutex_lock(&f->desk->lock);
	if (f->viewers > 0)
		vitr_timer_start(f->desk->loop, &f->rest, vitr_now_ns() + LINGER_NS);
	else
		stop_capturing(f);
	pthread_mutex_unlock(&f->desk->lock);
}

void vitr_viewfinder_init(vitr_viewfinder *f, vitr_desk *desk, vitr_output *output)
{
	/* A page that was open before a restart must not find its own number again. */
	*f = (vitr_viewfinder){
		desk, output, { on_rest, f, .next = NULL }, .number = arc4random()
	};
}

void vitr_viewfinder_release(vitr_viewfinder *f)
{
	vitr_timer_stop(f->desk->loop, &f->rest);
	stop_capturing(f);
}

static void on_captured(void *user, const vitr_captured *picture, const vitr_error *fault)
{
	vitr_viewfinder *f = user;
	pthread_mutex_lock(&f->desk->lock);
	f->film = VITR_FILM_EXPOSED;
	f->picture = picture ? *picture : (vitr_captured){ 0 };
	f->fault = fault ? *fault : (vitr_error){ 0 };
	f->wanted_now = false;
	f->captures++;
	pthread_mutex_unlock(&f->desk->lock);
	pthread_cond_broadcast(&f->desk->changed);
}

static void request(void *user)
{
	vitr_viewfinder *f = user;
	pthread_mutex_lock(&f->desk->lock);
	bool asked = f->film == VITR_FILM_ASKED, now = f->wanted_now || !f->jpeg.data;
	pthread_mutex_unlock(&f->desk->lock);
	vitr_error error;
	if (asked &&
	    !vitr_output_capture(f->output, now ? VITR_CAPTURE_NOW : VITR_CAPTURE_ON_CHANGE,
				 on_captured, f, &error))
		on_captured(f, NULL, &error);
	vitr_timer_start(f->desk->loop, &f->rest, vitr_now_ns() + LINGER_NS);
}

/* These two are called with the lock, and let go of it meanwhile. */

static bool ask(vitr_viewfinder *f, int64_t due_ns)
{
	f->film = VITR_FILM_ASKED;
	pthread_mutex_unlock(&f->desk->lock);
	bool heard = vitr_desk_call(f->desk, request, f, due_ns);
	pthread_mutex_lock(&f->desk->lock);
	return heard;
}

static bool develop(vitr_viewfinder *f, __typeof__(vitr_encode_png) *encode, vitr_bytes *file,
		    vitr_error *error)
{
	f->film = VITR_FILM_ENCODING;
	pthread_mutex_unlock(&f->desk->lock);
	bool ok = f->fault.code ? vitr_fail(error, f->fault.code, "%s", f->fault.message)
				: encode(&f->picture, file, error);
	pthread_mutex_lock(&f->desk->lock);
	f->film = ok ? VITR_FILM_EXPOSED : VITR_FILM_BLANK;
	pthread_cond_broadcast(&f->desk->changed);
	return ok;
}

static bool renew_jpeg(vitr_viewfinder *f, vitr_error *error)
{
	vitr_bytes jpeg = { 0 };
	bool ok = develop(f, vitr_encode_jpeg, &jpeg, error);
	free(f->jpeg.data);
	f->jpeg = jpeg;
	f->number++;
	f->film = VITR_FILM_BLANK;
	return ok;
}

typedef struct viewer {
	int64_t due_ns;
	vitr_error *error;
	vitr_bytes file;
	uint32_t number;  /* of the JPEG that it has */
	uint64_t earlier; /* the captures before it came */
	bool asked, failed;
} viewer;

/* These two take one step, with the lock. They return false once the time is up. */
static bool seek_jpeg(vitr_viewfinder *f, viewer *v)
{
	if (f->film == VITR_FILM_EXPOSED) {
		v->failed = !renew_jpeg(f, v->error);
		return true;
	}
	if (f->jpeg.data && f->number != v->number) {
		v->number = f->number;
		v->file = (vitr_bytes){ vitr_copy(f->jpeg.data, f->jpeg.size, 1, v->error),
					f->jpeg.size };
		v->failed = !v->file.data;
		return true;
	}
	/* Each asks at least once, as the one before may have given up before it was heard. */
	if (f->film == VITR_FILM_BLANK || (f->film == VITR_FILM_ASKED && !v->asked))
		return v->asked = ask(f, v->due_ns);
	return vitr_desk_wait(f->desk, v->due_ns);
}

static bool seek_png(vitr_viewfinder *f, viewer *v)
{
	/* A blank film still has the pixels that the viewers were last given. */
	bool still = f->film == VITR_FILM_EXPOSED || f->film == VITR_FILM_BLANK;
	if (still && f->captures > v->earlier) {
		v->failed = !develop(f, vitr_encode_png, &v->file, v->error);
		return true;
	}
	if (f->film == VITR_FILM_ENCODING || (v->asked && f->wanted_now))
		return vitr_desk_wait(f->desk, v->due_ns);
	f->wanted_now = true;
	return v->asked = ask(f, v->due_ns);
}

static bool serve(vitr_viewfinder *f, viewer *v, bool (*seek)(vitr_viewfinder *, viewer *),
		  vitr_bytes *file)
{
	pthread_mutex_lock(&f->desk->lock);
	f->viewers++;
	v->earlier = f->captures;
	while (!v->failed && !v->file.data && seek(f, v))
		continue;
	f->viewers--;
	pthread_mutex_unlock(&f->desk->lock);
	*file = v->file;
	return !v->failed;
}

bool vitr_viewfinder_next(vitr_viewfinder *f, uint32_t *number, int64_t due_ns, vitr_bytes *file,
			  vitr_error *error)
{
	viewer v = { due_ns, error, .number = *number };
	bool ok = serve(f, &v, seek_jpeg, file);
	*number = v.number;
	return ok;
}

bool vitr_viewfinder_snapshot(vitr_viewfinder *f, int64_t due_ns, vitr_bytes *file,
			      vitr_error *error)
{
	return serve(f, &(viewer){ due_ns, .error = error }, seek_png, file);
}
