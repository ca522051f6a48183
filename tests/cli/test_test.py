"""`takt test` runs a game's tests apart from each other, and tells what went wrong."""

import shutil
from xml.etree import ElementTree

from cli.fixture import CommandTest

GAME = """
takt.component("health", { value = 3 })
local hero = takt.shape { name = "hero", rect = { 8, 8 }, x = 20, y = 20, fill = "#ffffff" }:add("health")
takt.text { text = "Score 10", x = 60, y = 45, size = 16 }
print("started with", table.concat(arg, "|"))
takt.run {
  on_update = function()
    if takt.input.down("KeyD") then hero:translate(1, 0) end
    if takt.input.pressed("KeyX") then error("broken") end
    if takt.input.pressed("KeyQ") then takt.quit() end
    while takt.input.pressed("KeyL") do end
  end,
  on_key_down = function(key) print(key, takt.frame().number) end,
}
"""

C_GAME = """
#include <stdlib.h>
#include <takt/takt.h>
static void update(takt_sim *sim, takt_frame frame) {
    (void)frame;
    if (takt_input_pressed(sim, 1, "KeyX") || takt_time_scale(sim) != 1) abort();
    if (takt_input_pressed(sim, 1, "KeyQ")) exit(0);
}
TAKT_CARTRIDGE(.on_update = update)
"""


class TestTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write({"main.lua": GAME, "game.toml": "[canvas]\nwidth = 120\nheight = 60\n"})

    def check(self, *bodies: str, options: tuple[str, ...] = (), failed: int = 0) -> str:
        """Runs a file in which test N is line N."""
        lines = (f'takt.test("case {number}", function(t) {body} end)\n' for number, body in enumerate(bodies, 1))
        self.write({"tests/a.lua": "".join(lines)})
        output = self.takt("test", *options, status=int(failed > 0)).stdout
        self.assertEqual(output.splitlines()[-1], f"{len(bodies) - failed} passed, {failed} failed")
        return output

    def assert_each_fails(self, cases: dict[str, str], *options: str) -> None:
        reports = self.check(*cases, options=options, failed=len(cases)).split("FAIL ")[1:]
        for number, (message, report) in enumerate(zip(cases.values(), reports), 1):
            self.assertIn(f"\n     tests/a.lua:{number}: ", report)
            self.assertIn(message, " ".join(report.split()))

    def test_each_test_has_a_fresh_game_and_needs_no_gl(self) -> None:
        self.environment["SDL_VIDEO_EGL_DRIVER"] = self.environment["__EGL_VENDOR_LIBRARY_FILENAMES"] = "missing"
        body = 't:equal(SEEN, nil) SEEN = 1 t:hold("KeyD", 5) t:tick(5) t:equal({t:find("hero"):position()}, {25, 20})'
        self.assertNotIn("started", self.check(body, body))
        self.assertIn("GL", self.check('t:screen("a")', options=("--update",), failed=1))

    def test_input_reaches_the_ticks_that_the_manual_names(self) -> None:
        self.check(
            r't:press("KeyA", "KeyA") t:wait(0.5) t:press("KeyB") t:printed("KeyA\t1\nKeyA\t2\nKeyB\t33\n")',
            't:click(3, 4) t:equal({ takt.input.pointer() }, { 3, 4 }) t:check(takt.input.pressed("MouseLeft"))',
            't:hold("KeyA") t:tick(3) t:check(takt.input.down("KeyA")) t:blur() t:check(not takt.input.down("KeyA"))',
            't:equal(t:wait_until(function() return takt.frame().number == 60 and "now" end, 1), "now")',
        )

    def test_values_are_compared_by_their_contents(self) -> None:
        self.check(
            't:equal(t:find("health"):get("health"), { value = 3 }) t:near(takt.vec2(0.1, 2), { 0.1, 2 })'
            ' local a, b = {}, {} a.a, b.a = a, b t:equal(a, b) t:differs(takt.entity(), takt.entity())'
        )

    def test_every_check_can_fail_and_shows_its_line_and_values(self) -> None:
        self.assert_each_fails({
            't:equal(1, "1", "lives")': 'lives: the values differ expected: "1" actual: 1',
            "t:equal({ a = { 1, 2 } }, { a = { 1 } })": ".a[2] is 2, not nil",
            "t:equal(0.1 + 0.2, 0.3)": "actual: 0.30000000000000004",
            "t:equal(false, nil)": "expected: nil actual: false",
            "t:near(0 / 0, 1, 5)": "differ by more than 5",
            "t:differs({}, {})": "expected anything but {}",
            "t:above(2, 2)": "above 2, but it is 2",
            "t:below(nil, 2)": "below 2, but it is nil",
            "t:check(false)": "but it is false",
            't:shows("Score 11")': 'the texts: { "Score 10" }',
            't:printed("bye")': 'has not printed "bye"',
            't:find("heor")': 'did you mean "hero"?',
            "t:wait_until(function() end, 0.5)": "(30 ticks)",
        })

    def test_a_slip_in_a_test_says_what_to_do(self) -> None:
        self.assert_each_fails({
            't:press("Spcae")': 'did you mean "Space"?',
            "t:eqaul(1, 1)": 'did you mean "equal"?',
            "t.tick(1)": "call it with a colon",
            "t:tick(0.5)": "takes a whole number of ticks, not 0.5",
            't:press("KeyQ") t:tick()': "the game quit at tick 1",
            "takt.after(0, function() t:tick() end) t:tick(2)": "only the test itself can wait",
            't:screen("../up")': "takes a name of letters",
            't:screen("a", { area = { 100, 0, 21, 1 } })': "outside the canvas of 120 by 60",
            't:tick(2) t:press("KeyX")': "the game failed at tick 3 main.lua:9: broken",
        })
        self.assertIn("cannot yield by itself", self.check("coroutine.yield()", failed=1))

    def test_endless_loops_are_stopped(self) -> None:
        self.assert_each_fails({
            "while true do pcall(error) end": "ran for too long",
            't:press("KeyL")': "main.lua:11: the script ran for too long",
            "while true do pcall(t.tick, t) end": "the test was stopped after 2 s",
        }, "--watchdog=1", "--timeout=2")

    def test_options_start_the_game_another_way(self) -> None:
        self.write({"main.lua": 'assert(arg[1], "no level") FIRST = math.random(1 << 40)\n' + GAME,
                    "in.txt": "2 down KeyB", "tests/a.lua": r"""
            takt.test("a", { args = { "--seed", "é b" }, input = "in.txt", seed = 7 }, function(t)
              t:tick(2)
              t:equal(t:output(), "started with\t--seed|é b\nKeyB\t2\n")
              math.randomseed(7)
              t:equal(FIRST, math.random(1 << 40))
            end)
            takt.test("b", function() end)"""})
        self.assertRegex(self.takt("test", status=1).stdout, r"ok   tests/a.lua: a\nFAIL.*\n +main.lua:1: no level")

    def test_saves_are_prepared_in_memory_and_replayed_and_the_date_is_fixed(self) -> None:
        self.write({"main.lua": """
            takt.save.set_version(2, function(old) return { level = old.stage } end)
            LEVEL = (takt.save.read("slot") or {}).level
            takt.save.write("slot", { level = 99 })
            takt.entity { x = LEVEL or 0, y = 0 }""", "tests/a.lua": """
            takt.test("none", function(t) t:equal(LEVEL, nil) print(takt.clock.now()) end)
            takt.test("old", { saves = { slot = { stage = 4 } }, save_version = 1 }, function(t) t:equal(LEVEL, 4) end)
            takt.test("same", { saves = { slot = { level = 99 } } }, function(t) t:tick() t:equal(LEVEL, 0) end)
            takt.test("bad", { saves = { slot = { run = print } } }, function() end)"""})
        output = self.takt("test", "--verbose", status=1).stdout
        self.assertRegex(output, r"(?s)actual:   99.*plays this run again.*tests/a.lua:5: .*run.*2 passed, 2 failed")
        self.assertFalse(any(self.data_home.rglob("*")))
        self.write({"main.lua": "print(takt.clock.now())"})
        self.assertIn(f"| {self.play()}", output)

    def test_a_broken_file_hides_no_other_and_a_filter_picks(self) -> None:
        self.write({"tests/a.lua": "takt.test(", "tests/b.lua": "", "tests/support/c.lua": "return 1",
                    "tests/d é.lua": '\ufefftakt.test("One", function(t) t:equal(require "tests.support.c", 1) end)\r\n'
                                     'takt.test("Two", function() end)'})
        output = self.takt("test", status=1).stdout
        self.assertRegex(output, r"(?s)tests/a.lua:1: .*tests/b.lua: this declares no test.*2 passed, 2 failed")
        self.assertEqual(self.takt("test", "tests/d é.lua", "--filter", "oNE").stdout,
                         "ok   tests/d é.lua: One\n1 passed, 0 failed\n")
        self.assertIn('no test has "three"', self.takt("test", "tests/d é.lua", "--filter=three", status=1).stderr)

    def test_no_tests_and_a_wrong_command_line_are_errors(self) -> None:
        self.assertIn("there is no .lua file here", self.takt("test", status=1).stderr)
        self.assert_fails('did you mean "--update"?', "test", "--updaet", status=2)
        self.assert_fails("--timeout takes a whole number", "test", "--timeout", "soon", status=2)
        self.assert_fails("is not a JUnit report", "test", "--junit", "main.lua")

    def test_a_failure_leaves_a_replay_only_if_that_repeats_it(self) -> None:
        output = self.check('t:hold("KeyD", 70) t:check(false)', 't:find("hero"):translate(1, 0) t:tick() t:check(nil)',
                            't:press("KeyX")', failed=3)
        self.assertEqual(output.count("no replay"), 1)
        self.assertFalse((self.folder / ".takt/test-a-2.replay").exists())
        self.assertIn("KeyD\t1", self.takt("replay", ".takt/test-a-1.replay", "--headless").stdout)
        self.assertIn("broken", self.takt("replay", ".takt/test-a-3.replay", "--headless", status=1).stderr)
        self.check("")
        self.assertFalse((self.folder / ".takt/test-a-1.replay").exists())

    def test_a_game_in_c_that_crashes_or_exits_fails_only_that_test(self) -> None:
        (self.folder / "main.lua").unlink()
        self.write({"main.c": C_GAME})
        output = self.check('t:press("KeyX")', 't:press("KeyQ")', "takt.set_time_scale(2) t:tick()", "t:tick()",
                            failed=3)
        self.assertRegex(output, r"(?s)crashed in a tick, at tick 1.*ended its process, with status 0.*no replay")
        self.assertEqual([path.name for path in self.folder.glob(".takt/*.replay")], ["test-a-1.replay"])

    def test_junit_keeps_any_text_as_text(self) -> None:
        self.write({"tests/a&b.lua": r"""
            takt.test("<é> \"&amp;\"", function() print("]]>\27\xff") error("<b>\1") end)
            takt.test("fine", function() end)"""})
        self.takt("test", "--junit", "out.xml", status=1)
        root = ElementTree.parse(self.folder / "out.xml").getroot()
        self.assertEqual((root.get("tests"), root.get("failures")), ("2", "1"))
        case = root[0][0]
        self.assertEqual((case.get("classname"), case.get("name")), ("tests/a&b.lua", '<é> "&amp;"'))
        self.assertEqual(case[0].get("message"), r"tests/a&b.lua:2: <b>\x01")
        self.assertIn(r"]]>\x1B\xFF", case.findtext("system-out", ""))

    def test_the_screen_is_compared_with_a_reference_that_update_writes(self) -> None:
        look, screens = 't:screen("a b")', self.folder / ".takt/screens"
        self.assertRegex(self.check(look, failed=1), "(?s)no reference image tests/screens/a b.png.*--update")
        self.assertFalse((self.folder / "tests/screens").exists())
        self.assertIn("wrote tests/screens/a b.png", self.check(look, options=("--update",)))
        self.assertNotIn("wrote", self.check(look, f't:hold("KeyD", 1) t:find("hero"):set_fill("#f8f8f8") {look}',
                                             options=("--update",)))
        self.assertEqual(list(screens.iterdir()), [])
        self.assert_each_fails({
            't:hold("KeyD", 1) t:screen("a b", { shift = 0 })': "in 16 pixels",
            't:screen("a b", { area = { 0, 0, 9, 9 } })': "the picture is 9 by 9, but",
            f't:find("text"):set_text("Score 18") {look}': "the screen differs",
            f't:find("hero"):set_fill("#ffe0ff") {look}': "difference: .takt/screens/a b.difference.png",
        })
        self.assertTrue((screens / "a b.difference.png").exists())
        shutil.copy(screens / "a b.actual.png", self.folder / "tests/screens/a b.png")
        self.check(f't:find("hero"):set_fill("#ffe0ff") {look}')
        self.write({"tests/screens/a b.png": "not a picture"})
        self.assertIn("tests/screens/a b.png: ", self.check(look, failed=1))
