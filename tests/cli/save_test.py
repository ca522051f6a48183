"""Saves last from run to run, whatever happens to the process, the files or the disk."""

import os
import random
import resource
import shutil
import subprocess
import time
from pathlib import Path

from cli.fixture import PATIENCE, CommandTest
from support.project import TAKT

COUNTER = """
local data, cause = takt.save.read("slot", { runs = 0 })
data.runs = data.runs + 1
print(data.runs, cause)
takt.save.write("slot", data)
"""

HEAR_FAILURE = """
takt.plugin("listener", { on_save_failed = function(slot, cause) print(slot, cause) takt.quit() end })
"""

BUSY_SAVER = """
local function filler(count) return ("%08d"):format(count):rep(10000 + count % 7 * 5000) end
local data, cause = takt.save.read("slot")
assert(not cause and (not data or data.filler == filler(data.count)), cause)
local count = data and data.count or 0
print("opened", count)
takt.every({ ticks = 1 }, function()
  count = count + 1
  takt.save.write("slot", { count = count, filler = filler(count) })
end)
"""


class SaveTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write({"game.toml": '[game]\nid = "hop"\ntick_rate = 1000\n'})
        self.saves = self.data_home / "takt/hop"
        self.slot = self.saves / "slot.save"

    def live(self, source: str, *options: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        """Runs a script as a player would, and quits once it has started."""
        self.write({"main.lua": source + "\ntakt.quit()"})
        return self.takt("run", "--headless", *options, status=status)

    def count(self, runs: int = 1) -> str:
        return [self.live(COUNTER).stdout for _ in range(runs)][-1]

    def files(self) -> dict[Path, bytes]:
        return {path: path.read_bytes() for path in self.data_home.rglob("*") if path.is_file()}

    def test_saves_last_until_they_are_deleted_and_on_stop_can_write(self) -> None:
        self.assertEqual(self.count(3), "3\tnil\n")
        self.live('takt.run { on_stop = function() takt.save.write("late", {}) takt.save.delete("slot") end }')
        self.assertEqual(list(self.files()), [self.saves / "late.save"])

    def test_a_save_is_finished_although_the_game_then_fails(self) -> None:
        self.write({"main.lua": COUNTER + 'takt.after({ ticks = 1 }, function() error("oops") end)'})
        self.takt("run", "--headless", status=1)
        self.assertEqual(self.count(), "2\tnil\n")

    def test_the_old_or_the_new_save_opens_after_each_of_200_kills(self) -> None:
        self.write({"main.lua": BUSY_SAVER})
        moments = random.Random(8)
        counts = [0]
        for _ in range(201):
            with self.start("run", "--headless") as game:
                assert game.stdout
                line = game.stdout.readline()
                time.sleep(moments.uniform(0, 0.02))
                game.kill()
            self.assertRegex(line, r"^opened\t\d+\n")  # and so no warning of a fall back
            counts.append(int(line.split()[1]))
        self.assertEqual(counts, sorted(counts))
        self.assertGreater(counts[-1], 0)
        self.assertLessEqual({path.name for path in self.files()}, {"slot.save", "slot.previous", "draft.tmp"})

    def test_a_damaged_save_gives_way_to_the_previous_copy_and_never_replaces_it(self) -> None:
        self.count(3)
        good, damaged = (self.saves / "slot.previous").read_bytes(), self.slot.read_bytes()[:-3]
        self.slot.write_bytes(damaged)
        result = self.live(COUNTER)
        self.assertEqual(result.stdout, "3\tnil\n")
        self.assertIn("slot.save: warning: the save is cut short; using the previous copy", result.stderr)
        self.assertEqual((self.saves / "slot.previous").read_bytes(), good)
        self.assertIn(damaged, self.files().values())

    def test_with_no_good_copy_the_cause_is_given_and_the_bytes_are_kept(self) -> None:
        self.count(2)
        for path, content in self.files().items():
            path.write_bytes(content.replace(b"runs", b"ruin"))
        altered = self.files()
        self.assertIn('1\tthe save "slot" was altered', self.count())
        self.assertEqual(self.count(), "2\tnil\n")
        self.assertLessEqual(set(altered.values()), set(self.files().values()))

    def test_a_version_that_is_set_late_is_an_error_and_the_save_can_still_be_migrated(self) -> None:
        self.count()
        before = self.files()
        migration = "takt.save.set_version(2, function(old) old.runs = old.runs + 100 end)"
        for use in 'takt.save.read("slot")', 'takt.save.read("none")', 'takt.save.write("slot", {})':
            result = self.live(f"{use}\n{migration}{COUNTER}", status=1)
            self.assertRegex(result.stderr, "main.lua:2: .*set the version first")
        self.assertEqual(self.slot.read_bytes(), before[self.slot])
        self.assertEqual(self.live("takt.save.list()" + migration + COUNTER).stdout, "102\tnil\n")

    def test_c_code_cannot_ignore_that_it_set_the_version_late(self) -> None:
        self.write({"main.c": """#include <takt/takt.h>
            static void start(takt_sim *sim) {
                takt_save_read_packed(sim, "slot", &(takt_packed_save){0});
                takt_save_set_version(sim, 2, NULL);
            }
            TAKT_CARTRIDGE(.on_start = start)"""})
        self.assert_fails("set the version first", "run", "--headless", "--ticks", "1")

    def test_a_reload_may_keep_the_version_but_not_raise_it_over_live_data(self) -> None:
        source = """takt.save.set_version(%d, function(old) old.runs = old.runs + 100 end)
            local data = takt.save.read("slot", { runs = 0 })
            takt.run { on_start = function() print("going") end,
                       on_stop = function() takt.save.write("slot", data) end }"""
        self.write({"main.lua": source % 2})
        game = self.start("run", "--headless")
        self.read_until(game, "going")
        self.write({"main.lua": source % 2 + "\nprint('edited')"})
        self.read_until(game, "main.lua was reloaded")
        self.write({"main.lua": source % 3})
        self.read_until(game, "not reloaded")
        game.terminate()
        self.assertIn("restart the game (F5)", "".join(game.stdout or []))
        self.assertEqual(game.wait(), 0)
        self.assertEqual(self.live(source.splitlines()[0] % 3 + COUNTER).stdout, "101\tnil\n")

    def test_reading_a_newer_save_warns_once_although_there_are_defaults(self) -> None:
        self.live("takt.save.set_version(2)" + COUNTER)
        warnings = self.live('takt.save.read("slot", {}) takt.save.read("slot", {})').stderr
        self.assertRegex(warnings, r"\A.*slot.save: warning: the save is from a newer version of the game.*\n\Z")
        self.assertEqual(self.live("takt.save.set_version(2)" + COUNTER).stderr, "")

    def test_a_newer_save_is_refused_and_never_overwritten(self) -> None:
        self.count()
        self.live("takt.save.set_version(2)" + COUNTER)
        newer_game = self.slot.read_bytes()
        for content, cause in (newer_game, "the game"), (b"TAKTSAVE\2" + newer_game[9:], "Takt"):
            self.slot.write_bytes(content)
            before = self.files()
            self.write({"main.lua": COUNTER + HEAR_FAILURE})
            read, heard = self.takt("run", "--headless").stdout.splitlines()
            self.assertIn(f"is from a newer version of {cause}", read)
            self.assertIn(f"slot.save is left as it is, since it is from a newer version of {cause}", heard)
            self.assertEqual(self.files(), before)

    def test_on_a_full_disk_the_old_save_stays_and_the_game_is_told(self) -> None:
        self.count()
        self.write({"main.lua": 'takt.save.write("slot", { ("x"):rep(50000) })' + HEAR_FAILURE})
        result = subprocess.run(
            [TAKT, "run", "--headless", "--record", "full.replay"], cwd=self.folder, capture_output=True, text=True,
            timeout=PATIENCE, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (40000, 40000)),
        )
        self.assertRegex(result.stdout, "^slot\t.*slot.save: cannot write it: File too large")
        self.assertEqual(self.takt("replay", "full.replay", "--headless").stdout, result.stdout)
        self.assertFalse((self.saves / "draft.tmp").exists())
        self.assertEqual(self.count(), "2\tnil\n")

    def test_a_place_that_cannot_be_written_is_reported_even_from_on_stop(self) -> None:
        (self.data_home / "takt").write_text("a file in the folder's way, which stops root too")
        source = 'takt.run { on_stop = function() takt.save.write("slot", {}) end }'
        self.assertIn("cannot make the folder", self.live(source, status=1).stderr)
        self.environment |= {"HOME": "", "XDG_DATA_HOME": "relative"}
        self.assertIn("set HOME or XDG_DATA_HOME", self.live(source, status=1).stderr)

    def test_in_a_read_only_folder_the_save_still_opens_and_the_game_is_told(self) -> None:
        self.count()
        self.write({"main.lua": COUNTER + HEAR_FAILURE})
        program = shutil.copy(TAKT, self.folder)
        for folder in self.folder, self.data_home, self.saves:
            folder.chmod(0o555)
        nobody = 65534 if os.getuid() == 0 else None  # permissions do not bind root
        result = subprocess.run(
            [program, "run", "--headless"], cwd=self.folder, capture_output=True, text=True, timeout=PATIENCE,
            user=nobody,
        )
        self.assertRegex(result.stdout, "^2\tnil\nslot\t.*cannot write it: Permission denied")

    def test_any_name_is_a_portable_file_inside_the_games_folder(self) -> None:
        names = ["../up", "/", ".", "A", "a", "a.save", "a ", "con", "CON", "com1", "%61", 'a:*?"<>|\\', "é" * 32]
        lua_names = ",".join(f"[[{name}]]" for name in names)
        ids = ["..", "../x", "", "Hop", "hop", "nul", "é" * 300]
        for game in ids:
            self.write({"game.toml": f'[game]\nid = "{game}"\n'})
            self.live(f"for _, name in ipairs {{ {lua_names} }} do takt.save.write(name, {{ name }}) end")
        listed = self.live("for _, name in ipairs(takt.save.list()) do print(takt.save.read(name)[1]) end")
        self.assertEqual(listed.stdout.splitlines(), sorted(names))
        self.assertEqual(len(self.files()), len(ids) * len(names))
        for path in self.files():
            self.assertEqual(path.parents[1], self.data_home / "takt")
            for part in path.parts[-2:]:
                self.assertRegex(part, r"^(?!(con|nul|com1)(\.|$))[a-z0-9%+_-]+(\.save)?$")

    def test_without_an_id_the_name_gives_the_folder(self) -> None:
        self.write({"game.toml": '[game]\nname = "Big Hop"\n[window]\ntitle = "Other"\n'})
        self.count()
        self.assertRegex(next(iter(self.files())).parent.name, r"^big-hop\+[0-9a-f]{8}$")

    def test_runs_of_so_many_ticks_and_replays_leave_the_players_saves_alone(self) -> None:
        self.count(2)
        recorded = self.live(COUNTER + "print(#takt.save.list())", "--record", "a.replay").stdout
        self.assertEqual(recorded, "3\tnil\n1\n")
        before = self.files()
        self.assertEqual(self.takt("replay", "a.replay", "--headless").stdout, recorded)
        self.write({"main.lua": COUNTER})
        self.assertEqual(self.play(), "1\tnil\n")
        self.assertEqual(self.files(), before)

    def test_the_date_and_locale_are_real_in_a_run_repeated_in_a_replay_and_fixed_with_ticks(self) -> None:
        source = """print(takt.clock.now(), takt.clock.date().utc_offset, takt.clock.locale(), os.date("%z"),
                          os.date("%H:%M", 0), os.time(os.date("*t")) - takt.clock.now())"""
        self.environment |= {"TZ": "XST-5:30", "LC_ALL": "de_AT.UTF-8@euro"}
        before = int(time.time()) - 1
        recorded = self.live(source, "--record", "a.replay").stdout
        now, *rest = recorded.split()
        self.assertTrue(before <= int(now) <= time.time())
        self.assertEqual(rest, ["19800", "de-AT", "+0530", "05:30", "0"])
        self.environment |= {"TZ": "UTC0", "LC_ALL": "fr_FR"}
        self.assertEqual(self.takt("replay", "a.replay", "--headless").stdout, recorded)
        self.assertEqual(self.play().split(), ["946684800", "0", "en-US", "+0000", "00:00", "0"])

    def test_a_date_that_moves_on_is_replayed_at_the_same_tick(self) -> None:
        self.write({"main.lua": """local start = os.time()
            takt.every({ ticks = 1 }, function()
              if os.time() ~= start then print(takt.frame().number) takt.quit() end
            end)"""})
        recorded = self.takt("run", "--headless", "--record", "a.replay").stdout
        self.assertEqual(self.takt("replay", "a.replay", "--headless").stdout, recorded)

    def test_the_crash_replay_of_a_game_whose_folder_cannot_be_written_goes_with_the_saves(self) -> None:
        self.write({".takt": "a file in the folder's way"})
        replay = self.saves / "crash.replay"
        self.assertIn(os.fspath(replay), self.live('error("oops")', status=1).stderr)
        self.assertIn("oops", self.takt("replay", replay, "--headless", status=1).stderr)
