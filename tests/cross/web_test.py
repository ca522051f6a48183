"""Exported games in Chromium: their input, picture, saves and failures, and the same bits as here."""

import json
import shutil
import socket
import subprocess
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from cross.chromium import MANUAL_FRAMES, BrowserTest
from cross.recordings import add_tests, record
from support.project import BUILD, ROOT, TAKT

WALKER = """
local hero = takt.shape { circle = 16, x = 100, y = 100 }
local function say(...) print(string.format(...)) end
takt.run {
  on_update = function(frame)
    local before = hero:position()
    if takt.input.pressed("ArrowRight") then hero:translate(10, 0) end
    if takt.input.pressed("MouseLeft") then hero:teleport(takt.input.pointer_world()) end
    if hero:position() ~= before then say("hero %g %g", hero:position()) end
    if takt.input.pressed("KeyT") then say("tick %d", frame.number) end
    if takt.input.pressed("KeyV") then say("view %g %g", takt.input.view_size()) end
    if takt.input.pressed("Escape") then takt.quit() end
  end,
  on_pointer = function(e)
    if e.id > 0 then say("finger %d %s %g %g", e.id, e.kind, e.x, e.y) end
    if e.kind == "wheel" then say("wheel %g", e.wheel.y) end
    if e.button == "MouseRight" then say("right %s", e.kind) end
  end,
  on_input_reset = function() print("reset") end,
}
"""
SAVER = """
local kept = takt.save.read("Größe", { runs = 0 })
print(kept.runs, table.concat(takt.save.list(), ","))
takt.run {
  on_start = function() takt.save.write("Größe", { runs = kept.runs + 1, filler = ("\\0\\255x"):rep(4000) }) end,
  on_save_failed = function(slot, cause) print(slot .. ": " .. cause) end,
}
"""
STILL_LIFE = """
takt.sprite { image = "hero.png", x = 80, y = 80, scale = 4 }
takt.shape { circle = 60, x = 300, y = 120, fill = "#6ee7cc", outline = "#ff7aa8", outline_width = 6 }
takt.shape { rect = { 200, 80 }, x = 380, y = 160, fill = "#ffd16680", rotation = 0.4 }
takt.text { text = "Größe 123", x = 60, y = 240, size = 48 }
"""
FRACTION_THAT_DIFFERS = """(async () => {
  const [a, b] = await Promise.all(["../native.png", "../browser.png"].map(async (name) => {
    const image = await createImageBitmap(await (await fetch(name)).blob());
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    return pen.getImageData(0, 0, image.width, image.height).data;
  }));
  return a.length === b.length ? a.filter((value, i) => Math.abs(value - b[i]) > 8).length / a.length : 1;
})()"""


