"""`takt export`: what it packs and what it replaces."""

import json
import os
import shutil
import subprocess
import zipfile

from cli.fixture import PATIENCE, CommandTest
from cli.picture import read_xwd
from cli.window import ScreenTest
from support.project import BUILD, ROOT

C_GAME = """
#include <takt/takt.h>
static void update(takt_sim *sim, takt_frame frame) { (void)frame; takt_print(sim, "from C"); }
TAKT_CARTRIDGE(.on_update = update)
"""


class ExportTest(CommandTest):
    """Has a player for Linux, which is this build's and so is not linked statically."""

    def setUp(self) -> None:
        super().setUp()
        self.write({"game/main.lua": "print('hello')", "players/linux/licenses/takt.txt": "MIT"})
        os.symlink(BUILD / "bin/player", self.folder / "players/linux/player")
        self.environment["TAKT_PLAYERS"] = str(self.folder / "players")

    def export(self, out: str = "game.takt", target: str = "cartridge", game: str = "game", status: int = 0) -> str:
        return self.takt("export", game, "--target", target, "--out", out, status=status).stderr

    def packed(self, out: str = "game.takt") -> list[str]:
        self.export(out)
        with zipfile.ZipFile(self.folder / out) as archive:
            return sorted(set(archive.namelist()) - {".takt/manifest.json"})

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()


class Packing(ExportTest):
    def test_the_bytes_depend_on_neither_time_nor_order_nor_folder_nor_rights(self) -> None:
        files = {"main.lua": "print(1)", "b/é.txt": "é" * 99, "a.txt": "", "game.toml": "[game]\nid = 'a'"}
        self.write({f"one/{name}": text for name, text in files.items()})
        self.write({f"other/two/{name}": text for name, text in reversed(files.items())})
        os.utime(self.folder / "one/a.txt", (0, 0))
        os.chmod(self.folder / "one/a.txt", 0o700)
        self.export("1.takt", game="one")
        self.environment["TZ"] = "Asia/Tokyo"
        self.export("2.takt", game="other/two")
        self.assertEqual(self.read("1.takt"), self.read("2.takt"))
        with zipfile.ZipFile(self.folder / "1.takt") as archive:
            self.assertEqual({name: archive.read(name).decode() for name in files}, files)
            self.assertEqual(set(json.loads(archive.read(".takt/manifest.json"))["files"]), set(files))

    def test_what_is_not_the_game_is_left_out(self) -> None:
        litter = [".git/config", ".env", "art/.DS_Store", "tests/a.lua", "bug.replay", "main.lua~", "#main.lua#",
                  "art/a.png.bak", "main.lua.orig", "a.swp", "art/a.blend1", "tool.c", "old.takt", "Thumbs.db",
                  "unzipped/game.takt", "unzipped/licenses/a.txt", "unzipped/index.html", "main.lua.save",
                  "main.lua.save.1", "art/x.kra-autosave.kra", "CMakeLists.txt", "CMakeCache.txt", "a.cmake",
                  "cmake-build-debug/CMakeCache.txt", "cmake-build-debug/Testing/log.txt"]
        self.write({f"game/{name}": "x" for name in [*litter, "art/a.txt", "first.save", "levels/tests/1.json"]})
        (self.folder / "game/library.dat").write_bytes(b"\x7fELF...")
        os.mkfifo(self.folder / "game/pipe")
        self.assertEqual(self.packed(), ["art/a.txt", "first.save", "levels/tests/1.json", "main.lua"])

    def test_exclude_takes_patterns(self) -> None:
        kept = ["art/a.png", "b/top.txt", "main.lua", "notes", "raw/deep/a.wav", "xx.md"]
        gone = ["a.psd", "art/b.psd", "top.txt", "b/notes/a", "raw/a.wav", "art/z.tga", "art/x/y/z.tga", "x.md"]
        self.write({f"game/{name}": "" for name in kept + gone})
        patterns = '"*.psd", "/top.txt", "notes/", "raw/*.wav", "art/**/z.tga", "?.md", "' + "*a" * 60 + 'b"'
        self.write({"game/game.toml": f"[game]\nexclude = [{patterns}]", "game/" + "a" * 200: ""})
        self.assertEqual(self.packed(), sorted([*kept, "game.toml", "a" * 200]))

    def test_wrong_settings_are_named(self) -> None:
        for line, message in [('exclude = ["*.lua"]', "main.lua: the game needs this file"),
                              ("exclude = [1]", "game.toml:2: game.exclude must hold only strings"),
                              ('icon = "none.png"', 'game.icon: the game has no file "none.png"'),
                              ('icon = "main.lua"', "not a PNG or JPEG"), ("version = 1", "must be a string")]:
            self.write({"game/game.toml": f"[game]\n{line}"})
            self.assertIn(message, self.export(status=1))
        self.assertFalse((self.folder / "game.takt").exists())

    def test_a_link_is_followed_only_to_what_is_shipped(self) -> None:
        self.write({"secret": "", "game-2/a": "", "game/.git/config": "", "game/art/a.txt": ""})
        link = self.folder / "game/link"
        for target, message in [("../secret", "out of"), ("../game-2", "out of"), (".git/config", "not shipped"),
                                (".", "loop")]:
            os.symlink(target, link)
            self.assertIn(message, self.export(status=1))
            link.unlink()
        os.symlink("art", link)
        self.assertEqual(self.packed(), ["art/a.txt", "link/a.txt", "main.lua"])

    def test_names_that_another_system_would_mix_up_are_refused(self) -> None:
        self.write({"game/Art/a": "", "game/art/b": ""})
        self.assertIn("differs only in letter case", self.export(status=1))

    def test_earlier_exports_inside_the_game_are_not_packed(self) -> None:
        self.write({"game/dist/mine.txt": ""})
        self.export("game/dist", "linux")
        self.export("game/no ending")
        self.assertEqual(self.packed("game/again.zip"), ["dist/mine.txt", "main.lua"])
        self.assertEqual(self.packed("game/again.zip"), ["dist/mine.txt", "main.lua"])

    def test_a_wrong_command_line_or_a_missing_player_says_what_to_do(self) -> None:
        self.assert_fails("--target is missing", "export", "--out", "a", status=2)
        self.assert_fails("--out is missing", "export", "--target=linux", status=2)
        self.assert_fails('did you mean "linux"', "export", "--target=linus", "--out=a", status=2)
        self.assertIn("no main.lua", self.export(game="players", status=1))
        for compiler, message in [("no-such-cc", "apt-get install gcc"), ("env\nA=1\nno-such-cc", "apt-get install"),
                                  ("env\nA=1\ncc", "do not build")]:
            self.write({"c/main.c": C_GAME + "wrong", "players/linux/sdk/link": f"{compiler}\n@SOURCES@\n"})
            self.assertIn(message, self.export("dist", "linux", "c", status=1))
        shutil.rmtree(self.folder / "players")
        self.assertRegex(self.export("dist", "linux", status=1), r"package.*TAKT_PLAYERS.*\n.*\./dev players linux")


