"""Exported games and takt.exe under Wine. It needs `./dev players windows`."""

import re
import shutil
import signal
from pathlib import Path

from cli import reload_test, save_test, window
from cli.picture import Picture, read_xwd, write_png
from cross import wine
from cross.recordings import add_tests, record
from cross.wine import MINGW, windows_path
from support.project import BUILD, ROOT

SYSTEM_LIBRARIES = {"advapi32", "gdi32", "imm32", "kernel32", "msvcrt", "ole32", "oleaut32", "setupapi", "shell32",
                    "user32", "version", "winmm"}
ONE_TICK = ("--headless", "--ticks", "1")
AWKWARD_ARGUMENTS = ["two words", "é€😀", 'a "quote"', "", "C:\\ends in\\", "*"]

FAULTY = """#include <stdlib.h>
#include <takt/takt.h>
static int deep(int depth) {
    volatile int kept = depth;
    if (depth >= 0) deep(depth + 1);
    return kept;
}
static void update(takt_sim *sim, takt_frame frame) {
    if (frame.number < 3) return;
    takt_print(sim, "last words");
    %s;
}
TAKT_CARTRIDGE(.on_update = update)
"""

COMMENTARY = """
local said = {}
local function say(words, is_so)
  if is_so and not said[words] then print(words) end
  said[words] = said[words] or is_so
end
takt.plugin("commentary", { on_update = function(frame)
  say("running", frame.number > 10)
  say("playing", takt.scene.peek() == "play")
  say("moved right", takt.scene.peek() == "play" and require("enemies").prey.x > 100)
  if takt.input.pressed("KeyQ") then takt.quit() end
end })
"""


class SameBitsTest(wine.WineTest):
    def check(self, source: Path) -> None:
        run = record(self, source)
        output, errors = self.wine(self.export(run.game), "--headless", "--hash", "--replay", run.replay)
        self.assertEqual(output.split("\n"), [*run.lines, ""])
        self.assertNotIn("diverge", errors)


add_tests(SameBitsTest, "test_exported_{}_plays_a_native_replay_to_the_native_hash", SameBitsTest.check)


