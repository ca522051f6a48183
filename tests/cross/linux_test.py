"""Games exported for Linux, with the static player."""

import os
import re
import shutil
import subprocess

from cli.fixture import PATIENCE
from cli.picture import read_xwd
from cli.window import BLACK, ScreenTest
from support.project import ROOT

C_LIBRARY = {"libc.so.6", "libm.so.6", "libdl.so.2", "libpthread.so.0", "ld-linux-x86-64.so.2"}


class Linux(ScreenTest):
    def export(self, game: str, name: str) -> None:
        self.takt("export", game, "--target", "linux", "--out", "dist")
        self.program = self.folder / "dist" / name
        needed = re.findall(r"\(NEEDED\).*\[(.*)\]", self.run_program("readelf", "--dynamic", self.program))
        self.assertIn("libc.so.6", needed)
        self.assertLessEqual(set(needed), C_LIBRARY)

    def launch(self, title: str, *arguments: str) -> None:
        self.game = subprocess.Popen([self.program, *arguments], cwd=self.folder, env=self.environment,
                                     stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8")
        self.enterContext(self.game)
        self.addCleanup(self.game.kill)
        self.window = self.xdotool(f"search --sync --onlyvisible --name ^{title}$")
        self.wait_for(lambda: read_xwd(self.screen).at(400, 300) != BLACK, True)
        self.xdotool(f"windowfocus --sync {self.window}")

    def recorded_ticks(self) -> int:
        return int(self.run_program(self.program, "--replay", "keys.replay", "--headless", "--hash").split()[-2])

    def play_to_the_end(self, sample: str, name: str, keys: list[str]) -> None:
        """Holds each key for a while. Only the last of them makes the game quit."""
        shutil.copytree(ROOT / "samples" / sample, self.folder / sample, ignore=shutil.ignore_patterns(".takt"))
        self.export(sample, name)
        self.launch(name, "--record", "keys.replay", "--hash")
        self.xdotool(f"windowsize {self.window} 320 180 windowmove {self.window} 0 0")
        for key in keys[:-1]:
            for action, ticks in [("keydown", 10), ("keyup", 40)]:
                self.xdotool(f"{action} {key}")
                goal = self.recorded_ticks() + ticks
                self.wait_for(lambda: self.recorded_ticks() >= goal, True)
        self.xdotool(f"key {keys[-1]}")
        output, errors = self.game.communicate(timeout=PATIENCE)
        self.assertEqual(self.game.returncode, 0, errors)
        self.assertRegex(output, r"^hash \d+ \w+\n$")
        again = self.takt("replay", "keys.replay", "--game", sample, "--headless", "--hash")
        self.assertEqual(again.stdout, output)
        self.assertIn("the run matches", again.stderr)

    def test_arena_is_played_with_real_keys_and_needs_no_compiler(self) -> None:
        self.environment["CC"] = "no-such-compiler"
        self.play_to_the_end("arena", "Arena", ["Return", "d", "Right", "Escape", "Up", "Return", "Up", "Return"])
        licenses = " ".join(os.listdir(self.folder / "dist/licenses")).lower()
        for part in ["takt", "lua", "sdl", "jansson", "stb", "xxhash", "inter"]:
            self.assertIn(part, licenses)

    def test_bricks_is_compiled_and_played_with_real_keys(self) -> None:
        self.play_to_the_end("bricks", "Bricks", ["space", "Left", "space", "Escape", "Escape"])
        self.assert_fails("in the program that came with it", "run", "dist/game.takt")

    def test_the_window_has_the_games_title_and_icon(self) -> None:
        self.write({"game/game.toml": '[game]\nname = "Hop"\nicon = "icon.png"\n[window]\ntitle = "Hopping"',
                    "game/main.lua": 'takt.shape { circle = 900, x = 640, y = 360, fill = "#f00" }'})
        shutil.copy(ROOT / "docs/assets/hero.png", self.folder / "game/icon.png")
        self.export("game", "Hop")
        self.launch("Hopping")
        size = [int.from_bytes((self.folder / "game/icon.png").read_bytes()[at:at + 4], "big") for at in (16, 20)]
        icon = subprocess.check_output(["xprop", "-id", self.window, "-notype", "32c", " $0 $1", "_NET_WM_ICON"],
                                       env=self.environment, encoding="utf-8")
        self.assertEqual([int(side) for side in icon.split()[1:]], size)

    def test_a_damaged_cartridge_is_shown_on_the_screen(self) -> None:
        self.write({"Hop/main.lua": ""})
        self.export("Hop", "Hop")
        os.truncate(self.folder / "dist/game.takt", 100)
        self.launch("Hop")
        self.assertIsNone(self.game.poll())
        self.xdotool("key Escape")
        self.assertIn("cut short", self.game.communicate(timeout=PATIENCE)[1])
        self.assertEqual(self.game.returncode, 1)

    def test_a_crash_in_c_reaches_the_log(self) -> None:
        self.write({"crash/main.c": """#include <stdlib.h>
            #include <takt/takt.h>
            static void start(takt_sim *sim) { takt_print(sim, "last words"); abort(); }
            TAKT_CARTRIDGE(.on_start = start)"""})
        self.export("crash", "crash")
        self.run_program(self.program, "--headless", status=-6)
        log = (self.data_home / "takt/crash/game.log").read_text()
        self.assertIn("last words", log)
        self.assertIn("the game crashed", log)