class Telling(ExportTest):
    def test_a_syntax_error_is_refused_with_its_line_until_the_file_is_excluded(self) -> None:
        self.write({"game/main.lua": "\ufeff#!takt\r\nerror('ran')", "game/empty.lua": ""})
        for text, line in [("x = 1\nx = = 2", 2), ("x = 1\n\n\0", 3), ("\x1bLua", 1), ("goto nowhere", 1)]:
            self.write({"game/lib/é.lua": text})
            for target in "cartridge", "linux":
                self.assertRegex(self.export("out", target, status=1), rf'^lib/é.lua:{line}: .*\n.*\["/lib/é.lua"\]')
        self.write({"game/game.toml": "\n[game"})
        self.assertIn("game.toml:2:", self.export("out", status=1))
        self.assertFalse((self.folder / "out").exists())
        self.write({"game/game.toml": '[game]\nexclude = ["/lib/é.lua"]'})
        self.assertEqual(self.packed(), ["empty.lua", "game.toml", "main.lua"])

    def test_it_says_what_it_wrote(self) -> None:
        self.write({"game/game.toml": '[game]\nid = "a"'})
        said = self.export("one")
        size = len(self.read("one")) / 1024
        self.assertEqual(said, f"wrote one: a cartridge with the game's 2 files, {size:.1f} KB\n")
        self.assertRegex(self.export("dist", "linux"), r"^wrote dist: a folder for linux with the game's 2 files, \d")
        said = self.export("a.zip", "linux")
        size = len(self.read("a.zip"))  # the player's size depends on the build
        stated = f"{size / 2**20:.1f} MB" if size >= 2**20 else f"{size / 2**10:.1f} KB"
        self.assertIn(f"a zip for linux with the game's 2 files, {stated}", said)

    def test_archives_and_unpacked_exports_are_packed_with_a_warning(self) -> None:
        names = ["a.ZIP", "art/b.tar.gz", "c.7z", "old/.takt/manifest.json", "web/player.js", "web/page.js"]
        self.write({"game/game.toml": '[game]\nid = "a"'} | {f"game/{name}": "x" for name in names})
        warned = [line.split()[1] for line in self.export().splitlines() if line.startswith("warning")]
        self.assertCountEqual(warned, ["a.ZIP", "art/b.tar.gz", "c.7z", "old", "web"])
        self.assertIn("c.7z", self.packed())

    def test_without_an_id_it_warns_and_a_renamed_cartridge_keeps_its_saves(self) -> None:
        self.write({"game/main.lua": "local n = takt.save.read('s', { n = 0 }).n + 1 takt.save.write('s', { n = n }) "
                                     "print(n) takt.quit()"})
        self.assertIn('add `id = "game"`', self.export("one.takt"))
        shutil.copy(self.folder / "one.takt", self.folder / "one (1).takt")
        self.export("again.takt", game="one (1).takt")
        games = "game", "one.takt", "one (1).takt", "again.takt"
        runs = [self.takt("run", game, "--headless").stdout for game in games]
        self.assertEqual(runs, ["1\n", "2\n", "3\n", "4\n"])

    def test_a_module_name_that_leaves_the_folder_is_explained(self) -> None:
        for name in "../bare/main", "..\\bare", "a/../../b", "/bare/main", "C:/bare", "..bare":
            self.write({"game/main.lua": f"require [[{name}]]"})
            self.assert_fails("cannot leave", "run", "game", "--headless", "--ticks", "1")


