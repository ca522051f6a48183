"""`takt run` with no display: its options, its output and its failures."""

import signal
import time

from cli.fixture import CommandTest
from cli.picture import read_png

COUNTER = """takt.run {
  on_start = function() print("start") end,
  on_update = function(frame) print(frame.number) end,
  on_stop = function() print("stop") end,
}"""
RED_CORNER = """takt.run { on_start = function()
  takt.set_background("#0000ff")
  takt.shape { rect = { 20, 10 }, x = 10, y = 5, fill = "#ff0000" }
end }"""


class OptionsTest(CommandTest):
    def test_a_folder_with_only_main_lua_is_a_game_and_is_left_as_it_was(self) -> None:
        self.write({"mön jeu/main.lua": COUNTER})
        result = self.takt("run", "mön jeu", "--headless", "--ticks=3")
        self.assertEqual((result.stdout, result.stderr), ("start\n1\n2\n3\nstop\n", ""))
        self.assertEqual([path.name for path in (self.folder / "mön jeu").iterdir()], ["main.lua"])

    def test_files_with_a_bom_and_crlf_read_like_clean_ones(self) -> None:
        self.write({"main.lua": "\ufeffprint(takt.tick_rate())\r\n", "game.toml": "\ufeff[game]\r\ntick_rate = 30\r\n"})
        self.assertEqual(self.play(), "30\n")

    def test_arguments_after_the_dashes_reach_the_game_as_they_are(self) -> None:
        self.write({"main.lua": "print(table.concat(arg, '|'))"})
        self.assertEqual(self.play(".", "--", "a b", "--help", "", "--ticks", "é%s"), "a b|--help||--ticks|é%s\n")

    def test_the_seed_is_random_unless_ticks_or_seed_is_given(self) -> None:
        self.write({"main.lua": "print(math.random(1 << 60)) takt.quit()"})
        self.assertEqual(self.play(), self.takt("run", "--headless", "--seed", "0").stdout)
        self.assertNotEqual(self.play(), self.play("--seed", "-1"))
        self.assertNotEqual(self.takt("run", "--headless").stdout, self.takt("run", "--headless").stdout)

    def test_the_hash_is_the_last_line_and_does_not_depend_on_drawing(self) -> None:
        self.write({"main.lua": COUNTER, "game.toml": "[window]\nwidth = 64\nheight = 64"})
        output = self.play("--hash", ticks=5)
        self.assertRegex(output, r"\n5\nstop\nhash 5 [0-9a-f]{16}\n$")
        self.assertEqual(self.takt("run", "--ticks", "5", "--hash", "--screenshot", "a.png").stdout, output)
        self.assertNotEqual(self.play("--hash", "--seed", "1", ticks=5), output)

    def test_the_hash_names_the_tick_in_which_the_game_quit(self) -> None:
        self.write({"main.lua": "takt.run { on_update = function(f) if f.number == 4 then takt.quit() end end }"})
        self.assertRegex(self.play("--hash", ticks=100), r"^hash 4 ")

    def test_an_input_script_reaches_the_hooks(self) -> None:
        self.write({
            "mes coups.txt": "30 down Space\n31 up Space\n40 pointer 120 80\n41 down MouseLeft\n50 blur\n",
            "main.lua": """
local function say(...) print(table.concat({ math.floor(takt.frame().time * 60 + 0.5), ... }, " ")) end
takt.run {
  on_key_down = function(key) say("down", key) end,
  on_key_up = function(key) say("up", key) end,
  on_pointer = function(e) say(e.kind, ("%g,%g"):format(e.x, e.y), e.button) end,
  on_input_reset = function() say("reset", tostring(takt.input.down("MouseLeft"))) end,
}""",
        })
        self.assertEqual(self.play("--input", "mes coups.txt", ticks=60).splitlines(), [
            "30 down Space", "31 up Space", "40 move 120,80", "41 down 120,80 MouseLeft", "50 reset false"])

    def test_a_screenshot_is_the_canvas_and_needs_no_display(self) -> None:
        self.write({"main.lua": RED_CORNER, "game.toml": "[canvas]\nwidth = 40\nheight = 30"})
        for options in (["--headless"], list[str]()):
            self.takt("run", "--ticks", "1", "--screenshot", "une vüe.png", *options)
            picture = read_png(self.folder / "une vüe.png")
            self.assertEqual((picture.width, picture.height), (40, 30))
            self.assertEqual([picture.at(19, 9), picture.at(20, 9), picture.at(19, 10)], ["#ff0000", *["#0000ff"] * 2])
            (self.folder / "une vüe.png").unlink()

    def test_a_canvas_of_zero_has_the_size_of_the_window(self) -> None:
        self.write({"main.lua": "", "game.toml": "[window]\nwidth = 50\nheight = 20\n[canvas]\nwidth = 0"})
        self.play("--screenshot", "a.png")
        picture = read_png(self.folder / "a.png")
        self.assertEqual((picture.width, picture.height), (50, 20))

    def test_headless_without_ticks_is_never_ahead_of_the_clock(self) -> None:
        self.write({"main.lua": "takt.run { on_update = function(f) if f.number == 19 then takt.quit() end end }"})
        began = time.monotonic()
        self.takt("run", "--headless")
        self.assertGreaterEqual(time.monotonic() - began, 18 / 60)

    def test_a_signal_stops_the_game_in_good_order(self) -> None:
        self.write({"main.lua": COUNTER})
        for number in (signal.SIGINT, signal.SIGTERM):
            game = self.start("run", "--headless", "--hash")
            self.read_until(game, "1")
            game.send_signal(number)
            self.assertEqual(self.read_until(game, "hash")[-1], "stop")
            self.assertEqual(game.wait(), 0)


