// The standard libraries as games have them, require, and other people's libraries.
#include <stdio.h>
#include <stdlib.h>
#include <takt/math.h>

#include "base/error.h"
#include "lua/fixture.h"
#include "support/comma_locale.h"

#define START_GAME(...)                                                                                                \
    start_lua_game((const takt_memory_file[]){__VA_ARGS__},                                                            \
                   sizeof((const takt_memory_file[]){__VA_ARGS__}) / sizeof(takt_memory_file))

TEST(print_joins_its_values_with_tabs) {
    assert_lua_prints("print(1, 2.0, nil, '100%s'); print(); print('a\\0b')", 0, "1\t2.0\tnil\t100%s\n\na\\0b\n");
}

TEST(arg_holds_the_arguments_of_the_game) {
    const char *arguments[] = {"--level", "two words"};
    takt_sim *sim = create_lua_game(NULL, 0, TAKT_DESC(takt_sim_desc, .argument_count = 2, .arguments = arguments));
    run_lua(sim, "print(arg[0], #arg, arg[1], arg[2])");
    assert_string_equal(output_of(sim), "main.lua\t2\t--level\ttwo words\n");
    free_lua(sim);
}

TEST(removed_name_says_what_replaces_it) {
    assert_lua_fails("\nio.open('save.txt')", "main.lua:2: io.open is not available in a game; read the game's files");
    assert_lua_fails("io.stderr:write('x')", "write text with print");
    assert_lua_fails("os.exit()", "takt.quit");
    assert_lua_fails("os.execute('true')", "os.execute is not available");
    assert_lua_fails("dofile('a.lua')", "use require");
    assert_lua_fails("debug.sethook(print, 'l')", "debug.traceback and debug.getinfo");
    assert_lua_fails("string.dump(print)", "keep the source text");
    assert_lua_fails("assert(load('\\27Lua'))", "binary chunks are not available");
    assert_lua_fails("\nsetmetatable({}, { __gc = print })", "main.lua:2: __gc is not available; use __close");
}

TEST(what_libraries_need_is_kept) {
    assert_lua("assert(load('return x', 'chunk', 't', { x = 4 })() == 4)\n"
               "assert(debug.getinfo(1, 'l').currentline == 2 and debug.traceback():find('main.lua:2'))\n"
               "assert(utf8.len('é') == 1 and package.loaded.string == string and require 'os' == os)\n"
               "assert(collectgarbage() == 0 and collectgarbage('count') == 0 and os.getenv('HOME') == nil)\n"
               "assert(pairs({}) == next and math.atan2(0, 1) == 0 and math.pow(2, 3) == 8)");
}

TEST(upvalues_of_scripts_can_be_reached_and_those_of_the_engine_cannot) {
    assert_lua("local a, b = 1, 2; local f, g = function() return a end, function() return b end\n"
               "assert(debug.getupvalue(f, 1) == 'a' and debug.setupvalue(f, 1, 5) and a == 5)\n"
               "debug.upvaluejoin(f, 1, g, 1); assert(f() == 2)\n"
               "for _, hidden in ipairs { require, ('a'):gmatch('.'), coroutine.wrap(f) } do\n"
               "  assert(not debug.getupvalue(hidden, 1) and not debug.setupvalue(hidden, 1, 0))\n"
               "  assert(not pcall(debug.upvaluejoin, f, 1, hidden, 1))\n"
               "end");
}

TEST(text_shows_no_address_and_no_sign_of_nan) {
    assert_lua("local a, b = {}, {}\n"
               "assert(tostring(b):match('0x%x+') - tostring(a):match('0x%x+') == 1)\n"
               "assert(tostring(a) == string.format('table: %p', a))\n"
               "assert(tostring(0 / 0) == 'nan' and tostring(-(0 / 0)) == 'nan' and ('%f'):format(0 / 0) == 'nan')\n"
               "assert(string.pack('d', 0 / 0) == string.pack('d', -(0 / 0)))\n"
               "assert(string.packsize('lLT') == 24 and #string.pack('s', '') == 8 and #string.pack('s1', '') == 1)");
}

TEST(hexadecimal_floats_print_as_in_the_gnu_c_library) {
    static const char *const formats[] = {"%a", "%A", "%.0a", "%#.0a", "%+030.3a", "%-30.12A", "% .13a", "%.20a"};
    static const double values[] = {0,      -0.0,   1.5,         2.5,        0.1,       -1e300,
                                    5e-324, 1e-310, 0x1.fffffp0, 0x1.0008p0, 0x1.0018p0};
    for (int i = 0; i < TK_COUNT(formats) * TK_COUNT(values); i++) {
        const char *format = formats[i % TK_COUNT(formats)];
        double value = values[i / TK_COUNT(formats)];
        char expected[64], script[192];
        snprintf(expected, sizeof expected, format, value);
        snprintf(script, sizeof script, "assert(('%s'):format(%.17e) == '%s')", format, value, expected);
        assert_lua(script);
    }
}

