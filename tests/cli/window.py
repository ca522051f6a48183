"""What the tests with a real window share: an X server of their own, its keyboard and its screen."""

import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from cli.fixture import PATIENCE, CommandTest
from cli.picture import read_xwd

RED, GREEN, BLUE, BLACK = "#ff0000", "#00ff00", "#0000ff", "#000000"


class ScreenTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.screen = Path(self.enterContext(tempfile.TemporaryDirectory())) / "Xvfb_screen0"
        server = self.enterContext(subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset",
             "-fbdir", self.screen.parent], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, encoding="utf-8"))
        self.addCleanup(server.terminate)
        assert server.stdout
        self.environment |= {"DISPLAY": f":{int(server.stdout.readline())}", "LC_ALL": "C.UTF-8"}
        # Keeps SDL away from the user's desktop, and makes it free what libdbus would leave to the leak checker.
        self.environment |= {f"DBUS_{bus}_BUS_ADDRESS": "disabled:" for bus in ("SESSION", "SYSTEM")}
        self.environment["SDL_SHUTDOWN_DBUS_ON_QUIT"] = "1"
        self.xdotool("mousemove 799 599")

    def xdotool(self, line: str) -> str:
        return subprocess.run(["xdotool", *line.split()], env=self.environment, check=True, timeout=PATIENCE,
                              stdout=subprocess.PIPE, encoding="utf-8").stdout.strip()

    def wait_for(self, look: Callable[[], object], expected: object) -> None:
        deadline = time.monotonic() + PATIENCE / 3
        while (seen := look()) != expected and time.monotonic() < deadline:
            time.sleep(0.02)
        self.assertEqual(seen, expected)

    def wait_for_pixels(self, colors: dict[tuple[int, int], str]) -> None:
        def look() -> dict[tuple[int, int], str]:
            screen = read_xwd(self.screen)
            return {point: screen.at(*point) for point in colors}
        self.wait_for(look, colors)

    def open(self, *arguments: str) -> None:
        """Starts a run, and once it has drawn, puts its window at the top left and gives it the keyboard."""
        self.game = self.start(*arguments)
        self.wait_for(lambda: read_xwd(self.screen).at(400, 300) != BLACK, True)
        self.window = self.xdotool("search --onlyvisible --class takt")
        self.xdotool(f"windowmove {self.window} 0 0 windowfocus --sync {self.window}")
