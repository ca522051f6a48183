"""`takt verify` finds each way in which a game can fail to repeat, and says where."""

import signal
import subprocess

from cli.fixture import CommandTest
from support.project import TAKT

GAME = """
#include <stdlib.h>
#include <takt/takt.h>
#include <time.h>
#define HEALTH_FIELDS(F) F(int64_t, value)
TAKT_COMPONENT(health, HEALTH_FIELDS)
#define SIGNAL_FIELDS(F) F(int64_t, level)
TAKT_COMPONENT(beacon, SIGNAL_FIELDS)
int64_t hidden;
static void start(takt_sim *sim) {
    TAKT_REGISTER(sim, health);
    takt_entity hero = takt_entity_create(sim);
    takt_entity_set_name(sim, hero, "hero");
    TAKT_ADD_DEFAULT(sim, hero, health);
}
static void add_types(takt_sim *sim) { TAKT_REGISTER_RESOURCE(sim, beacon); }
static void update(takt_sim *sim, takt_frame frame) {
    health *hero = TAKT_EDIT(sim, takt_entity_find(sim, "hero"), health);
    (void)hero, (void)frame;
    UPDATE;
}
static void render(takt_sim *sim, takt_frame frame) {
    (void)sim, (void)frame;
    RENDER;
}
TAKT_CARTRIDGE(.on_register = add_types, .on_start = start, .on_update = update, .on_render = render)
"""
HERO = r'health of entity \d+ "hero": value'


