#include "platform/user.h"

#include <time.h>

#include "platform/web/browser.h"

bool tk_user_data_folder(tk_os_path *folder) {
    (void)folder;
    return false;
}

int64_t tk_user_date(int32_t *utc_offset) {
    *utc_offset = tk_browser_utc_offset();
    return (uint32_t)time(NULL); // time_t has 32 bits here
}

void tk_user_locale(char *tag, size_t size) {
    tk_browser_language(tag, size);
}
