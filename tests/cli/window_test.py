"""A real window with real key presses, on an X server of the tests' own."""

from cli.picture import Picture, read_xwd, write_png
from cli.window import BLACK, BLUE, GREEN, RED, ScreenTest

REPORTER = """local size
takt.run {
  on_start = function()
    takt.set_background("#0000ff")
    takt.shape { rect = { 10, 10 }, x = 45, y = 25, fill = "#ff0000" }
  end,
  on_update = function()
    local now = ("size %gx%g"):format(takt.input.view_size())
    if now ~= size then print(now) end
    size = now
  end,
  on_ui = function() takt.draw.shape { rect = { 8, 8 }, x = 4, y = 4, fill = "#00ff00" } end,
  on_key_down = function(key) print("down " .. key) end,
  on_key_up = function(key) print("up " .. key) end,
  on_pointer = function(e)
    if e.kind == "down" then print(("click %s %d,%d"):format(e.button, e.x // 1, e.y // 1)) end
    if e.kind == "wheel" then print(("wheel %g"):format(e.wheel[2])) end
  end,
  on_input_reset = function() print("reset, held " .. tostring(takt.input.down("KeyD"))) end,
}"""
SETTINGS = '[window]\ntitle = "Größe"\nwidth = 320\nheight = 180\n'
CANVAS = "[canvas]\nwidth = 160\nheight = 90\n"


