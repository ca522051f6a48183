#include "platform/server.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

#ifdef _WIN32
#include <ws2tcpip.h>
#define poll WSAPoll
#else
#include <netinet/in.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>
#define closesocket close
typedef int SOCKET;
#endif

enum {
    MAX_CLIENTS = 32, // a browser opens some that it never uses; past this, the oldest gives way
    MAX_REQUEST = 16 << 10,
    SEND_SECONDS = 10,
};

typedef struct client {
    size_t length;
    char request[MAX_REQUEST + 1];
} client;

// The listener comes first in `sockets`, so `clients[0]` is not used.
typedef struct connections {
    struct pollfd sockets[MAX_CLIENTS + 1];
    client clients[MAX_CLIENTS + 1];
    int count;
} connections;

// Connections inherit these from the listener.
static SOCKET open_socket(void) {
#ifdef _WIN32
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
    DWORD patience = SEND_SECONDS * 1000;
    const int address_use = SO_EXCLUSIVEADDRUSE;
#else
    signal(SIGPIPE, SIG_IGN); // a tab may close in the middle of a reply
    struct timeval patience = {SEND_SECONDS};
    const int address_use = SO_REUSEADDR;
#endif
    SOCKET made = socket(AF_INET, SOCK_STREAM, 0);
    setsockopt(made, SOL_SOCKET, address_use, (const char *)&(int){1}, sizeof(int));
    setsockopt(made, SOL_SOCKET, SO_SNDTIMEO, (const char *)&patience, sizeof patience);
    return made;
}

takt_result tk_server_open(tk_server *server, int32_t port) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons((uint16_t)port)};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address;
    SOCKET listener = open_socket();
    if (bind(listener, (struct sockaddr *)&address, size) == 0 && listen(listener, MAX_CLIENTS) == 0 &&
        getsockname(listener, (struct sockaddr *)&address, &size) == 0) {
        *server = (tk_server){(intptr_t)listener, ntohs(address.sin_port)};
        return TAKT_OK;
    }
    closesocket(listener);
    return takt_error_set(TAKT_ERROR_SYSTEM,
                          "cannot listen on port %d, which may be in use; choose another with --port", port);
}

static void send_all(SOCKET to, const char *bytes, size_t size) {
    while (size > 0) {
        int sent = (int)send(to, bytes, size < 1 << 20 ? (int)size : 1 << 20, 0);
        if (sent <= 0) return;
        bytes += sent;
        size -= (size_t)sent;
    }
}

// Another site's page can make its own name lead here, but its requests still carry that name.
static bool names_this_machine(char *headers) {
    for (char *at = headers; *at; at++) *at = (char)tolower((unsigned char)*at);
    const char *host = strstr(headers, "\r\nhost: ");
    if (!host) return false;
    host += strlen("\r\nhost: ");
    size_t length = strcspn(host, ":\r");
    return length == 9 && (strncmp(host, "127.0.0.1", length) == 0 || strncmp(host, "localhost", length) == 0);
}

static tk_reply reply_to(char *request, tk_server_handler handle, void *context) {
    if (strncmp(request, "GET /", 5) != 0) return (tk_reply){"405 Method Not Allowed", "text/plain"};
    char *path = request + 5, *end = path + strcspn(path, " ?\r");
    if (!names_this_machine(end)) return (tk_reply){"403 Forbidden", "text/plain"};
    *end = 0;
    return handle(context, path);
}

// Gives whether more of the request is awaited.
static bool hear(SOCKET from, client *asker, tk_server_handler handle, void *context) {
    int size = (int)recv(from, asker->request + asker->length, (int)(MAX_REQUEST - asker->length), 0);
    if (size <= 0) return false;
    asker->length += (size_t)size;
    asker->request[asker->length] = 0;
    if (!strstr(asker->request, "\r\n\r\n")) return asker->length < MAX_REQUEST;
    tk_reply reply = reply_to(asker->request, handle, context);
    char head[256];
    snprintf(head, sizeof head,
             "HTTP/1.1 %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\nCache-Control: no-store\r\n"
             "Connection: close\r\n\r\n",
             reply.status, reply.type, reply.body.size);
    send_all(from, head, strlen(head));
    send_all(from, reply.body.data, reply.body.size);
    return false;
}

static void drop(connections *all, int index) {
    closesocket(all->sockets[index].fd);
    size_t later = (size_t)(--all->count - index);
    memmove(all->sockets + index, all->sockets + index + 1, later * sizeof *all->sockets);
    memmove(all->clients + index, all->clients + index + 1, later * sizeof *all->clients);
}

static void admit(connections *all) {
    SOCKET accepted = accept(all->sockets[0].fd, NULL, NULL);
    if (accepted == (SOCKET)-1) return;
    if (all->count > MAX_CLIENTS) drop(all, 1);
    all->clients[all->count].length = 0;
    all->sockets[all->count++] = (struct pollfd){accepted, POLLIN};
}

takt_result tk_server_run(tk_server *server, tk_server_handler handle, void *context) {
    connections *all = calloc(1, sizeof *all);
    if (!all) return tk_out_of_memory();
    all->sockets[all->count++] = (struct pollfd){(SOCKET)server->listener, POLLIN};
    for (int ready; (ready = poll(all->sockets, (unsigned)all->count, -1)) >= 0 || errno == EINTR;) {
        if (ready <= 0) continue;
        for (int i = all->count - 1; i > 0; i--)
            if (all->sockets[i].revents && !hear(all->sockets[i].fd, &all->clients[i], handle, context)) drop(all, i);
        if (all->sockets[0].revents) admit(all);
    }
    while (all->count) drop(all, all->count - 1);
    free(all);
    return takt_error_set(TAKT_ERROR_SYSTEM, "the server on port %d cannot wait for requests", server->port);
}