class PageTest(BrowserTest):
    def export_script(self, script: str, settings: str = "") -> None:
        self.write({"game/main.lua": script, "game/game.toml": settings})
        self.export(self.folder / "game")

    def tap(self, code: str) -> list[str]:
        self.do("key", code, True)
        self.do("key", code, False)
        return list(self.step())

    def test_a_key_moves_the_player_in_an_iframe_and_does_not_scroll_the_page(self) -> None:
        self.export_script(WALKER)
        self.write({"host.html": '<body style="height: 9000px"><iframe src="site/" width="400" height="300"></iframe>'})
        self.open(page="host.html")
        self.do("evaluate", "addEventListener('keydown', (e) => (window.scrolls ||= !e.defaultPrevented))")
        self.assertEqual(self.tap("ArrowRight"), ["hero 110 100"])
        self.assertEqual(self.tap("Space"), [])
        self.assertEqual(self.do("evaluate", "[scrolls, parent.scrollY, progress.position]"), [False, 0, 1])
        self.tap("Escape")
        self.assertIn("Thanks for playing", self.shown_text())

    def test_fingers_have_numbers_and_the_first_moves_the_player_as_the_mouse(self) -> None:
        self.export_script(WALKER)
        self.open("--seed", "1", "--hash", hasTouch=True, deviceScaleFactor=2)
        self.step()
        first, second = {"id": 7, "x": 200, "y": 50}, {"id": 3, "x": 300, "y": 60}
        self.do("touch", "touchStart", [first])
        self.assertEqual(self.step(), ["finger 1 down 200 50", "hero 200 50"])
        self.do("touch", "touchStart", [first, second])
        self.do("touch", "touchMove", [first, {**second, "x": 340}])
        self.do("touch", "touchEnd", [])
        lines = self.step()
        self.assertEqual(lines[:2], ["finger 2 down 300 60", "finger 2 move 340 60"])
        self.assertCountEqual(lines[2:], ["finger 1 up 200 50", "finger 2 up 340 60"])
        self.assertIn("finger 2 move 340 60", self.check_replay_plays_natively(self.tap("Escape")[-1]))

    def check_replay_plays_natively(self, hash_line: str, game: Path = Path("game")) -> list[str]:
        self.do("download", "#replay", self.folder / "run.replay")
        lines = self.run_program(TAKT, "replay", "run.replay", "--game", game, "--headless", "--hash").splitlines()
        self.assertRegex(hash_line, "^hash ")
        self.assertEqual(lines[-1], hash_line)
        return lines

    def test_the_mouse_maps_through_letterbox_bars_on_a_dense_screen(self) -> None:
        self.export_script(WALKER, "[canvas]\nwidth = 180\nheight = 180\n")
        self.open(deviceScaleFactor=2)
        self.step()
        self.do("move", 140 + 60, 80)
        for button in ("left", "right"):
            self.do("button", button, True)
            self.do("button", button, False)
        self.assertEqual(self.step(), ["right down", "right up", "hero 30 40"])
        self.do("evaluate", "canvas.dispatchEvent(new WheelEvent('wheel', { deltaY: -200 }))")
        self.assertEqual(self.step(), ["wheel 2"])

    def test_the_canvas_follows_the_page_in_device_pixels_and_goes_fullscreen(self) -> None:
        self.export_script(WALKER)
        self.open(deviceScaleFactor=2)
        self.do("resize", 500, 300)
        self.assertEqual(self.tap("KeyV"), ["view 500 300"])
        self.assertEqual(self.do("evaluate", "[canvas.width, canvas.height]"), [1000, 600])
        self.do("click", "#fullscreen")
        self.do("until", "document.fullscreenElement")

    def test_a_hidden_tab_lets_go_of_keys_and_makes_up_no_time(self) -> None:
        self.export_script(WALKER)
        self.open()
        self.step(1)
        self.assertEqual(self.tap("KeyT"), ["tick 1"])
        change = "Object.defineProperty(document, 'hidden', { value: %s, configurable: true });" \
                 "document.dispatchEvent(new Event('visibilitychange'));"
        self.do("evaluate", change % "true" + "step(30);" + change % "false" + "step(1, 60000)")
        self.assertEqual(self.tap("KeyT"), ["reset", "tick 3"])

    def test_the_picture_matches_the_native_one(self) -> None:
        shutil.copytree(ROOT / "docs/assets", self.folder / "game")
        self.export_script(STILL_LIFE, "[window]\nwidth = 640\nheight = 360\n")
        self.run_program(TAKT, "run", "game", "--headless", "--ticks", "3", "--screenshot", "native.png")
        self.open(prelude="")
        self.do("evaluate", "tools.hidden = true; new Promise(requestAnimationFrame)")
        self.do("screenshot", self.folder / "browser.png")
        self.assertLess(self.do("evaluate", FRACTION_THAT_DIFFERS), 0.001)
        self.assertEqual([line for line in self.do("complaints") if "GPU stall" not in line], [])

    def reload(self) -> list[str]:
        self.do("reload")
        self.await_state_after("loading")
        return list(self.step(3))

    def test_a_save_survives_a_reload_and_its_previous_copy_survives_damage(self) -> None:
        self.export_script(SAVER)
        self.open()
        self.assertEqual(self.step(3), ["0\t"])
        self.assertEqual(self.reload(), ["1\tGröße"])
        self.assertEqual(self.reload(), ["2\tGröße"])
        self.do("evaluate", "localStorage[Object.keys(localStorage).find((key) => key.endsWith('.save'))] = 'x'")
        self.assertEqual(self.reload(), ["2\tGröße"])
        self.assertEqual(self.reload(), ["3\tGröße"])

    def test_blocked_storage_is_reported_to_the_game(self) -> None:
        self.export_script(SAVER)
        block = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError') }})"
        self.open(prelude=MANUAL_FRAMES + block)
        self.assertEqual(self.step(3), ["0\t", "Größe: the browser blocks storage for this page"])

    def test_full_storage_is_reported_and_the_old_save_is_whole(self) -> None:
        self.export_script(SAVER)
        self.open()
        self.step(3)
        self.do("evaluate", "try { for (let i = 0; ; i++) localStorage[i] = 'x'.repeat(9000) } catch {}")
        for _ in range(2):
            self.assertEqual(self.reload(), ["1\tGröße", "Größe: the browser's storage is full"])

    def test_a_title_and_an_error_with_markup_stay_text(self) -> None:
        title = """</title><script>alert("x")</script> 'é' &amp; {{bytes}}"""
        self.export_script('\nerror("<b>oh</b>")', f"[window]\ntitle = {json.dumps(title)}\n")
        self.open()
        self.step()
        self.assertEqual(self.do("evaluate", "[document.title, canvas.ariaLabel]"), [title, title])
        self.assertIn(title, self.shown_text())
        self.assertIn("main.lua:2: <b>oh</b>", self.shown_text())

    def test_an_endless_loop_ends_with_a_message(self) -> None:
        self.export_script("takt.run { on_update = function()\nwhile true do pcall(math.abs, 1) end end }")
        self.open("--watchdog", "1")
        self.step()
        self.assertIn("main.lua:2: the script ran for too long", self.shown_text())

    def test_a_browser_that_cannot_play_says_why(self) -> None:
        self.export_script(WALKER)
        self.do("open", (self.folder / "site/index.html").as_uri())
        self.do("until", "document.body.innerText.includes('must come from a web server')")
        self.open(prelude="HTMLCanvasElement.prototype.getContext = () => null")
        self.assertIn("needs WebGL 2", self.shown_text())
        self.open(prelude="WebAssembly.validate = () => false")
        self.assertIn("needs WebAssembly with SIMD", self.shown_text())
        self.open()
        self.step()
        self.do("evaluate", "canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()")
        self.await_state_after("playing")
        self.assertIn("taken the graphics away", self.shown_text())

    def test_a_cartridge_that_is_cut_short_or_missing_is_named(self) -> None:
        self.export_script(WALKER)
        cartridge = self.folder / "site/game.takt"
        cartridge.write_bytes(cartridge.read_bytes()[:-9])
        self.open()
        self.assertRegex(self.shown_text(), r"could not be loaded\.\s+game\.takt: ")
        cartridge.unlink()
        self.open()
        self.assertIn("game.takt: the server answered with status 404", self.shown_text())

    def test_the_page_carries_the_icon_and_the_licenses(self) -> None:
        assets = Path(shutil.copytree(ROOT / "docs/assets", self.folder / "game"))
        self.export_script("", '[game]\nicon = "hero.png"\n')
        self.assertEqual((self.folder / "site/icon.png").read_bytes(), (assets / "hero.png").read_bytes())
        self.assertIn('rel="icon" href="icon.png"', (self.folder / "site/index.html").read_text(encoding="utf-8"))
        text = (self.folder / "site/licenses.txt").read_text(encoding="utf-8")
        for name in ("takt", "lua", "jansson", "stb", "xxhash", "inter", "emscripten", "musl"):
            self.assertIn(f"==== {name} ====", text)

    def test_arena_played_here_replays_natively_to_the_same_hash(self) -> None:
        arena = Path(shutil.copytree(ROOT / "samples/arena", self.folder / "arena"))
        self.export(arena)
        self.open("--ticks", "420", "--seed", "3", "--hash", viewport={"width": 960, "height": 540})
        self.step(10)
        self.tap("Enter")
        self.do("move", 800, 200)
        self.do("button", "left", True)
        for code in ("KeyD", "KeyS", "KeyA", "KeyW"):
            self.do("key", code, True)
            self.do("evaluate", "step(16, 100)")
            self.do("key", code, False)
        self.do("screenshot", BUILD / "arena-web.png")
        played = self.step(40)[-1]
        self.check_replay_plays_natively(played, arena)
        idle = self.run_program(TAKT, "run", arena, "--headless", "--ticks", "420", "--seed", "3", "--hash")
        self.assertNotIn(played, idle)

    def test_takt_run_serves_the_latest_game_to_this_machine_alone(self) -> None:
        self.write({"main.lua": "print(arg[1])"})
        command = [str(TAKT), "run", str(self.folder), "--web", "--port", "0", "--", "é &x"]
        server = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        self.addCleanup(server.terminate)
        assert server.stdout
        url = server.stdout.readline().decode().strip()
        port = urlsplit(url).port or 0
        self.assertIn(f"0100007F:{port:04X} 00000000:0000 0A", Path("/proc/net/tcp").read_text())
        self.enterContext(socket.create_connection(("127.0.0.1", port)))  # a silent client holds up nobody
        self.do("open", url, {}, MANUAL_FRAMES)
        self.await_state_after("loading")
        self.assertEqual(self.step(), ["é &x"])
        self.write({"main.lua": "print('changed')"})
        self.assertEqual(self.reload(), ["changed"])
        for path, host, status in (("/", "other", 403), ("/main.lua", "localhost", 404), ("/..", "localhost", 404)):
            client = HTTPConnection("127.0.0.1", port)
            self.addCleanup(client.close)
            client.request("GET", path, headers={"Host": host})
            self.assertEqual(client.getresponse().status, status)
        self.run_program(TAKT, "run", "--web", "--port", str(port), status=1)
        self.run_program(TAKT, "run", "--web", "--record", "x.replay", status=2)


class SameBitsTest(BrowserTest):
    def check(self, game: Path) -> None:
        recording = record(self, game)
        self.export(recording.game)
        shutil.copy(recording.replay, self.folder / "site/run.replay")
        self.open("--headless", "--replay", "run.replay", "--hash")
        self.assertEqual(self.step(1), recording.lines, self.shown_text())
        self.assertEqual(self.await_state_after("playing"), "ended", self.shown_text())


add_tests(SameBitsTest, "test_{}_replays_to_the_native_hash", SameBitsTest.check)
