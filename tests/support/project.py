"""What the tests written in Python share."""

import os
import shlex
import subprocess
import tempfile
import unittest
from collections.abc import Mapping
from pathlib import Path
from unittest import mock

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["TAKT_BINARY_DIR"])
TAKT = BUILD / "bin" / "takt"
CC = os.environ["CC"]
CFLAGS = shlex.split(os.environ["CFLAGS"])


class FolderTest(unittest.TestCase):
    """A test with an empty folder of its own, in which it runs programs with no display, and one for their saves."""

    timeout = 120  # seconds for one program

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="takt test é ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()
        self.data_home = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="takt data é ")))
        self.enterContext(mock.patch.dict(os.environ, XDG_DATA_HOME=str(self.data_home)))

    def write(self, files: Mapping[str, str]) -> None:
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text, encoding="utf-8")

    def run_program(self, *command: str | Path, status: int = 0) -> str:
        """Gives the standard output, and fails unless the program ends with `status`."""
        environment = {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")}
        result = subprocess.run(
            command, cwd=self.folder, env=environment, capture_output=True, encoding="utf-8", timeout=self.timeout
        )
        self.assertEqual(result.returncode, status, f"{command}\n{result.stdout}{result.stderr}")
        return result.stdout

    def install_takt(self) -> Path:
        self.run_program("cmake", "--install", BUILD, "--prefix", "installed")
        return self.folder / "installed"

    def build_program(self, source: str) -> Path:
        """Builds a C file against an installed copy of the library, as a user would."""
        package = next(self.install_takt().rglob("takt.pc")).relative_to(self.folder)
        flags = shlex.split(self.run_program("pkg-config", "--cflags", "--libs", package))
        self.run_program(CC, *CFLAGS, "-Wall", "-Werror", source, "-o", "program", *flags)
        return self.folder / "program"
