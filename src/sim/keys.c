// The names of keys and buttons: the web's `code` names, with their USB usages.
#include <stdio.h>

#include "base/suggest.h"
#include "sim/state.h"

// Sorted by strcmp, for the search.
// clang-format off
static const struct key {
    char name[16];
    int16_t number;
} keys[] = {
    {"AltLeft", 226}, {"AltRight", 230}, {"ArrowDown", 81}, {"ArrowLeft", 80}, {"ArrowRight", 79}, {"ArrowUp", 82},
    {"AudioVolumeDown", 129}, {"AudioVolumeMute", 127}, {"AudioVolumeUp", 128}, {"Backquote", 53}, {"Backslash", 49},
    {"Backspace", 42}, {"BracketLeft", 47}, {"BracketRight", 48}, {"CapsLock", 57}, {"Comma", 54}, {"ContextMenu", 101},
    {"ControlLeft", 224}, {"ControlRight", 228}, {"Convert", 138}, {"Delete", 76}, {"Digit0", 39}, {"Digit1", 30},
    {"Digit2", 31}, {"Digit3", 32}, {"Digit4", 33}, {"Digit5", 34}, {"Digit6", 35}, {"Digit7", 36}, {"Digit8", 37},
    {"Digit9", 38}, {"End", 77}, {"Enter", 40}, {"Equal", 46}, {"Escape", 41}, {"F1", 58}, {"F10", 67}, {"F11", 68},
    {"F12", 69}, {"F13", 104}, {"F14", 105}, {"F15", 106}, {"F16", 107}, {"F17", 108}, {"F18", 109}, {"F19", 110},
    {"F2", 59}, {"F20", 111}, {"F21", 112}, {"F22", 113}, {"F23", 114}, {"F24", 115}, {"F3", 60}, {"F4", 61},
    {"F5", 62}, {"F6", 63}, {"F7", 64}, {"F8", 65}, {"F9", 66}, {"Home", 74}, {"Insert", 73}, {"IntlBackslash", 100},
    {"IntlRo", 135}, {"IntlYen", 137}, {"KanaMode", 136}, {"KeyA", 4}, {"KeyB", 5}, {"KeyC", 6}, {"KeyD", 7},
    {"KeyE", 8}, {"KeyF", 9}, {"KeyG", 10}, {"KeyH", 11}, {"KeyI", 12}, {"KeyJ", 13}, {"KeyK", 14}, {"KeyL", 15},
    {"KeyM", 16}, {"KeyN", 17}, {"KeyO", 18}, {"KeyP", 19}, {"KeyQ", 20}, {"KeyR", 21}, {"KeyS", 22}, {"KeyT", 23},
    {"KeyU", 24}, {"KeyV", 25}, {"KeyW", 26}, {"KeyX", 27}, {"KeyY", 28}, {"KeyZ", 29}, {"Lang1", 144}, {"Lang2", 145},
    {"MetaLeft", 227}, {"MetaRight", 231}, {"Minus", 45}, {"MouseBack", 503}, {"MouseForward", 504}, {"MouseLeft", 500},
    {"MouseMiddle", 502}, {"MouseRight", 501}, {"NonConvert", 139}, {"NumLock", 83}, {"Numpad0", 98}, {"Numpad1", 89},
    {"Numpad2", 90}, {"Numpad3", 91}, {"Numpad4", 92}, {"Numpad5", 93}, {"Numpad6", 94}, {"Numpad7", 95},
    {"Numpad8", 96}, {"Numpad9", 97}, {"NumpadAdd", 87}, {"NumpadComma", 133}, {"NumpadDecimal", 99},
    {"NumpadDivide", 84}, {"NumpadEnter", 88}, {"NumpadEqual", 103}, {"NumpadMultiply", 85}, {"NumpadSubtract", 86},
    {"PageDown", 78}, {"PageUp", 75}, {"Pause", 72}, {"Period", 55}, {"Power", 102}, {"PrintScreen", 70}, {"Quote", 52},
    {"ScrollLock", 71}, {"Semicolon", 51}, {"ShiftLeft", 225}, {"ShiftRight", 229}, {"Slash", 56}, {"Space", 44},
    {"Tab", 43},
};
// clang-format on

// Besides near names, tries what other engines call the key: "a" for KeyA, "left" for ArrowLeft, "Shift" for ShiftLeft.
static void refuse(const char *name) {
    static const char *const forms[] = {"%.40s", "Key%.40s", "Digit%.40s", "Arrow%.40s", "%.40sLeft"};
    char guess[48];
    tk_suggestion near = {.wanted = guess};
    for (int form = 0; form < TK_COUNT(forms); form++) {
        snprintf(guess, sizeof guess, forms[form], name);
        for (int i = 0; i < TK_COUNT(keys); i++) tk_suggest(&near, keys[i].name);
    }
    takt_error_set(TAKT_ERROR_NOT_FOUND, "there is no key \"%s\"%s", name,
                   near.score ? near.hint : "; keys have names such as KeyA, Digit1, ArrowUp, Space and MouseLeft");
}

int32_t takt_key_find(const char *name) {
    if (!name) name = "";
    for (int low = 0, high = TK_COUNT(keys); low < high;) {
        int middle = (low + high) / 2, order = strcmp(keys[middle].name, name);
        if (order == 0) return keys[middle].number;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    refuse(name);
    return 0;
}

const char *takt_key_name(int32_t key) {
    for (int i = 0; i < TK_COUNT(keys); i++)
        if (keys[i].number == key) return keys[i].name;
    return NULL;
}
