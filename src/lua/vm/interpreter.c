// Lua itself, compiled from its unchanged source. The macros around each of its files replace whatever would depend on
// an address, a byte count, the locale, the C library's mathematics or the world outside.

// NOLINTBEGIN(bugprone-suspicious-include,bugprone-macro-parentheses,readability-redundant-declaration)
// clang-format off
#define LUA_CORE
#define LUA_LIB
#define LUA_COMPAT_MATHLIB
#define LUA_USE_APICHECK // asserts, so that a debug build catches a binding that misuses the stack
#define STRCACHE_N 1 // the cache of C strings is otherwise indexed by address
#define STRCACHE_M 1
#define luai_makeseed(L) 0x54616b74U
#define l_randomizePivot() (~0U)
#define lua_writestring(text, length) ((void)0)
#define lua_writeline() ((void)0)
#define lua_writestringerror(format, text) ((void)0)
#ifdef _WIN32 // with no frame to return to, longjmp does not unwind the stack, which is slow and has nothing to clean up
#define LUAI_THROW(L, jump) longjmp((jump)->b, 1)
#define LUAI_TRY(L, jump, body) if (_setjmp((jump)->b, NULL) == 0) { body }
#define luai_jmpbuf jmp_buf
#endif

#include <ctype.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <lua.h>
#include <takt/math.h>

// Declared static first, so that the compiler drops them along with their files and their malloc.
#ifndef __clang_analyzer__ // it would blame Lua's own declarations for repeating these
static inline int luaL_loadfilex(lua_State *L, const char *name, const char *mode);
static inline lua_State *luaL_newstate(void);
static inline int luaopen_math(lua_State *L);
#endif

#include "base/error.h"
#include "lua/vm/collector.h"
#include "lua/vm/failure.h"
#include "lua/vm/libraries.h"
#include "lua/vm/numbers.h"

#include <lctype.h>
#include <lopcodes.h>
#include <lundump.h>

// Numbers and text.

static double hyperbolic_cosine(double x) { return (takt_exp(x) + takt_exp(-x)) / 2; }
static double hyperbolic_sine(double x) { return (takt_exp(x) - takt_exp(-x)) / 2; }
static double hyperbolic_tangent(double x) { return 1 - 2 / (takt_exp(2 * x) + 1); }

#define sin takt_sin
#define cos takt_cos
#define tan takt_tan
#define asin takt_asin
#define acos takt_acos
#define atan2 takt_atan2
#define exp takt_exp
#define log takt_log
#define log2 takt_log2
#define log10 takt_log10
#define pow takt_pow
#define cosh hyperbolic_cosine
#define sinh hyperbolic_sine
#define tanh hyperbolic_tangent

static int format_serial(char *text, size_t size, const char *format, const void *serial) {
    (void)format;
    return snprintf(text, size, "0x%08x", (unsigned)(uintptr_t)serial);
}

#undef l_sprintf
#define l_sprintf(text, size, format, value)                                                                           \
    _Generic((value), double: tk_lua_format_float, long long: tk_lua_format_integer, void *: format_serial, const void *: format_serial,                 \
             default: snprintf)(text, size, format, value)
#undef lua_str2number
#define lua_str2number tk_lua_parse_float
#undef lua_strx2number
#undef lua_getlocaledecpoint
#define lua_getlocaledecpoint() '.'
#define strcoll strcmp

#undef isalnum
#undef isalpha
#undef iscntrl
#undef isdigit
#undef isgraph
#undef islower
#undef ispunct
#undef isspace
#undef isupper
#undef isxdigit
#undef tolower
#undef toupper
static int within(int c, int first, int last) { return c >= first && c <= last; }
static int isalpha_ascii(int c) { return within(c | 0x20, 'a', 'z'); }
static int isalnum_ascii(int c) { return isalpha_ascii(c) || within(c, '0', '9'); }
#define isalnum(c) isalnum_ascii(c)
#define isalpha(c) isalpha_ascii(c)
#define iscntrl(c) ((c) < ' ' || (c) == 0x7f)
#define isdigit(c) within(c, '0', '9')
#define isgraph(c) within(c, '!', '~')
#define islower(c) within(c, 'a', 'z')
#define ispunct(c) (isgraph(c) && !isalnum(c))
#define isspace(c) lisspace(c)
#define isupper(c) within(c, 'A', 'Z')
#define isxdigit(c) lisxdigit(c)
#define tolower(c) (isupper(c) ? (c) | 0x20 : (c))
#define toupper(c) (islower(c) ? (c) & ~0x20 : (c))

