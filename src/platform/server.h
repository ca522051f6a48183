// A small HTTP server that only this machine can reach, for trying a game in a browser.
#pragma once

#include <takt/core.h>

typedef struct tk_server {
    intptr_t listener;
    int32_t port;
} tk_server;

typedef struct tk_reply {
    const char *status; // such as "200 OK"
    const char *type;   // such as "text/html"
    takt_bytes body;    // lasts until the next request
} tk_reply;

/// Takes a request's path, without its first `/` or its query.
typedef tk_reply (*tk_server_handler)(void *context, const char *path);

/// Listens on 127.0.0.1. Port 0 is any that is free.
takt_result tk_server_open(tk_server *server, int32_t port);

/// Answers GET requests of up to 16 kB, until the process ends or the system fails. Then it closes the server.
takt_result tk_server_run(tk_server *server, tk_server_handler handle, void *context);
