#include "servers.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

static void need(bool ok, const char *what)
{
	if (ok)
		return;
	perror(what);
	abort();
}

static struct sockaddr_in loopback(int port)
{
	return (struct sockaddr_in){ .sin_family = AF_INET,
				     .sin_port = htons((uint16_t)port),
				     .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
}

int listen_on_free_port(int *port)
{
	struct sockaddr_in address = loopback(0);
	socklen_t size = sizeof(address);
	int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
	need(fd >= 0 && bind(fd, (struct sockaddr *)&address, size) == 0 && listen(fd, 64) == 0 &&
		     getsockname(fd, (struct sockaddr *)&address, &size) == 0,
	     "listen");
	*port = ntohs(address.sin_port);
	return fd;
}

int free_port(void)
{
	int port;
	close(listen_on_free_port(&port));
	return port;
}

int connect_when_up(int port)
{
	struct sockaddr_in address = loopback(port);
	for (int tries = 0;; tries++) {
		int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
		need(fd >= 0 && tries < 4000, "the server did not start");
		setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){ 1 }, sizeof(int));
		if (connect(fd, (struct sockaddr *)&address, sizeof(address)) == 0)
			return fd;
		close(fd);
		poll(NULL, 0, 10);
	}
}

pid_t start_program(const char *folder, const char *const *arguments)
{
	char sbin[64];
	char *const *argv = (char *const *)(uintptr_t)arguments;
	snprintf(sbin, sizeof(sbin), "/usr/sbin/%s", argv[0]);
	pid_t pid = fork();
	need(pid >= 0, "fork");
	if (pid > 0)
		return pid;
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	int log = chdir(folder) == 0 ? open("log", O_WRONLY | O_CREAT | O_APPEND, 0600) : -1;
	if (log >= 0 && dup2(log, STDOUT_FILENO) >= 0 && dup2(log, STDERR_FILENO) >= 0) {
		execvp(argv[0], argv);
		execv(sbin, argv);
	}
	_exit(127);
}

void kill_program(pid_t pid)
{
	kill(pid, SIGKILL);
	waitpid(pid, NULL, 0);
}

void enter_new_folder(char *pattern)
{
	need(mkdtemp(pattern) && chdir(pattern) == 0, pattern);
}

void remove_folder(const char *folder)
{
	waitpid(start_program(folder, (const char *[]){ "rm", "-r", folder, NULL }), NULL, 0);
}

double proc_number(const char *path, const char *label)
{
	char text[4096] = "";
	int fd = open(path, O_RDONLY);
	need(fd >= 0 && read(fd, text, sizeof(text) - 1) > 0 && strstr(text, label), path);
	close(fd);
	return strtod(strstr(text, label) + strlen(label), NULL);
}

void make_certificates(const char *folder)
{
	static const char script[] =
		"new() { n=$1; shift; openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256"
		" -nodes -days 30 -subj /CN=$n -keyout $n.key -out $n.pem \"$@\"; };"
		"new ca && new other && new client -CA ca.pem -CAkey ca.key &&"
		"new server -CA ca.pem -CAkey ca.key -addext subjectAltName=IP:127.0.0.1";
	int status = -1;
	mkdir(folder, 0700);
	waitpid(start_program(folder, (const char *[]){ "sh", "-c", script, NULL }), &status, 0);
	need(status == 0, "openssl");
}

static void expect(int fd, size_t size)
{
	char answer[4];
	need(recv(fd, answer, size, MSG_WAITALL) == (ssize_t)size, "the broker did not answer");
}

void broker_start(broker *b, const char *folder, const char *settings)
{
	char path[300];
	if (!b->port) {
		int held = listen_on_free_port(&b->port);
		b->guarded_port = free_port();
		close(held);
	}
	snprintf(b->folder, sizeof(b->folder), "%s", folder);
	snprintf(b->url, sizeof(b->url), "mqtt://127.0.0.1:%d", b->port);
	snprintf(path, sizeof(path), "%s/mosquitto.conf", folder);
	mkdir(folder, 0700);
	FILE *file = fopen(path, "we");
	need(file, path);
	/* Started by root, it would otherwise become a user who cannot read the folder. */
	fputs("user root\nper_listener_settings true\nlog_type notice\nlog_type error\n"
	      "log_type subscribe\nlog_type unsubscribe\nset_tcp_nodelay true\n",
	      file);
	if (settings)
		fprintf(file, "listener %d 127.0.0.1\n%s\n", b->guarded_port, settings);
	fprintf(file, "listener %d 127.0.0.1\nallow_anonymous true\n", b->port);
	fclose(file);
	b->pid = start_program(folder,
			       (const char *[]){ "mosquitto", "-c", "mosquitto.conf", NULL });

	/* A sender that shares no code with the program: MQTT 3.1.1's CONNECT, with no keep-alive.
	 */
	static const char hello[] = "\x10\x0d\0\4MQTT\4\2\0\0\0\1t";
	b->sender = connect_when_up(b->port);
	need(write(b->sender, hello, sizeof(hello) - 1) > 0, "write");
	expect(b->sender, 4);
}

void broker_kill(broker *b)
{
	kill_program(b->pid);
	close(b->sender);
}

void broker_send(const broker *b, const char *topic, const char *payload, bool retain)
{
	uint8_t head[8] = { retain ? 0x31 : 0x30 };
	size_t length = strlen(topic), size = 1;
	for (size_t left = 2 + length + strlen(payload); left; left >>= 7)
		head[size++] = (uint8_t)((left & 0x7f) | (left > 0x7f ? 0x80 : 0));
	head[size++] = (uint8_t)(length >> 8);
	head[size++] = (uint8_t)length;
	struct iovec parts[] = { { head, size },
				 { (void *)(uintptr_t)topic, length },
				 { (void *)(uintptr_t)payload, strlen(payload) } };
	need(writev(b->sender, parts, 3) > 0, "write");
}

void broker_sync(const broker *b)
{
	need(write(b->sender, "\xc0", 2) == 2, "write");
	expect(b->sender, 2);
}