TEST(math_is_the_engines_own) {
    takt_sim *sim = start_lua("print(('%a %a %a'):format(math.sin(1e6), 1.1 ^ 7.3, math.log(5)))");
    char expected[128];
    snprintf(expected, sizeof expected, "%a %a %a\n", takt_sin(1e6), takt_pow(1.1, 7.3), takt_log(5));
    assert_string_equal(output_of(sim), expected);
    free_lua(sim);
}

TEST(math_random_draws_from_the_games_generator) {
    assert_lua("math.randomseed(5); local first = math.random()\n"
               "math.randomseed(5.0); assert(takt.random() == first)\n"
               "math.randomseed(0.25); math.randomseed(); assert(math.type(math.random(0)) == 'integer')\n"
               "local seen = {}; for _ = 1, 200 do seen[math.random(3)] = true; seen[math.random(4, 5)] = true end\n"
               "assert(#seen == 5 and not seen[0] and not pcall(math.random, 2, 1))");
}

static const char numbers_script[] =
    "assert(tonumber('1.5') == 1.5 and tonumber(' .5e1 ') == 5 and tonumber('5.') == 5 and 0x1.8p1 == 3)\n"
    "assert(not (tonumber('1,5') or tonumber('1e') or tonumber('.') or tonumber('1.2.3') or tonumber('inf')))\n"
    "assert(tostring(1.5) == '1.5' and tostring(2.0) == '2.0' and 1e100 .. '' == '1e+100')\n"
    "assert(('%5.1f|%g|%q'):format(2.25, 0.5, 1.5) == '  2.2|0.5|0x1.8p+0')\n"
    "assert('a' > 'B' and ('\\xe4'):upper() == '\\xe4' and not ('\\xe4'):find('%a'))";

TEST(numbers_parse_and_print_as_in_stock_lua) {
    assert_lua(numbers_script);
}

TEST(locale_with_decimal_commas_changes_nothing) {
    use_comma_locale();
    assert_lua(numbers_script);
    use_default_locale();
}

TEST(clocks_follow_game_time_from_the_year_2000) {
    assert_lua_prints("takt.after({ ticks = 150 }, function()\n"
                      "  print(os.date(), os.time(), ('%.3f %.3f'):format(os.clock(), takt.frame().time))\n"
                      "end)",
                      150, "Sat Jan  1 00:00:02 2000\t946684802\t2.500 2.500\n");
}

TEST(dates_convert_both_ways) {
    assert_lua("assert(os.date('!%F %T %A %j %I%p %%', 1709210096) == '2024-02-29 12:34:56 Thursday 060 12PM %')\n"
               "assert(os.time { year = 2023, month = 14, day = 29, min = 34, sec = 56 } == 1709210096)\n"
               "for time = -5e9, 5e9, 7777777 do assert(os.time(os.date('*t', time)) == time) end");
}

TEST(require_finds_a_file_or_a_folders_init_and_runs_it_once) {
    takt_sim *sim =
        START_GAME({"a/b.lua", "print('b', ...); return {}"}, {"c/init.lua", "return 'c'"}, {"lib/d.lua", "x = 1"},
                   {"main.lua", "assert(require 'a.b' == require 'a.b' and require 'c' == 'c')\n"
                                "package.path = package.path .. ';./lib/?.lua'; assert(require 'd' and x)\n"
                                "package.preload.e = function() return 5 end; assert(require 'e' == 5)"});
    assert_string_equal(output_of(sim), "b\ta.b\ta/b.lua\n");
    free_lua(sim);
}

TEST(require_says_what_is_wrong) {
    takt_sim *sim = START_GAME({"main.lua", "x = 1"}, {"Bat.lua", "return 1"}, {"loop.lua", "require 'loop'"},
                               {"broken.lua", "\nreturn +"}, {"wide.lua", "\xff\xfex", 4});
    run_lua(sim, "for _, name in ipairs { 'nope', 'bat', 'loop', 'broken', 'broken', 'wide' } do\n"
                 "  print(select(2, pcall(function() require(name) end)))\n"
                 "end");
    const char *output = output_of(sim);
    assert_contains(output, "test.lua:2: module 'nope' not found");
    assert_contains(output, "nope/init.lua");
    assert_contains(output, "Bat.lua");
    assert_contains(output, "loop.lua:1: module 'loop' requires itself");
    assert_contains(output, "broken.lua:2: unexpected symbol near '+'\nbroken.lua:2: ");
    assert_contains(output, "wide.lua:1: the script is in UTF-16");
    free_lua(sim);
}

