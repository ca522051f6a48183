"""Saving files beside a real `takt run`."""

import shutil
import signal
import time

from cli.fixture import CommandTest
from cli.picture import Picture, write_png
from cli.window import BLUE, GREEN, RED, ScreenTest

# Says each word once, and so shows both the code that runs and the state that it kept.
SPEAKER = """local said, starts = "", 0
takt.run {
  on_start = function() starts = starts + 1 end,
  on_update = function()
    local word = %s
    if word ~= said then print(("says %%s after %%s, %%d start"):format(word, said, starts)) end
    said = word
  end,
  on_reload = function(path) print("heard of " .. path) end,
}"""

CARTRIDGE = """#include <takt/takt.h>
#define HERO(F) F(int, gold) F(takt_string, name)
#define NOTE(F) F(int, number)
TAKT_COMPONENT(hero, HERO)
TAKT_RECORD(note, NOTE)
static void report(takt_iter *it) {
    static bool has_spoken;
    const hero *h = TAKT_READ(it, hero);
    if (!has_spoken) takt_print(it->sim, "first: %s has %d", h->name.text, (int)h->gold);
    has_spoken = true;
}
static void ring(takt_sim *sim, takt_call *call) {
    static bool has_rung;
    if (!has_rung) takt_print(sim, "first bell %d", (int)((const note *)call->payload)->number);
    has_rung = true;
}
static void on_register(takt_sim *sim) {
    takt_callback_register(sim, TAKT_DESC(takt_callback_desc, .name = "ring", .run = ring));
}
static void start(takt_sim *sim) {
    takt_print(sim, "started");
    TAKT_REGISTER(sim, hero);
    TAKT_ADD(sim, takt_entity_create(sim), hero, .gold = 12, .name = takt_string_borrow("Ada"));
    takt_system_add(sim, TAKT_DESC(takt_system_desc, .name = "report", .query.with = {"hero"}, .run = report));
    takt_every(sim, TAKT_DESC(takt_task_desc, .callback = "ring", .ticks = 2, .payload_type = TAKT_TYPE(note),
                              .payload = &(note){.number = 7}));
}
TAKT_CARTRIDGE(.on_register = on_register, .on_start = start)
"""

SHEET = '{"frames": {"walk": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}}, "meta": {"image": "sheet.png"}}'
LAMP = '{"takt_scene": 1, "entities": [{"id": "post"}, {"id": "bulb", "components": {"transform2d": {}}}]}'