class ExportTest(wine.WineTest):
    def describe(self, program: Path) -> list[str]:
        return self.wine(self.build_tool("describe_exe.c", "describe.exe"), program)[0].splitlines()

    def test_windows_finds_the_games_title_version_and_icon(self) -> None:
        self.write({"main.lua": "",
                    "game.toml": '[game]\nname = "Café \\"😀\\""\nversion = "1.20.3-beta"\nicon = "i.png"'})
        write_png(self.folder / "i.png", Picture(4, 2, b"\xff\x80\x00\xff" * 8))
        self.assertEqual(self.describe(self.export()),
                         ['Café "😀"', "1.20.3-beta", "0001001400030000", *["00000000 ffff8000"] * 2])

    def test_a_game_with_no_icon_gets_one_and_needs_no_console_or_dll(self) -> None:
        self.write({"main.lua": "", "game.toml": '[game]\nname = "Hop"'})
        program = self.export()
        self.assertEqual(program.name, "Hop.exe")
        self.assertRegex("\n".join(self.describe(program)[3:]), r"^(00\w{6} ff\w{6}\n?){2}$")
        headers = self.run_program(MINGW + "objdump", "-p", program)
        self.assertIn("(Windows GUI)", headers)
        self.assertLessEqual(set(re.findall(r"dll name: (\S+)\.dll", headers.lower())), SYSTEM_LIBRARIES)
        self.assertIn(b"PerMonitorV2", program.read_bytes())
        licenses = " ".join(path.name.lower() for path in (program.parent / "licenses").iterdir())
        for part in ("takt", "lua", "sdl", "jansson", "stb", "xxhash", "inter", "mingw"):
            self.assertIn(part, licenses)

    def test_arguments_reach_the_game_and_its_output_reaches_the_log(self) -> None:
        self.write({"main.lua": 'print(table.concat(arg, "|"))\ntakt.after(0.1, function() error("boom") end)',
                    "game.toml": '[game]\nid = "hop"'})
        output, errors = self.wine(self.export(), "--headless", "--", *AWKWARD_ARGUMENTS, status=1)
        self.assertEqual(output, "|".join(AWKWARD_ARGUMENTS) + "\n")
        self.assertIn("boom", errors)
        self.assertEqual((self.user_data / "hop/game.log").read_bytes().decode(), output + errors)

    def test_saves_last_in_the_users_folder(self) -> None:
        self.write({"main.lua": save_test.COUNTER + "takt.quit()", "game.toml": '[game]\nid = "hop"'})
        program = self.export()
        self.assertEqual([self.wine(program, "--headless")[0] for _ in range(3)], ["1\tnil\n", "2\tnil\n", "3\tnil\n"])
        self.assertTrue((self.user_data / "hop/slot.save").is_file())
        self.assertEqual(list(self.user_data.rglob("*.tmp")), [])

    def test_a_crash_or_a_hang_in_c_is_told_in_the_log(self) -> None:
        for fault, cause in [("*(volatile int *)8 = 1", "NULL or stale"), ("abort()", "abort"),
                             ("deep(0)", "stack overflow"), ("for (;;) continue", "stuck")]:
            with self.subTest(fault):
                self.write({"main.c": FAULTY % fault, "game.toml": '[game]\nid = "hop"'})
                self.wine(self.export(), "--headless", "--watchdog", "1", status=None)
                log = (self.user_data / "hop/game.log").read_text(encoding="utf-8")
                for part in ("last words", cause, "crash.replay"):
                    self.assertIn(part, log)

    def test_a_damaged_player_is_refused(self) -> None:
        self.write({"game/main.lua": ""})
        shutil.copytree(BUILD / "share/takt/players/windows", self.folder / "players/windows",
                        ignore=shutil.ignore_patterns("sdk"))
        self.environment["TAKT_PLAYERS"] = str(self.folder / "players")
        player = self.folder / "players/windows/player.exe"
        whole = player.read_bytes()
        for damaged in (b"", whole[:200], whole[:len(whole) // 2], whole[:60] + b"\xff" * 4 + whole[64:]):
            player.write_bytes(damaged)
            self.assert_fails("player.exe is damaged", "export", "game", "--target", "windows", "--out", "out.zip")


class CommandTest(wine.WineTest):
    def test_a_new_game_runs_and_exports_as_on_linux(self) -> None:
        game = self.folder / "mes jeux/Café"
        self.wine(self.exe, "new", game)
        options = ["--headless", "--ticks", "60", "--hash"]
        native = self.takt("run", game, *options).stdout
        self.assertEqual(self.wine(self.exe, "run", "mes jeux\\Café\\", *options, "--record", "a b.replay")[0], native)
        self.assertEqual(self.takt("replay", "a b.replay", "--game", game, "--headless", "--hash").stdout, native)
        self.wine(self.exe, "verify", game, "--ticks", "30")
        self.wine(self.exe, "export", game, "--target", "windows", "--out", "made.zip")
        self.assertEqual(self.wine(self.unpack(self.folder / "made.zip"), *options)[0], native)
        self.export(game)
        self.assertEqual((self.folder / "made.zip").read_bytes(), (self.data_home / "game.zip").read_bytes())

    def test_advice_suits_windows(self) -> None:
        self.assertIn(' run "wé g"\n', self.wine(self.exe, "new", "wé g", "--template", "c")[0])
        for target in "web", "linux":
            errors = self.wine(self.exe, "export", "wé g", "--target", target, "--out", "out", status=1)[1]
            self.assertIn(f"for {target} needs Linux", errors)

    def test_tests_pass_fail_and_hang_each_in_its_own_process(self) -> None:
        self.write({"main.lua": "", "tests/é a.lua": """
            takt.test("passes", function(t) t:tick(2) end)
            takt.test("fails", function() error("boom") end)
            takt.test("hangs", function() while true do end end)"""})
        output = self.wine(self.exe, "test", "--timeout", "3", status=1)[0]
        self.assertIn("boom", output)
        self.assertTrue(output.endswith("1 passed, 2 failed\n"), output)

    def test_paths_may_be_long_and_their_case_counts(self) -> None:
        deep = "/".join(["long " * 12 + "é"] * 5)
        self.write({f"{deep}/main.lua": 'print((require "word"))\nrequire "Word"',
                    f"{deep}/word.lua": 'return "found"'})
        output, errors = self.wine(self.exe, "run", deep, *ONE_TICK, status=1)
        self.assertEqual(output, "found\n")
        self.assertIn("word.lua", errors)

    def test_a_saved_script_is_reloaded_and_ctrl_c_stops_the_game(self) -> None:
        self.write({"main.lua": reload_test.SPEAKER % 'require("sub.word").text',
                    "sub/word.lua": 'return { text = "one" }'})
        game = self.start_in_wine(self.exe, "run", "--headless", "--hash")
        self.read_until(game, "says one")
        self.write({"sub/word.lua": 'return { text = "two" }'})
        self.read_until(game, "says two after one, 1 start")
        game.send_signal(signal.SIGINT)
        self.read_until(game, "hash ")

    def test_a_game_in_c_says_what_compiler_it_needs(self) -> None:
        self.write({"main.c": reload_test.CARTRIDGE})
        self.assertIn("install MinGW-w64", self.wine(self.exe, "run", *ONE_TICK, status=1)[1])

    def test_a_game_in_c_is_compiled_once_and_reloaded_with_its_state(self) -> None:
        self.put_compiler_on_path()
        self.write({"main.c": reload_test.CARTRIDGE})
        self.assertEqual(self.wine(self.exe, "run", *ONE_TICK), ("started\nfirst: Ada has 12\n", "compiling main.c\n"))
        game = self.start_in_wine(self.exe, "run", "--headless")
        self.assertNotIn("compiling main.c", self.read_until(game, "first bell"))
        self.write({"main.c": reload_test.CARTRIDGE.replace("first", "second").replace("F(int, gold)",
                                                                                       "F(int, new) F(int, gold)")})
        self.assertNotIn("started", self.read_until(game, "second: Ada has 12"))


class WindowTest(wine.WineTest, window.ScreenTest):
    def setUp(self) -> None:
        wine.WineTest.is_started = False
        super().setUp()
        self.addCleanup(setattr, wine.WineTest, "is_started", False)
        self.addCleanup(wine.stop_wine)

    def test_a_new_games_tests_pass_with_their_pictures(self) -> None:
        self.wine(self.exe, "new", "hop")
        self.assertRegex(self.wine(self.exe, "test", "hop")[0], r"[1-9]\d* passed, 0 failed\n$")

    def test_arena_is_played_with_real_keys_and_its_replay_plays_on_linux(self) -> None:
        arena = self.folder / "arena"
        shutil.copytree(ROOT / "samples/arena", arena, ignore=shutil.ignore_patterns(".takt"))
        with (arena / "main.lua").open("a", encoding="utf-8") as script:
            script.write(COMMENTARY)
        game = self.start_in_wine(self.export(arena), "--record", windows_path(self.folder / "run.replay"), "--hash")
        self.read_until(game, "running")
        self.xdotool("search --onlyvisible --name Arena windowmove 0 0 windowfocus --sync")
        self.xdotool("key Return")
        self.read_until(game, "playing")
        self.xdotool("keydown d")
        self.read_until(game, "moved right")
        self.xdotool("keyup d")
        screen = read_xwd(self.screen)
        self.assertGreater(len({screen.at(x, y) for x in range(0, 800, 4) for y in range(0, 600, 4)}), 50)
        self.xdotool("key q")
        last = game.communicate()[0].splitlines()[-1]
        self.assertRegex(last, "^hash ")
        native = self.takt("replay", "run.replay", "--game", arena, "--headless", "--hash").stdout
        self.assertEqual(native.splitlines()[-1], last)
