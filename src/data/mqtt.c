#include "data/mqtt.h"

#include <dlfcn.h>
#include <errno.h>
#include <mosquitto.h>
#include <mqtt_protocol.h>
#include <poll.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "data/clocks.h"
#include "data/openssl.h"
#include "data/samples.h"
#include "late/library.h"

/* clang-format off */
#define FUNCTIONS(X) \
	X(mosquitto_, lib_init) X(mosquitto_, new) X(mosquitto_, destroy) \
	X(mosquitto_, int_option) X(mosquitto_, username_pw_set) X(mosquitto_, tls_set) \
	X(mosquitto_, will_set) X(mosquitto_, connect_bind_v5) X(mosquitto_, disconnect) \
	X(mosquitto_, socket) X(mosquitto_, want_write) X(mosquitto_, loop) \
	X(mosquitto_, subscribe) X(mosquitto_, unsubscribe) X(mosquitto_, publish) \
	X(mosquitto_, connect_callback_set) X(mosquitto_, message_callback_set) \
	X(mosquitto_, subscribe_callback_set) X(mosquitto_, publish_v5_callback_set) \
	X(mosquitto_, log_callback_set) X(mosquitto_, ssl_get) X(mosquitto_, property_add_int32) \
	X(mosquitto_, property_free_all) X(mosquitto_, strerror) X(mosquitto_, reason_string) \
	X(mosquitto_, connack_string) X(mosquitto_, subscribe_v5)
/* clang-format on */

/* A silent broker is given up on after two of these. */
enum { KEEP_ALIVE_S = 15, GREETING_S = 10, FIRST_REFUSAL = 0x80 };

static struct {
	FUNCTIONS(VITR_LIBRARY_POINTER)
} mosq;
static long (*get_verdict)(const void *ssl);
static const char *(*describe_verdict)(long verdict);

static void start_library(void *handle)
{
	vitr_openssl_outlast_exit(handle);
	mosq.lib_init();
	get_verdict = dlsym(handle, "SSL_get_verify_result");
	describe_verdict = dlsym(handle, "X509_verify_cert_error_string");
}

static vitr_library library =
	VITR_LIBRARY("libmosquitto.so.1", "libmosquitto1", FUNCTIONS, &mosq, start_library);

static void on_connect(struct mosquitto *client, void *user, int verdict)
{
	(void)client;
	((vitr_mqtt *)user)->verdict = verdict;
}

static void on_message(struct mosquitto *client, void *user, const struct mosquitto_message *m)
{
	(void)client;
	const vitr_mqtt *mqtt = user;
	mqtt->received(mqtt->user,
		       &(vitr_message){ m->topic, m->payload, (size_t)m->payloadlen, m->retain });
}

static void on_publish(struct mosquitto *client, void *user, int id, int reason,
		       const mosquitto_property *properties)
{
	(void)client, (void)properties;
	const vitr_mqtt *mqtt = user;
	mqtt->answered(mqtt->user, id, reason >= FIRST_REFUSAL ? mosq.reason_string(reason) : NULL);
}

static void on_subscribe(struct mosquitto *client, void *user, int id, int count,
			 const int *granted)
{
	on_publish(client, user, id, count > 0 ? granted[0] : FIRST_REFUSAL, NULL);
}

/* libmosquitto does not say why a certificate failed, but it logs while OpenSSL still knows. */
static void on_log(struct mosquitto *client, void *user, int level, const char *text)
{
	(void)text;
	const void *ssl = level == MOSQ_LOG_ERR && get_verdict ? mosq.ssl_get(client) : NULL;
	if (ssl)
		((vitr_mqtt *)user)->certificate_verdict = get_verdict(ssl);
}

/* Or OpenSSL would ask on the terminal. */
static int no_passphrase(char *buffer, int size, int writing, void *user)
{
	(void)buffer, (void)size, (void)writing, (void)user;
	return 0;
}