class Replacing(ExportTest):
    def test_a_file_is_replaced_only_if_an_export_wrote_it(self) -> None:
        self.export()
        first = self.read("game.takt")
        self.write({"game/more": ""})
        self.export()
        self.assertNotEqual(self.read("game.takt"), first)
        self.assertIn("in the way", self.export("game/main.lua", status=1))
        self.assertEqual(self.read("game/main.lua"), b"print('hello')")
        with zipfile.ZipFile(self.folder / "game.takt", "a") as archive:
            archive.writestr("mine.txt", "work")
        self.assertIn("in the way", self.export(status=1))

    def test_a_folder_keeps_the_users_files_and_loses_outdated_ones(self) -> None:
        self.write({"dist/mine.txt": "mine", "dist/licenses/mine.txt": "mine"})
        self.export("dist", "linux")
        self.write({"game/game.toml": '[game]\nname = "../Hop: \\"2\\""'})
        self.export("dist", "linux")
        self.assertEqual(sorted(os.listdir(self.folder / "dist")),
                         [".takt-export", "Hop 2", "game.takt", "licenses", "mine.txt"])
        self.assertEqual(sorted(os.listdir(self.folder / "dist/licenses")), ["mine.txt", "takt.txt"])

    def test_nothing_is_written_if_a_file_is_in_the_way_or_was_changed(self) -> None:
        self.write({"dist/licenses/takt.txt": "mine"})
        self.assertIn("takt.txt: this is in the way", self.export("dist", "linux", status=1))
        self.assertEqual(os.listdir(self.folder / "dist"), ["licenses"])
        self.export("other", "linux")
        self.write({"other/licenses/takt.txt": "changed"})
        self.export("other", "linux", status=1)
        self.assertEqual(self.read("other/licenses/takt.txt"), b"changed")
        self.assertIn("the game's own folder", self.export("game", "linux", status=1))

    def test_neither_a_link_nor_a_changed_record_leads_out_of_the_folder(self) -> None:
        self.export("dist", "linux")
        self.write({"outside/takt.txt": "MIT"})
        record = self.folder / "dist/.takt-export"
        line = next(line for line in record.read_text().splitlines() if "takt.txt" in line)
        record.write_text(record.read_text() + line.replace("licenses", "../outside") + "\n")
        self.export("dist", "linux")
        self.assertEqual(self.read("outside/takt.txt"), b"MIT")
        shutil.rmtree(self.folder / "dist/licenses")
        os.symlink("../outside", self.folder / "dist/licenses")
        self.export("dist", "linux", status=1)

    def test_one_file_goes_into_a_folder_under_the_games_name(self) -> None:
        self.export("new/place/")
        self.assertEqual(os.listdir(self.folder / "new/place"), ["game.takt"])


class Playing(ExportTest):
    def check_replays_both_ways(self, game: str) -> None:
        self.export(game=game)
        for recorder, player in [(game, "game.takt"), ("game.takt", game)]:
            recorded = self.play(recorder, "--hash", "--record", "a.replay", ticks=30)
            played = self.takt("replay", "a.replay", "--game", player, "--headless", "--hash")
            self.assertEqual(played.stdout, recorded)
            self.assertIn("the run matches", played.stderr)

    def test_a_replay_plays_on_the_folder_and_on_its_cartridge(self) -> None:
        self.check_replays_both_ways(str(ROOT / "samples/arena"))
        self.assertIn("alike", self.takt("verify", "game.takt", "--ticks", "5").stdout)

    def test_a_c_cartridge_is_reproducible_has_no_source_and_needs_no_compiler(self) -> None:
        self.write({"c/main.c": C_GAME, "elsewhere/c/main.c": C_GAME})
        self.check_replays_both_ways("c")
        self.export("again.takt", game="elsewhere/c")
        self.assertEqual(self.read("game.takt"), self.read("again.takt"))
        with zipfile.ZipFile(self.folder / "game.takt") as archive:
            self.assertEqual(archive.namelist(), [".takt/manifest.json", ".takt/native"])
        self.environment["CC"] = "no-such-compiler"
        result = self.takt("run", "game.takt", "--headless", "--ticks", "1")
        self.assertEqual(result.stdout, "from C\n")
        self.assertIn("native code", result.stderr)

    def test_a_lua_cartridge_reaches_only_its_own_files(self) -> None:
        self.write({"secret.lua": "return 1", "game/own.lua": "return 2", "game/main.lua": """
            print((require "own"), (pcall(require, "secret")), (pcall(require, "../secret")))
            for _, path in ipairs { "own.lua", "secret.lua", "../secret.lua", arg[1], ".takt/manifest.json" } do
              local ok, text = pcall(takt.files.read, path)
              print(ok and text ~= nil)
            end"""})
        self.export()
        self.assertEqual(self.play("game.takt", "--", self.folder / "secret.lua", ticks=1).split(),
                         ["2", "false", "false", "true", "false", "false", "false", "false"])