class WindowTest(ScreenTest):
    def open_reporter(self, settings: str = "") -> None:
        self.write({"main.lua": REPORTER, "game.toml": SETTINGS + settings})
        self.open("run")
        self.read_until(self.game, "size")

    def assert_heard(self, actions: str, *lines: str) -> None:
        self.xdotool(actions + " key F9")
        self.assertEqual(self.read_until(self.game, "down F9"), list(lines))
        self.read_until(self.game, "up F9")

    def test_keys_buttons_and_the_wheel_reach_the_game(self) -> None:
        self.open_reporter()
        self.assertEqual(self.xdotool(f"getwindowname {self.window}"), "Größe")
        self.assert_heard("key --delay 40 d d space Left", "down KeyD", "up KeyD", "down KeyD", "up KeyD",
                          "down Space", "up Space", "down ArrowLeft", "up ArrowLeft")
        self.assert_heard("mousemove 30 40 click 1 click 3 click 4 click 5",
                          "click MouseLeft 30,40", "click MouseRight 30,40", "wheel 1", "wheel -1")

    def test_a_held_key_does_not_repeat(self) -> None:
        self.open_reporter()
        self.assert_heard("keydown d sleep 0.9 keyup d", "down KeyD", "up KeyD")

    def test_losing_focus_leaves_nothing_held(self) -> None:
        self.open_reporter()
        self.assert_heard("keydown d", "down KeyD")
        self.xdotool(f"windowfocus {self.xdotool('search --maxdepth 0 --name .*')}")
        self.assertEqual(self.read_until(self.game, "reset, held false"), [])
        self.assert_heard(f"keyup d windowfocus --sync {self.window} key d", "down KeyD", "up KeyD")

    def test_a_hidden_window_draws_but_runs_no_ticks_until_it_is_back(self) -> None:
        self.write({"game.toml": SETTINGS, "main.lua": """takt.set_background("#0000ff")
takt.run { on_render = function(frame) print(frame.number) end }"""})
        self.open("run")
        self.xdotool(f"windowunmap --sync {self.window}")
        assert self.game.stdout
        ticks: list[int] = []
        while len(ticks) < 10 or ticks[-10] != ticks[-1]:
            ticks.append(int(self.game.stdout.readline()))
        self.xdotool(f"windowmap --sync {self.window}")
        while (tick := int(self.game.stdout.readline())) == ticks[-1]:
            pass
        self.assertIn(tick - ticks[-1], range(1, 7))

    def test_a_hidden_window_lets_go_of_its_keys(self) -> None:
        self.open_reporter()
        self.assert_heard("keydown d", "down KeyD")
        self.xdotool(f"windowunmap --sync {self.window} keyup d sleep 0.3 windowmap --sync {self.window}")
        self.assertEqual(self.read_until(self.game, "reset, held false"), [])
        self.wait_for_pixels({(45, 25): RED})

    def test_a_canvas_of_zero_follows_the_window_down_to_one_pixel_and_back(self) -> None:
        self.open_reporter()
        for width, height in ((1, 1), (500, 300)):
            self.xdotool(f"windowsize {self.window} {width} {height}")
            self.read_until(self.game, f"size {width}x{height}")
        self.wait_for_pixels({(45, 25): RED, (499, 299): BLUE})

    def test_the_pointer_maps_to_the_canvas_pixel_under_it_between_bars(self) -> None:
        self.open_reporter(CANVAS)
        self.xdotool(f"windowsize {self.window} 480 470")  # three times the canvas, between bars of 100
        self.wait_for_pixels({(135, 175): RED, (240, 99): BLACK, (240, 100): BLUE, (240, 370): BLACK, (4, 4): GREEN})
        self.assert_heard("mousemove 135 175 click 1 mousemove 3 97 click 1",
                          "click MouseLeft 45,25", "click MouseLeft 1,-1")
        self.xdotool(f"windowsize {self.window} 720 180")  # twice, between pillars of 200
        self.wait_for_pixels({(290, 50): RED, (199, 90): BLACK, (200, 90): BLUE})
        self.assert_heard("mousemove 290 50 click 1", "click MouseLeft 45,25")

    def test_a_pixel_canvas_grows_by_whole_multiples(self) -> None:
        self.open_reporter(CANVAS + 'scale = "pixel"')
        self.xdotool(f"windowsize {self.window} 400 240")  # twice, 40 from the left and 30 from the top
        self.wait_for_pixels({(39, 70): BLACK, (40, 70): BLUE, (119, 70): BLUE, (120, 70): RED, (120, 69): BLUE})
        self.assert_heard("mousemove 120 70 click 1", "click MouseLeft 40,20")

    def test_frames_are_paced_with_or_without_vsync(self) -> None:
        self.write({"main.lua": "takt.run { on_render = function() print('frame') end }"})
        for vsync in ("true", "false"):
            self.write({"game.toml": f"{SETTINGS}vsync = {vsync}"})
            self.assertIn(self.takt("run", "--ticks", "20").stdout.count("frame"), range(1, 30))

    def test_a_run_of_so_many_ticks_hashes_alike_in_a_window_and_headless(self) -> None:
        self.takt("new", ".")
        self.write({"moves": "2 down KeyD\n5 pointer 10 20\n"})
        self.xdotool("mousemove 400 300")
        options = ("--input", "moves", "--hash")
        self.assertEqual(self.takt("run", "--ticks", "10", *options).stdout, self.play(*options, ticks=10))

    def test_an_error_stays_in_the_window_until_escape(self) -> None:
        self.write({"game.toml": SETTINGS, "main.lua": """takt.set_background("#0000ff")
takt.run { on_key_down = function() error("oops") end }"""})
        self.open("run")
        self.xdotool("key x")
        self.read_until(self.game, "main.lua:2: oops")
        self.wait_for(lambda: len({read_xwd(self.screen).at(40, y) for y in range(0, 180, 9)}) > 2, True)
        self.assertIsNone(self.game.poll())
        self.xdotool("key Escape")
        self.assertEqual(self.game.wait(), 1)

    def test_real_keys_steer_both_templates(self) -> None:
        for template in ("2d", "c"):
            self.takt("new", template, "--template", template)
            self.write({f"{template}/game.toml": SETTINGS + "[canvas]\nwidth = 1280\nheight = 720"})
            self.open("run", template)
            self.xdotool("keydown a keydown Up")
            self.wait_for_pixels({(5, 8): "#6ee7cc"})  # the player, in the top left corner
            self.xdotool("keyup a keyup Up key Escape")
            self.assertEqual(self.game.wait(), 0)
            self.wait_for_pixels({(400, 300): BLACK})

    def test_the_viewer_fits_an_image_and_shows_its_own_size(self) -> None:
        write_png(self.folder / "a.png", Picture(20, 10, (b"\xff\0\0\xff" * 10 + b"\0\0\xff\xff" * 10) * 10))
        self.open("view", "a.png")
        self.xdotool(f"windowsize {self.window} 400 334")  # 300 above the status line
        self.wait_for_pixels({(45, 150): RED, (199, 150): RED, (200, 150): BLUE, (355, 150): BLUE})
        self.xdotool("key 1")
        self.wait_for(lambda: [read_xwd(self.screen).at(x, 150) == RED for x in (189, 190)], [False, True])
        self.xdotool("key Escape")
        self.assertEqual(self.game.wait(), 0)
