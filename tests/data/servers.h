/* Servers on free ports of the loopback interface. They end with the process that started them. */
#ifndef TESTS_DATA_SERVERS_H
#define TESTS_DATA_SERVERS_H

#include <stdbool.h>
#include <sys/types.h>

/* These abort on failure, so that benchmarks can use them too. */
int listen_on_free_port(int *port);
int free_port(void);
int connect_when_up(int port);
pid_t start_program(const char *folder, const char *const *arguments); /* writes FOLDER/log */
void kill_program(pid_t pid);

/* For benchmarks. `pattern` is as for mkdtemp(). */
void enter_new_folder(char *pattern);
void remove_folder(const char *folder);
double proc_number(const char *path, const char *label);

/* Makes ca.pem, other.pem, and server.pem and client.pem with their .key files, signed by ca. */
void make_certificates(const char *folder);

/* A real Mosquitto. `guarded_port` listens with the given settings; `port` lets anyone in. */
typedef struct broker {
	char folder[256], url[64];
	int port, guarded_port;
	pid_t pid;
	int sender;
} broker;

/* Again after a kill, it has the same ports. `settings` may be NULL. */
void broker_start(broker *b, const char *folder, const char *settings);
void broker_kill(broker *b);
void broker_send(const broker *b, const char *topic, const char *payload, bool retain);
void broker_sync(const broker *b); /* until it has handled all that was sent */

#endif