class FailureTest(CommandTest):
    def assert_run_fails(self, message: str, *options: str) -> None:
        self.assert_fails(message, "run", "--headless", "--ticks", "3", *options)

    def test_what_is_no_game_is_named(self) -> None:
        self.write({"notes.txt": "", "upper/Main.lua": ""})
        self.assert_run_fails("there is no main.lua or C file in this folder")
        self.assert_run_fails("absent: there is no such folder", "absent")
        self.assert_run_fails("notes.txt: this is a file", "notes.txt")
        self.assert_run_fails("Main.lua", "upper")

    def test_a_script_error_names_its_file_and_line(self) -> None:
        self.write({"broken.png": "no picture", "lib/a.lua": "\n\nerror('deep')"})
        for script, message in {
            "\nlocal = 1": "main.lua:2:",
            "require 'lib.a'": "lib/a.lua:3: deep",
            "takt.run { on_start = function()\nerror('early') end }": "main.lua:2: early",
            "takt.run { on_update = function()\nerror('100%s') end }": "main.lua:2: 100%s",
            "takt.run { on_stop = function()\nerror('late') end }": "main.lua:2: late",
            "takt.sprite { image = 'absent.png' }": "absent.png",
            "takt.sprite { image = 'broken.png' }": "broken.png",
            "takt.text { text = 'a', font = 'absent.ttf' }": "absent.ttf",
        }.items():
            with self.subTest(script):
                self.write({"main.lua": script})
                self.assert_run_fails(message, "--hash")

    def test_an_error_while_drawing_ends_a_run_of_so_many_ticks(self) -> None:
        self.write({"main.lua": "takt.run { on_render = function()\nerror('smudge') end }"})
        self.assert_fails("main.lua:2: smudge", "run", "--ticks", "3")

    def test_what_was_printed_before_an_error_is_kept(self) -> None:
        self.write({"main.lua": "takt.run { on_update = function() print('last words') error('x') end }"})
        self.assertEqual(self.takt("run", "--headless", status=1).stdout, "last words\n")

    def test_a_wrong_file_is_refused_before_the_game_starts(self) -> None:
        self.write({"main.lua": "print('ran')", "moves": "1 down Space\n2 jump"})
        self.assert_run_fails('moves:2: there is no event "jump"', "--input", "moves")
        self.assert_run_fails("absent: cannot read it", "--input", "absent")
        self.assert_run_fails(".: cannot read it", "--input", ".")
        self.assert_run_fails('there is no folder "absent"', "--screenshot", "absent/a.png")
        self.assert_run_fails("this is a folder", "--screenshot", ".")
        self.write({"game.toml": "[window]\nwidth = -1"})
        self.assert_run_fails("game.toml:2: window.width must be from 1")

    def test_the_watchdog_names_the_line_of_an_endless_loop(self) -> None:
        self.write({"main.lua": "\nwhile true do pcall(error) end"})
        self.assert_run_fails("main.lua:2:", "--watchdog", "1")

    def test_a_signal_ends_an_endless_loop_when_the_watchdog_is_off(self) -> None:
        self.write({"main.lua": "print('up') takt.run { on_update = function()\nwhile true do end end }"})
        game = self.start("run", "--headless", "--watchdog", "0")
        self.read_until(game, "up")
        game.send_signal(signal.SIGINT)
        self.assertIn(game.wait(), (0, 1))  # 0 if the signal came before the first tick

    def test_no_display_is_explained(self) -> None:
        self.write({"main.lua": "print('ran')"})
        self.assert_fails("there is no display\nWith --headless", "run")

    def test_no_gl_driver_is_explained_and_headless_needs_none(self) -> None:
        self.write({"main.lua": "print('ran')"})
        self.environment |= {"SDL_VIDEO_EGL_DRIVER": "absent.so", "__EGL_VENDOR_LIBRARY_FILENAMES": "absent.json"}
        self.assert_fails("there is no driver for OpenGL 3.3", "run", "--ticks", "1")
        self.assertIn("no driver", self.takt("run", "--headless", "--ticks=1", "--screenshot=a", status=1).stderr)
        self.assertEqual(self.play(), "ran\n")
        self.environment["SDL_VIDEODRIVER"] = "dummy"
        self.assert_fails("there is no driver for OpenGL 3.3", "run")

    def test_an_old_gl_driver_is_explained(self) -> None:
        self.write({"main.lua": ""})
        self.environment |= {"MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_GLES_VERSION_OVERRIDE": "2.0"}
        self.assert_fails("3.3", "run", "--ticks", "1")
