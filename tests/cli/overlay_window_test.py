"""The overlay and the replay viewer in a real window, with real keys."""

import json
import subprocess

from cli.fixture import PATIENCE
from cli.picture import read_xwd
from cli.window import BLUE, ScreenTest

SETTINGS = "[window]\nwidth = 760\nheight = 400\n"
GAME = """takt.set_background("#0000ff")
local heard = 0
takt.run {
  on_update = function(frame) if frame.number == 30 then print("going") end end,
  on_key_down = function(key)
    heard = heard + 1
    assert(key ~= "KeyX", "oops")
    print("down " .. key)
  end,
  on_key_up = function(key) print("up " .. key) end,
}"""
BAR = (700, 384)
TRACK_LEFT, TRACK_WIDTH, TRACK_Y = 158, 442, 348


class OverlayTest(ScreenTest):
    def ask(self, line: str) -> str:
        """Gives the first line of the console's answer, and leaves the console closed."""
        self.xdotool("key F3 sleep 0.2")
        subprocess.run(["xdotool", "type", line], env=self.environment, check=True, timeout=PATIENCE)
        self.xdotool("key Return F3")
        self.read_until(self.game, f"> {line}")
        assert self.game.stdout
        return str(self.game.stdout.readline()).rstrip("\n")

    def tick(self) -> int:
        return int(self.ask("takt.frame().number"))

    def wait_for_bar(self, shown: bool) -> None:
        self.wait_for(lambda: read_xwd(self.screen).at(*BAR) != BLUE, shown)

    def open_game(self, *options: str) -> None:
        self.write({"game.toml": SETTINGS, "main.lua": GAME})
        self.open("run", *options)
        self.read_until(self.game, "going")

    def test_typing_reaches_the_console_alone_and_nothing_stays_held(self) -> None:
        self.open_game()
        self.wait_for_bar(False)
        self.xdotool("keydown d")
        self.read_until(self.game, "down KeyD")
        self.xdotool("key F1 F3 keyup d")
        self.assertEqual(self.read_until(self.game, "up KeyD"), [])
        self.wait_for_bar(True)
        self.xdotool("key Escape")
        self.assertEqual(self.ask('heard, takt.input.down("KeyD")'), "1, false")
        self.assertEqual(self.ask("lives = 99"), "The game has changed; its timeline starts anew here.")
        self.assertIn("nil value", self.ask("missing()"))
        self.xdotool("key F1 a")
        self.assertEqual(self.read_until(self.game, "down KeyA"), [])
        self.wait_for_bar(False)

    def test_a_run_that_was_scrubbed_looked_at_and_taken_over_replays_alike(self) -> None:
        self.open_game("--record", "run.replay", "--hash")
        self.xdotool("key F1 F2")
        paused = self.tick()
        self.xdotool("key Left Left Left Right")
        self.assertEqual(self.tick(), paused - 2)
        self.xdotool("key F4 space sleep 0.2 key a F4")
        self.read_until(self.game, "The trace is in")
        trace = json.loads((self.folder / ".takt/trace.json").read_text(encoding="utf-8"))["traceEvents"]
        self.assertEqual(next(span["args"]["tick"] for span in trace if span["name"] == "tick"), paused - 1)
        self.game.terminate()
        last = self.game.communicate()[0].splitlines()[-1]
        self.assertEqual(self.takt("replay", "run.replay", "--headless", "--hash").stdout.splitlines()[-1], last)

    def test_it_looks_at_an_error_and_goes_on_from_before_it(self) -> None:
        self.open_game()
        self.xdotool("key x")
        self.read_until(self.game, "main.lua:7: oops")
        self.xdotool("key F1")
        self.assertEqual(self.ask("heard"), "1")
        self.xdotool("key Left")
        self.assertEqual(self.ask("heard"), "0")
        self.xdotool("key F1 a")
        self.read_until(self.game, "down KeyA")

    def test_a_c_game_has_the_console_too(self) -> None:
        self.takt("new", ".", "--template", "c")
        self.write({"game.toml": SETTINGS})
        self.open("run")
        self.xdotool("key F1")
        self.assertEqual(self.ask('takt.count("transform2d") > 0'), "true")

    def test_the_viewer_waits_at_the_end_seeks_and_marks_a_divergence(self) -> None:
        script = """takt.set_background("#0000ff")
takt.run {{ on_update = function(frame) if frame.number == {} then print("hi") end end }}"""
        self.write({"game.toml": SETTINGS, "main.lua": script.format(100)})
        self.play("--record", "run.replay", ticks=TRACK_WIDTH)  # so a tick is a pixel
        self.write({"main.lua": script.format(50)})
        self.open("replay", "run.replay")
        self.xdotool("key End")
        self.wait_for(self.tick, TRACK_WIDTH)
        self.wait_for_pixels({(TRACK_LEFT + 50, TRACK_Y - 8): "#ff6b6b"})
        self.xdotool(f"mousemove {TRACK_LEFT + 300} {TRACK_Y} click 1 key shift+Left Right")
        self.wait_for(self.tick, 241)
        self.xdotool("key d")
        self.wait_for(self.tick, 50)
        self.xdotool("key Escape")
        self.assertEqual(self.game.wait(), 1)

    def test_the_viewer_goes_back_from_a_script_error_and_into_it_again(self) -> None:
        self.write({"game.toml": SETTINGS, "main.lua": GAME, "moves": "40 down KeyX\n"})
        self.takt("run", "--headless", "--ticks", "50", "--input", "moves", status=1)
        self.open("replay", ".takt/crash.replay")
        for _ in range(2):
            self.read_until(self.game, "main.lua:7: oops")
            self.xdotool("key Left")
            self.assertEqual(self.ask("takt.frame().number, heard"), "39, 0")
            self.wait_for_pixels({(380, 30): BLUE})
            self.xdotool("key Right")