static bool set_up_tls(const vitr_mqtt *mqtt, vitr_error *error)
{
	const vitr_endpoint *e = mqtt->endpoint;
	const char *files[] = { e->ca_file, e->cert_file, e->key_file };
	for (size_t i = 0; i < VITR_COUNT(files); i++)
		if (files[i] && access(files[i], R_OK) != 0)
			return vitr_fail(error, VITR_ERROR_INPUT, "%s: %m", files[i]);
	mosq.int_option(mqtt->client, MOSQ_OPT_TLS_USE_OS_CERTS, !e->ca_file);
	int result = mosq.tls_set(mqtt->client, e->ca_file, e->ca_file ? NULL : "/etc/ssl/certs",
				  e->cert_file, e->key_file ?: e->cert_file, no_passphrase);
	return result == MOSQ_ERR_SUCCESS ||
	       vitr_fail(error, VITR_ERROR_SYSTEM, "cannot set up TLS: %s", mosq.strerror(result));
}

static bool set_up(vitr_mqtt *mqtt, vitr_error *error)
{
	const vitr_endpoint *e = mqtt->endpoint;
	const vitr_message *will = mqtt->will;
	struct mosquitto *client = mqtt->client = mosq.new(e->client_id, true, mqtt);
	if (!client)
		return vitr_fail(error, VITR_ERROR_SYSTEM, "cannot make a client: %m");
	mosq.int_option(client, MOSQ_OPT_PROTOCOL_VERSION,
			mqtt->old_protocol ? MQTT_PROTOCOL_V311 : MQTT_PROTOCOL_V5);
	mosq.int_option(client, MOSQ_OPT_TCP_NODELAY, 1);
	mosq.connect_callback_set(client, on_connect);
	mosq.message_callback_set(client, on_message);
	mosq.subscribe_callback_set(client, on_subscribe);
	mosq.publish_v5_callback_set(client, on_publish);
	mosq.log_callback_set(client, on_log);
	int result = mosq.username_pw_set(client, e->username, e->password);
	if (will && result == MOSQ_ERR_SUCCESS)
		result = mosq.will_set(client, will->topic, (int)will->size, will->payload, 1,
				       will->retained);
	if (result != MOSQ_ERR_SUCCESS)
		return vitr_fail(error, VITR_ERROR_INPUT, "the user or the last will: %s",
				 mosq.strerror(result));
	return !mqtt->url->secure || set_up_tls(mqtt, error);
}

static bool explain(const vitr_mqtt *mqtt, int result, vitr_error *error)
{
	if (mqtt->verdict > 0)
		vitr_error_set(error, VITR_ERROR_SYSTEM, "the broker refused us: %s",
			       mqtt->verdict >= FIRST_REFUSAL ? mosq.reason_string(mqtt->verdict)
							      : mosq.connack_string(mqtt->verdict));
	else if (mqtt->verdict == 0)
		vitr_error_set(error, VITR_ERROR_SYSTEM, "the connection was lost");
	else if (mqtt->certificate_verdict)
		vitr_error_set(error, VITR_ERROR_SYSTEM, "its certificate is not trusted: %s",
			       describe_verdict(mqtt->certificate_verdict));
	else if (result == MOSQ_ERR_EAI)
		vitr_error_set(error, VITR_ERROR_SYSTEM, "cannot find the host");
	else if (result == MOSQ_ERR_TLS || (result == MOSQ_ERR_ERRNO && errno == EPROTO))
		vitr_error_set(
			error, VITR_ERROR_SYSTEM,
			"TLS failed; check the port, the host's name in its certificate, and "
			"whether it wants one of ours");
	else
		vitr_error_set(error, VITR_ERROR_SYSTEM, "cannot connect: %s",
			       mosq.strerror(result));
	vitr_blame_clock(mqtt->certificate_verdict, error);
	return false;
}

bool vitr_mqtt_serve(vitr_mqtt *mqtt, const vitr_task *task, int fd, vitr_error *error)
{
	struct pollfd fds[] = {
		{ mosq.socket(mqtt->client), POLLIN | (mosq.want_write(mqtt->client) ? POLLOUT : 0),
		  0 },
		{ vitr_task_fd(task), POLLIN, 0 },
		{ fd, POLLIN, 0 },
	};
	poll(fds, VITR_COUNT(fds), KEEP_ALIVE_S * 1000 / 3);
	int result = mosq.loop(mqtt->client, 0, 1);
	return (result == MOSQ_ERR_SUCCESS && mosq.socket(mqtt->client) >= 0) ||
	       explain(mqtt, result ?: MOSQ_ERR_CONN_LOST, error);
}

