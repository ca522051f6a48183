"""What the tests of the `takt` command share."""

import os
import subprocess
import threading
from pathlib import Path

from support.project import TAKT, FolderTest

PATIENCE = 60  # seconds after which a test gives up; nothing is expected to take nearly so long


class CommandTest(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.environment = {
            name: value for name, value in os.environ.items() if not name.endswith(("DISPLAY", "SDL_VIDEODRIVER"))
        }

    def takt(self, *arguments: str | Path, status: int = 0) -> subprocess.CompletedProcess[str]:
        result = subprocess.run(
            [TAKT, *arguments], cwd=self.folder, env=self.environment, capture_output=True, encoding="utf-8",
            errors="replace", timeout=PATIENCE,
        )
        self.assertEqual(result.returncode, status, f"{arguments}\n{result.stdout}{result.stderr}")
        return result

    def play(self, *options: str | Path, ticks: int = 1) -> str:
        """Gives what a headless run prints."""
        return self.takt("run", "--headless", "--ticks", str(ticks), *options).stdout

    def assert_fails(self, message: str, *arguments: str | Path, status: int = 1) -> None:
        result = self.takt(*arguments, status=status)
        self.assertIn(message, result.stderr)
        self.assertEqual(result.stdout, "")

    def start(self, *arguments: str | Path) -> subprocess.Popen[str]:
        """Starts a run that goes on beside the test, and that is killed if it outlasts its patience or the test."""
        game = subprocess.Popen(
            [TAKT, *arguments], cwd=self.folder, env=self.environment, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, encoding="utf-8",
        )
        timer = threading.Timer(PATIENCE, game.kill)
        timer.start()
        self.enterContext(game)
        self.addCleanup(game.kill)
        self.addCleanup(timer.cancel)
        return game

    def read_until(self, game: subprocess.Popen[str], last: str) -> list[str]:
        """Gives the lines that a run prints before the one that starts with `last`."""
        assert game.stdout
        lines: list[str] = []
        for line in game.stdout:
            if line.startswith(last):
                return lines
            lines.append(line.rstrip("\n"))
        self.fail(f"the run ended without saying {last!r}: {lines}")