class VerifyTest(CommandTest):
    def mismatch(self, update: str, render: str = "", ticks: int = 20) -> str:
        self.write({"main.c": GAME.replace("UPDATE", update).replace("RENDER", render)})
        result = self.takt("verify", "--ticks", str(ticks), status=1)
        self.assertEqual(result.stdout, "")
        return result.stderr

    def test_static_variable_is_found_by_the_rollbacks(self) -> None:
        report = self.mismatch("if (frame.number >= 7) hero->value = ++hidden")
        self.assertIn("the run with rollbacks differs at tick 7, in component health\n", report)
        self.assertRegex(report, HERO + " is 2, but 1 in a straight run")
        self.assertIn("static variable", report)

    def test_static_variable_that_is_written_and_read_in_different_ticks_is_found(self) -> None:
        report = self.mismatch("if (frame.number == 3) hero->value = hidden; if (frame.number == 9) hidden = 5")
        self.assertIn("differs at tick 3", report)
        self.assertRegex(report, HERO + " is 5, but 0 in")

    def test_clock_in_whole_seconds_is_found_by_the_second_process(self) -> None:
        report = self.mismatch("if (frame.number == 4) TAKT_EDIT_RESOURCE(sim, beacon)->level = time(NULL)")
        self.assertIn("a second process differs at tick 4, in resource beacon\n", report)
        self.assertRegex(report, r"resource beacon: level is \d{10}, but \d{10} in a straight run")

    def test_address_is_found_by_the_second_process(self) -> None:
        report = self.mismatch("takt_random_seed(sim, (intptr_t)&hidden)")
        self.assertIn("a second process differs at tick 1, in random\n  the random generator is", report)

    def test_address_is_found_where_the_system_does_not_shuffle_them(self) -> None:
        if subprocess.run("setarch -R true", shell=True, capture_output=True).returncode:
            self.skipTest("setarch cannot turn off address randomization here")
        self.write({"main.c": GAME.replace("UPDATE", "hero->value = (intptr_t)&hidden").replace("RENDER", "")})
        result = subprocess.run(["setarch", "-R", TAKT, "verify", self.folder], capture_output=True, encoding="utf-8")
        self.assertIn("a second process differs at tick 1", result.stderr)

    def test_drawing_hook_that_changes_the_game_is_found(self) -> None:
        report = self.mismatch("hero->value = hidden", render="if (frame.number == 5) hidden = 8")
        self.assertIn("the run that draws differs at tick 6", report)
        self.assertRegex(report, HERO + " is 8, but 0 in")

    def test_value_that_only_a_script_keeps_is_named_by_its_lua_path(self) -> None:
        self.write({
            "main.lua": "require 'enemies'",
            "enemies.lua": "local wave, beacon = { count = 0 }, takt.resource('beacon')\n"
                           "takt.run { on_update = function() wave.count, beacon.level = beacon.level, 0 end }",
        })
        report = self.mismatch("if (frame.number >= 3) TAKT_EDIT_RESOURCE(sim, beacon)->level = ++hidden")
        self.assertIn("at tick 3, in lua\n  enemies.lua: upvalue wave.count is 2, but 1 in a straight run\n", report)

    def test_crash_is_told_with_its_tick_cause_calls_and_input(self) -> None:
        report = self.mismatch("if (frame.number == 7) abort()")
        self.assertRegex(report, r"(?s)crashed in .*, at tick 7: abort.*The calls were:\n.+in the straight run")
        self.assertIn("The generated input is in .takt/verify.input", report)
        for again in ("run", "--input", ".takt/verify.input", "--ticks", "20"), ("replay", ".takt/crash.replay"):
            self.assertIn("at tick 7: abort", self.takt(*again, "--headless", status=-signal.SIGABRT).stderr)
        self.write({"moves.txt": "1 down Space"})
        self.assertIn("The input was moves.txt", self.takt("verify", "--input", "moves.txt", status=1).stderr)

    def test_crash_in_a_later_run_is_told_too(self) -> None:
        report = self.mismatch("", render="if (frame.number == 5) abort()")
        self.assertRegex(report, r"(?s)at tick 5: abort.*in the run that draws")

    def test_endless_loop_in_c_ends_the_check(self) -> None:
        self.write({"main.c": GAME.replace("UPDATE", "for (;;)").replace("RENDER", "")})
        self.assert_fails("the game has been stuck", "verify", "--watchdog", "1")

    def test_game_that_leaves_the_process_has_not_passed(self) -> None:
        self.assertIn("failed or crashed in the straight run", self.mismatch("exit(0)"))

    def test_generated_input_plays_the_games_keys_past_a_quit_and_reproduces_a_failure(self) -> None:
        self.write({"main.lua": """
            local left = { F7 = 5, Numpad3 = 5, ["Escape"] = 1 }
            takt.run { on_key_down = function(key)
              if key == "Escape" then takt.quit() end
              if key == "F7" or key == 'Numpad3' then left[key] = left[key] - 1 end
            end, on_render = function() assert(left.F7 > 0 or left.Numpad3 > 0, "both were played") end }
        """})
        self.assertRegex(self.takt("verify", status=1).stderr, r"both were played(.|\n)*failed in tick \d+")
        self.assertEqual([path.name for path in (self.folder / ".takt").iterdir()], ["verify.input"])
        self.assertIn("down Escape", (self.folder / ".takt/verify.input").read_text())
        self.write({"main.lua": "takt.run { on_key_down = function() takt.quit() end }"})
        self.assertIn("600 ticks are alike", self.takt("verify").stdout)

    def test_given_input_seed_and_arguments_reach_every_run_and_nothing_is_printed(self) -> None:
        self.write({
            "hop/main.lua": "assert(arg[1] == 'hard' and takt.resource('launch_options').seed == 9); print('hello')\n"
                            "takt.run { on_key_down = function() takt.quit() end }",
            "moves.txt": "12 down Space",
        })
        result = self.takt("verify", "hop", "--seed", "9", "--input", "moves.txt", "--", "hard")
        self.assertRegex(result.stdout, r"\Ahop: 12 ticks are alike[^\n]*\n\Z")
        self.assertEqual(result.stderr, "")
        self.assertEqual(list((self.folder / "hop/.takt").iterdir()), [])

    def test_wrong_command_line_is_refused(self) -> None:
        self.write({"main.lua": "", "moves.txt": "1 jump"})
        self.assert_fails("--record is for `takt run`", "verify", "--record", "x", status=2)
        self.assert_fails("--ticks takes a whole number", "verify", "--ticks", "many", status=2)
        self.assert_fails("at most 1000000 ticks", "verify", "--ticks", "1000001")
        self.assert_fails("moves.txt:1:", "verify", "--input", "moves.txt")
        self.assert_fails("there is no such folder", "verify", "nowhere")