class Player(ExportTest):
    def run_player(self, *arguments: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        result = subprocess.run([self.folder / "dist/Hop", *arguments], cwd=self.data_home, env=self.environment,
                                capture_output=True, encoding="utf-8", timeout=PATIENCE)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result

    def ship(self, script: str) -> None:
        self.write({"game/main.lua": script, "game/game.toml": '[game]\nname = "Hop"\nid = "hop-1"'})
        self.export("dist", "linux")
        self.saves = self.data_home / "takt/hop-1"

    def test_it_takes_its_options_and_hands_on_the_rest(self) -> None:
        self.ship("print(table.concat(arg, '|'))")
        options = ["--level", "3", "--headless", "--ticks=9", "--hash", "--record", "a.replay", "--", "--hash"]
        output = self.run_player(*options).stdout
        self.assertRegex(output, r"^--level\|3\|--hash\nhash 9 ")
        self.assertEqual(self.run_player("--replay", "a.replay", "--headless", "--hash").stdout, output)
        self.assertIn("needs a value", self.run_player("--headless", "--replay", status=2).stderr)

    def test_output_and_errors_reach_the_log_and_the_one_before_is_kept(self) -> None:
        self.ship("print('run ' .. arg[1]) error('oh no')")
        self.run_player("--headless", "one", status=1)
        result = self.run_player("--headless", "two", status=1)
        self.assertCountEqual((self.saves / "game.log").read_text().split(), (result.stdout + result.stderr).split())
        self.assertIn("main.lua:1: oh no", result.stderr)
        self.assertIn("run one", (self.saves / "previous.log").read_text())
        self.assertTrue((self.saves / "crash.replay").exists())

    def test_a_log_stays_within_its_limit_and_keeps_the_end(self) -> None:
        self.ship("takt.run { on_update = function(f) print(('x'):rep(50000), f.number) end }")
        self.assertGreater(len(self.run_player("--headless", "--ticks", "200").stdout), 10_000_000)
        log = (self.saves / "game.log").read_text()
        self.assertLess(len(log), 8 << 20)
        self.assertTrue(log.endswith("200\n"))

    def test_it_shares_the_saves_of_its_id(self) -> None:
        self.ship("local n = takt.save.read('s', { n = 0 }).n + 1 takt.save.write('s', { n = n }) print(n) takt.quit()")
        self.assertEqual(self.takt("run", "game", "--headless").stdout, "1\n")
        self.assertEqual(self.run_player("--headless").stdout, "2\n")

    def test_a_missing_cartridge_is_told_and_logged(self) -> None:
        self.ship("")
        (self.folder / "dist/game.takt").unlink()
        self.assertIn("unpack all", self.run_player("--headless", status=1).stderr)
        self.assertIn("unpack all", next(self.data_home.rglob("game.log")).read_text())


class ErrorScreen(ExportTest, ScreenTest):
    def test_it_names_the_log(self) -> None:
        """A longer path to the log takes more lines, and nothing else on the screen depends on it."""
        def lowest_text() -> int:
            screen = read_xwd(self.screen)
            backdrop = screen.at(2, 300)
            return max((y for y in range(20, 590, 3) for x in range(30, 130, 2) if screen.at(x, y) != backdrop),
                       default=0)

        self.write({"game/main.lua": "error('oh no')", "game/game.toml": "[window]\nwidth = 800\nheight = 600"})
        self.export("dist", "linux")
        for home, is_long in ("short", False), ("/".join(["long " * 40] * 8), True):
            environment = self.environment | {"XDG_DATA_HOME": str(self.data_home / home)}
            with subprocess.Popen([self.folder / "dist/game"], env=environment, stderr=subprocess.DEVNULL) as game:
                try:
                    self.wait_for(lambda: lowest_text() > 250 if lowest_text() else None, is_long)
                finally:
                    game.kill()
