#include "platform/clock.h"

#include "base/hash.h"
#include "platform/windows/system.h"

enum {
    HIGH_RESOLUTION_TIMER = 2, // a flag that older headers lack
    TIMER_UNIT = 100,          // nanoseconds
};

int64_t tk_clock_now(void) {
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return count.QuadPart / rate.QuadPart * TK_SECOND + count.QuadPart % rate.QuadPart * TK_SECOND / rate.QuadPart;
}

// Sleep() goes by the scheduler's beat, which can be as long as a frame.
void tk_clock_sleep_until(int64_t moment) {
    if (moment <= tk_clock_now()) return;
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION_TIMER, TIMER_ALL_ACCESS);
    for (int64_t left; (left = moment - tk_clock_now()) > 0;) {
        LARGE_INTEGER from_now = {.QuadPart = -(left / TIMER_UNIT + 1)};
        if (timer && SetWaitableTimer(timer, &from_now, 0, NULL, NULL, FALSE))
            WaitForSingleObject(timer, INFINITE);
        else
            Sleep((DWORD)(left * 1000 / TK_SECOND));
    }
    if (timer) CloseHandle(timer);
}

uint64_t tk_clock_entropy(void) {
    FILETIME date;
    GetSystemTimeAsFileTime(&date);
    uint64_t run = (uint64_t)date.dwLowDateTime << 32 | GetCurrentProcessId();
    return tk_hash_u64(tk_hash_u64(0, run), (uint64_t)tk_clock_now());
}