static int dial(const vitr_mqtt *mqtt)
{
	/* Only MQTT 5 can ask the broker to hold back what would not fit in memory. */
	mosquitto_property *properties = NULL;
	if (!mqtt->old_protocol)
		mosq.property_add_int32(&properties, MQTT_PROP_MAXIMUM_PACKET_SIZE,
					2 * VITR_MAX_PAYLOAD);
	int result = mosq.connect_bind_v5(mqtt->client, mqtt->url->host, mqtt->url->port,
					  KEEP_ALIVE_S, NULL, properties);
	int cause = errno;
	mosq.property_free_all(&properties);
	errno = cause;
	return result;
}

void vitr_mqtt_make_id(char id[VITR_CLIENT_ID_SIZE])
{
	snprintf(id, VITR_CLIENT_ID_SIZE, "vitrine%08x%08x", arc4random(), arc4random());
}

bool vitr_mqtt_connect(vitr_mqtt *mqtt, const vitr_task *task, vitr_error *error)
{
	if (!vitr_library_load(&library, error))
		return false;
	mqtt->verdict = -1;
	mqtt->certificate_verdict = 0;
	if (!set_up(mqtt, error))
		return false;
	int result = dial(mqtt);
	if (result != MOSQ_ERR_SUCCESS)
		return explain(mqtt, result, error);

	double due_s = vitr_steady_s() + GREETING_S;
	bool ok = true;
	while (ok && mqtt->verdict < 0)
		ok = vitr_mqtt_serve(mqtt, task, -1, error) &&
		     ((vitr_steady_s() < due_s && !vitr_task_over(task)) ||
		      vitr_fail(error, VITR_ERROR_SYSTEM, "no answer within %d s", GREETING_S));
	/* An old broker refuses version 5, or just hangs up. */
	if (mqtt->verdict < 0 || mqtt->verdict == CONNACK_REFUSED_PROTOCOL_VERSION ||
	    mqtt->verdict == MQTT_RC_UNSUPPORTED_PROTOCOL_VERSION)
		mqtt->old_protocol = !mqtt->old_protocol;
	return ok && (mqtt->verdict == 0 || explain(mqtt, MOSQ_ERR_CONN_REFUSED, error));
}

void vitr_mqtt_close(vitr_mqtt *mqtt, bool politely)
{
	if (!mqtt->client)
		return;
	if (politely)
		mosq.disconnect(mqtt->client);
	else if (mosq.socket(mqtt->client) >= 0)
		setsockopt(mosq.socket(mqtt->client), SOL_SOCKET, SO_LINGER,
			   &(struct linger){ .l_onoff = 1 }, sizeof(struct linger));
	mosq.destroy(mqtt->client);
	mqtt->client = NULL;
}

/* Only the newest value matters, so a broker that we lag behind may drop some. */
int vitr_mqtt_subscribe(vitr_mqtt *mqtt, const char *filter)
{
	int id;
	return mosq.subscribe(mqtt->client, &id, filter, 0) == MOSQ_ERR_SUCCESS ? id : 0;
}

int vitr_mqtt_subscribe_to_commands(vitr_mqtt *mqtt, const char *filter)
{
	int id, options = mqtt->old_protocol ? 0 : MQTT_SUB_OPT_RETAIN_AS_PUBLISHED;
	int result = mosq.subscribe_v5(mqtt->client, &id, filter, 1, options, NULL);
	return result == MOSQ_ERR_SUCCESS ? id : 0;
}

int vitr_mqtt_publish(vitr_mqtt *mqtt, const vitr_message *message)
{
	int id, result = mosq.publish(mqtt->client, &id, message->topic, (int)message->size,
				      message->payload, 1, message->retained);
	return result == MOSQ_ERR_SUCCESS ? id : 0;
}

void vitr_mqtt_unsubscribe(vitr_mqtt *mqtt, const char *filter)
{
	mosq.unsubscribe(mqtt->client, NULL, filter);
}
