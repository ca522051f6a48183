#include "platform/library.h"

#include <dlfcn.h>
#include <string.h>
#include <takt/core.h>

tk_library *tk_library_open(const char *path) {
    tk_library *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) takt_error_set(TAKT_ERROR_FORMAT, "%s", dlerror());
    return library;
}

tk_function tk_library_function(tk_library *library, const char *name) {
    void *address = dlsym(library, name);
    tk_function function;
    memcpy(&function, &address, sizeof function);
    return function;
}

void tk_library_close(tk_library *library) {
    if (library) dlclose(library);
}