class HeadlessTest(CommandTest):
    def begin(self, files: dict[str, str], first: str, *options: str) -> None:
        self.write(files)
        self.game = self.start("run", "--headless", *options)
        self.read_until(self.game, first)

    def heard(self, last: str) -> str:
        return "\n".join(self.read_until(self.game, last))

    def stop(self) -> None:
        self.game.send_signal(signal.SIGTERM)
        output = self.game.communicate()[0]
        self.assertEqual(self.game.returncode, 0, output)

    def test_a_script_is_reloaded_however_it_is_saved_and_a_broken_one_is_not(self) -> None:
        self.begin({"main.lua": SPEAKER % '"one"'}, "says one", "--record", "run.replay")
        script = self.folder / "main.lua"
        self.write({"notes.txt": "nothing reads this", "main.lua": SPEAKER % '"two"'})
        self.assertEqual(self.heard("says two after one, 1 start"), "heard of main.lua\nmain.lua was reloaded")
        self.write({"main.lua": SPEAKER % '"three" +'})
        self.heard("not reloaded")
        self.heard("main.lua:6:")
        self.write({"draft": SPEAKER % '"four"'})
        script.rename(self.folder / "main.lua~")
        (self.folder / "draft").rename(script)
        self.heard("says four after two, 1 start")
        with script.open("w") as file:
            file.write((SPEAKER % '"five"')[:60])
            file.flush()
            time.sleep(0.1)
            file.write((SPEAKER % '"five"')[60:])
        self.heard("says five after four, 1 start")
        self.stop()
        replay = self.start("replay", "run.replay", "--headless")
        self.assertIn("main.lua was reloaded", replay.communicate()[0])

    def test_files_in_new_folders_come_and_go(self) -> None:
        word = 'takt.files.exists("a/b/word") and takt.files.read("a/b/word") or "nothing"'
        self.begin({"main.lua": SPEAKER % word}, "says nothing")
        self.write({"a/b/word": "hello"})
        self.heard("says hello")
        (self.folder / "a").rename(self.folder / "c")
        self.heard("says nothing")
        self.write({"c/b/word": "back"})
        (self.folder / "c").rename(self.folder / "a")
        self.heard("says back")
        self.write({"a/b/word": "again"})
        self.assertIn("a/b/word was reloaded", self.heard("says again"))
        shutil.rmtree(self.folder / "a")
        self.heard("says nothing")
        self.stop()

    def test_a_missing_module_is_taken_up_when_it_appears(self) -> None:
        self.begin({"main.lua": SPEAKER % '"one"'}, "says one")
        self.write({"main.lua": 'local words = require("words")\n' + SPEAKER % "words[1]"})
        self.heard("not reloaded")
        self.write({"words.lua": 'return { "two" }'})
        self.heard("says two after one")

    def test_a_region_and_a_part_are_renamed_together_with_their_script(self) -> None:
        write_png(self.folder / "sheet.png", Picture(2, 2, bytes(16)))
        top = ('takt.sprite { image = "sheet.json#walk" }\nlocal image = takt.image("sheet.json#walk")\n'
               'local lamp = takt.spawn("lamp.json")\nlamp:part("bulb"):position()\n')
        files = {"sheet.json": SHEET, "lamp.json": LAMP, "main.lua": top + SPEAKER % '"one"'}
        self.begin(files, "says one")
        files = {name: text.replace("walk", "run").replace("bulb", "light") for name, text in files.items()}
        self.write({**files, "main.lua": files["main.lua"].replace('"one"', '"two"')})
        self.heard("says two")
        self.write({"main.lua": files["main.lua"].replace('"one"', 'pcall(takt.image, "sheet.json#walk") and 1 or 0')})
        self.heard("says 0")

    def test_old_code_that_cannot_run_again_is_blamed(self) -> None:
        self.begin({"main.lua": 'assert(not ran, "twice") ran = true\n' + SPEAKER % '"one"'}, "says one")
        self.write({"main.lua": SPEAKER % '"two"'})
        self.assertIn("main.lua:1: twice", self.heard("The old code failed"))

    def test_a_reload_writes_no_save(self) -> None:
        top = 'local s = takt.save.read("s", { gold = 0 })\ns.gold = s.gold + 100\ntakt.save.write("s", s)\n'
        self.begin({"main.lua": top + SPEAKER % '"one"'}, "says one")
        self.write({"main.lua": top.replace("= 0", "= 0, gems = 0") + SPEAKER % 'takt.save.read("s").gold'})
        self.heard("says 100 after one")

    def test_broken_and_lost_files_are_named_at_once(self) -> None:
        write_png(self.folder / "hero.png", Picture(2, 2, bytes(16)))
        top = 'takt.spawn("lamp.json") takt.image("hero.png") takt.json.decode(takt.files.read("t.json"))\n'
        self.begin({"lamp.json": LAMP, "t.json": "[]", "main.lua": top + SPEAKER % '"one"'}, "says one")
        for name, broken, mended in (("lamp.json", LAMP.replace("{}", '{"position": "x"}'), LAMP),
                                     ("lamp.json", "{", LAMP), ("t.json", "[1,,]", "[1]")):
            self.write({name: broken})
            self.heard("not reloaded")
            self.heard(("main.lua:1: " if name == "t.json" else "") + name + ":1:")
            self.write({name: mended})
            self.heard(name + " was reloaded")
        for name in "hero.png", "lamp.json":
            (self.folder / name).unlink()
            self.assertNotIn("was reloaded", self.heard(name + " is gone"))

    def test_an_endless_edit_is_stopped_and_undone(self) -> None:
        self.begin({"main.lua": SPEAKER % '"one"'}, "says one", "--watchdog", "1")
        self.write({"main.lua": "while true do end"})
        self.heard("not reloaded")
        self.write({"main.lua": SPEAKER % '"two"'})
        self.heard("says two after one")

    def test_c_code_is_rebuilt_and_all_that_on_start_made_moves_to_it(self) -> None:
        self.begin({"game.c": CARTRIDGE}, "first bell 7")
        self.write({"game.c": CARTRIDGE.replace("has_rung = true", "has_rung = oops")})
        self.heard("not reloaded")
        self.assertRegex(self.heard("game.c does not compile"), r"game\.c:15:\d+: error: .*oops")
        edited = CARTRIDGE.replace("first", "second").replace("F(int, number)", "F(float, pitch) F(double, number)")
        edited = edited.replace("F(int, gold) F(takt_string, name)", "F(takt_string, name) F(double, gold)")
        self.write({"game.c": edited})
        lines = self.read_until(self.game, "second: Ada has 12")
        self.assertIn("game.c was reloaded", lines)
        self.assertNotIn("started", lines)
        if "second bell 7" not in lines:
            self.heard("second bell 7")
        self.write({"game.c": edited.replace("second", "third").replace("report", "tell")})
        self.heard("note: report is not in the new code")
        self.heard("third bell 7")
        self.stop()


