"""`takt run --record` and `takt replay`, and what a run that fails leaves behind."""

import random
import re
import signal
import subprocess
import time

from cli.fixture import CommandTest

GAME = """local hero = takt.entity { x = 0, y = 0 }
takt.camera { follow = hero, smoothing = 0.2 }
local total = math.random(1000) + #arg
takt.run { on_update = function(frame)
  hero:translate(takt.input.down("KeyD") and 1.5 or -0.25, 0)
  total = total + takt.input.pointer_world() + select(2, takt.input.wheel())
  if frame.number == 130 then hero:translate(0, 1) end
  if takt.input.pressed("KeyP") then print(total, arg[1]) end
  if takt.input.pressed("KeyX") then error("boom") end
end }"""
MOVES = "5 down KeyD\n9 pointer 10.25 -3\n20 wheel 0 -2\n40 blur\n100 down KeyP\n"
C_GAME = """#include <takt/takt.h>
static int deeper(volatile int *n) {{ volatile int own = *n; return deeper(&own) + own; }}
static void update(takt_sim *sim, takt_frame frame) {{
    (void)deeper;
    if (frame.number == 7) {{ takt_print(sim, "before"); {}; }}
}}
TAKT_CARTRIDGE(.on_update = update)"""


class ReplayTest(CommandTest):
    def record(self) -> str:
        self.write({"main.lua": GAME, "moves": MOVES})
        return self.play("--input", "moves", "--seed", "-5", "--record", "é 1.replay", "--hash", "--", "a b", ticks=200)

    def replay(self, *options: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        return self.takt("replay", "é 1.replay", "--headless", *options, status=status)

    def test_a_replay_repeats_the_seed_the_arguments_and_the_input(self) -> None:
        output = self.record()
        self.assertRegex(output, r"\ta b\nhash 200 ")
        result = self.replay("--hash")
        self.assertEqual(result.stdout, output)
        self.assertEqual(result.stderr, "é 1.replay: the run matches the recording up to tick 200\n")
        self.assertRegex(self.replay("--hash", "--ticks", "50").stdout, r"^hash 50 ")
        self.assertEqual(self.replay("--hash", "--ticks", "999").stdout, output)

    def test_a_changed_game_still_plays_and_the_first_tick_that_differs_is_named(self) -> None:
        self.record()
        self.write({"main.lua": GAME.replace("translate(0, 1)", "translate(0, 2)")})
        result = self.replay("--hash", status=1)
        self.assertRegex(result.stderr, r"the game differs .*: main.lua has changed\n")
        self.assertIn("diverges from the recording at tick 130\n", result.stderr)
        self.assertRegex(result.stdout, r"\nhash 200 ")

    def test_an_edit_that_changes_nothing_in_the_run_is_told_apart(self) -> None:
        self.record()
        self.write({"main.lua": "local unused = {}\n" + GAME})
        self.assertRegex(self.replay().stderr, r"main.lua has changed\n.*output match the recording up to tick 200")

    def test_a_cut_altered_or_newer_replay_is_refused_with_the_cause(self) -> None:
        self.write({"main.lua": GAME})
        self.play("--record", "good.replay", ticks=5000)
        good = (self.folder / "good.replay").read_bytes()
        flipped = bytes([*good[:5000], good[5000] ^ 1, *good[5001:]])
        for cause, data in [
            *(("cut short", good[:size]) for size in (0, 5, 20, 4096, 5000, 8192, len(good) - 1)),
            ("altered", flipped),
            ("altered", good + b"x"),
            ("newer Takt", good[:11] + b"\2" + good[12:]),
            ("not a replay", b"5 down Space\n"),
        ]:
            (self.folder / "bad.replay").write_bytes(data)
            refusal = self.takt("replay", "bad.replay", "--headless", status=1).stderr
            self.assertRegex(refusal, f"^bad.replay: .*{cause}")

    def test_recording_never_overwrites_what_is_not_a_replay(self) -> None:
        self.record()
        self.record()
        self.assert_fails("not a replay", "run", "--headless", "--ticks", "1", "--record", "main.lua")
        self.assert_fails("no/such.replay", "run", "--headless", "--ticks", "1", "--record", "no/such.replay")
        self.assertEqual((self.folder / "main.lua").read_text(), GAME)

    def test_a_wrong_command_line_is_refused(self) -> None:
        self.assert_fails("FILE is missing", "replay", status=2)
        self.assert_fails("its own seed", "replay", "a", "--seed", "1", status=2)
        self.assert_fails("--game needs a value", "replay", "a", "--game", status=2)

    def test_a_killed_run_replays_up_to_its_last_tick(self) -> None:
        self.write({"main.lua": "takt.run { on_update = function(f) print(f.number, math.random(9)) end }"})
        delays = random.Random(1)
        for _ in range(10):
            game = self.start("run", "--headless", "--ticks", "100000000", "--record", "é 1.replay")
            self.read_until(game, "1\t")
            time.sleep(delays.random() * 0.05)
            game.kill()
            assert game.stdout
            printed = game.stdout.read().splitlines()
            replayed = self.replay().stdout.splitlines()[1:]
            self.assertEqual(replayed[:len(printed)], printed)
            self.assertLessEqual(len(replayed), len(printed) + 1)

    def test_an_hour_of_keyboard_play_under_a_moving_camera_takes_less_than_a_megabyte(self) -> None:
        keys = "".join(f"{t} down Key{'WASD'[t % 4]}\n{t + 5} up Key{'WASD'[t % 4]}\n" for t in range(1, 216000, 7))
        self.write({"main.lua": GAME, "moves": keys})
        self.play("--input", "moves", "--record", "hour.replay", ticks=216000)
        self.assertLess((self.folder / "hour.replay").stat().st_size, 1_000_000)


class FailureTest(CommandTest):
    def test_a_script_error_leaves_a_replay_that_fails_alike(self) -> None:
        self.write({"game/main.lua": GAME, "moves": "77 down KeyX"})
        first = self.takt("run", "game", "--headless", "--input", "moves", "--ticks", "99", status=1).stderr
        path = re.findall(r"plays this run again from (.*)\n", first)[0]
        again = self.takt("replay", path, "--headless", status=1).stderr
        self.assertIn("main.lua:9: boom", again)
        self.assertTrue(first.startswith(again))

    def test_a_crash_in_c_keeps_the_output_and_leaves_a_replay(self) -> None:
        self.environment["ASAN_OPTIONS"] = "handle_segv=0"
        for code, number in [
            ("*(volatile int *)takt_get(sim, takt_entity_create(sim), (takt_component){1}) = 1", signal.SIGSEGV),
            ("deeper(&(int){1})", signal.SIGSEGV),
            ("__builtin_abort()", signal.SIGABRT),
        ]:
            self.write({"main.c": C_GAME.format(code)})
            result = self.takt("run", "--headless", "--ticks", "9", status=-number)
            self.assertEqual(result.stdout, "before\n")
            self.assertRegex(result.stderr, r"crashed in a tick, at tick 7: .*\n.* from .takt/crash.replay\n")
            self.assertIn("at tick 7", self.takt("replay", ".takt/crash.replay", "--headless", status=-number).stderr)
            (self.folder / ".takt/crash.replay").unlink()

    def test_a_failed_call_that_a_c_game_ignores_is_reported(self) -> None:
        self.write({"main.c": C_GAME.format('takt_scene_load(sim, "nope", NULL); takt_scene_pop(sim)')})
        warnings = self.takt("run", "--headless", "--ticks", "9").stderr
        self.assertRegex(warnings, r'warning: .* tick 7: .*scene "nope".*\n$')

    def test_a_missing_image_ends_a_c_game_that_does_not_heed_it(self) -> None:
        careless = 'takt_sprite_create(sim, &(takt_sprite_desc){.image = takt_image_load(sim, "no.png")})'
        self.write({"main.c": C_GAME.format(careless)})
        self.assertIn('"no.png"', self.takt("run", "--headless", "--ticks", "9", status=1).stderr)
        self.write({"main.c": C_GAME.format('if (!takt_image_load(sim, "no.png").id) takt_error_clear()')})
        self.assertNotIn("no.png", self.takt("run", "--headless", "--ticks", "9").stderr)