// Objects: a serial number in place of an address, and a weight in place of a size.

static int64_t weight_of(int type, size_t size) {
    switch (type) {
    case LUA_TSTRING: return 2 + (int64_t)((size - sizelstring(0)) / 16);
    case LUA_TTABLE: case LUA_TFUNCTION: case LUA_TUSERDATA: return TK_LUA_OBJECT_WEIGHT;
    default: return 0;
    }
}

static void *new_object(lua_State *L, int type, size_t size) {
    GCObject *object = luaM_malloc_(L, size, type);
    object->serial = ++tk_lua_ledger_of(L)->serial;
    tk_lua_ledger_of(L)->weight += weight_of(type, size);
    return object;
}

static void *resize_slots(lua_State *L, void *slots, size_t old_count, size_t count) {
    void *resized = luaM_realloc_(L, slots, old_count * sizeof(TValue), count * sizeof(TValue));
    tk_lua_ledger_of(L)->weight += (int64_t)count - (int64_t)old_count;
    return resized;
}

#define add_weight(L, amount) (tk_lua_ledger_of(L)->weight += (int64_t)(amount))

#undef point2uint
#define point2uint(pointer) _Generic((pointer), GCObject *: ((GCObject *)(pointer))->serial, default: 0U)
#undef luai_userstatethread
#define luai_userstatethread(L, thread)                                                                                \
    ((thread)->serial = ++tk_lua_ledger_of(L)->serial, add_weight(L, TK_LUA_THREAD_WEIGHT))
#undef luai_userstatefree
#define luai_userstatefree(L, thread) add_weight(L, -TK_LUA_THREAD_WEIGHT)
#undef luaC_condGC
#define luaC_condGC(L, before, after)                                                                                  \
    { if (TK_UNLIKELY(tk_lua_ledger_of(L)->weight > tk_lua_ledger_of(L)->urgent)) {                                    \
        before; tk_lua_collect_urgently(L); after; } }

#include <lcode.c>
#include <lctype.c>
#include <ldebug.c>
#include <lfunc.c>
#include <llex.c>
#include <lobject.c>
#include <lopcodes.c>
#include <lparser.c>
#include <lstate.c>
#include <lstring.c>
#include <ltm.c>
#include <lzio.c>

// Running out of memory is final: a collection at that moment would depend on byte counts.
#define luaC_fullgc(L, is_emergency) ((void)0)
#include <lmem.c>
#undef luaC_fullgc

#undef luaM_newobject
#define luaM_newobject new_object
#undef luaM_freemem
#define luaM_freemem(L, object, size)                                                                                  \
    (add_weight(L, -weight_of(novariant((object)->tt), size)), luaM_free_(L, object, size))
#include <lgc.c>

void tk_lua_collect_young(lua_State *L) { youngcollection(L, G(L)); }
int64_t tk_lua_collect_step(lua_State *L) { return (int64_t)singlestep(L); }

// No binary chunks and no finalizers.

static LClosure *refuse_binary_chunk(lua_State *L) {
    luaO_pushfstring(L, "binary chunks are not available; load the script's source text");
    luaD_throw(L, LUA_ERRSYNTAX);
}

static void check_finalizer(lua_State *L, GCObject *object, Table *metatable) {
    if (!gfasttm(G(L), metatable, TM_GC)) return;
    if (object->tt == LUA_VTABLE) luaL_error(L, "__gc is not available; use __close, on_destroy or on_exit");
    luaC_checkfinalizer(L, object, metatable); // the libraries' own string buffers
}

#define luaU_undump(L, input, name) refuse_binary_chunk(L)
#include <ldo.c>
#define luaU_dump(L, function, writer, data, strip) 1
#define luaC_checkfinalizer check_finalizer
#include <lapi.c>

// The slots of tables have weight too.

#undef luaM_newvector
#define luaM_newvector(L, count, type) (add_weight(L, 2 * (count)), (type *)luaM_malloc_(L, (count) * sizeof(type), 0))
#undef luaM_reallocvector
#define luaM_reallocvector(L, slots, old_count, count, type) resize_slots(L, slots, old_count, count)
#undef luaM_freearray
#define luaM_freearray(L, items, count)                                                                                \
    (add_weight(L, -(int64_t)(count) * _Generic((items), Node *: 2, default: 1)),                                      \
     luaM_free_(L, items, (count) * sizeof *(items)))