COUNTER = """takt.set_background("#0000ff")
local score = 0
takt.run {
  on_key_down = function(key)
    if key == "KeyA" then score = score + %s end
    print("score " .. score)
  end,
}"""


class WindowTest(ScreenTest):
    def save_image(self, side: int, color: str) -> None:
        write_png(self.folder / "art/tile.png", Picture(side, side, bytes.fromhex(color[1:] + "ff") * side * side))

    def begin(self, script: str, *options: str) -> None:
        self.write({"game.toml": "[window]\nwidth = 320\nheight = 180\n", "main.lua": script})
        self.open("run", *options)

    def test_a_saved_image_shows_at_its_new_size_and_a_broken_one_does_not(self) -> None:
        self.save_image(10, RED)
        self.begin('takt.set_background("#0000ff")\ntakt.sprite { image = "art/tile.png", x = 160, y = 90 }')
        self.wait_for_pixels({(160, 90): RED, (175, 90): BLUE})
        self.save_image(40, GREEN)
        self.wait_for_pixels({(160, 90): GREEN, (175, 90): GREEN})
        self.write({"art/tile.png": "not a picture"})
        self.read_until(self.game, "art/tile.png: the file is not a PNG")
        self.save_image(10, RED)
        self.wait_for_pixels({(160, 90): RED, (175, 90): BLUE})

    def test_f5_replays_the_run_on_the_new_code_and_the_recording_repeats_it(self) -> None:
        self.write({"old.lua": "return 1"})
        self.begin('local step = require("old")\n' + COUNTER % "step", "--record", "run.replay")
        self.xdotool("key --delay 40 a a")
        self.read_until(self.game, "score 2")
        self.write({"main.lua": COUNTER % "10"})
        self.read_until(self.game, "main.lua was reloaded")
        (self.folder / "old.lua").unlink()
        self.xdotool("key a")
        self.read_until(self.game, "score 12")
        self.xdotool("key F5")
        self.read_until(self.game, "replayed to tick")
        self.xdotool("key a")
        self.read_until(self.game, "score 40")
        self.game.terminate()
        self.assertEqual(self.game.wait(), 0)
        replay = self.takt("replay", "run.replay", "--headless")
        self.assertEqual(replay.stdout.splitlines(), ["score 10", "score 20", "score 30", "score 40"])
        self.assertNotRegex(replay.stderr, r"differ|reloaded|\.lua")

    def test_a_fix_starts_a_game_that_never_started_and_resumes_one_that_failed(self) -> None:
        self.begin("this is not Lua")
        self.write({"main.lua": 'print("loaded")\n' + COUNTER % "(score < 2 and 1 or nil)"})
        self.read_until(self.game, "loaded")
        self.read_until(self.game, "replayed to tick 0")
        self.xdotool("key --delay 40 a a a")
        self.read_until(self.game, "main.lua:6:")
        self.write({"main.lua": COUNTER % "100"})
        self.read_until(self.game, "main.lua was reloaded")
        self.xdotool("key a")
        self.read_until(self.game, "score 102")
