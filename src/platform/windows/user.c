#include "platform/user.h"

#include <stdio.h>
#include <time.h>

#include "platform/windows/system.h"

bool tk_user_data_folder(tk_os_path *folder) {
    wchar_t wide[TK_OS_PATH_SIZE / 8];
    DWORD length = GetEnvironmentVariableW(L"APPDATA", wide, TK_COUNT(wide));
    tk_os_path base;
    return length && length < (DWORD)TK_COUNT(wide) && tk_narrow_path(&base, wide) && tk_os_path_is_full(base.text) &&
           tk_os_path_join(folder, base.text, "takt") == TAKT_OK;
}

int64_t tk_user_date(int32_t *utc_offset) {
    TIME_ZONE_INFORMATION zone = {0};
    bool is_summer = GetTimeZoneInformation(&zone) == TIME_ZONE_ID_DAYLIGHT;
    *utc_offset = -60 * (zone.Bias + (is_summer ? zone.DaylightBias : zone.StandardBias));
    return time(NULL);
}

void tk_user_locale(char *tag, size_t size) {
    LCID locale = MAKELCID(GetUserDefaultUILanguage(), SORT_DEFAULT);
    char language[16] = "", region[16] = "";
    if (locale != LOCALE_INVARIANT && GetLocaleInfoA(locale, LOCALE_SISO639LANGNAME, language, sizeof language))
        GetLocaleInfoA(locale, LOCALE_SISO3166CTRYNAME, region, sizeof region);
    snprintf(tag, size, "%s%s%s", language, region[0] ? "-" : "", region);
}
