#include "platform/user.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static bool place_under(tk_os_path *folder, const char *variable, const char *rest) {
    const char *base = getenv(variable);
    return base && base[0] == '/' && snprintf(folder->text, TK_OS_PATH_SIZE, "%s/%s", base, rest) < TK_OS_PATH_SIZE / 2;
}

bool tk_user_data_folder(tk_os_path *folder) {
    return place_under(folder, "XDG_DATA_HOME", "takt") || place_under(folder, "HOME", ".local/share/takt");
}

int64_t tk_user_date(int32_t *utc_offset) {
    time_t now = time(NULL);
    struct tm local;
    *utc_offset = localtime_r(&now, &local) ? (int32_t)local.tm_gmtoff : 0;
    return now;
}

// The variables look like "de_AT.UTF-8@euro"; "C" and "POSIX" name no language.
void tk_user_locale(char *tag, size_t size) {
    static const char *const variables[] = {"LC_ALL", "LC_MESSAGES", "LANG", NULL};
    const char *name = NULL;
    for (const char *const *variable = variables; *variable && !(name && *name); variable++) name = getenv(*variable);
    if (!name) name = "";
    int language = (int)strspn(name, "abcdefghijklmnopqrstuvwxyz");
    const char *region = language && name[language] == '_' ? name + language + 1 : "";
    int length = (int)strspn(region, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789");
    snprintf(tag, size, "%.*s%s%.*s", language, name, length ? "-" : "", length, region);
}