TEST(script_with_a_bom_crlf_or_shebang_hashes_like_a_clean_one_and_keeps_its_lines) {
    takt_sim *clean = start_lua("\ntext = [[a\nb]]\n");
    takt_sim *odd = start_lua("\xef\xbb\xbf#!/usr/bin/env lua\r\ntext = [[a\r\nb]]\r\n");
    assert_true(takt_sim_hash(clean) == takt_sim_hash(odd));
    assert_lua_fails("\xef\xbb\xbf#!/usr/bin/env lua\r\n\r\nerror('here')", "main.lua:3: here");
    free_lua(clean);
    free_lua(odd);
}

// Skips the test where the library is not installed.
static takt_memory_file read_installed(const char *path) {
    char whole[256];
    snprintf(whole, sizeof whole, "/usr/share/lua/5.3/%s", path);
    FILE *file = fopen(whole, "rb");
    if (!file) {
        print_message("%s is missing; install lua-dkjson, lua-inspect and lua-penlight\n", whole);
        skip();
    }
    char *bytes = malloc(1 << 17);
    size_t size = fread(bytes, 1, 1 << 17, file);
    fclose(file);
    return (takt_memory_file){path, bytes, size};
}

TEST(libraries_from_debian_work) {
    const char *const paths[] = {
        "dkjson.lua",      "inspect.lua",     "pl/class.lua",  "pl/compat.lua",  "pl/lexer.lua",
        "pl/List.lua",     "pl/operator.lua", "pl/pretty.lua", "pl/stringx.lua", "pl/tablex.lua",
        "pl/template.lua", "pl/types.lua",    "pl/utils.lua",
    };
    takt_memory_file files[sizeof paths / sizeof *paths];
    int32_t count = sizeof paths / sizeof *paths;
    for (int32_t i = 0; i < count; i++) files[i] = read_installed(paths[i]);
    takt_sim *sim = create_lua_game(files, count, NULL);
    for (int32_t i = 0; i < count; i++) free((void *)files[i].bytes);
    run_lua(
        sim,
        "local json, inspect, List = require 'dkjson', require 'inspect', require 'pl.List'\n"
        "print(inspect(json.decode(json.encode { list = { 1.5, 'é' } }, 1, nil, nil), { newline = '', indent = '' }))\n"
        "print(List { 3, 1, 2 }:sort():map(function(x) return x * 2 end), require('pl.stringx').title('hello there'))\n"
        "local Cat = require('pl.class')(); function Cat:_init(name) self.name = name end\n"
        "print(require('pl.pretty').write(require('pl.tablex').deepcopy { Cat('Tom').name }, ''))\n"
        "assert(require('pl.pretty').read('{ a = 1 }').a == 1 and ('a'):upper() == 'A')\n"
        "print(require('pl.template').substitute('$(a + 1)', { a = 1 }), (#inspect(_G) > 1000))");
    assert_string_equal(output_of(sim), "{list = { 1.5, \"é\" }}\n{2,4,6}\tHello There\n{\"Tom\"}\n2\ttrue\n");
    free_lua(sim);
}

TEST(the_hash_flag_formats_as_the_c_standard_says) {
    takt_sim *sim = takt_sim_create(NULL);
    assert_ok(takt_lua_run_source(sim, "main.lua",
                                  "print(('%#3.0o|%#g|%#.2G|%#+9.3g|%#g'):format(0, 999999.5, 9.96e-6, 0.5, 0))"));
    assert_string_equal(takt_sim_take_output(sim, NULL), "  0|1.00000e+06|1.0E-05|   +0.500|0.00000\n");
    takt_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hash_flag_formats_as_the_c_standard_says),
        cmocka_unit_test(print_joins_its_values_with_tabs),
        cmocka_unit_test(arg_holds_the_arguments_of_the_game),
        cmocka_unit_test(removed_name_says_what_replaces_it),
        cmocka_unit_test(what_libraries_need_is_kept),
        cmocka_unit_test(upvalues_of_scripts_can_be_reached_and_those_of_the_engine_cannot),
        cmocka_unit_test(text_shows_no_address_and_no_sign_of_nan),
        cmocka_unit_test(hexadecimal_floats_print_as_in_the_gnu_c_library),
        cmocka_unit_test(math_is_the_engines_own),
        cmocka_unit_test(math_random_draws_from_the_games_generator),
        cmocka_unit_test(numbers_parse_and_print_as_in_stock_lua),
        cmocka_unit_test(locale_with_decimal_commas_changes_nothing),
        cmocka_unit_test(clocks_follow_game_time_from_the_year_2000),
        cmocka_unit_test(dates_convert_both_ways),
        cmocka_unit_test(require_finds_a_file_or_a_folders_init_and_runs_it_once),
        cmocka_unit_test(require_says_what_is_wrong),
        cmocka_unit_test(script_with_a_bom_crlf_or_shebang_hashes_like_a_clean_one_and_keeps_its_lines),
        cmocka_unit_test(libraries_from_debian_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