#undef luaM_free
#define luaM_free(L, table) (add_weight(L, -TK_LUA_OBJECT_WEIGHT), luaM_free_(L, table, sizeof(Table)))
#include <ltable.c>

// Every loop takes a jump or a tail call, so those look at the flag that stops a script. That costs less than a count
// hook, and unlike lua_sethook it is safe to ask for from another thread.

static inline bool is_halted(lua_State *L) {
    tk_count_step(&tk_lua_runtime(L)->steps);
    return TK_UNLIKELY(atomic_load_explicit(&tk_lua_runtime(L)->halt, memory_order_relaxed));
}

#define stop_if_halted() (is_halted(L) ? (savestate(L, ci), tk_lua_stop(L)) : (void)0)
#undef GETARG_sJ
#define GETARG_sJ(i) (stop_if_halted(), getarg(i, POS_sJ, SIZE_sJ) - OFFSET_sJ)
#undef GETARG_Bx
#define GETARG_Bx(i) (stop_if_halted(), getarg(i, POS_Bx, SIZE_Bx))
#define luaD_pretailcall(...) (stop_if_halted(), luaD_pretailcall(__VA_ARGS__))

// Nearly every key that is looked up through __index is the name of a method.
#define luaH_get(table, key) (ttisshrstring(key) ? luaH_getshortstr(table, tsvalue(key)) : luaH_get(table, key))
#include <lvm.c>

// The libraries.

static const void *serial_as_pointer(lua_State *L, int index) {
    const TValue *value = index2value(L, index);
    if (iscollectable(value)) return (const void *)(uintptr_t)gcvalue(value)->serial;
    return ttislcf(value) ? (const void *)(uintptr_t)UINT32_MAX : NULL;
}

static int find_frame_of_script(lua_State *L, int level, lua_Debug *frame) {
    for (frame->i_ci = L->ci; level >= 0 && frame->i_ci != &L->base_ci; frame->i_ci = frame->i_ci->previous)
        if (!tk_lua_is_engine_frame(frame->i_ci) && level-- == 0) return 1;
    return 0;
}

// Lua 5.4.4 neither counts nested closes against the C stack nor forgets the thread's message handler.
static int close_coroutine(lua_State *thread, lua_State *from) {
    tk_lua_carry_traceback(thread, from);
    thread->nCcalls = getCcalls(from);
    thread->errfunc = 0;
    int status = lua_resetthread(thread);
    if (is_halted(from)) tk_lua_stop(from);
    return status;
}

static double check_number_without_sign_of_nan(lua_State *L, int index) {
    double value = luaL_checknumber(L, index);
    return isnan(value) ? (double)NAN : value;
}

#define lua_topointer serial_as_pointer
#define lua_getstack find_frame_of_script
#define strerror(code) ((void)(code), "") // only for files, which scripts cannot open
#include <lauxlib.c>
#undef lua_getstack

// Some endless work takes no jump: functions that recurse under pcall, table.move, and patterns that backtrack.
static inline void stop_library_if_halted(lua_State *L) {
    if (is_halted(L)) tk_lua_stop(L);
}
#define lua_pcallk(L, ...) (stop_library_if_halted(L), lua_pcallk(L, __VA_ARGS__))
#define lua_seti(L, index, key) (stop_library_if_halted(L), lua_seti(L, index, key))
// Matching calls classend for each item of a pattern. The first token tells its definition from a call.
#define classend(state, pattern) classend_##state, pattern)
#define classend_MatchState end_of_class(MatchState
#define classend_ms (stop_library_if_halted(ms->L), end_of_class)(ms

#define luaL_loadfilex(L, name, mode) LUA_ERRFILE
#include <lbaselib.c>
#include <lmathlib.c>
#include <ltablib.c>
#include <lutf8lib.c>
#define fgets(text, size, file) NULL
#include <ldblib.c>
#define luaL_checknumber check_number_without_sign_of_nan
#include <lstrlib.c>
#define lua_resume tk_lua_resume
#define lua_resetthread(thread) close_coroutine(thread, L)
#define luaL_where(L, level) lua_pushliteral(L, "") // an error that leaves coroutine.wrap has its line already
#include <lcorolib.c>
// clang-format on
// NOLINTEND(bugprone-suspicious-include,bugprone-macro-parentheses,readability-redundant-declaration)

int tk_lua_open_math(lua_State *L) {
    luaL_newlib(L, mathlib);
    return 1;
}
